import { Place } from "../../../catalog/facets/catalog-index.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { wordsOf } from "../../../catalog/facets/words.ts";
import type { Conversation } from "../conversation.ts";
import { endsName } from "../understand/vocabulary.ts";
import type { HeldWish } from "../wish.ts";
import { offersWith, union } from "./offer-lists.ts";
import { rulesOf, type Rule } from "./rules.ts";
import { placeOfHit, type KeywordHits } from "./wish-evidence.ts";

/** The offers that the belief is over. */
export interface Pool {
  /** Ascending. */
  offers: Uint32Array;
  /** Over all offers: how many of the typed keywords each has. */
  hitCounts: Uint8Array;
  /** Present when no offer that best fits the shopper's words can be had. */
  obstacle?: Obstacle;
}

export interface Obstacle {
  cause: "rules" | "stock" | "rejections";
  /** The hard wishes that stand in the way. */
  wishes: HeldWish[];
}

/** With fewer products than this in any way like the words, or with half the shop like them, all others stay in too. */
const FEWEST_MATCHES = 12;
const MOST_KINDS_CHECKED = 1000;

/** An offer is in the pool if it is in stock, keeps every hard rule, and has something to do with what was typed. */
export function findPool(shelf: Shelf, conversation: Conversation, hits: readonly KeywordHits[]): Pool {
  const { offerInStock } = shelf.index;
  const offersOf = (ids: readonly string[]): Uint32Array =>
    Uint32Array.from(new Set(ids.flatMap((id) => shelf.offersOf(id)))).sort();
  const rules = rulesOf(shelf, conversation.wishes);
  const allowed = allowedOffers(offerInStock, rules, offersOf(conversation.rejected));
  const alike = conversation.wishes.flatMap((wish) =>
    wish.kind === "like" ? [offersOf(wish.products.map(({ id }) => id))] : [],
  );
  const scope = conversation.productIds && offersOf(conversation.productIds);

  const hitCounts = new Uint8Array(shelf.offerCount);
  let matches: Uint32Array = new Uint32Array();
  for (const offers of [...hits.map((hit) => hit.offers), ...alike]) {
    countHits(hitCounts, offers);
    matches = union(matches, offers);
  }
  if (scope) matches = offersWith(hitCounts, scope);
  const available = offersWith(allowed, matches);

  if (available.length < matches.length) {
    const ofKind = kindMarks(shelf, hits);
    const wanted = bestFitting(matches, hitCounts, ofKind);
    if (
      offersWith(allowed, wanted).length === 0 &&
      !hasStandIn(shelf, hits, { offers: available, hitCounts }, wanted[0]!)
    ) {
      // Other things of the kind that was named are fair to show; things that only mention it are not.
      const offers = ofKind[wanted[0]!] ? offersWith(ofKind, available) : available;
      return { offers, hitCounts, obstacle: findObstacle(wanted, rules, offerInStock) };
    }
  }
  if (!scope && matches.length < shelf.offerCount / 2 && spansEnough(shelf, available))
    return { offers: available, hitCounts };

  const everything = scope ?? shelf.everyOffer;
  const offers = offersWith(allowed, everything);
  return {
    offers,
    hitCounts,
    obstacle: offers.length === 0 ? findObstacle(everything, rules, offerInStock) : undefined,
  };
}

function allowedOffers(inStock: Uint8Array, rules: readonly Rule[], rejected: Uint32Array): Uint8Array {
  if (rules.length === 0 && rejected.length === 0) return inStock;
  const allowed = inStock.slice();
  for (const { keeps } of rules) for (let offer = 0; offer < keeps.length; offer++) allowed[offer]! &= keeps[offer]!;
  for (const offer of rejected) allowed[offer] = 0;
  return allowed;
}

function countHits(hitCounts: Uint8Array, offers: Uint32Array): void {
  for (let at = 0; at < offers.length; at++) hitCounts[offers[at]!]!++;
}

function kindMarks(shelf: Shelf, hits: readonly KeywordHits[]): Uint8Array {
  const ofKind = new Uint8Array(shelf.offerCount);
  for (const { offers, marks } of hits)
    for (let at = 0; at < offers.length; at++)
      if (placeOfHit(marks[offers[at]!]!) === Place.kind) ofKind[offers[at]!] = 1;
  return ofKind;
}

/** The offers with the most keywords and, among those, of the kind that was named. */
function bestFitting(offers: Uint32Array, hitCounts: Uint8Array, ofKind: Uint8Array): Uint32Array {
  const best = new Uint32Array(offers.length);
  let [count, bestFit] = [0, 0];
  for (let at = 0; at < offers.length; at++) {
    const fit = 2 * hitCounts[offers[at]!]! + ofKind[offers[at]!]!;
    if (fit > bestFit) [count, bestFit] = [0, fit];
    if (fit === bestFit) best[count++] = offers[at]!;
  }
  return best.subarray(0, count);
}

/**
 * Whether an offer with as many keywords is the wanted one's kind of thing, though not read as the kind that was typed.
 * A drill bit is no drill.
 */
function hasStandIn(shelf: Shelf, hits: readonly KeywordHits[], { offers, hitCounts }: Pool, wanted: number): boolean {
  const naming = hits.find(({ marks }) => placeOfHit(marks[wanted]!) === Place.kind);
  const facet = shelf.facet("kind");
  if (!facet || !naming) return false;
  const titled = offers
    .filter((offer) => hitCounts[offer] === hitCounts[wanted] && placeOfHit(naming.marks[offer]!) >= Place.title)
    .subarray(0, MOST_KINDS_CHECKED);
  return titled.some((offer) => {
    const kinds = shelf.valuesAt(offer, facet);
    if (kinds.length > 0) return kinds.some((kind) => shelf.has(wanted, kind));
    return endsName(wordsOf(shelf.offer(offer).product.title), naming.keyword.readings[0]!.terms.at(-1)!);
  });
}

function spansEnough(shelf: Shelf, offers: Uint32Array): boolean {
  const products = new Set<number>();
  return offers.some((offer) => products.add(shelf.index.offerProducts[offer]!).size >= FEWEST_MATCHES);
}

/** The rules that alone keep out something wanted or, where it takes several, all that any of it breaks. */
function findObstacle(wanted: Uint32Array, rules: readonly Rule[], inStock: Uint8Array): Obstacle {
  const stocked = offersWith(inStock, wanted);
  if (stocked.length === 0) return { cause: "stock", wishes: [] };
  const keeping = (kept: readonly Rule[]): number =>
    kept.reduce((offers, { keeps }) => offersWith(keeps, offers), stocked).length;
  if (keeping(rules) > 0) return { cause: "rejections", wishes: [] };
  const alone = rules.filter((rule) => keeping(rules.filter((other) => other !== rule)) > 0);
  const blocking = alone.length > 0 ? alone : rules.filter((rule) => keeping([rule]) < stocked.length);
  return { cause: "rules", wishes: blocking.map(({ wish }) => wish) };
}
