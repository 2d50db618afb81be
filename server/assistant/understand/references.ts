import { termOf } from "../../../catalog/facets/words.ts";
import type { Suggestion } from "../turn.ts";
import { GRAMMAR, LINKS } from "./english.ts";
import { pattern, SMALL_NUMBERS } from "./message.ts";
import { termsOfPhrase } from "./vocabulary.ts";

const ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");

export const ORDINAL = pattern`${ORDINALS.join("|")}|last|\d(?:st|nd|rd|th)`;

/** "The second one", "#2", "the first two". */
export const BY_PLACE = pattern`(?:
  (?:the (?:${ORDINAL}|top(?= one| two| three| \d))|(?:${ORDINAL})(?= one|$| and| or| vs))(?: (?:two|three|[23])\b)?(?: (?:ones?|item|product|option|result|suggestion)s?)?
  |(?:#|(?:number|no|item|product|option|result) )(?:\d|${SMALL_NUMBERS.slice(1, 10).join("|")})
)(?![\p{L}\p{N}])`;
const THIS_ONE = pattern`\b(?:it|its|(?:this|that)(?: one)?)\b`;
const SEVERAL = pattern`\b(?:these|those|them|they|both|all|either|any of|the two|which)\b`;
const EVERY_PLACE = new RegExp(`(?<![\\p{L}\\p{N}])${BY_PLACE.source}`, "gu");

/** The place, from 0, that an ordinal or a number names in a list. */
export function placeOf(words: string, length: number): number {
  if (/last/.test(words)) return length - 1;
  const ordinal = ORDINALS.findIndex((word) => words.includes(word));
  if (ordinal >= 0 || /top/.test(words)) return Math.max(0, ordinal);
  return Number(/\d/.exec(words)?.[0] ?? SMALL_NUMBERS.findIndex((word) => words.endsWith(word))) - 1;
}

export interface Reference {
  products: Suggestion[];
  /** False for "it" and "these", which may point at nothing in particular. */
  isExplicit: boolean;
  /** The text without the words that point. */
  rest: string;
}

/** The products on the screen that the text points at, by place, by name or with a pronoun. */
export function referenceIn(text: string, shown: readonly Suggestion[]): Reference | undefined {
  const places: number[] = [];
  let rest = text.replace(EVERY_PLACE, (words) => {
    const count = /(?:first|last|top) (?:two|2)/.test(words) ? 2 : /(?:first|last|top) (?:three|3)/.test(words) ? 3 : 1;
    const first = placeOf(words, shown.length - count + 1);
    places.push(...Array.from({ length: count }, (_, i) => first + i));
    return " ";
  });
  rest = rest.replace(/(?<=(?:compare|between|^) ?)\b(\d) (?:and|vs|or|with|to) (\d)\b/, (_, a: string, b: string) => {
    places.push(Number(a) - 1, Number(b) - 1);
    return " ";
  });
  rest = rest.replace(/\bthe ((?:[\p{L}\p{N}'-]+ ?){1,6})/gu, (whole, words: string) => {
    const named = namedBy(words.trim().split(" "), shown);
    if (!named) return whole;
    places.push(named.place);
    return ` ${named.rest} `;
  });
  if (places.length > 0 && /\bthe /.test(rest) && rest !== text) {
    const further = referenceIn(rest, shown);
    if (further?.isExplicit)
      [rest] = [further.rest, places.push(...further.products.map((product) => shown.indexOf(product)))];
  }
  if (places.length > 0)
    return { products: [...new Set(places)].flatMap((place) => shown[place] ?? []), isExplicit: true, rest };

  if (SEVERAL.test(text)) {
    const products = shown.slice(0, /\b(?:two|2|both|either)\b/.test(text) ? 2 : undefined);
    return { products, isExplicit: false, rest: text.replace(SEVERAL, " ").replace(/\b(?:two|both)\b/, " ") };
  }
  return THIS_ONE.test(text)
    ? { products: shown.slice(0, 1), isExplicit: false, rest: text.replace(THIS_ONE, " ") }
    : undefined;
}

/** The one product whose title or variant has the first of these words, as in "the Rowan" or "the blue one". */
function namedBy(words: string[], shown: readonly Suggestion[]): { place: number; rest: string } | undefined {
  const names = shown.map(({ title, variant, facts }) =>
    termsOfPhrase([title, facts.brand, ...Object.values(variant?.options ?? {})].join(" ")),
  );
  let [places, count] = [[...shown.keys()], 0];
  for (const word of words) {
    const narrowed = places.filter((place) => termsOfPhrase(word).every((term) => names[place]!.includes(term)));
    if (narrowed.length === 0 || GRAMMAR.has(word) || LINKS.has(word)) break;
    [places, count] = [narrowed, count + 1];
  }
  const isOne = termOf(words[count] ?? "") === "one";
  if (count === 0 || (places.length > 1 && !isOne && count < 2)) return undefined;
  return { place: places[0]!, rest: words.slice(count + Number(isOne)).join(" ") };
}
