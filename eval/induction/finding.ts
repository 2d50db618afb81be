import type { Json, Outcome } from "../sandbox/sandbox.ts";
import type { Hypothesis } from "./hypothesis.ts";
import { callOf } from "./prompts.ts";
import { type Example, type Mistake, mistakesOf, outcomesOf } from "./task.ts";

const MISTAKES_SHOWN = 5;

/** What `whittle induce` found. */
export interface Finding extends Hypothesis {
  examples: number;
  mistakes: Mistake[];
  applied: { args: Json[]; actual: Outcome }[];
}

/** The first hypothesis with the fewest mistakes, and what it makes of new inputs. None if all are mostly wrong. */
export async function bestOf(
  hypotheses: readonly (Hypothesis | null)[],
  examples: Example[],
  inputs: Json[][],
): Promise<Finding | undefined> {
  let best: (Hypothesis & { mistakes: Mistake[] }) | undefined;
  for (const hypothesis of hypotheses) {
    if (!hypothesis || best?.mistakes.length === 0) continue;
    const mistakes = await mistakesOf(hypothesis, { examples });
    if (mistakes.length < (best?.mistakes.length ?? examples.length / 2)) best = { ...hypothesis, mistakes };
  }
  if (!best) return undefined;
  const outcomes = await outcomesOf(
    best,
    inputs.map((args) => ({ args })),
  );
  return {
    ...best,
    examples: examples.length,
    applied: inputs.map((args, index) => ({ args, actual: outcomes[index]! })),
  };
}

export function describeFinding({ rule, code, examples, mistakes, applied }: Finding, proposer: string): string {
  const result = ({ args, actual }: Finding["applied"][number]): string =>
    `${callOf({ args })} ${actual.error === undefined ? `= ${JSON.stringify(actual.value)}` : `fails: ${actual.error}`}`;
  const verdict = `Found by ${proposer}. It fits ${examples - mistakes.length} of ${examples} examples.`;
  const wrong = mistakes
    .slice(0, MISTAKES_SHOWN)
    .map((mistake) => `  ${result(mistake)}, not ${JSON.stringify(mistake.output)}`);
  const text = [rule, code, [verdict, ...wrong].join("\n"), applied.map(result).join("\n")]
    .filter(Boolean)
    .join("\n\n");
  // What a model wrote must not steer the terminal.
  return text.replace(/[^\P{Cc}\n\t]/gu, "");
}
