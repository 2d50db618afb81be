import type { Facet } from "../../../catalog/facets/catalog-index.ts";
import { unitNamed } from "../../../catalog/facets/quantities.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { termOf, termsOf, wordsOf } from "../../../catalog/facets/words.ts";
import type { Question } from "../turn.ts";
import { amountFacetsNamed } from "./amounts.ts";
import { takeBounds, type Bound } from "./bounds.ts";
import { GRAMMAR, LINKS, namesGoods } from "./english.ts";
import type { Hearing } from "./hearing.ts";
import type { Message } from "./message.ts";
import { facetsWithValue, isSetPhrase, isSize, isTrait, usageOf } from "./vocabulary.ts";

/** A bound and what it measures: money, an amount with a unit, or a number that the words beside it explain. */
export interface Limit extends Bound {
  measures: "money" | "amount" | "number" | "unknown";
  /** The words that may name the facet. */
  words: string;
}

const MEASURE = /^(?:wide|tall|high|long|deep|thick|across|diameter|width|height|length|depth)$/;
const COMPARES_MEASURE = /\b(?:bigger|larger|smaller|longer|shorter|taller|wider|narrower|thinner|heavier|lighter)\b/;

/** Takes budgets and bounded amounts out of the message. A bare size stays, to be matched like a word. */
export function takeLimits(message: Message, hearing: Hearing): Limit[] {
  const limits = takeBounds(message, (bound) => limitOf(bound, hearing));
  for (const { measures, match, words } of limits) {
    // The noun in "$50 jacket or less" was part of the match, but is still wished for.
    if (match.groups.noun) message.text += ` , ${match.groups.noun}`;
    if (measures === "money") continue;
    const topicWords = wordsOf(words).filter((word) => onlyNamesAmount(word, hearing.shelf));
    if (measures === "number") topicWords.push(words);
    message.text = message.text.replace(/\p{L}+/gu, (word) => (topicWords.includes(word) ? "," : word));
  }
  return limits;
}

/** The "screen" of "screen at least 15 inches" has done its work, but an "SSD" or a "battery" is also wanted. */
function onlyNamesAmount(word: string, shelf: Shelf): boolean {
  const isWanted = isTrait(shelf, word) || isKindWord(word, shelf);
  return (
    MEASURE.test(word) || (!isWanted && amountFacetsNamed(shelf, word).some(({ name }) => !name.startsWith("count:")))
  );
}

function isKindWord(word: string, shelf: Shelf): boolean {
  const { asKind, titled } = usageOf(shelf, [termOf(word)]);
  return asKind > titled / 3;
}

/** A bound among the words around it. */
interface Placed extends Omit<Limit, "measures"> {
  previous: string;
  next: string;
  /** Nothing else of substance is in its clause. */
  isAlone: boolean;
}

