import { seeded } from "../../../server/inquiry/random.ts";
import { randomScene } from "../scenes/random.ts";
import { type Belief, yesProbability, yesRate } from "./belief.ts";
import type { Hypothesis } from "./hypothesis.ts";
import type { Verdict } from "./likelihood.ts";

const random = seeded("everyday scenes");
const EVERYDAY_SCENES = Array.from({ length: 64 }, () => randomScene(random));
const everydayVerdicts = new WeakMap<Hypothesis, Verdict[]>();

/**
 * Rates an experiment, given as P(yes) under each hypothesis, by how far its answer is expected to reduce the
 * probability that the learner puts on wrong labels of everyday scenes.
 */
export async function usefulnessUnder(belief: Belief, balanced: boolean): Promise<(yes: readonly number[]) => number> {
  // For each hypothesis, its weight on "yes" and on "no" for each everyday scene in turn.
  const weights: Float64Array[] = [];
  for (const contender of belief) {
    const { hypothesis, probability } = contender;
    if (!everydayVerdicts.has(hypothesis)) everydayVerdicts.set(hypothesis, await hypothesis.judge(EVERYDAY_SCENES));
    const rate = yesRate(contender, balanced);
    const row = new Float64Array(2 * EVERYDAY_SCENES.length);
    everydayVerdicts.get(hypothesis)!.forEach((verdict, scene) => {
      const yes = yesProbability(contender, verdict);
      row[2 * scene] = (probability * yes) / rate;
      row[2 * scene + 1] = (probability * (1 - yes)) / (1 - rate);
    });
    weights.push(row);
  }
  const before = mixed(weights, Array<number>(belief.length).fill(1));
  return (yes) => {
    const afterYes = mixed(weights, yes);
    let saved = 0;
    for (let at = 0; at < before.length; at += 2)
      saved +=
        expectedError(before[at]!, before[at + 1]!) -
        expectedError(afterYes[at]!, afterYes[at + 1]!) -
        expectedError(before[at]! - afterYes[at]!, before[at + 1]! - afterYes[at + 1]!);
    return saved / EVERYDAY_SCENES.length;
  };
}

/** Of predicting each label in proportion to its weight. */
function expectedError(yes: number, no: number): number {
  return yes + no < 1e-12 ? 0 : (yes * no) / (yes + no);
}

function mixed(rows: readonly Float64Array[], shares: readonly number[]): Float64Array {
  const total = new Float64Array(2 * EVERYDAY_SCENES.length);
  for (let index = 0; index < rows.length; index++) {
    const [row, share] = [rows[index]!, shares[index]!];
    if (share > 0) for (let at = 0; at < total.length; at++) total[at]! += share * row[at]!;
  }
  return total;
}
