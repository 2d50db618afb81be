import { expectedGainBits } from "../../../server/inquiry/information.ts";
import { type Random } from "../../../server/inquiry/random.ts";
import { nearbyScene, randomScene } from "../scenes/random.ts";
import type { Scene } from "../types.ts";
import { type Belief, forecasts } from "./belief.ts";
import { usefulnessUnder } from "./usefulness.ts";

const FIRST_SCENES = 48;
const GENERATIONS = 4;
const PARENTS = 8;
const CHILDREN = 24;
/** Scenes within this share of the best gain count as equally informative about the rule. */
const NEAR_BEST = 0.95;
const FINALISTS = 32;
const CLOSING_EXPERIMENTS = 2;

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

/**
 * Searches the space of scenes, by editing the best ones found so far. Information about the rule pays only if there
 * are experiments left to follow it up, so the last ones go to whatever most improves the predictions.
 */
export async function searchExperiment(
  belief: Belief,
  random: Random,
  { experimentsLeft = Infinity, balance = false } = {},
): Promise<Experiment> {
  if (belief.length < 2) return (await rankExperiments(belief, [randomScene(random)]))[0]!;
  const usefulness = await usefulnessUnder(belief, balance);
  const found: (Experiment & { merit: number })[] = [];
  const consider = async (scenes: Scene[]): Promise<void> => {
    for (const each of await rankExperiments(belief, scenes))
      found.push({ ...each, merit: experimentsLeft > CLOSING_EXPERIMENTS ? each.gainBits : usefulness(each.yes) });
    found.sort((a, b) => b.merit - a.merit || byGain(a, b));
  };
  await consider(Array.from({ length: FIRST_SCENES }, () => randomScene(random)));
  for (let generation = 0; generation < GENERATIONS; generation++)
    await consider(Array.from({ length: CHILDREN }, (_, child) => nearbyScene(found[child % PARENTS]!.scene, random)));
  const best = found[0]!;
  if (best.gainBits < 1e-9) return { ...best, scene: randomScene(random) };
  if (experimentsLeft <= CLOSING_EXPERIMENTS) return best;
  // Many scenes halve the belief. The most useful keeps similar rules on one side.
  const finalists = found.slice(0, FINALISTS).filter(({ gainBits }) => gainBits >= NEAR_BEST * best.gainBits);
  const uses = finalists.map(({ yes }) => usefulness(yes));
  return finalists[uses.indexOf(Math.max(...uses))]!;
}
