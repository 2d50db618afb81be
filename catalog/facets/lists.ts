import type { Lists } from "./catalog-index.ts";

/** Writes lists one after another, without an array for each. */
export class ListWriter {
  private items = new Uint32Array(1024);
  private length = 0;
  private readonly starts = [0];

  push(item: number): void {
    if (this.length === this.items.length) {
      const grown = new Uint32Array(Math.ceil(this.length * 1.5));
      grown.set(this.items);
      this.items = grown;
    }
    this.items[this.length++] = item;
  }

  endList(): void {
    this.starts.push(this.length);
  }

  finish(): Lists {
    return { starts: Uint32Array.from(this.starts), items: this.items.slice(0, this.length) };
  }
}

/** Builds `count` lists from pairs. `emitAll` runs twice, to size the lists and to fill them. */
export function collectLists(count: number, emitAll: (emit: (list: number, item: number) => void) => void): Lists {
  const starts = new Uint32Array(count + 1);
  emitAll((list) => starts[list + 1]!++);
  for (let list = 0; list < count; list++) starts[list + 1]! += starts[list]!;
  const items = new Uint32Array(starts[count]!);
  const next = starts.slice();
  emitAll((list, item) => (items[next[list]!++] = item));
  return { starts, items };
}

export function tally<K>(counts: Map<K, number>, key: K, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

export function mostCommon<K>(counts: Map<K, number>): K | undefined {
  let best: [K, number] | undefined;
  for (const entry of counts) if (!best || entry[1] > best[1]) best = entry;
  return best?.[0];
}

export function sum(numbers: Iterable<number>): number {
  let total = 0;
  for (const number of numbers) total += number;
  return total;
}

/** The first place in [low, high) that is not before the one sought. */
export function bisect(low: number, high: number, isBefore: (place: number) => boolean): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
