import type { Facet } from "../../../catalog/facets/catalog-index.ts";
import { sum } from "../../../catalog/facets/lists.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { termsOfValue } from "../../../catalog/facets/sizes.ts";
import { systematicSample } from "../../inquiry/random.ts";
import type { Belief } from "../belief/belief.ts";
import { takenToHave } from "../belief/offer-set.ts";
import { perShelf } from "../memoised.ts";

const SAMPLE_SIZE = 200;
/** The products that best fit the shopper's words, down to this share of the belief, are on topic. */
const TOPICAL_SHARE = 0.85;

/** The doubt left by about a dozen even contenders. */
const SHORTLIST_DOUBT = 0.92;
/** A contender is at least this share of the likeliest product. */
const CONTENDER_SHARE = 0.25;

/** A value among the sampled products. */
export interface Held {
  value: number;
  mass: number;
  /** Places in the sample. */
  holders: number[];
}

/** A product that has several of the values counts once for each, unlike in `Sample.massOfAny`. */
export function totalMass(values: readonly Held[]): number {
  return sum(values.map(({ mass }) => mass));
}

/** Numbers by value, kept from turn to turn because a catalog can have a million values. All zero between uses. */
const scratchOf = perShelf(({ index }) => new Float64Array(index.valueKeys.length + 2 * index.facets.length));

/** The products that stand for the belief while questions are scored: all of them, or a systematic sample. */
export class Sample {
  readonly shelf: Shelf;
  readonly products: number[] = [];
  readonly probs: number[] = [];
  /** For each product, the place in the belief's pool of one of its offers. */
  readonly places: number[] = [];
  /** The offers at those places. */
  readonly offers: Uint32Array;
  /** The chance that two draws from the belief are different products. */
  readonly doubt: number;

  /** One mark for each product, reused because a new typed array costs more than most uses of it. */
  private readonly marks: Uint16Array;
  private variants?: Sample;
  private topical?: boolean[];

  /** With `whole`, one entry for each offer of its products. */
  constructor(
    readonly belief: Belief,
    private readonly whole?: Sample,
  ) {
    this.shelf = belief.shelf;
    if (whole) this.addOffers(whole);
    else this.addProducts();
    this.offers = new Uint32Array(this.places.map((place) => belief.offers[place]!));
    this.marks = new Uint16Array(this.places.length);
    this.doubt = this.probs.reduce((rest, prob) => rest - prob ** 2, 1);
  }

  get isByVariant(): boolean {
    return this.whole !== undefined;
  }

  /** The mass that a tag or quality needs to be asked about, given what it needs in a wide field. On a shortlist, one contender's will do. */
  leastMass(usual: number): number {
    return this.doubt <= SHORTLIST_DOUBT ? Math.min(usual, CONTENDER_SHARE * Math.max(...this.probs)) : usual;
  }

  /** Whether the shopper has typed every word of the value's name. */
  isTyped(value: number): boolean {
    const { facets, valueFacets, valueLabels } = this.shelf.index;
    const { typed } = this.belief;
    return (
      typed.size > 0 &&
      termsOfValue(facets[valueFacets[value]!]!.topic, valueLabels[value]!).every((term) => typed.has(term))
    );
  }

  /** The same products variant by variant, for questions about what their variants differ in. */
  byVariant(): Sample {
    return (this.variants ??= new Sample(this.belief, this));
  }

  /** For each facet that the products have, roughly the chance that two of them differ in it. */
  variety(): Map<Facet, number> {
    const { productValues, valueFacets, facets, valueKeys } = this.shelf.index;
    const scratch = scratchOf(this.shelf);
    const [coveredAt, spreadAt] = [valueKeys.length, valueKeys.length + facets.length];
    const [values, present]: [number[], number[]] = [[], []];
    for (let place = 0; place < this.products.length; place++) {
      const product = this.products[place]!;
      const prob = this.probs[place]!;
      let lastFacet = -1;
      for (let at = productValues.starts[product]!; at < productValues.starts[product + 1]!; at++) {
        const value = productValues.items[at]!;
        if (scratch[value] === 0) values.push(value);
        scratch[value]! += prob;
        if (valueFacets[value] === lastFacet) continue;
        lastFacet = valueFacets[value]!;
        if (scratch[coveredAt + lastFacet] === 0) present.push(lastFacet);
        scratch[coveredAt + lastFacet]! += prob;
      }
    }
    for (const value of values) {
      scratch[spreadAt + valueFacets[value]!]! += scratch[value]! * (1 - scratch[value]!);
      scratch[value] = 0;
    }
    const variety = new Map<Facet, number>();
    for (const facet of present) {
      const covered = scratch[coveredAt + facet]!;
      variety.set(facets[facet]!, Math.min(scratch[spreadAt + facet]!, covered) + covered * (1 - covered));
      scratch[coveredAt + facet] = scratch[spreadAt + facet] = 0;
    }
    return variety;
  }

