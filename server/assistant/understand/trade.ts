import { lineageOf, senseOf } from "../../../catalog/facets/lexicon.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { termOf, wordsOf } from "../../../catalog/facets/words.ts";
import { sampleProducts } from "../../models/embedding/syllabus.ts";
import { goodsSenses, namesGoods, otherNamesOf } from "./english.ts";
import type { Hearing } from "./hearing.ts";
import { facetsWithValue, remembered, termsOfPhrase, usageOf } from "./vocabulary.ts";

const SAMPLE_SIZE = 100;
/** The median cosine between a word and the shop's listings above which the word describes them all. */
const TYPICAL_SIMILARITY = 0.3;

/** What a sample of the listings says about the shop as a whole. */
const tradeOf = remembered((shelf) => {
  const products = sampleProducts(shelf, SAMPLE_SIZE);
  const isKindWord = (word: string): boolean => usageOf(shelf, [termOf(word)]).asKind > 0 && namesGoods(word);
  const named = products.filter(({ title }) => wordsOf(title).some(isKindWord));
  const brands = new Set(products.map(({ attributes }) => String(attributes?.brand ?? "")));
  return {
    namesItsGoods: named.length > products.length / 2,
    brandTerms: [...brands].map(termsOfPhrase),
    categorySenses: products.map(({ category = "" }) => wordsOf(category).flatMap(goodsSenses)),
  };
});

/** False where titles are only names ("Inspiron 5579"), so that a word's absence proves little. */
export function namesItsGoods(shelf: Shelf): boolean {
  return tradeOf(shelf).namesItsGoods;
}

/** Whether the word stands for all that the shop sells, and so tells its products apart by accident at most. */
export async function namesTheTrade(word: string, { shelf, meaning }: Hearing): Promise<boolean> {
  if (namesItsGoods(shelf) || facetsWithValue(shelf, word).length > 0) return false;
  if (isTradeWord(shelf, word)) return true;
  if (!namesGoods(word) || usageOf(shelf, termsOfPhrase(word)).listed > shelf.offerCount / 100) return false;
  const similarities = (await meaning?.locate(word))?.("samples", Infinity) ?? [];
  return (similarities[similarities.length >> 1]?.similarity ?? 0) > TYPICAL_SIMILARITY;
}

const isTradeWord = remembered((shelf, word): boolean => {
  const { brandTerms, categorySenses } = tradeOf(shelf);
  // Makers name their trade: "Water Avenue Coffee", "Red Rooster Coffee".
  const makers = brandTerms.filter((terms) => terms.includes(termOf(word))).length;
  if (makers >= Math.max(3, brandTerms.length / 5) && namesGoods(word)) return true;
  if (shelf.postings(`category=${word.replace(/s$/, "")}`).length > 0) return false;

  const senses = [word, ...otherNamesOf(word)].flatMap(goodsSenses);
  const parents = senses.flatMap((id) => senseOf(id).broader);
  const isRelated = (id: number): boolean =>
    lineageOf(id).some((ancestor) => senses.includes(ancestor)) ||
    senseOf(id).broader.some((parent) => parents.includes(parent));
  return categorySenses.filter((ids) => ids.some(isRelated)).length > categorySenses.length / 2;
});
