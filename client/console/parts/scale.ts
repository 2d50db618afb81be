/** The top of an axis: at least `largest`, and twice a round number so that the middle line is round too. */
export function axisTop(largest: number, smallestStep: number): number {
  const half = Math.max(largest / 2, smallestStep);
  const unit = 10 ** Math.floor(Math.log10(half));
  return 2 * unit * [1, 2, 3, 4, 5, 6, 8, 10].find((step) => step * unit >= half)!;
}
