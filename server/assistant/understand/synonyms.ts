import { senseOf } from "../../../catalog/facets/lexicon.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { spellingKey } from "../../../catalog/facets/words.ts";
import { colourSense, descendantsOf, EVERYDAY_SORTS, goodsSenses, otherNamesOf, usualWordsOf } from "./english.ts";
import { perShelf } from "../memoised.ts";
import { facetsWithValue, isSetPhrase, termsOfPhrase, usageOf, type Reading } from "./vocabulary.ts";

const SYNONYM_WEIGHT = 0.9;
const NARROWER_WEIGHT = 0.8;
const MAX_DESCENDANTS = 600;
const MAX_NARROWER = 24;

/** Whether some products are called this. */
export function isCalled(shelf: Shelf, name: string): boolean {
  const terms = termsOfPhrase(name);
  if (terms.some((term) => shelf.postings(term).length === 0)) return false;
  const { asKind, titled } = usageOf(shelf, terms.slice(-1));
  return asKind > titled / 10 && (terms.length === 1 || isSetPhrase(shelf, name));
}

/** The shop's other names for the same thing. */
export const synonymsOf = perShelf((shelf, name): Reading[] => {
  const own = termsOfPhrase(name);
  const isShopsWord = isCalled(shelf, name);
  // A word that the shop uses has the shop's meaning, which only its chief sense is likely to share.
  const senses = goodsSenses(name).slice(0, isShopsWord ? 1 : 2);
  const names = [
    ...otherNamesOf(name).filter((other) => usageOf(shelf, termsOfPhrase(other)).listed > 0),
    ...senses.flatMap(usualWordsOf).filter((other) => isCalled(shelf, other)),
  ];
  return [...new Set(names)]
    .map((other) => ({ terms: termsOfPhrase(other), weight: isShopsWord ? 0.6 : SYNONYM_WEIGHT }))
    .filter(({ terms }) => !own.every((term) => terms.includes(term)));
});

/** The shop's words for sorts of the thing, the most used first: "boots" and "sandals" for "footwear". */
export const narrowerWordsOf = perShelf((shelf, name): string[] => {
  const isListed = (word: string): boolean => termsOfPhrase(word).every((term) => shelf.postings(term).length > 0);
  const words = goodsSenses(name)
    .slice(0, 2)
    .flatMap((id) => descendantsOf(id, MAX_DESCENDANTS))
    .filter((id) => senseOf(id).words.some(isListed))
    .flatMap(usualWordsOf);
  const count = (word: string): number => usageOf(shelf, termsOfPhrase(word)).listed;
  return [...new Set([...words, ...(EVERYDAY_SORTS.get(spellingKey(name)) ?? [])])]
    .filter((word) => count(word) > 0)
    .sort((a, b) => count(b) - count(a));
});

export function narrowerKindsOf(shelf: Shelf, name: string): Reading[] {
  return narrowerWordsOf(shelf, name)
    .filter((word) => isCalled(shelf, word))
    .slice(0, MAX_NARROWER)
    .map((word) => ({ terms: termsOfPhrase(word), weight: NARROWER_WEIGHT }));
}

/** Blue takes in the shop's navy and azure. A shade that the shop has no word for is read as its hue. */
export function shadesOf(shelf: Shelf, colour: string): Reading[] {
  const sense = colourSense(colour);
  if (sense === undefined) return [];
  const isUsed = (word: string): boolean =>
    facetsWithValue(shelf, word).some(({ topic }) => /colou?r|shade/i.test(topic));
  const kin = [sense, ...(isUsed(colour) ? descendantsOf(sense, MAX_DESCENDANTS) : senseOf(sense).broader)];
  const words = new Set(
    kin.flatMap((id) => senseOf(id).words).filter((word) => !word.includes(colour) && isUsed(word)),
  );
  return [...words].map((word) => ({ terms: termsOfPhrase(word), weight: 0.6 }));
}
