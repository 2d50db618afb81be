import { COLORS, ORIENTATIONS, SIZES } from "../scenes/scene.ts";
import type { Scene } from "../types.ts";

/** A set of a scene's blocks: bit i stands for block i. */
export type Blocks = number;

export const FEATURES = [
  ...COLORS,
  ...SIZES,
  ...ORIENTATIONS,
  "grounded",
  "stacked",
  "touching",
  "largest",
  "smallest",
] as const;

export type Feature = (typeof FEATURES)[number];

const SLOT = Object.fromEntries(FEATURES.map((feature, slot) => [feature, slot])) as Record<Feature, number>;

/** A scene in the form in which thousands of rules can be checked quickly. */
export interface Facts {
  all: Blocks;
  /** The blocks with each feature, in the order of FEATURES. */
  having: Blocks[];
  /** For each block, those that it touches. */
  touched: Blocks[];
  /** For each block, the one that it is stacked on, if any. */
  base: Blocks[];
}

const known = new WeakMap<Scene, Facts>();

export function factsOf(scene: Scene): Facts {
  return known.getOrInsertComputed(scene, survey);
}

function survey(scene: Scene): Facts {
  const having = new Array<Blocks>(FEATURES.length).fill(0);
  scene.forEach((block, index) => {
    const bit = 1 << index;
    having[SLOT[block.color]]! |= bit;
    having[SLOT[block.size]]! |= bit;
    having[SLOT[block.orientation]]! |= bit;
    if (block.grounded) having[SLOT.grounded]! |= bit;
    if (block.stackedOn !== null) having[SLOT.stacked]! |= bit;
    if (block.touching.length > 0) having[SLOT.touching]! |= bit;
  });
  having[SLOT.largest] = having[SLOT.large] || having[SLOT.medium] || having[SLOT.small]!;
  having[SLOT.smallest] = having[SLOT.small] || having[SLOT.medium] || having[SLOT.large]!;
  return {
    all: (1 << scene.length) - 1,
    having,
    touched: scene.map((block) => block.touching.reduce((blocks, other) => blocks | (1 << other), 0)),
    base: scene.map((block) => (block.stackedOn === null ? 0 : 1 << block.stackedOn)),
  };
}

export function countOf(blocks: Blocks): number {
  let count = 0;
  for (let rest = blocks; rest !== 0; rest &= rest - 1) count++;
  return count;
}
