import { isEnglish, lemmaOf } from "../../../catalog/facets/lexicon.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { spellingKey } from "../../../catalog/facets/words.ts";
import type { Keyword, Wish } from "../wish.ts";
import { amountFacetsNamed } from "./amounts.ts";
import { missingThing, nearestKind, sayNotSold } from "./carried.ts";

import { isColour } from "./english.ts";
import { subjectOf, wordsWish, type Hearing } from "./hearing.ts";
import { keywordsFor } from "./keywords.ts";
import { pattern } from "./message.ts";
import { wishForNeed } from "./needs.ts";
import { phrasesOf, type Phrase } from "./phrases.ts";
import { canRuleOut, namesItsGoods, namesTheTrade } from "./trade.ts";
import {
  facetsWithValue,
  fullReadings,
  goTogether,
  isKind,
  isListed,
  isTrait,
  termsOfPhrase,
  usageOf,
} from "./vocabulary.ts";
import { listed, shortened } from "./wording.ts";

interface ReadPhrase extends Phrase {
  keywords: Keyword[];
}

/** The cosine above which two describing words mean the same. */
const SAME_QUALITY = 0.75;

const NEED = pattern`\b(?:something|anything|things?|stuff|gifts?|presents?|ideas?|what (?:do|can|should|would) \w+ \w+|help(?: me)?)
  (?: \w+)? (?<link>to|for|that|which|with|against|so|i can) (?<need>[^,]+)`;

/** A message that is a category's whole name, commas and all, means that category. */
export function wishForCategory(name: string, shelf: Shelf): Wish | undefined {
  const term = `category=${spellingKey(name)}`;
  if (shelf.postings(term).length === 0) return undefined;
  const terms = termsOfPhrase(name);
  if (terms.length === 1) return undefined;
  // Products that are called a desk chair belong as much as those that are filed under it.
  const byWords = /[,&]| and /.test(name) ? [] : [{ terms, weight: 0.9 }];
  return wordsWish([{ label: name, readings: [{ terms: [term], weight: 1 }, ...byWords] }]);
}

/** Reads what is left of a message once limits and refusals are out of it: the thing wanted, and what it is like. */
export async function hearDescription(text: string, hearing: Hearing): Promise<void> {
  const { shelf } = hearing;
  const phrases = phrasesOf(text, shelf).flatMap((phrase) => {
    const keywords = withoutTopicNames(keywordsFor(phrase.words, shelf), shelf);
    return keywords.length > 0 ? { ...phrase, keywords } : [];
  });
  const main = mainPhrase(phrases, shelf);
  const isTrade = main !== undefined && (await dropTradeWord(main, hearing));
  if (isTrade) hearing.pleasantry = "Let's find the right one.";
  const namesProduct = (phrase: ReadPhrase): boolean => !phrase.link && endsInKind(phrase, shelf);
  const isMainMeant =
    main && !isTrade && (main.isRequested || !phrases.some((other) => other !== main && namesProduct(other)));
  if (isMainMeant && !(await isCarried(main, hearing))) return;

  // In "my tent leaks, so I need a new one" only the story names the product.
  const isSubject = (keyword: Keyword): boolean => isKind(shelf, keyword, main ? 0 : 0.3);
  const isOwned = (phrase: ReadPhrase): boolean =>
    phrase.isAside && !phrase.link && /\b(?:one|ones|replace\w*|another)\b/.test(text);
  const subject = (main ?? phrases.find(isOwned))?.keywords.findLast(isSubject) ?? subjectOf(shelf, hearing.held);
  if (!subject && !isTrade && (await hearNeed(text, phrases, main, hearing))) return;

  const described = phrases.filter(
    (phrase) => !phrase.isAside && (phrase === main || ["with", "in", "is"].includes(phrase.link)),
  );
  for (const phrase of described.slice(0, 2))
    phrase.keywords = await Promise.all(
      phrase.keywords.map((keyword, i) => (i < 3 ? withShopsWord(keyword, hearing) : keyword)),
    );

  const isRelevant = (keyword: Keyword, phrase: ReadPhrase): boolean => {
    if (!isListed(shelf, keyword)) return false;
    if (!subject || keyword === subject) return true;
    // Wishing for purple where no jacket is purple would bring purple mugs.
    if (isTrait(shelf, keyword.label) || isColour(keyword.label))
      return goTogether(shelf, keyword, subject) || endsInKind({ ...phrase, keywords: [keyword] }, shelf);
    if (phrase === main) return true;
    if (phrase.isAside && phrase.link !== "is") return false;
    return goTogether(shelf, keyword, subject) || (phrase.link === "and" && endsInKind(phrase, shelf));
  };
  const ordered = main ? [main, ...phrases.filter((phrase) => phrase !== main)] : phrases;
  const wanted = ordered.map((phrase) => phrase.keywords.filter((keyword) => isRelevant(keyword, phrase)));
  hearing.wishes.push(...wanted.flatMap((keywords) => asChips(keywords, shelf)));

  const unmentioned = described
    .flatMap(({ keywords }) => keywords)
    .filter((keyword) => describes(keyword.label) && !wanted.flat().includes(keyword));
  const hasContext =
    isTrade || wanted.flat().length > 0 || (subject && unmentioned.some(({ label }) => isEnglish(label)));
  if (unmentioned.length > 0 && hasContext) sayUnmentioned(unmentioned, hearing);
}

