import type { Product } from "../product.ts";
import { unglue } from "./corpus.ts";
import { spellingKey } from "./words.ts";

/** One attribute: the offers that have each of its spellings. */
export interface Column {
  name: string;
  source: "attribute" | "text";
  isOption?: boolean;
  cells: Map<string, number[]>;
}

const STATED_IN_TEXT = /(?<=^|\n|[.;] )(\p{Lu}[\p{L} ]{2,22}?) ?: ?([^\n.:;]{1,30})(?=$|\n|[.;](?!\d))/gu;

/** Gathers variant options, attributes and the "Name: value" lines of descriptions. The first of these to name a thing wins. */
export function readColumns(products: readonly Product[], firstOffers: Uint32Array): Column[] {
  const columns = new Map<string, Column>();
  const keys = new Map<string, string>();
  const keyOf = (name: string): string =>
    keys.getOrInsertComputed(name, () => spellingKey(name).replace("colour", "color"));
  products.forEach(({ attributes = {}, variants, description = "" }, product) => {
    const stated = description.includes(":") ? [...unglue(description).matchAll(STATED_IN_TEXT)] : [];
    for (let offer = firstOffers[product]!; offer < firstOffers[product + 1]!; offer++) {
      const taken = new Set<string>();
      const put = (name: string, values: unknown, source: Column["source"]): void => {
        if (taken.has(keyOf(name))) return;
        taken.add(keyOf(name));
        const column = columns.getOrInsertComputed(keyOf(name), (): Column => ({ name, source, cells: new Map() }));
        if (source === "attribute" && column.source === "text") Object.assign(column, { name, source });
        for (const value of Array.isArray(values) ? values : [values])
          column.cells.getOrInsertComputed(String(value).trim(), () => []).push(offer);
      };
      const options = variants?.[offer - firstOffers[product]!]?.options ?? {};
      for (const name in options) {
        put(name, options[name], "attribute");
        columns.get(keyOf(name))!.isOption = true;
      }
      for (const name in attributes) put(name, attributes[name], "attribute");
      for (const [, name, value] of stated) put(name!, value, "text");
    }
  });
  return [...columns.values()];
}
