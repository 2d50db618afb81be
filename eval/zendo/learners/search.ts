import { expectedGainBits } from "../../../server/inquiry/information.ts";
import { type Random, seeded } from "../../../server/inquiry/random.ts";
import { nearbyScene, randomScene } from "../scenes/random.ts";
import type { Scene } from "../types.ts";
import { type Belief, forecasts, yesProbability } from "./belief.ts";
import type { Hypothesis } from "./hypothesis.ts";
import type { Verdict } from "./likelihood.ts";

const FIRST_SCENES = 48;
const GENERATIONS = 4;
const PARENTS = 8;
const CHILDREN = 24;
/** Scenes within this share of the best gain count as equally informative about the rule. */
const NEAR_BEST = 0.95;
const FINALISTS = 32;

export interface Experiment {
  scene: Scene;
  gainBits: number;
  /** P(yes) under each hypothesis. */
  yes: number[];
}

/** The scenes with the information that each one's label would give about the rule, most informative first. */
export async function rankExperiments(belief: Belief, scenes: readonly Scene[]): Promise<Experiment[]> {
  const byScene = await forecasts(belief, scenes);
  return byScene.map((yes, index) => ({ scene: scenes[index]!, yes, gainBits: gainOf(belief, yes) })).sort(byGain);
}

function byGain(a: Experiment, b: Experiment): number {
  return b.gainBits - a.gainBits || a.scene.length - b.scene.length;
}

/** Hypotheses that forecast alike are passed as one, which leaves two or three out of hundreds. */
function gainOf(belief: Belief, yes: readonly number[]): number {
  const rates: number[] = [];
  const masses: number[] = [];
  for (let index = 0; index < belief.length; index++) {
    let group = rates.indexOf(yes[index]!);
    if (group < 0) masses[(group = rates.push(yes[index]!) - 1)] = 0;
    masses[group]! += belief[index]!.probability;
  }
  return expectedGainBits(
    masses,
    rates.map((rate) => [rate, 1 - rate]),
  );
}

/** Searches the space of scenes, by editing the most informative ones found so far. */
export async function searchExperiment(belief: Belief, random: Random): Promise<Experiment> {
  if (belief.length < 2) return (await rankExperiments(belief, [randomScene(random)]))[0]!;
  let found = await rankExperiments(
    belief,
    Array.from({ length: FIRST_SCENES }, () => randomScene(random)),
  );
  for (let generation = 0; generation < GENERATIONS; generation++) {
    const children = Array.from({ length: CHILDREN }, (_, child) => nearbyScene(found[child % PARENTS]!.scene, random));
    found = [...found, ...(await rankExperiments(belief, children))].sort(byGain);
  }
  const best = found[0]!;
  if (best.gainBits < 1e-9) return { ...best, scene: randomScene(random) };
  const finalists = found.slice(0, FINALISTS).filter(({ gainBits }) => gainBits >= NEAR_BEST * best.gainBits);
  return mostUseful(belief, finalists);
}

const random = seeded("everyday scenes");
const EVERYDAY_SCENES = Array.from({ length: 64 }, () => randomScene(random));
const everydayVerdicts = new WeakMap<Hypothesis, Verdict[]>();

/**
 * Many scenes halve the belief. The most useful one keeps similar rules on one side, so that a learner who runs out of
 * experiments is still nearly right: its label tells the most about the labels of everyday scenes.
 */
async function mostUseful(belief: Belief, finalists: Experiment[]): Promise<Experiment> {
  const masses = EVERYDAY_SCENES.map(() => new Float64Array(belief.length));
  for (const [index, contender] of belief.entries()) {
    const { hypothesis, probability } = contender;
    if (!everydayVerdicts.has(hypothesis)) everydayVerdicts.set(hypothesis, await hypothesis.judge(EVERYDAY_SCENES));
    const verdicts = everydayVerdicts.get(hypothesis)!;
    masses.forEach((mass, scene) => (mass[index] = probability * yesProbability(contender, verdicts[scene])));
  }
  const totals = masses.map((mass) => mass.reduce((sum, part) => sum + part));
  const probabilities = Float64Array.from(belief, ({ probability }) => probability);
  const usefulness = finalists.map((finalist) => {
    const yes = Float64Array.from(finalist.yes);
    const answerYes = dot(probabilities, yes);
    return masses.reduce((bits, mass, scene) => bits + sharedBits(answerYes, totals[scene]!, dot(mass, yes)), 0);
  });
  return finalists[usefulness.indexOf(Math.max(...usefulness))]!;
}

/** The mutual information of two events, from P(first), P(second) and P(both). */
function sharedBits(first: number, second: number, both: number): number {
  if (second < 1e-9 || second > 1 - 1e-9) return 0;
  const rates = [both / second, (first - both) / (1 - second)];
  return expectedGainBits(
    [second, 1 - second],
    rates.map((rate) => [rate, 1 - rate]),
  );
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index]! * b[index]!;
  return sum;
}
