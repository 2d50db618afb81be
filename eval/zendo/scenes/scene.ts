import { z } from "zod";
import type { Scene } from "../types.ts";

export const COLORS = ["red", "green", "blue"] as const;
export const SIZES = ["small", "medium", "large"] as const;
export const ORIENTATIONS = ["upright", "left", "right", "strange"] as const;

/** The largest published scene has 13. */
export const MAX_BLOCKS = 16;

export const lookSchema = z.object({ color: z.enum(COLORS), size: z.enum(SIZES), orientation: z.enum(ORIENTATIONS) });

export const blockIndexSchema = z.int().min(0);

const blockSchema = lookSchema.extend({
  grounded: z.boolean().default(true),
  touching: z.array(blockIndexSchema).max(MAX_BLOCKS).default([]),
  stackedOn: blockIndexSchema.nullable().default(null),
});

/** A scene that could stand on a table, or an empty table. */
export const draftSchema = z
  .array(blockSchema)
  .max(MAX_BLOCKS, { error: `a scene has at most ${MAX_BLOCKS} blocks`, abort: true })
  .superRefine((scene, context) => {
    const fault = physicalFault(scene);
    if (fault) context.addIssue({ code: "custom", message: fault });
  });

export const sceneSchema = draftSchema.min(1, "a scene needs at least one block");

/** Why the scene could not stand, if it could not. The message numbers the blocks from `firstNumber`. */
export function physicalFault(scene: Scene, firstNumber = 0): string | undefined {
  const name = (index: number): string => `block ${index + firstNumber}`;
  for (const [index, { touching, stackedOn, grounded, orientation }] of scene.entries()) {
    for (const other of touching) {
      if (other === index) return `${name(index)} touches itself`;
      if (!scene[other]) return `${name(index)} touches ${name(other)}, which does not exist`;
      if (!scene[other].touching.includes(index))
        return `${name(index)} touches ${name(other)}, so ${name(other)} must also touch ${name(index)}`;
    }
    if (stackedOn === null) continue;
    const stacked = `${name(index)} is stacked on ${name(stackedOn)}`;
    if (!touching.includes(stackedOn)) return `${stacked}, so it must touch it`;
    if (grounded) return `${stacked}, so it cannot be grounded`;
    if (orientation !== "upright" || scene[stackedOn]?.orientation !== "upright")
      return `${stacked}, so both must be upright`;
    if (scene.findIndex((block) => block.stackedOn === stackedOn) !== index)
      return `${stacked}, which already carries a block`;
    if (!standsOnGround(scene, index)) return `${stacked}, but the stack has no grounded block at the bottom`;
  }
  const floating = scene.findIndex((_, index) => !isSupported(scene, index));
  return floating < 0 ? undefined : `${name(floating)} is off the ground and nothing holds it up`;
}

/** Whether the block is grounded or is part of a stack whose lowest block is. */
export function standsOnGround(scene: Scene, index: number): boolean {
  let block = scene[index];
  for (let level = 0; block && block.stackedOn !== null && level < scene.length; level++)
    block = scene[block.stackedOn];
  return block?.grounded === true;
}

export function isSupported(scene: Scene, index: number): boolean {
  return scene[index]!.grounded || cluster(scene, index).some((member) => scene[member]!.grounded);
}

/** The block and all those joined to it by a chain of contacts, depth first. */
export function cluster(scene: Scene, index: number, found: number[] = []): number[] {
  found.push(index);
  for (const other of scene[index]!.touching) if (!found.includes(other)) cluster(scene, other, found);
  return found;
}
