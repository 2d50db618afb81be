import { LRUCache } from "lru-cache";
import type { Facet } from "../../../catalog/facets/catalog-index.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { termsOf } from "../../../catalog/facets/words.ts";
import { perShelf } from "../understand/memoised.ts";
import { ChoiceBits } from "./answer-models.ts";
import { addBits } from "./offer-lists.ts";

/* Columns that follow from the index and that many turns need, kept up to a size. */

const CACHE_BYTES = 48_000_000;

const mentions = perShelf(
  (shelf) =>
    new LRUCache<number, Uint32Array[]>({
      maxSize: CACHE_BYTES,
      sizeCalculation: (lists) => lists.reduce((total, { byteLength }) => total + byteLength, 400),
      memoMethod: (value) =>
        [shelf.index.valueLabels[value]!, ...(shelf.index.valueAliases[value] ?? [])].map((name) =>
          shelf.postingsOfAll(termsOf(name)),
        ),
    }),
);

/**
 * Postings of the listings that use a value's words, one list for each of its names. Reading facets out of text is
 * fallible: whoever wants a "face wash gel" may well tap "Wash", though its kind was read as "gel".
 */
export function mentionsOf(shelf: Shelf, value: number): Uint32Array[] {
  return mentions(shelf).memo(value);
}

const stated = perShelf(
  (shelf) =>
    new LRUCache<Facet, Uint16Array>({
      maxSize: CACHE_BYTES,
      sizeCalculation: ({ byteLength }) => byteLength + 400,
      memoMethod: ({ firstValue, endValue }) => {
        const marks = new Uint16Array(shelf.offerCount);
        addBits(marks, shelf.offersWith(firstValue, endValue), ChoiceBits.stated);
        return marks;
      },
    }),
);

/** ChoiceBits.stated for each offer that has any value of the facet. */
export function statedMarks(shelf: Shelf, facet: Facet): Uint16Array {
  return stated(shelf).memo(facet);
}
