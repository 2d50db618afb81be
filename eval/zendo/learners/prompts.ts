import { replyFormat } from "../../induction/hypothesis.ts";
import type { Observation, Scene } from "../types.ts";

export const GAME = `In the game of Zendo, a secret rule decides which scenes of blocks follow it. A scene is an unordered list of blocks. A block has:
- color: "red", "green" or "blue"
- size: "small", "medium" or "large"
- orientation: "upright", "left", "right" or "strange"
- grounded: true if it touches the ground
- touching: the indices, from 0, of the blocks that it touches
- stackedOn: the index of the block that it is stacked on, or null. Both blocks are then upright and touch.`;

export const SCENE_FORMAT = `{"blocks": [{"color": ..., "size": ..., "orientation": ..., "grounded": ..., "touching": [...], "stackedOn": ...}]}`;

export function showScene(scene: Scene): string {
  const lines = scene.map(({ size, color, orientation, grounded, stackedOn, touching }, index) => {
    const support = stackedOn !== null ? `stacked on block ${stackedOn}` : grounded ? "grounded" : "not grounded";
    const contact = touching.length > 0 ? `touching block ${touching.join(" and ")}` : "touching nothing";
    return `block ${index}: ${color}, ${size}, ${orientation}, ${support}, ${contact}`;
  });
  return lines.join("\n");
}

export function showObservations(observations: readonly Observation[]): string {
  return observations
    .map(({ scene, follows }) => `This scene ${follows ? "follows" : "does not follow"} the rule:\n${showScene(scene)}`)
    .join("\n\n");
}

function showRules(heading: string, rules: readonly string[]): string {
  return rules.length > 0 ? `${heading}\n${rules.map((rule) => `- ${rule}`).join("\n")}\n\n` : "";
}

const RULES_FORMAT = `Each rule is one short English sentence about a scene. Reply as JSON: {"rules": ["...", ...]}.`;

export function firstRulesPrompt(history: readonly Observation[], attribute: string, count: number): string {
  return `${showObservations(history)}\n\nWrite ${count} simple rules about ${attribute} that this scene follows. Use no negation and no counting. ${RULES_FORMAT}`;
}

export function rulesPrompt(history: readonly Observation[], current: readonly string[], count: number): string {
  return `${showObservations(history)}\n\n${showRules("These rules have been considered already:", current)}Write ${count} different rules that agree with every scene above. ${RULES_FORMAT}`;
}

export function editsPrompt(rule: string, observations: readonly Observation[], count: number): string {
  return `A guess at the rule: ${JSON.stringify(rule)}\n\n${showObservations(observations)}\n\nWrite ${count} small edits of the guess that agree with the above. A third of them change a quantifier, a third add an attribute, and a third swap an attribute for another. ${RULES_FORMAT}`;
}

export function codePrompt(rule: string): string {
  return `Translate the rule ${JSON.stringify(rule)} into JavaScript. The function takes the array of blocks and returns true if the scene follows the rule, or else false. Reply in this form:\n${replyFormat("blocks")}`;
}

export function contrastPrompt(rule: string): string {
  return `Build one scene that follows the rule ${JSON.stringify(rule)} and one that breaks it. Reply as JSON: {"follows": SCENE, "breaks": SCENE}, where a SCENE is ${SCENE_FORMAT}.`;
}

export function experimentPrompt(history: readonly Observation[], rules: readonly string[]): string {
  return `${showObservations(history)}\n\n${showRules("The rule may be one of these:", rules)}Build the new scene whose answer would tell you the most about the rule. Reply as JSON: ${SCENE_FORMAT}.`;
}
