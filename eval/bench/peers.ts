import { z } from "zod";
import { answerabilityOf } from "../../catalog/facets/attribute-names.ts";
import type { Product } from "../../catalog/product.ts";

export const PEERS = ["Orama", "itemsjs"] as const;
export type Peer = (typeof PEERS)[number];

export const searchSchema = z.object({ query: z.string(), filter: z.tuple([z.string(), z.string()]).optional() });
export const resultsSchema = z.object({
  hits: z.array(z.unknown()),
  facets: z.record(z.string(), z.array(z.tuple([z.string(), z.number()]))),
});

export type Search = z.infer<typeof searchSchema>;
export type Results = z.infer<typeof resultsSchema>;
type Engine = (search: Search) => Promise<Results>;
type Document = Record<string, string | string[]>;

const HITS = 6;
const FACET_VALUES = 10;

/** A faceted search over the fields that Whittle would ask about. Where no brand is listed, a title's first word serves. */
export function startEngine(peer: Peer, products: Product[]): Promise<Engine> {
  const names = new Set(["brand"]);
  const documents = products.map(({ id, title, description = "", category, price, attributes = {} }): Document => {
    const fields = {
      brand: title.split(" ")[0],
      ...attributes,
      category: category?.split(" > "),
      price: price && `2^${Math.floor(Math.log2(price))}`,
    };
    const document: Document = { id, title, description, categories: category ?? "" };
    for (const [name, value] of Object.entries(fields)) {
      if (value === undefined || (name !== "price" && answerabilityOf(name) === 0)) continue;
      names.add(name);
      document[name] = [value].flat().map(String);
    }
    return document;
  });
  return (peer === "Orama" ? startOrama : startItemsjs)(documents, [...names]);
}

const SEARCHED = ["title", "description", "categories"];
const each = <T>(names: string[], value: () => T): Record<string, T> =>
  Object.fromEntries(names.map((name) => [name, value()]));

async function startOrama(documents: Document[], facets: string[]): Promise<Engine> {
  const { create, insertMultiple, search } = await import("@orama/orama");
  const schema = { ...each(SEARCHED, () => "string" as const), ...each(facets, () => "enum[]" as const) };
  const db = create({ schema, sort: { enabled: false } });
  // Orama cannot count a facet that a document lacks.
  await insertMultiple(db, documents.map((document) => ({ ...each(facets, () => []), ...document })) as never[]);
  return async ({ query, filter }) => {
    const where = filter && { [filter[0]]: { containsAll: [filter[1]] } };
    const found = await search(db, {
      term: query,
      properties: SEARCHED,
      where,
      limit: HITS,
      facets: each(facets, () => ({})),
    } as never);
    const top = (values: Record<string, number>): [string, number][] =>
      Object.entries(values)
        .sort((a, b) => b[1] - a[1])
        .slice(0, FACET_VALUES);
    return {
      hits: found.hits,
      facets: Object.fromEntries(Object.entries(found.facets ?? {}).map(([name, { values }]) => [name, top(values)])),
    };
  };
}

interface ItemsjsResults {
  data: { items: unknown[]; aggregations: Record<string, { buckets: { key: string; doc_count: number }[] }> };
}

async function startItemsjs(documents: Document[], facets: string[]): Promise<Engine> {
  // The package ships no types.
  const { default: itemsjs } = (await import("itemsjs" as string)) as {
    default: (items: Document[], configuration: object) => { search(options: object): ItemsjsResults };
  };
  const engine = itemsjs(documents, {
    searchableFields: SEARCHED,
    aggregations: each(facets, () => ({ size: FACET_VALUES })),
  });
  return async ({ query, filter }) => {
    const { items, aggregations } = engine.search({
      query,
      per_page: HITS,
      filters: filter ? { [filter[0]]: [filter[1]] } : {},
    }).data;
    const counts = Object.entries(aggregations).map(([name, { buckets }]) => [
      name,
      buckets.map(({ key, doc_count }) => [key, doc_count]),
    ]);
    return { hits: items, facets: Object.fromEntries(counts) as Results["facets"] };
  };
}
