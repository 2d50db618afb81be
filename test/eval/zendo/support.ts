import * as fc from "fast-check";
import { parseScene } from "../../../eval/zendo/play/notation.ts";
import { randomScene } from "../../../eval/zendo/scenes/random.ts";
import { seeded } from "../../../server/inquiry/random.ts";

export const anyScene = fc.integer().map((seed) => randomScene(seeded(seed)));

export const yes = (text: string) => ({ scene: parseScene(text), follows: true });
export const no = (text: string) => ({ scene: parseScene(text), follows: false });
