import { parseAmount, type Amount } from "../../../catalog/facets/quantities.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { isSizeField, letterSize, sizeTerm } from "../../../catalog/facets/sizes.ts";
import { amountTerm, termOf, tokenTerms, wordsOf } from "../../../catalog/facets/words.ts";
import type { Keyword } from "../wish.ts";
import { amountFacetsNamed } from "./amounts.ts";
import { namesItsGoods } from "./trade.ts";
import { GRAMMAR, isWellFormed, LINKS, namesGoods, otherNamesOf, rootsOf } from "./english.ts";
import { correctionsOf, splitOf } from "./spelling.ts";
import { isCalled, narrowerKindsOf, shadesOf, synonymsOf } from "./synonyms.ts";
import { perShelf } from "../memoised.ts";
import {
  facetsWithValue,
  goTogether,
  isListed,
  isNamedSize,
  isSize,
  isTrait,
  namesKind,
  termsOfPhrase,
  usageOf,
  type Reading,
} from "./vocabulary.ts";

const PARTIAL_WEIGHT = 0.4;

const own = (terms: string[]): Reading => ({ terms, weight: 1 });

/** Turns the words of one phrase into keywords, each with every way in which the shop's listings may put it. */
export function keywordsFor(words: readonly string[], shelf: Shelf): Keyword[] {
  const names = joinValues(words, shelf);
  const asTyped = names.map((name) => keywordFor(shelf, name));
  const keywords = asTyped.map((keyword) => corrected(keyword, asTyped, shelf));
  for (let i = 1; i < keywords.length; i++) {
    const [first, second] = [keywords[i - 1]!, keywords[i]!];
    const readings = pairReadings(shelf, `${names[i - 1]} ${names[i]}`);
    if (readings.length === 0) continue;
    keywords[i - 1] = { label: names[i - 1]!, readings: [...first.readings, ...readings] };
    keywords[i] = { label: names[i]!, readings: [...second.readings, ...readings] };
  }
  return withoutTopicNames(joinAlternatives(keywords), shelf);
}

/** In "dark roast" and "16gb of ram" the last word only says which attribute the first is about. */
function withoutTopicNames(keywords: Keyword[], shelf: Shelf): Keyword[] {
  const topicsOf = (keyword?: Keyword): string[] =>
    (keyword ? facetsWithValue(shelf, keyword.label) : []).flatMap(({ source, topic }) =>
      source === "attribute" ? termsOfPhrase(topic) : [],
    );
  return keywords.filter((keyword, i) => {
    if (isSize(keyword.label)) return true;
    if (!isListed(shelf, keyword))
      return amountFacetsNamed(shelf, keyword.label).every(({ source }) => source !== "attribute");
    const isBesideValue = [...topicsOf(keywords[i - 1]), ...topicsOf(keywords[i + 1])].includes(
      keyword.readings[0]!.terms.join(),
    );
    return !isBesideValue || (namesKind(shelf, keyword) && namesItsGoods(shelf));
  });
}

/** A facet's value is one wish however many words it has: "stainless steel". */
function joinValues(words: readonly string[], shelf: Shelf): string[] {
  const names: string[] = [];
  for (let start = 0; start < words.length;) {
    const nameOf = (length: number): string => words.slice(start, start + length).join(" ");
    const isValue = (length: number): boolean =>
      start + length <= words.length &&
      !words.slice(start, start + length).includes("or") &&
      (letterSize(nameOf(length)) !== undefined || isTrait(shelf, nameOf(length)));
    const length = [3, 2].find(isValue) ?? 1;
    names.push(nameOf(length));
    start += length;
  }
  return names;
}

const keywordFor = perShelf((shelf, label): Keyword => (isSize(label) ? asSize(shelf, label) : inWords(shelf, label)));

const hasSizeField = perShelf(({ facets }) =>
  facets.some(({ source, topic, dimension }) => source === "attribute" && !dimension && isSizeField(topic)),
);

/** Where a field holds the sizes, a stray "L" or "38" only hints at one. "Large" alone may describe anything. */
function asSize(shelf: Shelf, typed: string): Keyword {
  const label = typed.replace(/\b\w{1,3}\b/g, (code) => code.toUpperCase());
  const { readings } = inWords(shelf, typed.replace(/^size /, ""));
  if (!hasSizeField(shelf)) return { label, readings };
  const term = sizeTerm(typed)!;
  const isSurelySize = isNamedSize(typed) || (typed.length === 1 && shelf.postings(term).length > 0);
  const inText = readings.map(({ terms, weight }) => ({
    terms,
    weight: isSurelySize ? PARTIAL_WEIGHT * weight : weight,
  }));
  return { label, readings: [own([term]), ...inText] };
}

