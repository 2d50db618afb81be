import { calibration, estimate, pairedDifference, rSquared } from "../../../eval/harness/statistics.ts";
import { normal, seeded } from "../../../server/inquiry/random.ts";

test("the standard error is the sample's standard deviation over the root of its size", () => {
  expect(estimate([1, 2, 3, 6])).toEqual({ mean: 3, standardError: Math.sqrt(14 / 3 / 4), count: 4 });
  expect(estimate([1]).standardError).toBeNaN();
});

test("the paired interval agrees with Student's sleep data", () => {
  const { low, high } = pairedDifference(
    [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4],
    [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2],
  );
  expect(low).toBeCloseTo(0.7, 2);
  expect(high).toBeCloseTo(2.46, 2);
});

test.each([2, 5, 6, 30])("the interval from %i pairs holds the truth 95 times in 100", (count) => {
  const random = seeded(count);
  const draw = () => Array.from({ length: count }, () => normal(random));
  const held = Array.from({ length: 4000 }, () => pairedDifference(draw(), draw())).filter(
    ({ low, high }) => low < 0 && high > 0,
  );
  expect(Math.abs(held.length / 4000 - 0.95)).toBeLessThan(0.012);
});

test("R² is the squared correlation", () => {
  expect(rSquared([1, 2, 3], [1, 3, 2])).toBeCloseTo(0.25);
});

test("calibration error weighs each bin's gap by its size", () => {
  const forecasts = (probability: number, outcomes: string) =>
    [...outcomes].map((mark) => ({ probability, happened: mark === "y" }));
  const { error, bins } = calibration([...forecasts(0.25, "ynnn"), ...forecasts(1, "yn")]);
  expect(error).toBeCloseTo((2 * 0.5) / 6);
  expect(bins).toEqual([
    { stated: 0.25, observed: 0.25, count: 4 },
    { stated: 1, observed: 0.5, count: 2 },
  ]);
});
