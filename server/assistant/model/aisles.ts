import type { Shelf } from "../../../catalog/facets/shelf.ts";
import type { Product } from "../../../catalog/product.ts";

/** Products alike enough for the same questions to suit them all. */
export interface Aisle {
  name: string;
  products: Product[];
}

const FEWEST_PRODUCTS = 8;

/** Groups products by category, or else by the noun of their titles. A small group joins the one above it. Largest first. */
export function aislesOf(shelf: Shelf): Aisle[] {
  const groups = new Map<string, { path: string[]; products: Product[] }>();
  function add(path: string[], product: Product): void {
    const name = path.join(" > ");
    const group = groups.get(name) ?? { path, products: [] };
    group.products.push(product);
    groups.set(name, group);
  }
  for (let number = 0; number < shelf.productCount; number++) {
    const product = shelf.product(number);
    add(product.category?.split(">").map((part) => part.trim()) ?? kindOf(shelf, number), product);
  }
  const deepest = [...groups.values()].reduce((depth, { path }) => Math.max(depth, path.length), 0);
  for (let depth = deepest; depth > 0; depth--) {
    for (const [name, { path, products }] of [...groups]) {
      if (path.length !== depth || products.length >= FEWEST_PRODUCTS) continue;
      groups.delete(name);
      for (const product of products) add(path.slice(0, -1), product);
    }
  }
  return [...groups]
    .map(([name, { products }]) => ({ name, products }))
    .filter(({ products }) => products.length > 1)
    .sort((a, b) => b.products.length - a.products.length);
}

function kindOf(shelf: Shelf, number: number): string[] {
  const { firstOffers, valueParents, valueKeys } = shelf.index;
  const facet = shelf.facet("kind");
  const broadest = facet && shelf.valuesAt(firstOffers[number]!, facet).find((value) => valueParents[value] === -1);
  return broadest === undefined ? [] : [valueKeys[broadest]!];
}
