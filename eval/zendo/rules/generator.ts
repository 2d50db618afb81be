import { type Random, systematicSample } from "../../../server/inquiry/random.ts";
import type { Grade } from "../types.ts";
import { FORMS, type Rule } from "./grammar.ts";
import { behaviourOf, isPlayable, ruleLibrary } from "./library.ts";
import type { Phrase } from "./phrases.ts";

/** Easy: "no block is red". Medium: "every small block is red". Hard: "most small blocks are red or stacked". */
export function gradeOf({ parts }: Phrase): Grade {
  return parts.length <= 2 ? "easy" : parts.length === 3 ? "medium" : "hard";
}

let shortest: Map<string, Rule> | undefined;

/** Draws from the whole grammar, including the rules too unlikely for the learner's library. */
export function generateRule(grade: Grade, random: Random): Rule {
  shortest ??= new Map(ruleLibrary().map((rule) => [behaviourOf(rule).signature, rule]));
  for (;;) {
    const form = draw(FORMS, random);
    const drawn = form.build(form.slots.map((slot) => draw(slot, random)));
    if (gradeOf(drawn) !== grade) continue;
    const { signature, share } = behaviourOf(drawn);
    // A long wording of a short rule is not as hard as it looks.
    const rule = shortest.get(signature) ?? drawn;
    if (isPlayable(share) && gradeOf(rule) === grade) return rule;
  }
}

function draw<T extends Phrase>(phrases: readonly T[], random: Random): T {
  const weights = phrases.map(({ bits }) => 2 ** -bits);
  const total = weights.reduce((sum, weight) => sum + weight);
  return phrases[
    systematicSample(
      weights.map((weight) => weight / total),
      1,
      random(),
    )[0]!
  ]!;
}
