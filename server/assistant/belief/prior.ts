import { Place } from "../../../catalog/facets/catalog-index.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import type { Pool } from "./pool.ts";
import { placeOfHit, type KeywordHits } from "./wish-evidence.ts";

/** How many times likelier an offer is for having every typed word, over and above what each word gives. */
const ALL_WORDS_LIFT = 2.5;
/** Offers that have nothing to do with what was typed count together as this many offers. */
const UNRELATED_WEIGHT = 0.2;
/** Any one word of a long title is less likely to be the one typed. */
const LOG_BREVITY = Float64Array.from({ length: 256 }, (_, length) => -0.5 * Math.log(length + 3));

/** The weight of each offer in the pool before any one word or answer is counted. */
export function logPriors(shelf: Shelf, { offers, hitCounts }: Pool, keywordCount: number): Float64Array {
  const { offerLogPriors, titleLengths } = shelf.index;
  const logWeights = new Float64Array(offers.length);
  let unrelated = 0;
  for (let place = 0; place < offers.length; place++) if (hitCounts[offers[place]!] === 0) unrelated++;
  const logUnrelated = Math.log(Math.min(1, UNRELATED_WEIGHT / unrelated)) + LOG_BREVITY[10]!;
  const logAllWords = Math.log(ALL_WORDS_LIFT);
  for (let place = 0; place < offers.length; place++) {
    const offer = offers[place]!;
    const hits = hitCounts[offer]!;
    const fit =
      hits === 0 ? logUnrelated : LOG_BREVITY[titleLengths[offer]!]! + (hits >= keywordCount ? logAllWords : 0);
    logWeights[place] = offerLogPriors[offer]! + fit;
  }
  return logWeights;
}

/**
 * Adds the weight of the best partial match to every product that has all the words, however faintly, so that they lead.
 * An offer that only mentions the kind of product that the best partial match is does not count.
 */
export function putFullMatchesFirst(
  { index: { offerProducts } }: Shelf,
  logWeights: Float64Array,
  { offers, hitCounts }: Pool,
  hits: readonly KeywordHits[],
): void {
  const productAt = (place: number): number => offerProducts[offers[place]!]!;
  const full: number[] = [];
  let [best, bestWeight, weight] = [-1, 0, 0];
  for (let place = 0; place < offers.length; place++) {
    if (place > 0 && productAt(place) !== productAt(place - 1)) weight = 0;
    if (hitCounts[offers[place]!]! >= hits.length) full.push(place);
    else weight += Math.exp(logWeights[place]!);
    if (weight > bestWeight) [best, bestWeight] = [place, weight];
  }
  if (best < 0) return;
  const isOfKind = (place: number): boolean =>
    hits.some(({ marks }) => placeOfHit(marks[offers[place]!]!) === Place.kind);
  const needsKind = isOfKind(best);
  const lifted = full.filter((place) => !needsKind || isOfKind(place));
  // A product's variants share the lift, or one that comes in many colours would lead for that alone.
  for (let first = 0, end = 1; first < lifted.length; first = end++) {
    while (end < lifted.length && productAt(lifted[end]!) === productAt(lifted[first]!)) end++;
    for (let at = first; at < end; at++)
      logWeights[lifted[at]!] = Math.log(Math.exp(logWeights[lifted[at]!]!) + bestWeight / (end - first));
  }
}
