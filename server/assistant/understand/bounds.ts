import { NUMBER_PATTERN, parseNumber, UNIT_PATTERN, unitNamed, type Unit } from "../../../catalog/facets/quantities.ts";
import { Message, pattern, type Match } from "./message.ts";

/** A number as typed, with what stood beside it. */
export interface Figure {
  value: number;
  unit?: Unit;
  /** The currency's sign or name. */
  currency?: string;
}

/** A limit or a rough amount, before it is known what it measures. */
export interface Bound {
  sense: "max" | "min" | "near" | "range" | "bare";
  figure: Figure;
  /** The top of a range. */
  upper?: Figure;
  /** "Under 50" leaves out 50; "up to 50" does not. */
  isStrict: boolean;
  /** Words in the match that say it is about money. */
  isAboutMoney: boolean;
  match: Match;
}

const SIGN = String.raw`(?:us|c|a|au|ca|nz)?\$|[€£₹¥]|(?<!\p{L})(?:rs|usd|eur|gbp|inr|cad|aud|chf)`;
const CURRENCY = String.raw`[$€£₹¥]|/-|(?:dollars?|bucks?|euros?|quid|rupees?|yen|francs?|kr|rs|usd|eur|gbp|inr|cad|aud|chf)(?!\p{L})`;
const NUMBER = String.raw`\d{1,2}(?:,\d\d)+,\d{3}|[1-9]\d{0,2}(?:\.\d{3})+,\d\d?|[1-9]\d? \d00(?![\d.])|${NUMBER_PATTERN}`;
const MULTIPLES = new Map(Object.entries({ k: 1e3, grand: 1e3, thousand: 1e3, hundred: 100, lakh: 1e5, lac: 1e5 }));

const figure = (name: string): string =>
  String.raw`(?:(?<${name}Sign>${SIGN}) ?)?(?<${name}>${NUMBER})(?: ?(?<${name}Times>k|grand|thousand|hundred|lakh|lac)s?(?!\p{L}))?` +
  String.raw`(?: ?(?<${name}Currency>${CURRENCY})|[ -]?(?<${name}Unit>${UNIT_PATTERN})(?![\p{L}\p{N}])\.?|(?![\p{N}/]|[.,]\d|(?!ish)\p{L}))`;

const LESS = pattern`under|below|beneath|sub|(?:less|lower|cheaper|smaller|lighter|shorter|narrower|thinner|fewer)(?: \w+)? than|<(?!=)`;
const MORE = pattern`over|above|beyond|past|exceed(?:s|ing)?|(?:more|higher|greater|dearer|bigger|larger|heavier|longer|taller|wider|brighter|faster)(?: \w+)? than|>(?!=)`;
const AT_MOST = pattern`up ?to|at (?:the )?most|max(?:imum)?|within|tops?(?= \W)|cap(?:ped)?(?: at| of| is)|<=|≤
  |(?:budget|limit|ceiling)(?: range)?|(?:can|could)(?: only)? (?:spend|afford|pay|do|stretch to|go to)|(?:i|we)(?: only)? (?:have|got)(?: only| got)*
  |(?:to|will|would) (?:spend|pay)|spend(?:ing)?`;
const AT_LEAST = pattern`at ?least|min(?:imum)?|starting(?: at| from)?|upwards of|>=|≥`;
const ROUGHLY = pattern`around|about|approx(?:imately)?|roughly|circa|near(?:ly)?|close to|in the region of|~`;
const FILLER = pattern`(?:(?: ?:| is| of| at| to| be| would| will| a| say| like| maybe| only| just| now| price| budget| spend| weight| size))*`;
/** Turns "more than" round, if all that stands between is about spending or measuring. */
const NOT = pattern`(?:not|no|nothing|never|without|none)(?: (?:
  really|want|wanting|wish|like|willing|prepared|looking|able|to|it|be|go|going|spend|spending|pay|paying|afford|costs?|costing
  |priced|weigh|weighs|weighing|any|anything|one|a|much|that|which|is|of|them|have|need|show|me|way|too
)){0,7}`;

/** "I don't think I could justify more than": after a negated verb, "more than" is a ceiling whatever stands between. */
const WILL_NOT = pattern`(?:do|does|can|could|will|would|should|must|rather|am) not(?: [a-z]+){1,6}?(?= ${MORE})`;

