import { categoryPath } from "../../catalog/facets/search-terms.ts";
import type { Shelf } from "../../catalog/facets/shelf.ts";
import { spellingKey } from "../../catalog/facets/words.ts";
import { Belief } from "../assistant/belief/belief.ts";
import { rulesOf } from "../assistant/belief/rules.ts";
import { findKeyword } from "../assistant/belief/wish-evidence.ts";
import { foldSteps } from "../assistant/conversation.ts";
import { understand } from "../assistant/understand/understand.ts";
import type { Wish } from "../assistant/wish.ts";
import { HUMAN_NOISE } from "../inquiry/noise.ts";
import type { Edition } from "./live-catalog.ts";

export interface Search {
  query?: string;
  /** Any of these names or paths. */
  categories?: string[];
  /** Inclusive. */
  price: { min?: number; max?: number };
}

type OfferTest = (offer: number) => boolean;

/** A search with no conversation: how many products match, and the best offer of each of the first `count`. */
export async function searchCatalog(
  { shelf, meaning }: Edition,
  { query, categories = [], price }: Search,
  count: number,
): Promise<{ offers: number[]; total: number }> {
  const setting = { shelf, question: null, wishes: [], answers: [], shown: async () => [], relaxable: async () => [] };
  const { wishes = [], notice } = query ? await understand(query, setting, meaning) : {};
  const held = wishes.map((wish) => ({ ...wish, chipId: wish.label }));
  const belief = new Belief(shelf, { ...foldSteps([]), wishes: held }, HUMAN_NOISE);
  if (belief.obstacle || (notice && notice.kind !== "nothing-matches")) return { offers: [], total: 0 };

  const tests = [fitsWords(shelf, wishes, belief.offers), inCategories(shelf, categories), inPrice(shelf, price)];
  const { offerProducts } = shelf.index;
  const { offers, probs } = belief;
  const places: number[] = [];
  offers.forEach((offer, place) => {
    if (!tests.every((test) => test(offer))) return;
    const last = places.at(-1);
    if (last === undefined || offerProducts[offers[last]!] !== offerProducts[offer]) places.push(place);
    else if (probs[place]! > probs[last]!) places[places.length - 1] = place;
  });
  // A product's chance is shared among its variants, and having many of them makes it no worse a result.
  const chances = belief.byProduct();
  const chanceAt = (place: number): number => chances[offerProducts[offers[place]!]!]!;
  places.sort((a, b) => chanceAt(b) - chanceAt(a));
  return { offers: places.slice(0, count).map((place) => offers[place]!), total: places.length };
}

/** A belief leaves everything possible. A result must have as many of the words as any offer has, or be named as alike. */
function fitsWords(shelf: Shelf, wishes: Wish[], pool: Uint32Array): OfferTest {
  const keywords = wishes.flatMap((wish) => (wish.kind === "words" ? wish.keywords : []));
  const alike = new Set(
    wishes.flatMap((wish) => (wish.kind === "like" ? wish.products : [])).flatMap(({ id }) => shelf.offersOf(id)),
  );
  if (keywords.length === 0 && alike.size === 0) return () => true;
  const hits = new Uint16Array(shelf.offerCount);
  for (const keyword of keywords) for (const offer of findKeyword(shelf, keyword).offers) hits[offer]!++;
  const most = pool.reduce((best, offer) => Math.max(best, hits[offer]!), 1);
  return (offer) => hits[offer] === most || alike.has(offer);
}

function inCategories(shelf: Shelf, categories: string[]): OfferTest {
  if (categories.length === 0) return () => true;
  const isIn = new Uint8Array(shelf.offerCount);
  for (const category of categories) {
    const terms = categoryPath(category).map((name) => `category=${spellingKey(name)}`);
    for (const posting of shelf.postingsOfAll(terms)) isIn[posting >>> 2] = 1;
  }
  return (offer) => isIn[offer] === 1;
}

function inPrice(shelf: Shelf, { min, max }: Search["price"]): OfferTest {
  if (min === undefined && max === undefined) return () => true;
  const [rule] = rulesOf(shelf, [{ kind: "limit", facet: "price", min, max, label: "", chipId: "" }]);
  return (offer) => rule!.keeps[offer] === 1;
}
