import { kind } from "../rules/phrases.ts";
import type { Scene } from "../types.ts";

/** One phrase for each block, which it numbers from 1: "small red, upright, stacked on 2, touching 3". */
export function describeBlocks(scene: Scene): string[] {
  return scene.map(({ size, color, orientation, grounded, stackedOn, touching }, index) => {
    const beside = touching.filter((other) => other !== stackedOn && scene[other]!.stackedOn !== index);
    const details = [
      `${size} ${color}`,
      kind(orientation).complement,
      stackedOn !== null ? `stacked on ${stackedOn + 1}` : !grounded && "off the ground",
      beside.length > 0 && `touching ${beside.map((other) => other + 1).join(" and ")}`,
    ];
    return details.filter(Boolean).join(", ");
  });
}

export function describeScene(scene: Scene): string {
  return describeBlocks(scene)
    .map((block, index) => `(${index + 1}) ${block}`)
    .join("; ");
}