function inWords(shelf: Shelf, label: string): Keyword {
  const [, heads] = /^(\d+) people$/.exec(label) ?? [];
  if (heads)
    return { label, readings: ["people", "person", "man", "seater"].map((noun) => own([heads, termOf(noun)])) };
  const amount = parseAmount(label);
  if (amount) return { label, readings: amountReadings(shelf, label, amount) };
  const words = wordsOf(label);
  const terms = label.split(" ").flatMap(tokenTerms);
  const readings = [own(terms)];
  const add = (phrase: string | undefined, weight: number): void => {
    if (phrase && usageOf(shelf, termsOfPhrase(phrase)).listed > 0)
      readings.push({ terms: termsOfPhrase(phrase), weight });
  };
  if (words.length > 1) {
    add(words.join(""), 1);
    if (usageOf(shelf, terms).listed === 0) for (const word of words) if (word.length > 2) add(word, 0.6);
  } else if (/^\d+(?:\.\d+)?x\d/.test(label)) add(label.replace("x", " "), 0.8);
  else if (/\d/.test(label)) add(label.replace(/(?<=\d)(?=\p{L})|(?<=\p{L})(?=\d)/gu, " "), 0.8);
  else add(splitOf(shelf, label), 1);

  const name = words.join(" ");
  add(
    rootsOf(name).find((root) => shelf.postings(termOf(root)).length > 0),
    0.8,
  );
  readings.push(...synonymsOf(shelf, name), ...shadesOf(shelf, name));
  if (namesGoods(name) && !isCalled(shelf, name) && !isTrait(shelf, name))
    readings.push(...narrowerKindsOf(shelf, name));
  if (/^(?:wom[ae]n|m[ae]n|lady|ladies|gent|male|female)s?$/.test(name)) add("unisex", 0.8);
  return { label, readings };
}

/** A bare size is a soft wish. "15 inch" also stands for the 15.6 that a listing states. */
function amountReadings(shelf: Shelf, label: string, amount: Amount): Reading[] {
  const [exact, number] = tokenTerms(label);
  const readings = [own([exact!]), { terms: [termOf(label.replace(/\W/g, ""))], weight: 1 }];
  if (Number.isInteger(Number(number)) && Number(number) >= 5) {
    for (let tenths = 1; tenths < 10; tenths++) {
      const nearby = amountTerm({ ...amount, base: (Number(number) + tenths / 10) * amount.unit.size });
      if (nearby !== exact) readings.push({ terms: [nearby], weight: 0.8 });
    }
  }
  if (number) readings.push({ terms: [number], weight: PARTIAL_WEIGHT });
  return readings.filter(({ terms }, i) => i === 0 || shelf.postings(terms[0]!).length > 0);
}

/** Ways to meet two words at once: "screwdriver" for "screw driver", "skillet" for "frying pan". */
const pairReadings = perShelf((shelf, pair): Reading[] => {
  if (!/^\p{L}+ \p{L}+$/u.test(pair) || pair.split(" ").includes("or")) return [];
  const joined = [termOf(pair.replace(" ", ""))];
  const isWrittenJoined = usageOf(shelf, joined).listed > usageOf(shelf, termsOfPhrase(pair)).listed / 50;
  return [...(isWrittenJoined ? [own(joined)] : []), ...synonymsOf(shelf, pair)];
});

/** Mends a word that neither the shop nor the dictionary knows. A real word that the shop lacks is no typo. */
function corrected(keyword: Keyword, phrase: Keyword[], shelf: Shelf): Keyword {
  const { label, readings } = keyword;
  const listed = Math.max(...readings.map(({ terms }) => usageOf(shelf, terms).listed));
  if (listed > 2 || label === "or" || isWellFormed(label) || otherNamesOf(label).length > 0) return keyword;
  // A catalog has typos of its own, so a word that a listing or two has may still be one.
  const others = phrase.filter((other) => other !== keyword && isListed(shelf, other));
  const [correction] = correctionsOf(shelf, wordsOf(label).join(""))
    .filter(({ word }) => shelf.postings(termOf(word)).length > 15 * listed && !GRAMMAR.has(word) && !LINKS.has(word))
    .map((candidate) => {
      const asKeyword = { label, readings: [own([termOf(candidate.word)])] };
      return { ...candidate, support: others.filter((other) => goTogether(shelf, asKeyword, other)).length };
    })
    .filter(
      ({ isDoubtful, support }) =>
        !isDoubtful ||
        (listed === 0 &&
          support >= Math.max(1, others.length) &&
          !others.every((other) => isTrait(shelf, other.label))),
    )
    .sort((a, b) => a.cost - a.support - (b.cost - b.support));
  if (!correction) return keyword;
  const best = keywordFor(shelf, correction.word);
  if (listed === 0) return best;
  return {
    label,
    readings: [...readings, ...best.readings.map(({ terms, weight }) => ({ terms, weight: 0.8 * weight }))],
  };
}

function joinAlternatives(keywords: Keyword[]): Keyword[] {
  const joined: Keyword[] = [];
  keywords.forEach((keyword, i) => {
    if (keyword.label === "or") return;
    const first = keywords[i - 1]?.label === "or" ? joined.pop() : undefined;
    const either = first && {
      label: `${first.label} or ${keyword.label}`,
      readings: [...first.readings, ...keyword.readings],
    };
    joined.push(either ?? keyword);
  });
  return joined;
}
