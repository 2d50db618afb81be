import * as fc from "fast-check";
import { byQuestionsAnswered } from "../../../client/console/pages/histogram.ts";
import { describeMove } from "../../../client/console/pages/moves.ts";
import { axisTop } from "../../../client/console/parts/scale.ts";

test("an axis of counts holds the largest value, wastes at most half its height, and has a whole middle", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 1e7 }), (largest) => {
      const top = axisTop(largest, 1);
      expect(top).toBeGreaterThanOrEqual(largest);
      expect(top).toBeLessThanOrEqual(2 * largest);
      expect(top % 2).toBe(0);
    }),
  );
});

test("the histogram fills gaps and gathers its tail", () => {
  const columns = byQuestionsAnswered([
    { questions: 2, clicked: 5, addedToCart: 1 },
    { questions: 10, clicked: 1, addedToCart: 0 },
    { questions: 31, clicked: 2, addedToCart: 4 },
  ]);
  expect(columns).toHaveLength(11);
  expect(columns.slice(1, 3).map(({ values }) => values)).toEqual([
    [0, 0],
    [5, 1],
  ]);
  expect(columns[10]).toEqual({ label: "10+", values: [3, 4] });
});

describe("a replayed move", () => {
  const typed = { turnId: "1", type: "text", said: "boots" };
  const red = { turnId: "2", type: "answer", said: "Red" };
  const blue = { turnId: "3", type: "answer", said: "Blue" };
  const turn = (history, chips = []) => ({ history, chips }) as any;

  test.each([
    ["Started without typing", undefined, turn([])],
    ["Typed “boots”", undefined, turn([typed])],
    ["Answered “Red”", turn([typed]), turn([typed, red])],
    ["Changed “Red” to “Blue”", turn([typed, red]), turn([typed, blue])],
    ["Took back “Red”", turn([typed, red]), turn([typed])],
    ["Removed “Under $50”", turn([typed], [{ id: "1.0", label: "Under $50" }]), turn([typed])],
  ])("reads: %s", (expected, before, after) => expect(describeMove(before, after)).toBe(expected));
});
