import { z } from "zod";
import type { Random } from "../../../server/inquiry/random.ts";
import type { Message } from "../../../server/models/chat-model.ts";
import { randomScene } from "../scenes/random.ts";
import type { Agent, Observation, Scene } from "../types.ts";
import { build, type Consultant, ruleTextSchema, sketchSchema } from "./consultant.ts";
import { SCENE_FORMAT, showObservations, showScene } from "./prompts.ts";

const moveSchema = z.object({ guess: ruleTextSchema, scene: sketchSchema });

/** The baseline with no hypotheses or inference: one chat that guesses, experiments and labels the tests. */
export class DirectAgent implements Agent {
  guess?: string;
  private readonly chat: Message[] = [];

  constructor(
    private readonly model: Consultant,
    private readonly random: Random,
  ) {}

  async experiment(history: readonly Observation[]): Promise<Scene> {
    const ask = `Guess the rule, then build a scene to test your guess. Reply as JSON: {"guess": "...", "scene": ${SCENE_FORMAT}}.`;
    this.chat.push(afterNews(history, ask));
    const move = await this.model.structured([...this.chat], moveSchema);
    const scene = move ? build(move.scene) : randomScene(this.random);
    this.guess = move?.guess ?? this.guess;
    this.chat.push({
      role: "assistant",
      content: JSON.stringify({ guess: this.guess ?? "", scene: { blocks: scene } }),
    });
    return scene;
  }

  async predict(history: readonly Observation[], scenes: readonly Scene[]): Promise<number[]> {
    const probabilities: number[] = [];
    for (const scene of scenes) {
      const ask = `Does this scene follow the rule?\n${showScene(scene)}\n\nReply as JSON: {"follows": true or false}.`;
      const reply = await this.model.structured(
        [...this.chat, afterNews(history, ask)],
        z.object({ follows: z.boolean() }),
      );
      probabilities.push(reply ? Number(reply.follows) : 0.5);
    }
    return probabilities;
  }
}

function afterNews(history: readonly Observation[], ask: string): Message {
  return { role: "user", content: `${showObservations(history.slice(-1))}\n\n${ask}` };
}