/** Asks the embedded model about a message that names no product. Says whether that settled it. */
async function hearNeed(
  text: string,
  phrases: ReadPhrase[],
  main: ReadPhrase | undefined,
  hearing: Hearing,
): Promise<boolean> {
  const { shelf } = hearing;
  const keywords = phrases.flatMap((phrase) => phrase.keywords);
  const { need, link } = NEED.exec(text)?.groups ?? {};
  if (keywords.length === 0 || (!need && main && keywords.every((keyword) => isListed(shelf, keyword)))) return false;
  // A listing with the words of "for dry skin" meets the need, but one with those of "to cut wood" may be the wood.
  const isPurpose = link !== undefined && link !== "for" && link !== "with";
  if (!isPurpose && isMetByOneListing(shelf, keywords)) return false;

  const label = shortened(
    (need ? `${link === "to" || link === "for" ? `${link} ` : ""}${need}` : text).replace(/[\s,]+/g, " ").trim(),
    120,
  );
  const wish = await wishForNeed(label, keywords, hearing);
  if (typeof wish === "object") hearing.wishes.push(wish);
  else if (
    (need && !keywords.some((keyword) => isListed(shelf, keyword))) ||
    (need && wish === "nothing" && !isMetByOneListing(shelf, keywords))
  )
    sayNotSold(`anything ${/^(?:to|for) /.test(label) ? "" : "that "}${label}`, undefined, hearing);
  else return wish === "nothing" && !main && !isMetByOneListing(shelf, keywords);
  return true;
}

function endsInKind({ keywords }: ReadPhrase, shelf: Shelf): boolean {
  return keywords.length > 0 && isKind(shelf, keywords.at(-1)!, 0.3);
}

/** In "dark roast" the second word only says which attribute the first is a value of. */
function withoutTopicNames(keywords: Keyword[], shelf: Shelf): Keyword[] {
  const topicsOf = (keyword?: Keyword): string[] =>
    keyword
      ? facetsWithValue(shelf, keyword.label).flatMap(({ source, topic }) =>
          source === "attribute" ? termsOfPhrase(topic) : [],
        )
      : [];
  return keywords.filter((keyword, i) => {
    const term = keyword.readings[0]!.terms.join();
    const isBesideValue = [...topicsOf(keywords[i - 1]), ...topicsOf(keywords[i + 1])].includes(term);
    return isKind(shelf, keyword, 0.3) && namesItsGoods(shelf)
      ? true
      : !isBesideValue && (isListed(shelf, keyword) || amountFacetsNamed(shelf, keyword.label).length === 0);
  });
}

/** The phrase that names the product: the one asked for, or else the first that stands on its own. */
function mainPhrase(phrases: ReadPhrase[], shelf: Shelf): ReadPhrase | undefined {
  const free = phrases.filter(({ link, isAside }) => !link && !isAside);
  const namesKind = (phrase: ReadPhrase): boolean => endsInKind(phrase, shelf);
  const requested = free.filter(({ isRequested }) => isRequested);
  return requested.find(namesKind) ?? requested[0] ?? free.find(namesKind) ?? free[0];
}

