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
 * Adds the weight of the best partial match to every offer that has all the words, however faintly, so that they lead.
 * An offer that only mentions the kind of product that the best partial match is does not count.
 */
export function putFullMatchesFirst(
  logWeights: Float64Array,
  { offers, hitCounts }: Pool,
  hits: readonly KeywordHits[],
): void {
  const full: number[] = [];
  let best = -1;
  for (let place = 0; place < offers.length; place++) {
    if (hitCounts[offers[place]!]! >= hits.length) full.push(place);
    else if (best < 0 || logWeights[place]! > logWeights[best]!) best = place;
  }
  if (best < 0) return;
  const isOfKind = (place: number): boolean =>
    hits.some(({ marks }) => marks[offers[place]!]! > 0 && placeOfHit(marks[offers[place]!]!) === Place.kind);
  const needsKind = isOfKind(best);
  for (const place of full)
    if (!needsKind || isOfKind(place))
      logWeights[place]! += Math.log1p(Math.exp(logWeights[best]! - logWeights[place]!));
}
