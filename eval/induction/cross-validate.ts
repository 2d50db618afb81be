import { mean } from "../harness/statistics.ts";

export function meanSquaredError(predicted: readonly number[], observed: readonly number[]): number {
  return mean(predicted.map((value, index) => (value - observed[index]!) ** 2));
}

export function argMin<T>(candidates: readonly T[], loss: (candidate: T) => number): T {
  const losses = candidates.map(loss);
  return candidates[losses.indexOf(Math.min(...losses))]!;
}

/** For each item, what `fit` makes of the items outside its fold. Item i lies in fold i mod `foldCount`. */
export function crossValidate<Item, Fit>(
  items: readonly Item[],
  foldCount: number,
  fit: (training: Item[]) => Fit,
): Fit[] {
  const fits = items.slice(0, foldCount).map((_, fold) => fit(items.filter((_, index) => index % foldCount !== fold)));
  return items.map((_, index) => fits[index % foldCount]!);
}
