import { LRUCache } from "lru-cache";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { termsOf } from "../../../catalog/facets/words.ts";

const CACHED_POSTINGS = 10_000_000;
const caches = new WeakMap<Shelf, LRUCache<number, Uint32Array[]>>();

/**
 * Postings of the listings that use a value's words, one list for each of its names. Reading facets out of text is
 * fallible: whoever wants a "face wash gel" may well tap "Wash", though its kind was read as "gel".
 */
export function mentionsOf(shelf: Shelf, value: number): Uint32Array[] {
  if (!caches.has(shelf)) {
    const { valueLabels, valueAliases } = shelf.index;
    const cache = new LRUCache<number, Uint32Array[]>({
      maxSize: CACHED_POSTINGS,
      sizeCalculation: (lists) => lists.reduce((total, { length }) => total + length, 100),
      memoMethod: (id) =>
        [valueLabels[id]!, ...(valueAliases[id] ?? [])].map((name) => shelf.postingsOfAll(termsOf(name))),
    });
    caches.set(shelf, cache);
  }
  return caches.get(shelf)!.memo(value);
}
