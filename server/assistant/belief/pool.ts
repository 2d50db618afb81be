import { Place } from "../../../catalog/facets/catalog-index.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import type { Conversation } from "../conversation.ts";
import type { HeldWish } from "../wish.ts";
import { rulesOf, type Rule } from "./rules.ts";
import type { KeywordHits } from "./wish-evidence.ts";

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

/** An offer is in the pool if it is in stock, keeps every hard rule, and has something to do with what was typed. */
export function findPool(shelf: Shelf, conversation: Conversation, hits: readonly KeywordHits[]): Pool {
  const { offerInStock, offerProducts } = shelf.index;
  const offersOf = (ids: readonly string[]): number[] => ids.flatMap((id) => shelf.offersOf(id));
  const rules = rulesOf(shelf, conversation.wishes);
  let allowed = offerInStock;
  if (rules.length > 0 || conversation.rejected.length > 0) allowed = allowed.slice();
  for (const { keeps } of rules) for (let offer = 0; offer < keeps.length; offer++) allowed[offer]! &= keeps[offer]!;
  for (const offer of offersOf(conversation.rejected)) allowed[offer] = 0;

  const alike = conversation.wishes.flatMap((wish) =>
    wish.kind === "like" ? [offersOf(wish.products.map(({ id }) => id))] : [],
  );
  const hitCounts = new Uint8Array(shelf.offerCount);
  for (const offers of [...hits.map((hit) => hit.offers), ...alike.map((list) => Uint32Array.from(list))])
    for (let at = 0; at < offers.length; at++) hitCounts[offers[at]!]!++;

  const scope = conversation.productIds && Uint32Array.from(new Set(offersOf(conversation.productIds))).sort();
  const everything = (): Uint32Array => scope ?? offersWhere(new Uint8Array(shelf.offerCount).fill(1));
  const matches =
    scope?.filter((offer) => hitCounts[offer]) ?? (hits.length + alike.length > 0 ? offersWhere(hitCounts) : undefined);
  const available = matches && offersAmong(matches, (offer) => allowed[offer]);

  if (matches && available && available.length < matches.length) {
    // Other things of the kind that was named are fair to show; things that only mention it are not.
    const isOfKind = (offer: number): boolean =>
      hits.some(({ marks }) => marks[offer]! > 0 && (marks[offer]! - 1) % 4 === Place.kind);
    const most = mostHits(matches, hitCounts);
    const fitting = offersAmong(matches, (offer) => hitCounts[offer] === most);
    const ofKind = offersAmong(fitting, isOfKind);
    const wanted = ofKind.length > 0 ? ofKind : fitting;
    if (!wanted.some((offer) => allowed[offer]))
      return {
        offers: offersAmong(available, isOfKind),
        hitCounts,
        obstacle: findObstacle(wanted, rules, offerInStock),
      };
  }
  const enough = new Set<number>();
  for (const offer of available ?? []) if (enough.add(offerProducts[offer]!).size >= FEWEST_MATCHES) break;
  if (!scope && enough.size >= FEWEST_MATCHES && matches!.length < shelf.offerCount / 2)
    return { offers: available!, hitCounts };

  const offers = scope ? offersAmong(scope, (offer) => allowed[offer]) : offersWhere(allowed);
  return {
    offers,
    hitCounts,
    obstacle: offers.length === 0 ? findObstacle(everything(), rules, offerInStock) : undefined,
  };
}

function offersWhere(column: Uint8Array): Uint32Array {
  const offers = new Uint32Array(column.length);
  let count = 0;
  for (let offer = 0; offer < column.length; offer++) if (column[offer] !== 0) offers[count++] = offer;
  return offers.subarray(0, count);
}

function offersAmong(offers: Uint32Array, test: (offer: number) => unknown): Uint32Array {
  const kept = new Uint32Array(offers.length);
  let count = 0;
  for (let at = 0; at < offers.length; at++) if (test(offers[at]!)) kept[count++] = offers[at]!;
  return kept.subarray(0, count);
}

function mostHits(offers: Uint32Array, hitCounts: Uint8Array): number {
  let most = 0;
  for (let at = 0; at < offers.length; at++) if (hitCounts[offers[at]!]! > most) most = hitCounts[offers[at]!]!;
  return most;
}

/** The rules that alone keep out something wanted or, where it takes several, all that any of it breaks. */
function findObstacle(wanted: Uint32Array, rules: readonly Rule[], inStock: Uint8Array): Obstacle {
  const brokenBy = (offer: number): Rule[] => rules.filter(({ keeps }) => !keeps[offer]);
  const stocked = wanted.filter((offer) => inStock[offer]);
  if (stocked.some((offer) => brokenBy(offer).length === 0)) return { cause: "rejections", wishes: [] };
  if (stocked.length === 0) return { cause: "stock", wishes: [] };
  const [alone, atAll] = [new Set<Rule>(), new Set<Rule>()];
  for (const offer of stocked)
    for (const rule of brokenBy(offer)) (brokenBy(offer).length === 1 ? alone : atAll).add(rule);
  return { cause: "rules", wishes: [...(alone.size > 0 ? alone : atAll)].map(({ wish }) => wish) };
}
