/* Ascending lists of offers, and columns over all offers. These loops are where a turn's time goes on a large catalog. */

export function union(a: Uint32Array, b: Uint32Array): Uint32Array {
  if (a.length === 0 || b.length === 0) return a.length === 0 ? b : a;
  const both = new Uint32Array(a.length + b.length);
  let [count, inA, inB] = [0, 0, 0];
  while (inA < a.length && inB < b.length) {
    const [fromA, fromB] = [a[inA]!, b[inB]!];
    both[count++] = fromA < fromB ? fromA : fromB;
    if (fromA <= fromB) inA++;
    if (fromB <= fromA) inB++;
  }
  const rest = inA < a.length ? a.subarray(inA) : b.subarray(inB);
  both.set(rest, count);
  return both.subarray(0, count + rest.length);
}

/** Those of the offers whose entry in the column is not 0. */
export function offersWith(column: Uint8Array, offers: Uint32Array): Uint32Array {
  let count = 0;
  while (count < offers.length && column[offers[count]!] !== 0) count++;
  if (count === offers.length) return offers;
  const kept = offers.slice();
  for (let at = count; at < offers.length; at++) if (column[offers[at]!] !== 0) kept[count++] = offers[at]!;
  return kept.subarray(0, count);
}

/** The entries of a column that belong to the pool's offers. */
export function gather(marks: Uint16Array, pool: Uint32Array): Uint16Array {
  if (pool.length === marks.length) return marks.slice();
  const classes = new Uint16Array(pool.length);
  for (let place = 0; place < pool.length; place++) classes[place] = marks[pool[place]!]!;
  return classes;
}

/** The first place from `from` on whose item is at least `least`, found by galloping. */
export function seek(items: Uint32Array, from: number, least: number): number {
  let step = 1;
  while (from + step < items.length && items[from + step]! < least) {
    from += step;
    step *= 2;
  }
  for (step >>= 1; step > 0; step >>= 1) if (from + step < items.length && items[from + step]! < least) from += step;
  return from < items.length && items[from]! < least ? from + 1 : from;
}
