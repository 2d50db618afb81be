import { sum } from "../../catalog/facets/lists.ts";

export { sum };

export interface Estimate {
  mean: number;
  /** NaN for fewer than two values. */
  standardError: number;
  count: number;
}

/** An estimate with its 95% confidence interval. */
export interface Interval extends Estimate {
  low: number;
  high: number;
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

export function estimate(values: readonly number[]): Estimate {
  const count = values.length;
  return { mean: mean(values), standardError: Math.sqrt(coDeviation(values, values) / (count - 1) / count), count };
}

/** The mean of first[i] - second[i], with Student's interval. Both lists are of the same samples, in order. */
export function pairedDifference(first: readonly number[], second: readonly number[]): Interval {
  if (first.length !== second.length) throw new RangeError("Paired lists must be equally long.");
  const difference = estimate(first.map((value, index) => value - second[index]!));
  const margin = studentQuantile(difference.count - 1) * difference.standardError;
  return { ...difference, low: difference.mean - margin, high: difference.mean + margin };
}

/** The squared Pearson correlation; NaN if either list is constant. */
export function rSquared(xs: readonly number[], ys: readonly number[]): number {
  return coDeviation(xs, ys) ** 2 / (coDeviation(xs, xs) * coDeviation(ys, ys));
}

export interface Forecast {
  probability: number;
  happened: boolean;
}

export interface Calibration {
  /** Expected calibration error: sum over bins of (count / total) * |stated - observed|. */
  error: number;
  /** The tenths of probability that hold a forecast, ascending. */
  bins: { stated: number; observed: number; count: number }[];
}

export function calibration(forecasts: readonly Forecast[]): Calibration {
  const tenths = Array.from({ length: 10 }, (): Forecast[] => []);
  for (const forecast of forecasts) tenths[Math.min(9, Math.floor(forecast.probability * 10))]!.push(forecast);
  const bins = tenths
    .filter((tenth) => tenth.length > 0)
    .map((tenth) => ({
      stated: mean(tenth.map(({ probability }) => probability)),
      observed: mean(tenth.map(({ happened }) => Number(happened))),
      count: tenth.length,
    }));
  return { error: sum(bins.map((bin) => bin.count * Math.abs(bin.stated - bin.observed))) / forecasts.length, bins };
}

function coDeviation(xs: readonly number[], ys: readonly number[]): number {
  const [meanX, meanY] = [mean(xs), mean(ys)];
  return sum(xs.map((x, index) => (x - meanX) * (ys[index]! - meanY)));
}

/** The 97.5th percentile of Student's t: exact up to four degrees of freedom, then by its series in 1 / degrees. */
function studentQuantile(degrees: number): number {
  const exact = [NaN, 12.706, 4.303, 3.182, 2.776];
  return exact[degrees] ?? 1.96 + 2.372 / degrees + 2.823 / degrees ** 2 + 2.556 / degrees ** 3;
}
