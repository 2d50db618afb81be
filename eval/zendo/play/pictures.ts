import { drawScene } from "../scenes/draw.ts";
import { describeBlocks } from "../scenes/words.ts";
import type { Belief } from "../learners/belief.ts";
import { rankExperiments, searchExperiment } from "../learners/search.ts";
import type { Random } from "../../../server/inquiry/random.ts";
import { applyEdit } from "../scenes/edit.ts";
import type { Evidence, Hint, Observation, Picture, Scene } from "../types.ts";

export function pictureOf(scene: Scene): Picture {
  return { scene, svg: drawScene(scene), blocks: describeBlocks(scene) };
}

export function evidenceOf({ scene, follows }: Observation): Evidence {
  return { ...pictureOf(scene), follows };
}

/** The most informative experiment found, less the blocks that add nothing, since a person has to read it. */
export async function hintOf(belief: Belief, random: Random): Promise<Hint> {
  let best = await searchExperiment(belief, random);
  const { gainBits } = best;
  while (best.scene.length > 1 && gainBits > 1e-9) {
    const { scene } = best;
    const [smaller] = await rankExperiments(
      belief,
      scene.map((_, block) => applyEdit(scene, { type: "remove", block })),
    );
    if (smaller!.gainBits < 0.97 * gainBits) break;
    best = smaller!;
  }
  return { ...pictureOf(best.scene), gainBits: best.gainBits };
}
