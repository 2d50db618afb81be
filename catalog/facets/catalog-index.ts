import type { Dimension } from "./quantities.ts";

/** Rises whenever the same products would give another index, so that stored snapshots are made again. */
export const INDEX_VERSION = 4;

/** Many lists in one array: list i is items[starts[i]] up to items[starts[i + 1]]. */
export interface Lists<Items = Uint32Array> {
  starts: Uint32Array;
  items: Items;
}

/** Where a listing has a search term. Postings hold the best place in their two low bits. */
export const Place = { description: 0, attribute: 1, title: 2, kind: 3 } as const;

export type FacetSource = "price" | "category" | "attribute" | "text";

/** Values of `leastStated`, by how surely a facet is read and how much its absence says. */
export const Stated = { byAFew: 0.08, bySome: 0.25, byHalf: 0.5, byMost: 0.8 } as const;

/** Something that products differ in. */
export interface Facet {
  /** Unique in the catalog, and the same after a reload. It opens with the facet's origin: "slot:collar". */
  name: string;
  topic: string;
  question: string;
  /** The yes/no question about one value, whose name takes the place of "{}". */
  confirming?: string;
  source: FacetSource;
  /** "choice": pick among values. "amount": values are numbers, ascending. "flags": each value is its own yes/no question. */
  form: "choice" | "amount" | "flags";
  /** The prior chance that a shopper can answer, beyond everyday doubt. 0 for what is only searched and filtered by. */
  answerable: number;
  /** For a facet read out of text: the share of the likely products that must state a value for it to be asked. */
  leastStated?: number;
  /** Whether a product's variants may differ in it. */
  isOption?: boolean;
  /** Absent for price and plain numbers. */
  dimension?: Dimension;
  /** Its values have the ids from firstValue up to endValue. */
  firstValue: number;
  endValue: number;
}

/**
 * A catalog as columns: plain data that moves between threads and to disk as it is.
 * An offer is one thing that can be bought: a variant, or a product that has none. A product's offers are adjacent.
 */
export interface CatalogIndex {
  /** Each product as UTF-8 JSON, decoded only when shown. */
  listings: Lists<Uint8Array>;
  productIds: string[];
  /** Product numbers in the order of their ids. */
  productsById: Uint32Array;
  firstOffers: Uint32Array;
  currency?: string;

  offerProducts: Uint32Array;
  offerInStock: Uint8Array;
  offerLogPriors: Float32Array;

  /** Search terms, sorted. */
  terms: string[];
  /** The most common word behind each term. */
  termWords: string[];
  /** For each term: offer * 4 + place, ascending. */
  termPostings: Lists;
  /** How many terms each offer's title has. */
  titleLengths: Uint8Array;

  facets: Facet[];
  valueKeys: string[];
  valueLabels: string[];
  /** Other words that the catalog uses for some values: "Single-Handle" for "1-Handle". */
  valueAliases: Record<number, string[]>;
  /** The yes/no question about a value. Its name takes the place of "{}". */
  valueConfirmings: Record<number, string>;
  /** The question that chooses among a value's children. */
  valueNarrowings: Record<number, string>;
  /** 0 for a value that counts in search and filters but would make a poor option. */
  valueIsOffered: Uint8Array;
  /** 1 for a value that shares an option with no other. */
  valueStandsAlone: Uint8Array;
  valueFacets: Uint32Array;
  /** The broader value of the same facet, or -1. Whatever has a value has its parent too. */
  valueParents: Int32Array;
  /** In the base unit; NaN outside amount facets. */
  valueAmounts: Float64Array;
  valueOffers: Lists;
  /** For each product, the values that any of its offers in stock has, ascending. */
  productValues: Lists;
}

/** Which reader made a facet. */
export type Origin =
  | "price"
  | "category"
  | "attribute"
  | "amount"
  | "tags"
  | "kind"
  | "text"
  | "count"
  | "slot"
  | "type"
  | "range"
  | "brand";

export function originOf({ name }: Facet): Origin {
  const colon = name.indexOf(":");
  return (colon < 0 ? name : name.slice(0, colon)) as Origin;
}

export function listAt(lists: Lists, index: number): Uint32Array {
  return lists.items.subarray(lists.starts[index], lists.starts[index + 1]);
}
