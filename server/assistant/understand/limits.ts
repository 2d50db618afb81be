import type { Facet } from "../../../catalog/facets/catalog-index.ts";
import { unitNamed, type Unit } from "../../../catalog/facets/quantities.ts";
import { capitalise } from "../../../catalog/facets/words.ts";
import type { Wish } from "../wish.ts";
import { facetFor, topicCues } from "./amounts.ts";
import { baseOf, takeBounds, type Bound, type Figure } from "./bounds.ts";
import { GRAMMAR, LINKS } from "./english.ts";
import type { Hearing } from "./hearing.ts";
import type { Message } from "./message.ts";
import { formatMoney } from "./wording.ts";
import { isSetPhrase } from "./vocabulary.ts";

/** A bound and what it measures: money, an amount with a unit, or a number that the words beside it explain. */
export interface Limit extends Bound {
  measures: "money" | "amount" | "number";
  /** The words that may name the facet. */
  words: string;
}

/** Makes an inclusive bound exclude its own amount. */
export const HAIR = 1e-6;

const CURRENCIES: [RegExp, string[]][] = [
  [/€|eur/, ["EUR"]],
  [/£|gbp|quid/, ["GBP"]],
  [/₹|rs$|inr|rupee/, ["INR", "PKR", "LKR", "NPR"]],
  [/¥|yen/, ["JPY", "CNY"]],
  [/\$|usd|dollar|buck/, ["USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN"]],
];

/** Takes budgets and bounded amounts out of the message. A bare size stays, to be matched like a word. */
export function takeLimits(message: Message, hearing: Hearing): Limit[] {
  const nouns: string[] = [];
  const limits = takeBounds(message, (bound) => {
    const limit = limitOf(bound, hearing);
    if (limit?.measures === "money" && bound.match.groups.noun) nouns.push(bound.match.groups.noun);
    return limit;
  });
  // The noun in "$50 jacket or less" was part of the match, but is still wished for.
  message.text += nouns.map((noun) => ` , ${noun}`).join("");
  return limits;
}

