/** Draws uniformly from [0, 1). */
export type Random = () => number;

/** A stream that depends only on the parts of its seed, such as a run's seed and a sample's id. */
export function seeded(...seed: (string | number)[]): Random {
  let state = 0;
  for (const char of seed.join("\n")) state = scramble(state + char.codePointAt(0)! + 1);
  return () => scramble((state = (state + 0x9e3779b9) | 0)) / 2 ** 32;
}

/** MurmurHash3's 32-bit finaliser. */
function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

export function pick<T>(items: readonly T[], random: Random): T {
  return items[Math.floor(random() * items.length)]!;
}

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [result[last], result[other]] = [result[other]!, result[last]!];
  }
  return result;
}

/** A standard normal draw, by Box and Muller's method. */
export function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** The indices found at the points (offset + i) / count of the cumulative probabilities, ascending, with repeats. */
export function systematicSample(probs: ArrayLike<number>, count: number, offset: number): number[] {
  const sample: number[] = [];
  let cumulative = 0;
  for (let index = 0; index < probs.length; index++) {
    cumulative += probs[index]! * count;
    while (sample.length < count && sample.length + offset < cumulative) sample.push(index);
  }
  // Rounding can leave the last point just past the total.
  while (sample.length > 0 && sample.length < count) sample.push(sample.at(-1)!);
  return sample;
}
