import type { Product, Variant } from "../product.ts";
import { listAt, Place, type CatalogIndex, type Facet } from "./catalog-index.ts";
import { bisect } from "./lists.ts";

const NONE = new Uint32Array();
const decoder = new TextDecoder();

/** Look-ups in a catalog's index. */
export class Shelf {
  readonly productCount: number;
  readonly offerCount: number;
  /** 0, 1, 2 and so on. */
  readonly everyOffer: Uint32Array;
  /** How many products have an offer in stock. */
  readonly inStockCount: number;
  readonly facets: readonly Facet[];
  private readonly facetsByName: Map<string, Facet>;

  constructor(readonly index: CatalogIndex) {
    this.productCount = index.productIds.length;
    this.offerCount = index.offerProducts.length;
    this.everyOffer = new Uint32Array(this.offerCount);
    let [inStockCount, last] = [0, -1];
    for (let offer = 0; offer < this.offerCount; offer++) {
      this.everyOffer[offer] = offer;
      if (!index.offerInStock[offer] || index.offerProducts[offer] === last) continue;
      last = index.offerProducts[offer]!;
      inStockCount++;
    }
    this.inStockCount = inStockCount;
    this.facets = index.facets;
    this.facetsByName = new Map(index.facets.map((facet) => [facet.name, facet]));
  }

  product(number: number): Product {
    const { starts, items } = this.index.listings;
    return JSON.parse(decoder.decode(items.subarray(starts[number], starts[number + 1]))) as Product;
  }

  numberOf(productId: string): number | undefined {
    const { productIds, productsById } = this.index;
    const number = productsById[bisect(0, this.productCount, (place) => productIds[productsById[place]!]! < productId)];
    return number !== undefined && productIds[number] === productId ? number : undefined;
  }

  readonly find = (productId: string): Product | undefined => {
    const number = this.numberOf(productId);
    return number === undefined ? undefined : this.product(number);
  };

  offer(offer: number): { product: Product; variant?: Variant } {
    const number = this.index.offerProducts[offer]!;
    const product = this.product(number);
    return { product, variant: product.variants?.[offer - this.index.firstOffers[number]!] };
  }

  offersOf(productId: string): number[] {
    const number = this.numberOf(productId);
    if (number === undefined) return [];
    const [first, end] = this.index.firstOffers.subarray(number, number + 2);
    return Array.from({ length: end! - first! }, (_, place) => first! + place);
  }

  /** offer * 4 + place for each offer whose listing has the term, ascending. */
  postings(term: string): Uint32Array {
    const { terms, termPostings } = this.index;
    const place = bisect(0, terms.length, (other) => terms[other]! < term);
    return terms[place] === term ? listAt(termPostings, place) : NONE;
  }

  /** Postings of the offers that have all the terms, each with the weakest of their places. */
  postingsOfAll(terms: readonly string[]): Uint32Array {
    const [rarest = NONE, ...others] = terms.map((term) => this.postings(term)).sort((a, b) => a.length - b.length);
    return others.reduce(intersect, rarest);
  }

  mentions(offer: number, term: string, leastPlace: number = Place.description): boolean {
    const postings = this.postings(term);
    const posting = postings[bisect(0, postings.length, (place) => postings[place]! >>> 2 < offer)];
    return posting !== undefined && posting >>> 2 === offer && (posting & 3) >= leastPlace;
  }

  facet(name: string): Facet | undefined {
    return this.facetsByName.get(name);
  }

  /** The id of the value with this key. Amount facets are in order of amount, and their keys spell it. */
  valueOf(facet: Facet, key: string): number | undefined {
    const { valueKeys, valueAmounts } = this.index;
    const isBefore = (value: number): boolean =>
      facet.form === "amount" ? valueAmounts[value]! < Number(key) : valueKeys[value]! < key;
    const value = bisect(facet.firstValue, facet.endValue, isBefore);
    return value < facet.endValue && valueKeys[value] === key ? value : undefined;
  }

  /** The offers that have any of the values from `first` up to `end`. */
  offersWith(first: number, end = first + 1): Uint32Array {
    const { starts, items } = this.index.valueOffers;
    return items.subarray(starts[first], starts[end]);
  }

  /** The offer's values of one facet. */
  valuesAt(offer: number, facet: Facet): number[] {
    const ofProduct = listAt(this.index.productValues, this.index.offerProducts[offer]!);
    return [...ofProduct].filter(
      (value) => value >= facet.firstValue && value < facet.endValue && this.has(offer, value),
    );
  }

  has(offer: number, value: number): boolean {
    const { starts, items } = this.index.valueOffers;
    const end = starts[value + 1]!;
    const place = bisect(starts[value]!, end, (other) => items[other]! < offer);
    return place < end && items[place] === offer;
  }
}

function intersect(few: Uint32Array, many: Uint32Array): Uint32Array {
  const shared = new Uint32Array(few.length);
  let [count, place] = [0, 0];
  for (const posting of few) {
    while (place < many.length && many[place]! >>> 2 < posting >>> 2) place++;
    if (place < many.length && many[place]! >>> 2 === posting >>> 2) shared[count++] = Math.min(posting, many[place]!);
  }
  return shared.subarray(0, count);
}
