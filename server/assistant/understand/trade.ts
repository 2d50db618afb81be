import { isUnder, senseOf } from "../../../catalog/facets/lexicon.ts";
import { sum } from "../../../catalog/facets/lists.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { spellingKey, termOf, wordsOf } from "../../../catalog/facets/words.ts";
import { sampleProducts } from "../../models/embedding/syllabus.ts";
import { goodsSenses, namesGoods, namesMerchandise, otherNamesOf } from "./english.ts";
import type { Hearing } from "./hearing.ts";
import { narrowerWordsOf } from "./synonyms.ts";
import { perShelf } from "../memoised.ts";
import { facetsWithValue, isTrait, termsOfPhrase, usageOf } from "./vocabulary.ts";

const SAMPLE_SIZE = 100;
/** Median cosines between a word and the listings: above the first it describes them all, below the second none. */
const TYPICAL = 0.24;
const FOREIGN = 0.15;

/** What a sample of the listings says about the shop as a whole. */
const tradeOf = perShelf((shelf) => {
  const products = sampleProducts(shelf, SAMPLE_SIZE);
  const isKindWord = (word: string): boolean => usageOf(shelf, [termOf(word)]).asKind > 0 && namesGoods(word);
  const isMostly = <T>(items: T[], test: (item: T) => boolean): boolean => items.filter(test).length > items.length / 2;
  const namesItsGoods = isMostly(products, ({ title }) => wordsOf(title).some(isKindWord));
  const categories = products.map(({ category = "" }) => wordsOf(category).filter(namesGoods).flatMap(goodsSenses));

  // Makers name their trade: "Water Avenue Coffee", "Red Rooster Coffee".
  const brands = [...new Set(products.map(({ attributes }) => String(attributes?.brand ?? "")))].map(wordsOf);
  const makersWords = [...new Set(brands.flat())].filter(
    (word) =>
      brands.filter((brand) => brand.includes(word)).length >= Math.max(3, brands.length / 5) && namesGoods(word),
  );
  const isKnown = namesItsGoods || makersWords.length > 0 || isMostly(categories, (senses) => senses.length > 0);
  return { namesItsGoods, isKnown, categories, makersWords };
});

/** False where titles are only names ("Inspiron 5579"), so that where a word stands in them proves little. */
export function namesItsGoods(shelf: Shelf): boolean {
  return tradeOf(shelf).namesItsGoods;
}

/** Whether the word stands for all that the shop sells, and so tells its products apart by accident at most. */
export async function namesTheTrade(word: string, hearing: Hearing): Promise<boolean> {
  const { shelf, held } = hearing;
  if (namesItsGoods(shelf) || isTrait(shelf, word)) return false;
  if (isTradeWord(shelf, word)) return true;
  if (tradeOf(shelf).isKnown || held.length > 0 || !namesMerchandise(word)) return false;
  // A bookshop's titles never say "book", and its blurbs only now and then.
  const { listed, asKind } = usageOf(shelf, termsOfPhrase(word));
  if (listed > 0 && asKind === 0 && facetsWithValue(shelf, word).length === 0) return true;
  return listed < shelf.offerCount / 100 && ((await typicalityOf(word, hearing)) ?? 0) > TYPICAL;
}

/** Whether the listings say enough about what they are for a word's absence to mean that the thing is not sold. */
export async function canRuleOut(name: string, hearing: Hearing): Promise<boolean> {
  return tradeOf(hearing.shelf).isKnown || ((await typicalityOf(name, hearing)) ?? 1) < FOREIGN;
}

async function typicalityOf(name: string, { meaning }: Hearing): Promise<number | undefined> {
  const neighbours = (await meaning?.locate(name))?.("samples", Infinity) ?? [];
  return neighbours[neighbours.length >> 1]?.similarity;
}

const isTradeWord = perShelf((shelf, word): boolean => {
  const { makersWords, categories } = tradeOf(shelf);
  if (makersWords.some((other) => termOf(other) === termOf(word))) return true;
  if (shelf.postings(`category=${spellingKey(word)}`).length > 0) return false;

  // Titles name sorts of it: Merlot and Riesling are wine.
  const titled = narrowerWordsOf(shelf, word).map((sort) => usageOf(shelf, termsOfPhrase(sort)).titled);
  if (titled.length > 2 && sum(titled) > shelf.offerCount / 3) return true;

  // Or categories name sorts of it or its next of kin: a notebook is as good as a laptop.
  const senses = [word, ...otherNamesOf(word)].flatMap(goodsSenses);
  const parents = senses.flatMap((id) => senseOf(id).broader);
  const isRelated = (id: number): boolean =>
    isUnder(id, senses) || senseOf(id).broader.some((parent) => parents.includes(parent));
  return categories.filter((ids) => ids.some(isRelated)).length > categories.length / 2;
});
