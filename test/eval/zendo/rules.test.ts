import * as fc from "fast-check";
import { generatedGames } from "../../../eval/zendo/benchmark/games.ts";
import { observe } from "../../../eval/zendo/game.ts";
import { parseScene } from "../../../eval/zendo/play/notation.ts";
import { gradeOf } from "../../../eval/zendo/rules/generator.ts";
import { FORMS, rulesWithin } from "../../../eval/zendo/rules/grammar.ts";
import { behaviourOf, ruleLibrary } from "../../../eval/zendo/rules/library.ts";
import { PREDICATES, QUANTIFIERS, SUBJECTS } from "../../../eval/zendo/rules/phrases.ts";
import { EXTRA_RULES, PUBLISHED_RULES } from "../../../eval/zendo/rules/published.ts";
import type { Scene } from "../../../eval/zendo/types.ts";
import { anyScene } from "./support.ts";

const rank = ({ size }: any) => ["small", "medium", "large"].indexOf(size);

const PLAINLY: Record<string, (scene: Scene) => boolean> = {
  zeta: (scene) => scene.some((b) => b.color === "red"),
  phi: (scene) => new Set(scene.map(rank)).size === 1,
  upsilon: (scene) => scene.every((b) => b.orientation !== "upright"),
  iota: (scene) => scene.filter((b) => b.color === "blue").length === 1,
  kappa: (scene) => scene.some((b) => b.color === "blue" && b.size === "small"),
  omega: (scene) => scene.every((b) => b.color === "blue" || b.size === "small"),
  mu: (scene) => scene.every((b) => b.color === "red" || rank(b) < Math.max(...scene.map(rank))),
  nu: (scene) => scene.some((b) => b.touching.length > 0),
  xi: (scene) => scene.some((b) => b.color === "blue" && b.touching.some((other) => scene[other]!.color === "red")),
  psi: (scene) => scene.some((b) => b.stackedOn !== null),
  red: (scene) => scene.filter((b) => b.color === "red").length > scene.length / 2,
};

test.each(Object.entries({ ...PUBLISHED_RULES, ...EXTRA_RULES }))("rule %s agrees with plain code", (name, rule) =>
  fc.assert(
    fc.property(anyScene, (scene) => observe(rule, scene).follows === PLAINLY[name]!(scene)),
    { numRuns: 300 },
  ),
);

const rules = rulesWithin(FORMS, 19);

test.each([
  ["exactly one block is larger than another block", "large red, small red, small blue", "large red, red, small blue"],
  ["every block shares its colour with another block", "red, red", "red, red, blue"],
  ["at least one block is stacked on a blue block", "red on blue", "blue on red"],
  ["there are more red blocks than small blocks", "red, red, small blue", "red, small blue"],
  ["no two blocks have the same size", "red, small red", "red, blue"],
  ["every colour is present", "red, green, blue", "red, green, green"],
  ["an odd number of blocks are not green", "red, green", "red, blue, green"],
  ["the scene has at most two blocks", "red, red", "red, red, red"],
  ["all blocks have the same colour, or all blocks have the same size", "red, blue", "red, small blue"],
])("%j means what it says", (text, follows, breaks) => {
  const rule = rules.find((rule) => rule.text === text)!;
  expect([follows, breaks].map((scene) => observe(rule, parseScene(scene)).follows)).toEqual([true, false]);
});

test("each choice in the grammar is a distribution", () => {
  for (const choice of [FORMS, QUANTIFIERS, SUBJECTS, PREDICATES])
    expect(choice.reduce((sum, { bits }) => sum + 2 ** -bits, 0)).toBeCloseTo(1, 9);
});

test("generated games are of their grade, have four tests of each label, and reach beyond the learner's library", () => {
  const games = generatedGames(1000, 40);
  for (const { rule, group, start, tests } of games) {
    expect(gradeOf(rule)).toBe(group);
    expect(observe(rule, start).follows).toBe(true);
    expect(tests.filter(({ scene }) => observe(rule, scene).follows)).toHaveLength(4);
  }
  const known = new Set(ruleLibrary().map((rule) => behaviourOf(rule).signature));
  expect(games.some(({ rule }) => !known.has(behaviourOf(rule).signature))).toBe(true);
});
