import type { Block, Edit, Scene } from "../types.ts";
import { isSupported, MAX_BLOCKS, standsOnGround } from "./scene.ts";

/** Makes the change, and whatever else it takes for the scene to stand: a block that loses its support falls. */
export function applyEdit(scene: Scene, edit: Edit): Scene {
  switch (edit.type) {
    case "add":
      return scene.length < MAX_BLOCKS
        ? [...scene, { ...edit.look, grounded: true, touching: [], stackedOn: null }]
        : scene;
    case "remove":
      return settle(without(scene, edit.block));
    case "restyle":
      return settle(changed(scene, edit.block, edit.look));
    case "touch":
      return settle(withContact(scene, edit.block, edit.other, edit.touching));
    case "ground":
      return changed(scene, edit.block, { grounded: true, stackedOn: null });
    case "lift":
      return settle(changed(leaning(scene, edit.block), edit.block, { grounded: false, stackedOn: null }));
    case "stack":
      return settle(stacked(scene, edit.block, edit.base));
  }
}

function changed(scene: Scene, index: number, change: Partial<Block>): Scene {
  return scene.with(index, { ...scene[index]!, ...change });
}

function without(scene: Scene, gone: number): Scene {
  const renumber = (index: number): number => (index > gone ? index - 1 : index);
  return scene.toSpliced(gone, 1).map((block) => ({
    ...block,
    touching: block.touching.filter((other) => other !== gone).map(renumber),
    stackedOn: block.stackedOn === null || block.stackedOn === gone ? null : renumber(block.stackedOn),
  }));
}

export function withContact(scene: Scene, first: number, second: number, touching: boolean): Scene {
  if (first === second) return scene;
  return scene.map((block, index) => {
    if (index !== first && index !== second) return block;
    const other = first + second - index;
    const rest = block.touching.filter((neighbour) => neighbour !== other);
    return { ...block, touching: touching ? [...rest, other].sort((a, b) => a - b) : rest };
  });
}

/** Gives a block that touches nothing the nearest grounded block to lean on. */
function leaning(scene: Scene, index: number): Scene {
  if (scene[index]!.touching.length > 0) return scene;
  const before = scene.findLastIndex((block, other) => block.grounded && other < index);
  const prop = before >= 0 ? before : scene.findIndex((block, other) => block.grounded && other > index);
  return prop < 0 ? scene : withContact(scene, index, prop, true);
}

/** Puts the block on top of the stack that `base` belongs to, leaving behind whatever it touched. */
function stacked(scene: Scene, index: number, base: number): Scene {
  if (index === base) return scene;
  const freed = settle(scene[index]!.touching.reduce((rest, other) => withContact(rest, index, other, false), scene));
  const top = topOfStack(freed, base);
  const firm = changed(freed, top, { orientation: "upright", grounded: freed[top]!.stackedOn === null });
  return changed(withContact(firm, index, top, true), index, {
    orientation: "upright",
    grounded: false,
    stackedOn: top,
  });
}

export function topOfStack(scene: Scene, index: number): number {
  const above = scene.findIndex((block) => block.stackedOn === index);
  return above < 0 ? index : topOfStack(scene, above);
}

function settle(scene: Scene): Scene {
  for (let index = 0; index < scene.length; index++) {
    const { grounded, stackedOn, touching, orientation } = scene[index]!;
    if (grounded) continue;
    if (stackedOn === null) {
      if (!isSupported(scene, index)) return settle(changed(scene, index, { grounded: true }));
      continue;
    }
    const bothUpright = orientation === "upright" && scene[stackedOn]!.orientation === "upright";
    if (!bothUpright || !touching.includes(stackedOn) || !standsOnGround(scene, index))
      return settle(changed(scene, index, { stackedOn: null }));
  }
  return scene;
}
