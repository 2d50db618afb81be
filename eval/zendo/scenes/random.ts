import { pick, type Random } from "../../../server/inquiry/random.ts";
import type { Edit, Look, Scene } from "../types.ts";
import { applyEdit } from "./edit.ts";
import { COLORS, ORIENTATIONS, SIZES } from "./scene.ts";

/** The most blocks in a scene that the machine builds, so that a person can take it in at a glance. */
const MOST_BUILT = 7;

const below = (count: number, random: Random): number => Math.floor(random() * count);

function randomLook(random: Random): Look {
  // Blocks are mostly set down on their base.
  const orientation = random() < 1 / 3 ? "upright" : pick(ORIENTATIONS, random);
  return { color: pick(COLORS, random), size: pick(SIZES, random), orientation };
}

/** Blocks set down one by one, some of them beside, against or on top of an earlier one. */
export function randomScene(random: Random, blockCount = 1 + below(MOST_BUILT, random)): Scene {
  let scene: Scene = [];
  for (let block = 0; block < blockCount; block++) {
    scene = applyEdit(scene, { type: "add", look: randomLook(random) });
    if (block === 0 || random() < 2 / 3) continue;
    const other = below(block, random);
    const placing = random();
    scene = applyEdit(scene, { type: "touch", block, other, touching: true });
    if (placing < 1 / 4) scene = applyEdit(scene, { type: "stack", block, base: other });
    else if (placing < 1 / 2) scene = applyEdit(scene, { type: "lift", block });
  }
  return scene;
}

/** A scene one random edit away. */
export function nearbyScene(scene: Scene, random: Random): Scene {
  const block = below(scene.length, random);
  const other = below(scene.length, random);
  const look = randomLook(random);
  const edits: Edit[] = [
    { type: "restyle", block, look: { color: look.color } },
    { type: "restyle", block, look: { size: look.size } },
    { type: "restyle", block, look: { orientation: look.orientation } },
    { type: "restyle", block, look },
    { type: "touch", block, other, touching: !scene[block]!.touching.includes(other) },
    { type: scene[block]!.grounded ? "lift" : "ground", block },
    { type: "stack", block, base: other },
  ];
  if (scene.length > 1) edits.push({ type: "remove", block });
  if (scene.length < MOST_BUILT) edits.push({ type: "add", look });
  return applyEdit(scene, pick(edits, random));
}
