import { lemmaOf } from "../../../catalog/facets/lexicon.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { spellingKey } from "../../../catalog/facets/words.ts";
import type { Keyword, Wish } from "../wish.ts";
import { ensureCarried } from "./carried.ts";
import { isColour, isMaterial, namesGoods } from "./english.ts";
import { subjectOf, wordsWish, type Hearing } from "./hearing.ts";
import { keywordsFor } from "./keywords.ts";
import { wishForNearAmount } from "./limit-wishes.ts";
import { hearNeed } from "./needs.ts";
import { phrasesOf, type Phrase } from "./phrases.ts";
import { isAudience } from "./recipient.ts";
import { namesTheTrade } from "./trade.ts";
import { noListingHas, sayUnmentioned, withShopsWords } from "./unmentioned.ts";
import {
  goTogether,
  isListed,
  isSetPhrase,
  isTrait,
  mayBeKind,
  namesKind,
  suits,
  termsOfPhrase,
  usageOf,
} from "./vocabulary.ts";

export interface ReadPhrase extends Phrase {
  keywords: Keyword[];
}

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
  const phrases = phrasesOf(text, shelf)
    .map((phrase) => ({ ...phrase, keywords: keywordsFor(phrase.words, shelf) }))
    .filter(({ keywords }) => keywords.length > 0);
  const main = mainPhrase(phrases, shelf);
  const isTrade = main !== undefined && (await dropTradeWord(main, hearing));
  if (isTrade) hearing.pleasantry = "Let's find the right one.";
  else if (main && !isBackedUp(main, phrases, shelf) && !(await ensureCarried(main, hearing))) return;

  // In "my tent leaks, so I need a new one" only the story names the product.
  const isReplaced = ({ isAside, link }: Phrase): boolean =>
    isAside && !link && /\b(?:ones?|replace\w*|another)\b/.test(text);
  const named = (main ?? phrases.find(isReplaced))?.keywords ?? [];
  const subject =
    named.findLast((keyword) => namesKind(shelf, keyword)) ??
    subjectOf(shelf, hearing.held) ??
    named.findLast((keyword) => mayBeKind(shelf, keyword));
  if (!subject && !isTrade && (await hearNeed(text, phrases, main, hearing))) return;

  const describing = phrases.filter(
    (phrase) => !phrase.isAside && (phrase === main || /^(?:|with|in|is)$/.test(phrase.link)),
  );
  for (const phrase of describing.slice(0, 2)) phrase.keywords = await withShopsWords(phrase.keywords, hearing);
  const wanted = phrases
    .toSorted((a, b) => Number(b === main) - Number(a === main))
    .map((phrase) => phrase.keywords.filter((keyword) => isRelevant(keyword, phrase, { main, subject, shelf })));
  hearing.wishes.push(...wanted.flatMap((keywords) => asChips(keywords, shelf)));

  const hasContext = isTrade || subject !== undefined || hearing.wishes.length > 0;
  const wished = new Set(wanted.flat());
  for (const keyword of phrases.flatMap(({ keywords, isAside }) => (isAside ? [] : keywords)))
    if (!wished.has(keyword) && (subject || isTrade || main?.keywords.length === 1))
      wishForNearAmount(keyword.label, hearing);
  if (hasContext) sayUnmentioned(describing, wished, hearing);
  const unmet = phrases
    .filter(({ link }) => link === "for" || link === "to")
    .flatMap(({ keywords }) => keywords.flatMap((keyword) => (wished.has(keyword) ? [] : keyword.label)));
  if (unmet.length === 0) return;
  // Beside a named product, a purpose that no listing mentions is only background.
  hearing.pleasantry = noListingHas(unmet, hearing);
  if (!subject && wished.size > 0) hearing.say(hearing.pleasantry);
}

