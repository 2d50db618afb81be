import { seeded } from "../../../server/inquiry/random.ts";
import { dealPuzzle, type Puzzle } from "../game.ts";
import { generateRule } from "../rules/generator.ts";
import { EXTRA_RULES, PUBLISHED_RULES } from "../rules/published.ts";
import type { Grade } from "../types.ts";

export interface Game extends Puzzle {
  id: string;
  /** A published rule's name, or a generated rule's grade. */
  group: string;
  /** Played and shown, but outside the mean score. */
  extra: boolean;
}

/** `repeats` games of each published rule: on its published scenes if they are given, or else on new ones each time. */
export function publishedGames(seed: number, repeats: number, given?: ReadonlyMap<string, Puzzle>): Game[] {
  return Object.entries({ ...PUBLISHED_RULES, ...EXTRA_RULES })
    .filter(([name]) => given?.has(name) ?? true)
    .flatMap(([name, rule]) =>
      Array.from({ length: repeats }, (_, repeat) => ({
        id: `${name}-${repeat + 1}`,
        group: name,
        extra: name in EXTRA_RULES,
        ...(given?.get(name) ?? dealPuzzle(rule, seeded(seed, "scenes", name, repeat))),
      })),
    );
}

/** Graded alike, the published rules are six easy, three medium and one hard, so this mix is harder. */
const MIX: Grade[] = ["easy", "medium", "hard", "easy", "medium"];

export function generatedGames(seed: number, count: number): Game[] {
  return Array.from({ length: count }, (_, index) => {
    const grade = MIX[index % MIX.length]!;
    const random = seeded(seed, "generated", index);
    return {
      id: `generated-${index + 1}`,
      group: grade,
      extra: false,
      ...dealPuzzle(generateRule(grade, random), random),
    };
  });
}
