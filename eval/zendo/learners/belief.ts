import type { Particle, Target } from "../../../server/inquiry/smc.ts";
import type { Observation, Scene } from "../types.ts";
import type { Hypothesis } from "./hypothesis.ts";
import { type Likelihood, NO_TALLY, type Tally, tallied, type Verdict } from "./likelihood.ts";

async function tallyOf(hypothesis: Hypothesis, history: readonly Observation[]): Promise<Tally> {
  const verdicts = await hypothesis.judge(history.map(({ scene }) => scene));
  return history.reduce((tally, { follows }, index) => tallied(tally, verdicts[index], follows), NO_TALLY);
}

export function targetOf(likelihood: Likelihood): Target<Hypothesis, Observation> {
  return {
    key: ({ text }) => text,
    logPrior: ({ logPrior }) => logPrior,
    logLikelihood: async (hypothesis, history) => likelihood.logOf(await tallyOf(hypothesis, history)),
  };
}

export interface Contender {
  hypothesis: Hypothesis;
  probability: number;
  /** False when every hypothesis has been refuted and this one is kept for want of better. */
  fits: boolean;
  /** P(yes) for a scene that the hypothesis accepts, and for one that it rejects. */
  yesIfTrue: number;
  yesIfFalse: number;
}

/** Likeliest first, with probabilities that sum to one. It is empty if no hypothesis could be had. */
export type Belief = readonly Contender[];

export async function beliefOf(
  particles: readonly Particle<Hypothesis>[],
  history: readonly Observation[],
  likelihood: Likelihood,
): Promise<Belief> {
  const belief: Contender[] = [];
  for (const { hypothesis, probability, logLikelihood } of particles) {
    if (probability === 0) continue;
    const tally = await tallyOf(hypothesis, history);
    belief.push({
      hypothesis,
      probability,
      fits: logLikelihood > -Infinity,
      yesIfTrue: likelihood.yesProbability(tally, true),
      yesIfFalse: likelihood.yesProbability(tally, false),
    });
  }
  return normalised(belief);
}

export function normalised(contenders: readonly Contender[]): Belief {
  const total = contenders.reduce((sum, { probability }) => sum + probability, 0);
  return contenders.map((contender) => ({ ...contender, probability: contender.probability / total }));
}

export function yesProbability({ yesIfTrue, yesIfFalse }: Contender, verdict: Verdict): number {
  return verdict === undefined ? 0.5 : verdict ? yesIfTrue : yesIfFalse;
}

/** P(yes | hypothesis, scene), by scene and then by hypothesis. */
export async function forecasts(belief: Belief, scenes: readonly Scene[]): Promise<number[][]> {
  const byScene = scenes.map((): number[] => []);
  for (const contender of belief) {
    const verdicts = await contender.hypothesis.judge(scenes);
    for (let scene = 0; scene < scenes.length; scene++)
      byScene[scene]!.push(yesProbability(contender, verdicts[scene]));
  }
  return byScene;
}

/**
 * A `balanced` test is drawn from the scenes that follow the rule or from the others with equal chance, so a label's
 * weight is divided by its rate among random scenes. Otherwise both labels are divided alike.
 */
export function yesRate({ hypothesis: { share }, yesIfTrue, yesIfFalse }: Contender, balanced: boolean): number {
  return balanced && share !== undefined ? share * yesIfTrue + (1 - share) * yesIfFalse : 0.5;
}

/** P(y | scene) ∝ sum_h p(h) P(y | h, scene) / the rate of y under h. */
export async function predict(belief: Belief, scenes: readonly Scene[], balanced: boolean): Promise<number[]> {
  if (belief.length === 0) return scenes.map(() => 0.5);
  const yesRates = belief.map((contender) => yesRate(contender, balanced));
  return (await forecasts(belief, scenes)).map((forecast) => {
    let [yes, no] = [0, 0];
    for (const [index, { probability }] of belief.entries()) {
      yes += (probability * forecast[index]!) / yesRates[index]!;
      no += (probability * (1 - forecast[index]!)) / (1 - yesRates[index]!);
    }
    return yes / (yes + no);
  });
}
