import { lemmaOf } from "../../../catalog/facets/lexicon.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { spellingKey } from "../../../catalog/facets/words.ts";
import type { Keyword, Wish } from "../wish.ts";
import { missingThing, nearestKind, sayNotSold } from "./carried.ts";
import { isColour, isMaterial } from "./english.ts";
import { subjectOf, wordsWish, type Hearing } from "./hearing.ts";
import { keywordsFor } from "./keywords.ts";
import { pattern } from "./message.ts";
import { wishForNeed } from "./needs.ts";
import { phrasesOf, type Phrase } from "./phrases.ts";
import { namesTheTrade } from "./trade.ts";
import { facetsWithValue, fullReadings, goTogether, isKind, isListed, usageOf } from "./vocabulary.ts";
import { listed, shortened } from "./wording.ts";

interface ReadPhrase extends Phrase {
  keywords: Keyword[];
}

const NEED = pattern`\b(?:something|anything|things?|stuff|gifts?|presents?|ideas?|what (?:do|can|should|would) \w+ \w+|help(?: me)?)
  (?: \w+)? (?:to|for|that|which|with|against|so|i can) (?<need>[^,]+)`;

/** A message that is a category's whole name, commas and all, means that category. */
export function wishForCategory(name: string, shelf: Shelf): Wish | undefined {
  const term = `category=${spellingKey(name)}`;
  if (shelf.postings(term).length === 0) return undefined;
  const keywords = phrasesOf(name, shelf).flatMap(({ words }) => keywordsFor(words, shelf));
  // With one word, products that are called so belong as much as those that are filed so.
  if (keywords.length === 1) return undefined;
  return { kind: "words", label: name, keywords: [{ label: name, readings: [{ terms: [term], weight: 1 }] }] };
}

/** Reads what is left of a message once limits and refusals are out of it: the thing wanted, and what it should be like. */
export async function hearDescription(text: string, hearing: Hearing): Promise<void> {
  const { shelf } = hearing;
  const phrases = phrasesOf(text, shelf).map((phrase) => ({ ...phrase, keywords: keywordsFor(phrase.words, shelf) }));
  const main = mainPhrase(phrases, shelf);
  const isTrade = main !== undefined && (await dropTradeWord(main, hearing));
  if (isTrade && phrases.every(({ keywords }) => keywords.length === 0))
    return hearing.say("Let's find the right one.");
  if (main && !isTrade && !(await isCarried(main, hearing))) return;

  const subject = main?.keywords.findLast((keyword) => isKind(shelf, keyword));
  const context = subject ?? subjectOf(shelf, hearing.held);
  const isRelevant = (keyword: Keyword, phrase: ReadPhrase): boolean =>
    isListed(shelf, keyword) &&
    (phrase === main ||
      !context ||
      isTrait(shelf, keyword.label) ||
      goTogether(shelf, keyword, context) ||
      (phrase.link === "and" && !phrase.isAside && isKind(shelf, keyword, 0.3)));
  const ordered = main ? [main, ...phrases.filter((phrase) => phrase !== main)] : phrases;
  const wanted = ordered.map((phrase) => phrase.keywords.filter((keyword) => isRelevant(keyword, phrase)));

  const all = phrases.flatMap(({ keywords }) => keywords);
  const need = NEED.exec(text)?.groups!.need!.trim();
  const isNeed = !context && !isTrade && (need !== undefined || (!main && all.length > 1));
  if (isNeed && all.length > 0 && !isMetByOneListing(shelf, all)) {
    const label = shortened(need ?? text.replace(/[\s,]+/g, " ").trim(), 120);
    const wish = await wishForNeed(label, hearing);
    if (wish === "nothing" && need && wanted.flat().length < all.length)
      return sayNotSold(`something for: ${label}`, undefined, hearing);
    if (typeof wish === "object") return void hearing.wishes.push(wish);
  }

  hearing.wishes.push(...wanted.flatMap((keywords) => asChips(keywords, shelf)));
  const unmentioned = phrases
    .filter((phrase) => !phrase.isAside && (phrase === main || ["with", "in", "is"].includes(phrase.link)))
    .flatMap(({ keywords }) =>
      keywords.filter((keyword) => !wanted.flat().includes(keyword) && describes(keyword.label)),
    );
  if (unmentioned.length > 0 && (context || isTrade || wanted.flat().length > 0)) sayUnmentioned(unmentioned, hearing);
}

/** The phrase that names the product: the one asked for, or else the first that stands on its own. */
function mainPhrase(phrases: ReadPhrase[], shelf: Shelf): ReadPhrase | undefined {
  const free = phrases.filter(({ link, isAside }) => !link && !isAside);
  const namesKind = ({ keywords }: ReadPhrase): boolean => isKind(shelf, keywords.at(-1)!, 0.3);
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
  const nearest = await nearestKind(
    phrase.keywords
      .slice(-2)
      .map(({ label }) => label)
      .join(" "),
    hearing,
  );
  if (!nearest?.isSame) {
    sayNotSold(shortened(phrase.words.join(" ")), nearest?.text, hearing);
    return false;
  }
  phrase.keywords = [
    ...phrase.keywords.filter((keyword) => keyword !== missing),
    ...keywordsFor(nearest.text.split(" "), hearing.shelf),
  ];
  return true;
}

function isMetByOneListing(shelf: Shelf, keywords: Keyword[]): boolean {
  return (
    usageOf(
      shelf,
      keywords.flatMap((keyword) => fullReadings(keyword)[0]!.terms),
    ).listed > 0
  );
}

/** A value of an attribute, such as a colour, a brand or a feature. */
function isTrait(shelf: Shelf, label: string): boolean {
  return label.split(" or ").every((name) => facetsWithValue(shelf, name).some(({ source }) => source === "attribute"));
}

/** Each trait gets a chip of its own, so that it can be removed without the rest. */
function asChips(keywords: Keyword[], shelf: Shelf): Wish[] {
  const traits = keywords.filter((keyword) => isTrait(shelf, keyword.label) && !isKind(shelf, keyword, 0.3));
  const rest = keywords.filter((keyword) => !traits.includes(keyword));
  return [rest, ...traits.map((trait) => [trait])].filter((group) => group.length > 0).map(wordsWish);
}

function describes(word: string): boolean {
  return !word.endsWith("ly") && (isColour(word) || isMaterial(word) || !lemmaOf(word, "verb") || word.endsWith("ed"));
}

function sayUnmentioned(keywords: Keyword[], hearing: Hearing): void {
  const words = keywords.slice(0, 3).map(({ label }) => shortened(label, 30));
  const text = `No listing here mentions ${listed(words.map((word) => `“${word}”`))}, so I have left that out.`;
  hearing.notice = { kind: "nothing-matches", text };
  hearing.unmet = { kind: "nothing-matches", want: [...words, hearing.subject()?.label ?? ""].join(" ").trim() };
}
