import { isUnder } from "../../../catalog/facets/lexicon.ts";
import { sum } from "../../../catalog/facets/lists.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { termOf, wordsOf } from "../../../catalog/facets/words.ts";
import type { Nearest, Neighbour } from "../../models/embedding/meaning.ts";
import type { Keyword, Wish } from "../wish.ts";
import { sayNotSold } from "./carried.ts";
import type { ReadPhrase } from "./description.ts";
import { goodsSenses, GRAMMAR, LINKS } from "./english.ts";
import { wordsWish, type Hearing } from "./hearing.ts";
import { keywordsFor } from "./keywords.ts";
import { pattern } from "./message.ts";
import { fullReadings, isListed, termsOfPhrase, usageOf } from "./vocabulary.ts";
import { shortened } from "./wording.ts";

const NEED = pattern`\b(?:something|anything|things?|stuff|gifts?|presents?|ideas?|tool|what (?:do|can|should|would) \w+ \w+|help(?: me)?)
  (?: \w+)? (?<need>(?<link>to|for|that|which|with|against|so|i can) [^,]+)`;

/**
 * The least cosine at which a product or a kind has to do with a need. The model finds something a little alike for
 * anything, so it is higher unless listings have some of the need's words or the nearest products all agree.
 */
const LEAST_SIMILARITY = { products: { familiar: 0.32, foreign: 0.4 }, kinds: { familiar: 0.38, foreign: 0.5 } };
/** What having all of the need's words adds to a product's cosine. */
const WORDS_BONUS = 0.3;
/** How far behind the best match another may be and still count. */
const MARGIN = 0.12;
const MAX_PRODUCTS = 40;
const MAX_KINDS = 8;

/**
 * Asks the embedded model about a message that names no product, such as "something to keep coffee hot".
 * Says whether that settled it. Small catalogs are searched by product, large ones by kind.
 */
export async function hearNeed(
  text: string,
  phrases: ReadPhrase[],
  main: ReadPhrase | undefined,
  hearing: Hearing,
): Promise<boolean> {
  const { shelf, meaning } = hearing;
  const keywords = phrases.flatMap((phrase) => phrase.keywords);
  const { need, link } = NEED.exec(text)?.groups ?? {};
  if (!meaning || keywords.length === 0 || (main && !need && keywords.every((keyword) => isListed(shelf, keyword))))
    return false;
  // A listing with the words of "for dry skin" meets the need, but one with those of "to cut wood" may be the wood.
  const isPurpose = link !== undefined && link !== "for" && link !== "with";
  const isMetByWords =
    usageOf(
      shelf,
      keywords.flatMap(({ readings }) => readings[0]!.terms),
    ).listed > 0;
  if (isMetByWords && !isPurpose) return false;

  const label = shortened((need ?? text).replace(/[\s,]+/g, " ").trim(), 120);
  const nearest = await meaning.locate(label);
  if (!nearest) return false;
  const words = wordsOf(label)
    .filter((word) => !GRAMMAR.has(word) && !LINKS.has(word))
    .slice(0, 12);
  const listedCount = keywords.filter((keyword) => isListed(shelf, keyword)).length;
  const isFamiliar = listedCount > 0;
  const products = productsFor(words, nearest, shelf);
  const wish =
    products.length > 0
      ? wishForProducts(label, products, isFamiliar, shelf)
      : wishForKinds(label, kindsFor(words, nearest), isFamiliar);
  if (wish) hearing.wishes.push(wish);
  else if (listedCount === keywords.length || meaning.preparing || (main && !need)) return false;
  else if (need)
    sayNotSold(
      `something ${label}`,
      `I can't find anything ${label} in this shop. Can you name the kind of product?`,
      hearing,
    );
  return true;
}

/** Nearest first, with a bonus for the need's own words, the rare ones above all. */
function productsFor(words: string[], nearest: Nearest, shelf: Shelf): Neighbour[] {
  const keywords = words.flatMap((word) => keywordsFor([word], shelf));
  const rarities = keywords.map(({ readings }) =>
    Math.log(2 + shelf.offerCount / (10 + usageOf(shelf, readings[0]!.terms).listed)),
  );
  const has = (product: number, keyword: Keyword): boolean =>
    fullReadings(keyword).some(({ terms }) =>
      terms.every((term) => shelf.mentions(shelf.index.firstOffers[product]!, term)),
    );
  return nearest("products", 150)
    .map((neighbour) => {
      const share = sum(rarities.filter((_, i) => has(neighbour.products[0]!, keywords[i]!))) / (sum(rarities) || 1);
      return { ...neighbour, similarity: neighbour.similarity + WORDS_BONUS * share ** 2 };
    })
    .sort((a, b) => b.similarity - a.similarity);
}

function wishForProducts(label: string, ranked: Neighbour[], isFamiliar: boolean, shelf: Shelf): Wish | undefined {
  const best = ranked[0]!.similarity;
  const categories = new Set(ranked.slice(0, 4).map(({ products: [number] }) => shelf.product(number!).category));
  const isAgreed = categories.size === 1 && !categories.has(undefined);
  if (best < LEAST_SIMILARITY.products[isFamiliar || isAgreed ? "familiar" : "foreign"]) return undefined;
  const products = ranked
    .filter(({ similarity }) => best - similarity < MARGIN)
    .flatMap(({ products: numbers, similarity }) =>
      numbers.map((number) => ({ id: shelf.index.productIds[number]!, closeness: closeness(similarity, best) })),
    );
  return { kind: "like", label, products: products.slice(0, MAX_PRODUCTS) };
}

/** What keeps coffee hot is neither coffee nor espresso, however alike they sound to the model. */
function kindsFor(words: string[], nearest: Nearest): Neighbour[] {
  const terms = new Set(words.flatMap(termsOfPhrase));
  const objects = words.slice(1).flatMap((word) => goodsSenses(word).slice(0, 1));
  const isObject = (noun: string): boolean =>
    terms.has(termOf(noun)) || goodsSenses(noun).some((id) => isUnder(id, objects));
  return nearest("kinds", 60).filter(({ text }) => !isObject(wordsOf(text).at(-1)!));
}

function wishForKinds(label: string, ranked: Neighbour[], isFamiliar: boolean): Wish | undefined {
  const best = ranked[0]?.similarity ?? 0;
  if (best < LEAST_SIMILARITY.kinds[isFamiliar ? "familiar" : "foreign"]) return undefined;
  const readings = ranked
    .filter(({ similarity }) => best - similarity < MARGIN)
    .map(({ text, similarity }) => ({ terms: termsOfPhrase(text), weight: closeness(similarity, best) }));
  return wordsWish([{ label, readings: readings.slice(0, MAX_KINDS) }]);
}

/** From 1 for the best match down to a half at the margin. */
function closeness(similarity: number, best: number): number {
  return Number((1 - (best - similarity) / (2 * MARGIN)).toFixed(2));
}
