import { buildIndex } from "../../catalog/facets/build.ts";
import { Shelf } from "../../catalog/facets/shelf.ts";
import type { Catalog } from "../../catalog/formats/read.ts";
import type { Product } from "../../catalog/product.ts";
import { surveyCatalog } from "../assistant/survey.ts";
import type { Stock } from "./stock.ts";

const LOOKALIKES_IN_A_GROUP = 50;
const EXAMPLE_COUNT = 6;
const MAX_EXAMPLE_LENGTH = 30;

export function makeStock({ products, report }: Catalog): Stock {
  const index = buildIndex(products);
  const shelf = new Shelf(index);
  const { questions, lookalikes } = surveyCatalog(shelf);
  const variants = products
    .flatMap(({ id, variants = [] }) => {
      const product = variants.length > 0 ? shelf.numberOf(id) : undefined;
      return product === undefined ? [] : variants.map((variant) => ({ id: variant.id, product }));
    })
    .sort((a, b) => (a.id < b.id ? -1 : 1));
  return {
    index,
    report,
    survey: { questions, lookalikes: lookalikes.map((group) => group.slice(0, LOOKALIKES_IN_A_GROUP)) },
    examples: examplesOf(products),
    variants: { ids: variants.map(({ id }) => id), products: Uint32Array.from(variants, ({ product }) => product) },
    readAt: Date.now(),
  };
}

/** The fullest category of each department, then the next fullest, so that the examples show the shop's range. */
function examplesOf(products: Product[]): string[] {
  const sizes = new Map<string, number>();
  for (const { category, inStock } of products) {
    if (category && inStock !== false) sizes.set(category, (sizes.get(category) ?? 0) + 1);
  }
  const seen = new Map<string, number>();
  const names = [...sizes]
    .sort(([, a], [, b]) => b - a)
    .map(([category]) => {
      const path = category.split(" > ");
      const round = seen.get(path[0]!) ?? 0;
      seen.set(path[0]!, round + 1);
      return { name: path.at(-1)!, round };
    })
    .sort((a, b) => a.round - b.round)
    .map(({ name }) => name);
  return [...new Set(names)].filter((name) => name.length <= MAX_EXAMPLE_LENGTH).slice(0, EXAMPLE_COUNT);
}
