import type { Facet } from "../../../catalog/facets/catalog-index.ts";
import { bisect } from "../../../catalog/facets/lists.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { remembered } from "./columns.ts";
import { gather } from "./offer-lists.ts";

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
  const { marks, amounts } = remembered(shelf, JSON.stringify(["amounts", facet?.name, edges]), () =>
    markAmounts(shelf, facet, edges),
  );
  return { classes: gather(marks, pool), amounts };
}

function markAmounts(
  shelf: Shelf,
  facet: Facet | undefined,
  edges: readonly number[],
): { marks: Uint16Array; amounts: number[] } {
  const { valueAmounts } = shelf.index;
  const marks = new Uint16Array(shelf.offerCount);
  const amounts = [NaN];
  for (let first = facet?.firstValue ?? 0; facet && first < facet.endValue && amounts.length < MOST_CLASSES;) {
    const least = valueAmounts[first]!;
    const beyond = Math.min(least * SAME_AMOUNT, edges.find((edge) => edge > least) ?? Infinity);
    const end = bisect(first + 1, facet.endValue, (value) => valueAmounts[value]! < beyond);
    const offers = shelf.offersWith(first, end);
    for (let place = 0; place < offers.length; place++) marks[offers[place]!] = amounts.length;
    amounts.push((least + valueAmounts[end - 1]!) / 2);
    first = end;
  }
  return { marks, amounts };
}