function limitOf(bound: Bound, { shelf, question }: Hearing): Limit | undefined {
  const { sense, figure, match, isAboutMoney } = bound;
  const [previous = "", next = ""] = [
    /[\p{L}']+(?= *$)/u.exec(match.before)?.[0],
    /^ *([\p{L}%]+)/u.exec(match.after)?.[1],
  ];
  const nearby = [
    ...match.before.trim().split(" ").slice(-3),
    match.text,
    ...match.after.trim().split(" ").slice(0, 2),
  ];
  const as = (measures: Limit["measures"], unit?: Unit): Limit => ({
    ...bound,
    measures,
    words: nearby.join(" "),
    figure: { ...figure, unit },
    upper: bound.upper && { ...bound.upper, unit: unit && bound.upper.unit },
  });
  if (figure.currency) return as("money");

  // "Air Max 90" and "20V Max" are names.
  const max = /^max\b|\bmax$/.test(match.text.trim());
  if (max && [`${previous} max`, match.text].some((name) => name !== " max" && isSetPhrase(shelf, name)))
    return undefined;
  const isAlone = !/[\p{L}\p{N}]{3}/u.test(
    `${match.before} ${match.after}`.replace(/maybe|probably|say|think|guess/g, ""),
  );
  if (figure.unit) {
    const isSterling =
      /pound/.test(match.text) &&
      (isAboutMoney || (shelf.index.currency === "GBP" && !/weigh|light|heav/.test(nearby.join())));
    if (isSterling && (sense !== "bare" || isAboutMoney || isAlone)) return as("money");
    const isSize =
      sense === "bare" || (sense === "range" && !isAlone && !match.groups.between && match.groups.dash !== " to ");
    return isSize ? undefined : as("amount", figure.unit);
  }

  if (
    /^(?:years?|yrs?|months?|yo|days?|weeks?|%|percent)$/.test(next) ||
    (/^(?:aged?|kids?|children|m[ae]n|wom[ae]n)$/.test(previous) && figure.value < 100)
  )
    return undefined;
  const cues = topicCues(`${previous} ${match.text} ${next}`);
  const isCounted = shelf.facets.some(
    (facet) => facet.form === "amount" && facet.source !== "price" && !facet.dimension && cues(facet.topic) > 0,
  );
  if (isCounted && sense !== "bare" && !isAboutMoney) return as("number");
  const countsSomething = next !== "" && !GRAMMAR.has(next) && !LINKS.has(next) && figure.value < 13;
  if (isAboutMoney && !countsSomething) return as("money");
  if (isAlone && question?.options.some(({ kind }) => kind === "range")) {
    if (question.topic === "price") return as("money");
    return sense === "bare" || figure.value > 3 * largestBound(question.options)
      ? sense === "bare"
        ? undefined
        : as("money")
      : { ...as("number"), words: question.topic };
  }
  const isVague =
    sense === "bare" ||
    /have|got/.test(match.groups.atMost ?? "") ||
    (sense === "range" && !isAlone && !match.groups.between);
  return isVague || countsSomething || previous === "size" ? undefined : as("money");
}

function largestBound(options: { min?: number; max?: number }[]): number {
  return Math.max(...options.map(({ min = 0, max = 0 }) => Math.max(min, max)));
}

/** Call once the product is known: "at least 2 litres" is a backpack's capacity or a bottle's volume. */
export function wishForLimit(limit: Limit, hearing: Hearing): void {
  const { shelf, question } = hearing;
  const { figure, measures, words } = limit;
  const asked = question?.unit && figure.unit ? question.topic : "";
  const about = { dimension: figure.unit?.dimension, words, amount: baseOf(figure) };
  const isNamed = shelf.facets.some((facet) => facet.form === "amount" && topicCues(words)(facet.topic) > 0);
  const facet =
    measures === "money"
      ? shelf.facet("price")
      : facetFor(shelf, isNamed ? about : { ...about, words: asked || words }, () => hearing.sampleOffers());
  if (!facet) {
    const what = measures === "money" ? "prices" : `a ${figure.unit?.dimension ?? "figure"} to check that against`;
    hearing.notice = {
      kind: "nothing-matches",
      text: `The listings don't give ${what}, so I can't promise “${limit.match.text.trim()}”.`,
    };
    return;
  }
  if (measures === "number" && facet.dimension && unitNamed(question?.unit ?? ""))
    return wishForLimit(inUnitOf(question?.unit, limit), hearing);
  const { currency } = shelf.index;
  const meant = CURRENCIES.find(([names]) => names.test(figure.currency ?? ""))?.[1];
  if (currency && meant && !meant.includes(currency))
    hearing.say(
      `Prices here are in ${currency}, so I read that as ${formatMoney(baseOf(limit.upper ?? figure), currency)}.`,
    );
  setAmount(wishOf(limit, facet, currency), hearing);
}

function inUnitOf(spelling: string | undefined, limit: Limit): Limit {
  const unit = unitNamed(spelling ?? "");
  return {
    ...limit,
    measures: "amount",
    figure: { ...limit.figure, unit },
    upper: limit.upper && { ...limit.upper, unit },
  };
}

type AmountWish = Extract<Wish, { kind: "limit" | "near" }>;

function wishOf({ sense, figure, upper, isStrict, measures }: Limit, facet: Facet, currency?: string): AmountWish {
  const spell = ({ value, unit }: Figure): string =>
    measures === "money" ? formatMoney(value, currency) : `${value} ${unit?.symbol ?? ""}`.trim();
  const labelled = (words: string): { label: string; facet: string } => ({
    label: capitalise(facet.source === "attribute" ? `${facet.topic} ${words}` : words),
    facet: facet.name,
  });
  const [amount, hair] = [baseOf(figure), isStrict ? HAIR : 0];
  switch (sense) {
    case "range":
      return { kind: "limit", ...labelled(`${spell(figure)} to ${spell(upper!)}`), min: amount, max: baseOf(upper!) };
    case "max":
      return {
        kind: "limit",
        ...labelled(`${isStrict ? "under" : "up to"} ${spell(figure)}`),
        max: amount * (1 - hair),
      };
    case "min":
      return {
        kind: "limit",
        ...labelled(`${isStrict ? "over" : "at least"} ${spell(figure)}`),
        min: amount * (1 + hair),
      };
    default:
      return { kind: "near", ...labelled(`around ${spell(figure)}`), amount };
  }
}

/** Adds the wish in place of the earlier ones about the same facet that it restates or contradicts. */
export function setAmount(wish: AmountWish, hearing: Hearing, { keepsLimits = false } = {}): void {
  const span = (one: AmountWish): [number, number] =>
    one.kind === "near" ? [one.amount, one.amount] : [one.min ?? -Infinity, one.max ?? Infinity];
  hearing.retract((held) => {
    if ((held.kind !== "limit" && held.kind !== "near") || held.facet !== wish.facet) return false;
    if (keepsLimits) return held.kind === "near";
    const [[low, high], [heldLow, heldHigh]] = [span(wish), span(held)];
    if (low > heldHigh || high < heldLow) return true;
    if (held.kind !== "limit" || wish.kind !== "limit") return held.kind === wish.kind;
    return (wish.min !== undefined && held.min !== undefined) || (wish.max !== undefined && held.max !== undefined);
  });
  hearing.wishes.push(wish);
}
