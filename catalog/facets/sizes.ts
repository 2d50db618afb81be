import { NUMBER_PATTERN, parseNumber } from "./quantities.ts";
import { termsOf, tokenize, wordsOf } from "./words.ts";

const SIZE_FIELD = /\b(sizes?|taille|pointure|gro(ß|ss)e|talla|taglia|maat|tamanho)\b/;
const LETTERED = /^(?:m|med|medium|(?:(?<times>[1-9])x|(?<extras>(?:x|extra)*))(?<end>s|small|l|large))$/;
const SYSTEM = "uk|us|eu|eur|au|jp|french|german|italian";
const NUMBERED = new RegExp(String.raw`^(?:size )?(?:(?<system>${SYSTEM}) ?)?(?<number>${NUMBER_PATTERN})$`, "i");
const OPENING_NUMBER = new RegExp(String.raw`^(?:(?:size|${SYSTEM}) ?)?(${NUMBER_PATTERN})`, "i");
const BETWEEN_SIZES = /\/|(?<=\b\d?x*[sml])-(?=\d?x*[sml]\b)/i;
/** Puts lettered sizes ahead of any number. */
const RANK_OF_MEDIUM = -100;

export function isSizeField(name: string): boolean {
  return SIZE_FIELD.test(wordsOf(name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")).join(" "));
}

/** Steps from medium, however it is spelled: -1 for "S", 3 for "XXL", "2XL" and "XX-Large". */
export function letterSize(text: string): number | undefined {
  const match = LETTERED.exec(text.toLowerCase().replace(/^size |[ -]/g, ""));
  if (!match) return undefined;
  const { times, extras = "", end } = match.groups!;
  if (!end) return 0;
  const steps = 1 + Number(times ?? extras.replaceAll("extra", "x").length);
  return end.startsWith("s") ? -steps : steps;
}

/** The search term that every spelling of one size shares. */
export function sizeTerm(text: string): string | undefined {
  const steps = letterSize(text);
  if (steps !== undefined) return `letter-size=${steps}`;
  const { system = "", number } = NUMBERED.exec(text)?.groups ?? {};
  return number && `size=${system.toLowerCase()}${parseNumber(number)}`;
}

/** The terms of all the sizes that a size field's value names: two each for "S/M", "L (12)" and "30 x 32". */
export function sizeTermsOf(value: string): string[] {
  const tokens = tokenize(joinExtras(value)).flatMap(
    (token) => OPENING_NUMBER.exec(token)?.[1] ?? token.split(BETWEEN_SIZES),
  );
  return [value, ...tokens].flatMap((size) => sizeTerm(size) ?? []);
}

/** The terms that someone who typed a value of the field would have used. */
export function termsOfValue(field: string, value: string): string[] {
  const size = sizeTerm(value);
  return size && isSizeField(field) ? [size] : termsOf(value);
}

/** "X-Large" as one word, so that "large" does not find it. */
export function joinExtras(value: string): string {
  return value.replace(/\b(x+|\dx|extra)[ -](?=small|large)/gi, "$1");
}

/** Where a value stands in a list of sizes: lettered ones from the smallest up, and then numbers. */
export function sizeRank(label: string): number | undefined {
  const steps = letterSize(label.split(BETWEEN_SIZES)[0]!);
  if (steps !== undefined) return RANK_OF_MEDIUM + steps;
  const number = OPENING_NUMBER.exec(label)?.[1];
  return number ? parseNumber(number) : undefined;
}