async function dropTradeWord(phrase: ReadPhrase, hearing: Hearing): Promise<boolean> {
  const count = phrase.keywords.length;
  for (const keyword of phrase.keywords.slice(-2).reverse()) {
    // "Laptop bag" is about the bag, but "laptop 16gb" is about the laptop.
    const isLast = keyword === phrase.keywords.at(-1);
    if (!isLast && !isListed(hearing.shelf, phrase.keywords.at(-1)!)) break;
    if (await namesTheTrade(keyword.label, hearing))
      phrase.keywords = phrase.keywords.filter((other) => other !== keyword);
  }
  return phrase.keywords.length < count;
}

/** Asks the embedded model for the shop's own word before it says that the thing is not sold. */
async function isCarried(phrase: ReadPhrase, hearing: Hearing): Promise<boolean> {
  const missing = missingThing(phrase.keywords, phrase.isRequested, hearing);
  if (!missing) return true;
  const words = phrase.keywords.slice(0, phrase.keywords.indexOf(missing) + 1).slice(-2);
  const name = words
    .flatMap(({ label }) => (isTrait(hearing.shelf, label) && label !== missing.label ? [] : label))
    .join(" ");
  const nearest = await nearestKind(name, hearing);
  if (nearest?.isSame) {
    const synonym = { label: missing.label, readings: [{ terms: termsOfPhrase(nearest.text), weight: 0.9 }] };
    phrase.keywords = phrase.keywords.map((keyword) => (keyword === missing ? synonym : keyword));
  } else if (await canRuleOut(name, hearing)) sayNotSold(shortened(phrase.words.join(" ")), nearest?.text, hearing);
  else if (!isListed(hearing.shelf, missing)) sayUnmentioned([{ ...missing, label: name }], hearing);
  return hearing.notice?.kind !== "not-sold";
}

/** Gives a quality that no listing mentions the shop's word for it, if the embedded model knows one. */
async function withShopsWord(keyword: Keyword, { shelf, meaning }: Hearing): Promise<Keyword> {
  if (!meaning || isListed(shelf, keyword) || !describes(keyword.label) || isColour(keyword.label)) return keyword;
  const nearest = await meaning.locate(keyword.label);
  const alike = [nearest?.("labels", 2), nearest?.("words", 2)].flatMap((neighbours = []) =>
    neighbours.filter(({ similarity }) => similarity >= SAME_QUALITY),
  );
  return {
    ...keyword,
    readings: [...keyword.readings, ...alike.map(({ text }) => ({ terms: termsOfPhrase(text), weight: 0.7 }))],
  };
}

function isMetByOneListing(shelf: Shelf, keywords: Keyword[]): boolean {
  return (
    usageOf(
      shelf,
      keywords.flatMap((keyword) => fullReadings(keyword)[0]!.terms),
    ).listed > 0
  );
}

/** Each trait gets a chip of its own, so that it can be removed without the rest. */
function asChips(keywords: Keyword[], shelf: Shelf): Wish[] {
  const traits = keywords.filter((keyword) => isTrait(shelf, keyword.label) && !isKind(shelf, keyword, 0.3));
  const rest = keywords.filter((keyword) => !traits.includes(keyword));
  return [rest, ...traits.map((trait) => [trait])].filter((group) => group.length > 0).map(wordsWish);
}

function describes(word: string): boolean {
  const isOnlyVerb = lemmaOf(word, "verb") && !lemmaOf(word, "noun") && !word.endsWith("ed");
  return !/ly$|^\d/.test(word) && !isOnlyVerb;
}

function sayUnmentioned(keywords: Keyword[], hearing: Hearing): void {
  const words = keywords.slice(0, 3).map(({ label }) => shortened(label, 30));
  const subject = hearing.subject()?.label;
  const text = `No listing ${subject ? `for “${subject}”` : "here"} mentions ${listed(words.map((word) => `“${word}”`))}, so I have left that out.`;
  hearing.notice = { kind: "nothing-matches", text };
  hearing.unmet = { kind: "nothing-matches", want: [...words, subject ?? ""].join(" ").trim() };
}
