import { Place, type Facet } from "../../../catalog/facets/catalog-index.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { isSizeField, letterSize, sizeTerm } from "../../../catalog/facets/sizes.ts";
import { spellingKey, termOf, wordsOf } from "../../../catalog/facets/words.ts";
import type { Option } from "../turn.ts";
import type { Keyword } from "../wish.ts";
import { memoised, perShelf } from "../memoised.ts";
import { LINKS } from "./english.ts";

export type Reading = Keyword["readings"][number];

/** How many offers have some terms: anywhere, in their title or category, and as what they are. */
export interface Usage {
  listed: number;
  titled: number;
  asKind: number;
}

/** A reading of less weight than this is a partial match. */
const FULL_WEIGHT = 0.5;
const TITLES_READ = 12;

export const termsOfPhrase = memoised((phrase): string[] => wordsOf(phrase).map(termOf));

const usageOfJoined = perShelf((shelf, joined): Usage => {
  const postings = shelf.postingsOfAll(joined.split(" "));
  const usage = { listed: postings.length, titled: 0, asKind: 0 };
  for (const posting of postings) {
    if ((posting & 3) >= Place.title) usage.titled++;
    if ((posting & 3) === Place.kind) usage.asKind++;
  }
  return usage;
});

export function usageOf(shelf: Shelf, terms: readonly string[]): Usage {
  return usageOfJoined(shelf, terms.join(" "));
}

export function fullReadings({ readings }: Keyword): Reading[] {
  return readings.filter(({ weight }) => weight >= FULL_WEIGHT);
}

export function isListed(shelf: Shelf, keyword: Keyword): boolean {
  return fullReadings(keyword).some(({ terms }) => usageOf(shelf, terms).listed > 0);
}

/** Whether the keyword mostly says what a product is, as "jacket" does and "waterproof" does not. */
export function namesKind(shelf: Shelf, keyword: Keyword): boolean {
  return isKindInShare(shelf, keyword, 0.3);
}

/** Whether it says so of any product at all, or of a category. */
export function mayBeKind(shelf: Shelf, keyword: Keyword): boolean {
  const isFiledUnder = ({ terms }: Reading): boolean => terms.length === 1 && categoryNouns(shelf).has(terms[0]!);
  return isKindInShare(shelf, keyword, 0) || fullReadings(keyword).some(isFiledUnder);
}

/** "Posters & Prints" holds posters and prints, whatever their titles call them. */
const categoryNouns = perShelf((shelf): Set<string> => {
  const facet = shelf.facet("category");
  const labels = facet ? shelf.index.valueLabels.slice(facet.firstValue, facet.endValue) : [];
  return new Set(
    labels.flatMap((label) => label.split(/[,&/]| and /).flatMap((name) => termsOfPhrase(name).slice(-1))),
  );
});

function isKindInShare(shelf: Shelf, keyword: Keyword, share: number): boolean {
  return fullReadings(keyword).some(({ terms }) => {
    const { asKind, titled } = usageOf(shelf, terms.slice(-1));
    return asKind > share * titled && usageOf(shelf, terms).titled > 0;
  });
}

/** Whether some listing meets both keywords. */
export function goTogether(shelf: Shelf, a: Keyword, b: Keyword): boolean {
  return pairsOf(a, b).some((terms) => usageOf(shelf, terms).listed > 0);
}

/** Whether a listing of the subject itself meets the keyword: a women's jacket "for days on skis" makes no women's skis. */
export function suits(shelf: Shelf, keyword: Keyword, subject: Keyword): boolean {
  if (!namesKind(shelf, subject)) return goTogether(shelf, keyword, subject);
  return pairsOf(keyword, subject).some((terms) => isKindWith(shelf, terms.join(" ")));
}

function pairsOf(a: Keyword, b: Keyword): string[][] {
  const [first, second] = [fullReadings(a).slice(0, 8), fullReadings(b).slice(0, 8)];
  return first.flatMap((one) => second.map((other) => [...one.terms, ...other.terms]));
}

/** Whether some listing has all the terms, and the last of them as its kind. */
const isKindWith = perShelf((shelf, joined): boolean => {
  const terms = joined.split(" ");
  return shelf.postingsOfAll(terms).some((posting) => shelf.mentions(posting >>> 2, terms.at(-1)!, Place.kind));
});

/** Some of the titles that have all the terms, each as its words. */
export function titlesWith(shelf: Shelf, terms: readonly string[]): string[][] {
  const postings = shelf.postingsOfAll(terms).filter((posting) => (posting & 3) >= Place.title);
  const count = Math.min(TITLES_READ, postings.length);
  return Array.from({ length: count }, (_, i) => {
    const offer = postings[Math.floor((i * postings.length) / count)]! >>> 2;
    return wordsOf(shelf.product(shelf.index.offerProducts[offer]!).title);
  });
}

/** Whether a title's words have the term other than as the first half of another thing's name. */
export function endsName(title: readonly string[], term: string): boolean {
  const place = title.findLastIndex((word) => termOf(word) === term && !word.endsWith("ing"));
  const next = title[place + 1];
  const isPurpose =
    title[place - 1] === "for" || (title.slice(0, Math.max(0, place)).includes("for") && !/^\d/.test(next ?? ""));
  return place >= 0 && !isPurpose && (next === undefined || (LINKS.has(next) && next !== "and") || /^\d/.test(next));
}

/** Whether the words stand side by side in most titles that have them all, as those of a name do. */
export const isSetPhrase = perShelf((shelf, phrase): boolean => {
  const terms = termsOfPhrase(phrase);
  const titles = titlesWith(shelf, terms);
  const hasPhrase = (title: string[]): boolean => ` ${title.map(termOf).join(" ")} `.includes(` ${terms.join(" ")} `);
  return titles.filter(hasPhrase).length > titles.length / 3;
});

const facetsByKey = perShelf((shelf) => {
  const byKey = new Map<string, Facet[]>();
  for (const facet of shelf.facets) {
    if (facet.form === "amount" || facet.name === "kind" || facet.name === "category") continue;
    const keys = shelf.index.valueKeys.slice(facet.firstValue, facet.endValue);
    const sizes = isSizeField(facet.topic) ? keys.flatMap((key) => sizeTerm(key) ?? []) : [];
    for (const key of [...keys, ...sizes]) byKey.getOrInsertComputed(key, () => []).push(facet);
  }
  return byKey;
});

/** The facets that have the text as a value, apart from those that say what a product is. */
export const facetsWithValue = perShelf(
  (shelf, text): Facet[] =>
    facetsByKey(shelf).get(spellingKey(text)) ?? facetsByKey(shelf).get(sizeTerm(text) ?? "") ?? [],
);

/** A value of an attribute, such as a colour, a brand or a feature. */
export function isTrait(shelf: Shelf, label: string): boolean {
  return label
    .split(" or ")
    .every(
      (name) =>
        isNamedSize(name) ||
        /^\d+ people$/.test(name) ||
        facetsWithValue(shelf, name).some(({ source }) => source === "attribute"),
    );
}

/** A size to wear: "size 10", "XL", "medium". */
export function isSize(label: string): boolean {
  return isNamedSize(label) || letterSize(label) !== undefined;
}

/** "Size 10" and "size M". */
export function isNamedSize(label: string): boolean {
  return label.startsWith("size ") && sizeTerm(label) !== undefined;
}

/** The catalog's words that an option stands for. */
export function namesOf({ label, covers = [] }: Option): string[] {
  return [...label.split(/,? or |, /), ...covers];
}
