import type { Facet } from "../../../catalog/facets/catalog-index.ts";
import { bisect } from "../../../catalog/facets/lists.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { remembered } from "./columns.ts";

/** Amounts this close are the same to a person. */
export const SAME_AMOUNT = 1.03;
const MOST_CLASSES = 60_000;

/** Sorts offers into runs of nearly equal amounts that never span an edge. Class 0 states no amount. */
export function classifyAmounts(
  shelf: Shelf,
  facet: Facet | undefined,
  edges: readonly number[],
  pool: Uint32Array,
): { classes: Uint16Array; amounts: number[] } {
  const classes = new Uint16Array(pool.length);
  const amounts = [NaN];
  if (!facet) return { classes, amounts };
  const { ranks, runEnds } = remembered(shelf, `amounts ${facet.name}`, () => rankAmounts(shelf, facet));
  const amountAt = (rank: number): number => shelf.index.valueAmounts[facet.firstValue + rank - 1]!;
  const classOfRank = new Uint16Array(runEnds.length);
  for (let first = 1; first < runEnds.length && amounts.length < MOST_CLASSES;) {
    const least = amountAt(first);
    const edge = edges.find((other) => other > least) ?? Infinity;
    let end = runEnds[first]!;
    if (amountAt(end - 1) >= edge) end = bisect(first + 1, end, (rank) => amountAt(rank) < edge);
    classOfRank.fill(amounts.length, first, end);
    amounts.push((least + amountAt(end - 1)) / 2);
    first = end;
  }
  for (let place = 0; place < pool.length; place++) classes[place] = classOfRank[ranks[pool[place]!]!]!;
  return { classes, amounts };
}

/** For each offer the rank of its amount, from 1, and for each rank the first one that a person could tell from it. */
function rankAmounts(shelf: Shelf, { firstValue, endValue }: Facet): { ranks: Uint32Array; runEnds: Uint32Array } {
  const { valueAmounts } = shelf.index;
  const ranks = new Uint32Array(shelf.offerCount);
  const runEnds = new Uint32Array(endValue - firstValue + 1);
  for (let value = firstValue; value < endValue; value++) {
    const rank = value - firstValue + 1;
    for (const offer of shelf.offersWith(value)) ranks[offer] = rank;
    const isSame = (other: number): boolean => valueAmounts[other]! < valueAmounts[value]! * SAME_AMOUNT;
    runEnds[rank] = bisect(value + 1, endValue, isSame) - firstValue + 1;
  }
  return { ranks, runEnds };
}
