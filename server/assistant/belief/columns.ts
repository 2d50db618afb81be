import { LRUCache } from "lru-cache";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { perShelf } from "../memoised.ts";

const CACHE_BYTES = 64_000_000;

/** Typed arrays, with little else beside them. */
type Columns = object;

const caches = perShelf(
  () =>
    new LRUCache<string, Columns>({
      maxSize: CACHE_BYTES,
      sizeCalculation: (columns, key) =>
        Object.values(columns).reduce<number>(
          (total, part) => total + (ArrayBuffer.isView(part) ? part.byteLength : 0),
          1000 + key.length,
        ),
    }),
);

/**
 * Keeps columns that follow from the index alone, up to a size. A conversation needs those of its words and amounts
 * again on every turn, and other shoppers type and are asked much the same. Callers must not change them.
 */
export function remembered<Kept extends Columns>(shelf: Shelf, key: string, compute: () => Kept): Kept {
  const cache = caches(shelf);
  let columns = cache.get(key) as Kept | undefined;
  if (!columns) cache.set(key, (columns = compute()));
  return columns;
}
