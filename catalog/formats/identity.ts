import { createHash } from "node:crypto";
import type { Product } from "../product.ts";
import { wordsOf } from "./fields/text.ts";
import type { Ledger } from "./ledger.ts";

export interface Placed {
  place: number;
  product: Product;
}

/** Drops repeats, and gives an id to each product that has none or shares it with a different product. */
export function identify(made: Placed[], ledger: Ledger): Product[] {
  const slugOf = ({ title }: Product): string => wordsOf(title).slice(0, 80).replaceAll(" ", "-") || "product";
  const slugCounts = new Map<string, number>();
  for (const { product } of made) {
    if (!product.id) slugCounts.set(slugOf(product), (slugCounts.get(slugOf(product)) ?? 0) + 1);
  }

  const taken = new Map<string, Placed>();
  for (const entry of made) {
    const { place, product } = entry;
    const given = product.id;
    // A made-up id should outlast changes of price, stock and row order, since conversations refer to it.
    const lasting = (): string => digest([product.title, product.category, product.description, product.attributes]);
    if (!given)
      product.id = slugCounts.get(slugOf(product)) === 1 ? slugOf(product) : `${slugOf(product)}-${lasting()}`;

    const first = taken.get(product.id);
    if (first) {
      const whole = digest({ ...product, id: "" });
      const twin = whole === digest({ ...first.product, id: "" }) ? first : taken.get(`${product.id}-${whole}`);
      if (twin) {
        ledger.skip(place, `it repeats ${ledger.describe(twin.place)}`, product.title);
        continue;
      }
      product.id += `-${whole}`;
      const reason = `${ledger.describe(first.place)} has the id "${given}" too, so this one became "${product.id}"`;
      if (given) ledger.warn(place, reason, product.title);
    }
    taken.set(product.id, entry);
  }
  return Array.from(taken.values(), ({ product }) => product);
}

function digest(value: unknown): string {
  const sortKeys = (_key: string, part: unknown): unknown =>
    part && typeof part === "object" && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part;
  return createHash("sha1").update(JSON.stringify(value, sortKeys)).digest("hex").slice(0, 8);
}