/** The phrase that names the product: the one asked for, or else the first that stands on its own. */
function mainPhrase(phrases: ReadPhrase[], shelf: Shelf): ReadPhrase | undefined {
  const free = phrases.filter(({ link, isAside }) => !link && !isAside);
  const requested = free.filter(({ isRequested }) => isRequested);
  const endsInKind = ({ keywords }: ReadPhrase): boolean => namesKind(shelf, keywords.at(-1)!);
  // In "black and white sneakers" the first phrase only describes.
  const joined = phrases.filter(({ link, isAside }) => (link === "and" || link === "&") && !isAside);
  const namesThing = (phrase: ReadPhrase): boolean => endsInKind(phrase) || namesGoods(phrase.keywords.at(-1)!.label);
  const first = requested.find(endsInKind) ?? requested[0] ?? free.find(endsInKind) ?? free[0];
  const isOnlyQuality = first?.keywords.every(({ label }) => isColour(label) || lemmaOf(label, "adj") !== undefined);
  return (isOnlyQuality && !endsInKind(first!) && joined.find(namesThing)) || first;
}

/** In "ceiling with base mount" no ceiling is wanted: titles have the word together with what follows. */
function isBackedUp(main: ReadPhrase, phrases: ReadPhrase[], shelf: Shelf): boolean {
  const next = phrases[phrases.indexOf(main) + 1]?.keywords.at(-1);
  if (!next || main.isRequested || !mayBeKind(shelf, next)) return false;
  return (
    usageOf(
      shelf,
      [main.keywords.at(-1)!, next].flatMap(({ readings }) => readings[0]!.terms),
    ).titled > 0
  );
}

async function dropTradeWord(phrase: ReadPhrase, hearing: Hearing): Promise<boolean> {
  const { keywords } = phrase;
  const last = keywords.at(-1)!;
  // "Laptop bag" is about the bag, but "laptop 16gb" is about the laptop.
  const candidates = isListed(hearing.shelf, last) ? keywords.slice(-3) : [last];
  for (const keyword of candidates)
    if (await namesTheTrade(keyword.label, hearing))
      phrase.keywords = phrase.keywords.filter((other) => other !== keyword);
  return phrase.keywords.length < keywords.length;
}

/** A word that no listing of the product has would only lift other products: purple mugs, for a purple jacket. */
function isRelevant(
  keyword: Keyword,
  phrase: ReadPhrase,
  { main, subject, shelf }: { main?: ReadPhrase; subject?: Keyword; shelf: Shelf },
): boolean {
  if (!isListed(shelf, keyword)) return false;
  if (!subject || keyword === subject) return true;
  const isQuality = isTrait(shelf, keyword.label) || isColour(keyword.label);
  const fits = isAudience(keyword) ? suits : goTogether;
  if (phrase.isAside)
    return (
      (phrase.link === "is" || (isQuality && phrase.link !== "with" && phrase.link !== "to")) &&
      fits(shelf, keyword, subject)
    );
  if (fits(shelf, keyword, subject)) return true;
  if (namesKind(shelf, keyword) && (phrase.link === "and" || (!phrase.link && phrase.keywords.at(-1) === keyword)))
    return true;
  // The subject is a guess, so words that listings have together stay together.
  return (
    phrase === main &&
    !isQuality &&
    !isAudience(keyword) &&
    phrase.keywords.some((other) => other !== keyword && goTogether(shelf, keyword, other))
  );
}

/** Each trait gets a chip of its own, so that it can be removed, unless it is part of a name: "running shoes". */
function asChips(keywords: Keyword[], shelf: Shelf): Wish[] {
  const isInName = ({ label }: Keyword, next?: Keyword): boolean =>
    next !== undefined && !isColour(label) && !isMaterial(label) && isSetPhrase(shelf, `${label} ${next.label}`);
  const traits = keywords.filter(
    (keyword, i) => isTrait(shelf, keyword.label) && !namesKind(shelf, keyword) && !isInName(keyword, keywords[i + 1]),
  );
  const rest = keywords.filter((keyword) => !traits.includes(keyword));
  return [rest, ...traits.map((trait) => [trait])].filter((group) => group.length > 0).map(wordsWish);
}