  /** The facet's values that the products have, heaviest first. */
  held(facet: Facet): Held[] {
    const { starts, items } = this.shelf.index.productValues;
    const { firstValue, endValue } = facet;
    const slots = scratchOf(this.shelf);
    const found: Held[] = [];
    for (let place = 0; place < this.products.length; place++) {
      const end = starts[this.products[place]! + 1]!;
      let at = starts[this.products[place]!]!;
      while (at < end && items[at]! < firstValue) at++;
      for (; at < end && items[at]! < endValue; at++) {
        const value = items[at]!;
        if (this.whole && !this.shelf.has(this.offers[place]!, value)) continue;
        const held = found[(slots[value] ||= found.push({ value, mass: 0, holders: [] })) - 1]!;
        held.mass += this.probs[place]!;
        held.holders.push(place);
      }
    }
    for (const { value } of found) slots[value] = 0;
    return found.sort((a, b) => b.mass - a.mass);
  }

  /** The value with, as further holders, the products that mention it or hold any of `narrower`. */
  withMentions(held: Held, narrower: readonly Held[]): Held {
    const { value } = held;
    const has = this.markHolders([held, ...narrower]);
    takenToHave(this.shelf, value).mark(has, this.offers, 1);
    const widened: Held = { value, mass: 0, holders: [] };
    for (let place = 0; place < has.length; place++) {
      if (has[place] === 0) continue;
      widened.holders.push(place);
      widened.mass += this.probs[place]!;
    }
    return widened;
  }

  /** The part of a value's mass that comes from products which fit the shopper's words about as well as any. */
  topicalMass({ holders }: Held): number {
    const isTopical = (this.topical ??= this.findTopical());
    let mass = 0;
    for (let at = 0; at < holders.length; at++) if (isTopical[holders[at]!]) mass += this.probs[holders[at]!]!;
    return mass;
  }

  /** The mass of the products that have any of the values. */
  massOfAny(values: readonly Held[]): number {
    const has = this.markHolders(values);
    let mass = 0;
    for (let place = 0; place < has.length; place++) mass += has[place]! * this.probs[place]!;
    return mass;
  }

  /** 1 for each product that has any of the values. Good until the next call. */
  private markHolders(values: readonly Held[]): Uint16Array {
    const has = this.marks.fill(0);
    for (const { holders } of values) for (let at = 0; at < holders.length; at++) has[holders[at]!] = 1;
    return has;
  }

  private findTopical(): boolean[] {
    const fits = this.places.map((place) => this.belief.fitAt(place));
    let least = Math.max(...fits) + 1;
    for (let mass = 0; mass < TOPICAL_SHARE && least > 0;) {
      least--;
      for (let place = 0; place < fits.length; place++) if (fits[place] === least) mass += this.probs[place]!;
    }
    return fits.map((fit) => fit >= least);
  }

  private addProducts(): void {
    const { probs } = this.belief;
    const isWhole = probs.length <= SAMPLE_SIZE;
    for (const place of isWhole ? probs.keys() : systematicSample(probs, SAMPLE_SIZE, 0.5)) {
      const prob = isWhole ? probs[place]! : 1 / SAMPLE_SIZE;
      if (this.products.at(-1) === this.productAt(place)) this.probs[this.probs.length - 1]! += prob;
      else this.add(place, prob);
    }
  }

  private addOffers({ products, places, probs: productProbs }: Sample): void {
    const { probs } = this.belief;
    products.forEach((product, entry) => {
      let [first, end] = [places[entry]!, places[entry]!];
      while (this.productAt(first - 1) === product) first--;
      while (this.productAt(end) === product) end++;
      const scale = productProbs[entry]! / sum(probs.subarray(first, end));
      for (let place = first; place < end; place++) this.add(place, probs[place]! * scale);
    });
  }

  private add(place: number, prob: number): void {
    if (prob === 0) return;
    this.products.push(this.productAt(place)!);
    this.probs.push(prob);
    this.places.push(place);
  }

  private productAt(place: number): number | undefined {
    return this.shelf.index.offerProducts[this.belief.offers[place]!];
  }
}