function limitOf(bound: Bound, hearing: Hearing): Limit | undefined {
  const { before, text, after, groups } = bound.match;
  const placed = {
    ...bound,
    previous: /[\p{L}']+$/u.exec(before.trimEnd().slice(-30))?.[0] ?? "",
    next: /^ *(?:of )?([\p{L}%]+)/u.exec(groups.noun ?? after)?.[1] ?? "",
    isAlone: wordsOf(`${before} ${after}`).every((word) => GRAMMAR.has(word) || LINKS.has(word) || word === "make"),
    words: [...before.trim().split(" ").slice(-3), text, ...after.trim().split(" ").slice(0, 3)].join(" "),
  };
  if (bound.figure.currency)
    return {
      ...placed,
      measures: "money",
      ...(groups.between === "from" && bound.sense === "bare" && { sense: "min" }),
    };
  if (isPartOfName(placed, hearing.shelf)) return undefined;
  if (endsInPreposition(placed, hearing.shelf)) {
    const [figure, upper] = [{ value: bound.figure.value }, bound.upper && { value: bound.upper.value }];
    return withoutUnit({ ...placed, figure, upper, next: "" }, hearing);
  }
  return bound.figure.unit ? withUnit(placed, hearing.shelf) : withoutUnit(placed, hearing);
}

/** "Air Max 90" and "20V Max" are names. */
function isPartOfName({ match: { text }, previous }: Placed, shelf: Shelf): boolean {
  if (text.startsWith("max")) return previous !== "" && isSetPhrase(shelf, `${previous} max`);
  return text.endsWith("max") && /v/.test(text) && usageOf(shelf, termsOf(text)).titled > 0;
}

/** "Under 200 in black" is no length, though "under 30 in wide" and "under 55 in tv" are. */
function endsInPreposition({ sense, previous, match: { text, after } }: Placed, shelf: Shelf): boolean {
  if (sense === "bare" || !/\d in$/.test(text) || MEASURE.test(previous) || !shelf.facet("price")) return false;
  const words = wordsOf(after);
  const end = words.findIndex((word) => LINKS.has(word) || word === "or");
  const phrase = end < 0 ? words : words.slice(0, end);
  return (
    phrase.length > 0 &&
    !phrase.some((word) => MEASURE.test(word) || (!isSize(word) && (namesGoods(word) || isKindWord(word, shelf))))
  );
}

function withUnit(bound: Placed, shelf: Shelf): Limit | undefined {
  const { sense, figure, upper, match, isAboutMoney, isAlone, next, words } = bound;
  const isSterling = shelf.index.currency === "GBP" && !/weigh|light|heav/.test(words);
  if (/pound/.test(match.text) && (isAboutMoney || (isSterling && (sense !== "bare" || isAlone))))
    return {
      ...bound,
      measures: "money",
      figure: { value: figure.value, currency: "£" },
      upper: upper && { value: upper.value },
    };

  const isOfAttribute = ({ source, dimension }: Facet): boolean =>
    source === "attribute" && dimension === figure.unit!.dimension;
  const isSize =
    sense === "bare" || (sense === "range" && !isAlone && !match.groups.between && match.groups.dash !== " to ");
  return isSize && !amountFacetsNamed(shelf, next).some(isOfAttribute) ? undefined : { ...bound, measures: "amount" };
}

function withoutUnit(bound: Placed, { shelf, question, held }: Hearing): Limit | undefined {
  const { sense, figure, match, isAboutMoney, isAlone, previous, next } = bound;
  const asMoney: Limit = { ...bound, measures: "money" };
  const isAge = /^(?:aged?|kids?|children|m[ae]n|wom[ae]n)$/.test(previous) && figure.value < 100;
  if (isAge || previous === "size" || /^(?:years?|yrs?|months?|yo|days?|weeks?|%|percent)$/.test(next))
    return undefined;

  const countsSomething = next !== "" && !GRAMMAR.has(next) && !LINKS.has(next) && figure.value < 13;
  if (isAboutMoney && !countsSomething) return asMoney;
  const isCounted = ({ dimension, source }: Facet, word: string): boolean =>
    !dimension && (source === "attribute" || (word === next && countsSomething));
  const topic = [next, previous].find((word) => amountFacetsNamed(shelf, word).some((facet) => isCounted(facet, word)));
  if (sense !== "bare" && (topic || countsSomething)) return { ...bound, measures: "number", words: topic ?? next };

  const ranges = question?.options.filter(({ kind }) => kind === "range") ?? [];
  if (isAlone && question && ranges.length > 0) {
    if (question.topic === "price") return asMoney;
    const isInScale = ranges.some(({ min = 0, max = min }) => figure.value <= 3 * max);
    if (isInScale) return sense === "bare" ? undefined : inUnitOf(question, bound);
  }
  if (countsSomething) return undefined;
  // "Longer than 160" and "flex 100 or higher" are no prices.
  const isGrade =
    sense !== "bare" &&
    facetsWithValue(shelf, String(figure.value)).some((facet) => facet.topic.toLowerCase() === previous);
  if (isGrade || COMPARES_MEASURE.test(match.text)) return { ...bound, measures: "unknown" };
  if (sense === "range") return isAlone || match.groups.between || (figure.value >= 10 && !next) ? asMoney : undefined;
  if (sense !== "bare") return /have|got/.test(match.groups.atMost ?? "") && next ? undefined : asMoney;

  // "Make it 150" moves a budget, and a round number that no listing has is a price.
  const hasBudget = held.some((wish) => wish.kind === "limit" && wish.facet === "price" && wish.max !== undefined);
  if (isAlone && hasBudget && figure.value >= 13) return { ...asMoney, sense: "max" };
  const isRound = figure.value >= 20 && figure.value % 5 === 0 && !next;
  const isUnlisted = shelf.postings(match.text.trim()).length === 0 || previous === "for";
  return isRound && isUnlisted && shelf.facet("price") ? asMoney : undefined;
}

/** A number in answer to "Which screen size?" is in the question's unit. */
function inUnitOf({ unit: spelling = "", topic }: Question, bound: Bound): Limit {
  const unit = unitNamed(spelling);
  const [figure, upper] = [{ ...bound.figure, unit }, bound.upper && { ...bound.upper, unit }];
  return { ...bound, measures: unit ? "amount" : "number", words: topic, figure, upper };
}
