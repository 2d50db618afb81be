import { normalise } from "../../../server/inquiry/belief.ts";

/** What a hypothesis says of a scene; undefined if its code failed. */
export type Verdict = boolean | undefined;

/** How labels come from verdicts, given how a hypothesis has fared on the history. */
export interface Likelihood {
  logOf(tally: Tally): number;
  /** P(the next label is yes | the verdict, the history). */
  yesProbability(tally: Tally, verdict: boolean): number;
}

/** Observations counted by verdict and label. */
export interface Tally {
  trueYes: number;
  trueNo: number;
  falseYes: number;
  falseNo: number;
  failed: number;
}

export const NO_TALLY: Tally = { trueYes: 0, trueNo: 0, falseYes: 0, falseNo: 0, failed: 0 };

export function tallied(before: Tally, verdict: Verdict, follows: boolean): Tally {
  const tally = { ...before };
  if (verdict === undefined) tally.failed++;
  else if (verdict && follows) tally.trueYes++;
  else if (verdict) tally.trueNo++;
  else if (follows) tally.falseYes++;
  else tally.falseNo++;
  return tally;
}

const hard: Likelihood = {
  logOf: ({ trueNo, falseYes, failed }) => (trueNo + falseYes > 0 ? -Infinity : failed * -Math.LN2),
  yesProbability: (_, verdict) => Number(verdict),
};

/** E[r^agreed (1 - r)^disagreed] for a rate r that is normal on the grid 0.50, 0.51 … 1. */
function unknownRate(mean: number, deviation: number): (agreed: number, disagreed: number) => number {
  const rates = Array.from({ length: 51 }, (_, step) => (50 + step) / 100);
  const prior = normalise(rates.map((rate) => -(((rate - mean) / deviation) ** 2) / 2));
  const known: number[][] = [];
  return (agreed, disagreed) =>
    ((known[agreed] ??= [])[disagreed] ??= rates.reduce(
      (sum, rate, step) => sum + prior[step]! * rate ** agreed * (1 - rate) ** disagreed,
      0,
    ));
}

const whenTrue = unknownRate(0.7, 0.1);
const whenFalse = unknownRate(0.9, 0.01);

/** Rules have exceptions, at two rates that are summed out over the whole history. */
const fuzzy: Likelihood = {
  logOf: ({ trueYes, trueNo, falseYes, falseNo, failed }) =>
    Math.log(whenTrue(trueYes, trueNo) * whenFalse(falseNo, falseYes)) - failed * Math.LN2,
  yesProbability: ({ trueYes, trueNo, falseYes, falseNo }, verdict) =>
    verdict
      ? whenTrue(trueYes + 1, trueNo) / whenTrue(trueYes, trueNo)
      : whenFalse(falseNo, falseYes + 1) / whenFalse(falseNo, falseYes),
};

export const LIKELIHOODS = { hard, fuzzy };
