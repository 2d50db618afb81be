import * as fc from "fast-check";
import { build } from "../../../eval/zendo/learners/consultant.ts";
import { parseScene } from "../../../eval/zendo/play/notation.ts";
import { drawScene } from "../../../eval/zendo/scenes/draw.ts";
import { applyEdit } from "../../../eval/zendo/scenes/edit.ts";
import { nearbyScene } from "../../../eval/zendo/scenes/random.ts";
import { physicalFault, sceneSchema } from "../../../eval/zendo/scenes/scene.ts";
import { describeBlocks } from "../../../eval/zendo/scenes/words.ts";
import { seeded } from "../../../server/inquiry/random.ts";
import { anyScene } from "./support.ts";

const block = (more = {}) => ({ color: "red", size: "small", orientation: "upright", ...more });
const on = (base: number, ...others: number[]) =>
  block({ grounded: false, stackedOn: base, touching: [base, ...others] });

test.each([
  [[], /at least one block/],
  [Array(17).fill(block()), /at most 16/],
  [[block({ touching: [0] })], /touches itself/],
  [[block({ touching: [4] })], /does not exist/],
  [[block({ touching: [1] }), block()], /must also touch/],
  [[block(), block({ grounded: false, stackedOn: 0 })], /must touch it/],
  [[block({ touching: [1] }), { ...on(0), grounded: true }], /cannot be grounded/],
  [[block({ touching: [1], orientation: "left" }), on(0)], /both must be upright/],
  [[block({ touching: [1, 2] }), on(0), on(0)], /already carries/],
  [[on(1), on(0)], /no grounded block/],
  [[block(), block({ grounded: false })], /nothing holds it up/],
])("an impossible scene is refused with its fault (%#)", (scene, message) => {
  expect(sceneSchema.safeParse(scene).error?.issues[0]?.message).toMatch(message);
});

test("any run of edits leaves a scene that stands", () =>
  fc.assert(
    fc.property(anyScene, fc.integer(), (start, seed) => {
      const random = seeded(seed);
      let scene = start;
      const faults = Array.from({ length: 40 }, () => physicalFault((scene = nearbyScene(scene, random))));
      expect(faults.filter(Boolean)).toEqual([]);
    }),
  ));

test("whatever a model sketches is built into a scene that stands", () => {
  const index = fc.integer({ min: -1, max: 6 });
  const sketched = fc.record({
    orientation: fc.constantFrom("upright", "left"),
    grounded: fc.boolean(),
    touching: fc.array(index, { maxLength: 3 }),
    stackedOn: fc.option(index),
  });
  fc.assert(
    fc.property(fc.array(sketched.map(block), { minLength: 1, maxLength: 6 }), (blocks: any) => {
      expect(sceneSchema.parse(build({ blocks }))).toHaveLength(blocks.length);
    }),
  );
});

test("a block falls when its base is taken away, and one put on a stack goes on top", () => {
  const scene = parseScene("red on blue, green left");
  expect(describeBlocks(applyEdit(scene, { type: "remove", block: 1 }))).toEqual([
    "medium red, upright",
    "medium green, pointing left",
  ]);
  expect(describeBlocks(applyEdit(scene, { type: "stack", block: 2, base: 1 }))[2]).toBe(
    "medium green, upright, stacked on 1",
  );
});

test("a drawing holds every block inside its frame, each in its own place", () =>
  fc.assert(
    fc.property(anyScene, (scene) => {
      const svg = drawScene(scene);
      const [left, top, width] = /viewBox="(.*?)"/.exec(svg)![1]!.split(" ").map(Number);
      const places = [...svg.matchAll(/translate\((\S+) (\S+)\)/g)];
      expect(new Set(places.map(String)).size).toBe(scene.length);
      expect(places.every(([, x, y]) => +x > left && +x < left + width && +y > top && +y < 0)).toBe(true);
    }),
  ));

test("typed scenes can stack, lean and touch", () => {
  expect(describeBlocks(parseScene("Small RED on large green + blue tilted lifted; red, 1-4"))).toEqual([
    "small red, upright, stacked on 2, touching 4",
    "large green, upright, touching 3",
    "medium blue, tilted, off the ground, touching 2",
    "medium red, upright, touching 1",
  ]);
});

test.each([
  ["", /from 1 to 16 blocks/],
  ["purple", /"purple"/],
  ["small", /needs a colour/],
  ["red blue", /comma between/],
  ["red, 1-3", /no block 3/],
  ["red left on blue", /block 1 is stacked on block 2, so both must be upright/],
])("the typed scene %j gets a message", (text, message) => {
  expect(() => parseScene(text)).toThrow(message);
});
