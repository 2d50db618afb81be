import { LRUCache } from "lru-cache";
import type { Shelf } from "../../catalog/facets/shelf.ts";

const MAX_ENTRIES = 5000;

/** Makes `compute` keep its latest results. Shoppers repeat each other's words. */
export function memoised<T>(compute: (key: string) => T): (key: string) => T {
  // Bounded by size and not by count, the cache allocates nothing ahead.
  const cache = new LRUCache<string, { value: T }>({ maxSize: MAX_ENTRIES, sizeCalculation: () => 1 });
  return (key) => {
    let entry = cache.get(key);
    if (!entry) cache.set(key, (entry = { value: compute(key) }));
    return entry.value;
  };
}

/** The same for results that depend on the catalog, and go when it does. */
export function perShelf<T>(compute: (shelf: Shelf, key: string) => T): (shelf: Shelf, key?: string) => T {
  const byShelf = new WeakMap<Shelf, (key: string) => T>();
  return (shelf, key = "") => {
    if (!byShelf.has(shelf))
      byShelf.set(
        shelf,
        memoised((other) => compute(shelf, other)),
      );
    return byShelf.get(shelf)!(key);
  };
}
