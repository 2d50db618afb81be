import { expectedGainBits } from "../../../server/inquiry/information.ts";
import { type Random } from "../../../server/inquiry/random.ts";
import { nearbyScene, randomScene } from "../scenes/random.ts";
import type { Scene } from "../types.ts";
import { type Belief, forecasts, normalised } from "./belief.ts";
import { usefulnessUnder } from "./usefulness.ts";

const FIRST_SCENES = 48;
const GENERATIONS = 4;
const PARENTS = 8;
const CHILDREN = 24;

export interface Experiment {
  scene: Scene;
  gainBits: number;
  /** P(yes) under each hypothesis. */
  yes: number[];
}

interface Horizon {
  /** Including this one. */
  experimentsLeft?: number;
  balance?: boolean;
}

type Merit = (experiment: Experiment) => number;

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

/**
 * The belief to plan on. k answers can tell only 2^k rules apart, and a rule needs just one of those outcomes however
 * likely it is. Halving the probability would spend most of them on a few favourites, so the 2^k likeliest count alike.
 */
export function levelled(belief: Belief, experimentsLeft: number): Belief {
  const ceiling = belief[Math.min(belief.length, 2 ** experimentsLeft) - 1]!.probability;
  return normalised(belief.map((each) => ({ ...each, probability: Math.min(each.probability, ceiling) })));
}

/**
 * Rates an experiment by what it does for the predictions now, times its information once for each later experiment
 * that can follow it up. With no end in sight, information is all that counts.
 */
async function meritUnder(belief: Belief, { experimentsLeft, balance = false }: Horizon): Promise<Merit> {
  if (experimentsLeft === undefined) return ({ gainBits }) => gainBits;
  const plan = experimentsLeft > 1 ? levelled(belief, experimentsLeft) : belief;
  const usefulness = await usefulnessUnder(plan, balance);
  return ({ yes }) => usefulness(yes) * gainOf(plan, yes) ** (experimentsLeft - 1);
}

/** Searches the space of scenes, by editing the best ones found so far. */
export async function searchExperiment(belief: Belief, random: Random, horizon: Horizon = {}): Promise<Experiment> {
  if (belief.length < 2) return (await rankExperiments(belief, [randomScene(random)]))[0]!;
  const meritOf = await meritUnder(belief, horizon);
  const found: (Experiment & { merit: number })[] = [];
  const consider = async (scenes: Scene[]): Promise<void> => {
    for (const each of await rankExperiments(belief, scenes)) found.push({ ...each, merit: meritOf(each) });
    found.sort((a, b) => b.merit - a.merit || byGain(a, b));
  };
  await consider(Array.from({ length: FIRST_SCENES }, () => randomScene(random)));
  for (let generation = 0; generation < GENERATIONS; generation++)
    await consider(Array.from({ length: CHILDREN }, (_, child) => nearbyScene(found[child % PARENTS]!.scene, random)));
  const best = found[0]!;
  return best.gainBits < 1e-9 ? { ...best, scene: randomScene(random) } : best;
}