const BOUND = pattern`(?<![\p{L}\p{N}./-])
  (?:
    (?:(?<not>${NOT}|${WILL_NOT}) )?(?:(?<less>${LESS})|(?<more>${MORE}))${FILLER}[ -]?
    |(?<atMost>${AT_MOST})${FILLER}[ -]?
    |(?<atLeast>${AT_LEAST})${FILLER} ?
    |(?<between>between|from) 
  )?
  (?:(?<roughly>${ROUGHLY}) ?)?
  ${figure("low")}
  (?:(?<dash> ?- ?| to | and | or )${figure("high")})?
  (?:
    (?<noun> (?:of )?[a-z]+)??
    (?: ,)? ?(?:
      (?<orLess>(?:or|and|&) (?:less|under|below|lower|cheaper|smaller|lighter|shorter|fewer)|max(?:imum)?|tops(?! \w)|at (?:the )?most|(?:is my )?(?:budget|limit)|to spend)
      |(?<orMore>(?:or|and|&) (?:more|over|above|higher|up|bigger|larger|longer|better|greater)|min(?:imum)?|at least|plus(?! \w)|upwards|\+(?! ?\d))
      |(?<orSo>-?ish|or so|or thereabouts|give or take)
    )(?!\p{L}| \W?\d| than)
  )?`;

function figureOf(groups: Match["groups"], name: string): Figure | undefined {
  const digits = groups[name];
  if (digits === undefined) return undefined;
  const unit = unitNamed(groups[`${name}Unit`] ?? "");
  // No price has three decimals, so "1.200" is European for 1,200.
  const isGrouped = /^[1-9]\d{0,2}\.\d{3}(?!\d)/.test(digits) && !unit;
  const plain = isGrouped
    ? digits.replaceAll(".", "")
    : /,.*,|^\d+ \d+$/.test(digits)
      ? digits.replace(/[, ]/g, "")
      : digits;
  const value = parseNumber(plain) * (MULTIPLES.get(groups[`${name}Times`] ?? "") ?? 1);
  return { value, unit, currency: groups[`${name}Sign`] ?? groups[`${name}Currency`] };
}

function boundOf(match: Match): Bound | undefined {
  const { groups } = match;
  const [low, high] = [figureOf(groups, "low")!, figureOf(groups, "high")];
  const isAboutMoney = /budget|spend|pay|afford|price|cost|cheap|dear|expensive/.test(
    `${match.before.slice(-16)}${match.text}${high ? match.after.slice(0, 12).replace("range", "price") : ""}`,
  );
  const common = { isAboutMoney, match, isStrict: false };
  if (high) {
    if (groups.dash === " and " && !groups.between) return undefined;
    // In "1-2k" and "2 to 3 litres" the first number borrows from the second.
    const times = groups.lowTimes ? 1 : (MULTIPLES.get(groups.highTimes ?? "") ?? 1);
    const value = low.value * times <= high.value ? low.value * times : low.value;
    const first = { value, unit: low.unit ?? high.unit, currency: low.currency ?? high.currency };
    const second = { ...high, unit: high.unit ?? low.unit };
    if (first.unit?.dimension !== second.unit?.dimension) return undefined;
    const [figure, upper] = baseOf(first) <= baseOf(second) ? [first, second] : [second, first];
    return { ...common, sense: "range", figure, upper };
  }
  if (groups.less ?? groups.more) {
    const isMax = Boolean(groups.less) !== Boolean(groups.not);
    return { ...common, sense: isMax ? "max" : "min", figure: low, isStrict: !groups.not };
  }
  const isRough = groups.roughly ?? groups.orSo;
  if (groups.atLeast ?? groups.orMore) return { ...common, sense: "min", figure: low };
  const isFirm = groups.orLess ?? /up|most|max/.test(groups.atMost ?? "");
  if ((groups.atMost ?? groups.orLess) && (isFirm || !isRough)) return { ...common, sense: "max", figure: low };
  return { ...common, sense: isRough ? "near" : "bare", figure: low };
}

export function baseOf({ value, unit }: Figure): number {
  return Number((value * (unit?.size ?? 1)).toPrecision(9));
}

/** Takes out of the message the bounds that `read` can make sense of. */
export function takeBounds<T>(message: Message, read: (bound: Bound) => T | undefined): T[] {
  if (!/\d/.test(message.text)) return [];
  return message.take(BOUND, (match) => {
    const bound = boundOf(match);
    return bound && Number.isFinite(bound.figure.value + (bound.upper?.value ?? 0)) ? read(bound) : undefined;
  });
}

/** Whether the text sets a limit or names a rough amount, as opposed to just having a number in it. */
export function hasBound(text: string): boolean {
  return takeBounds(new Message(text), ({ sense }) => (sense === "bare" ? undefined : true)).length > 0;
}
