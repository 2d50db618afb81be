import { stem } from "porter2";
import { AMOUNT_PATTERN, NUMBER_PATTERN, parseAmount, type Amount } from "./quantities.ts";

const WORD = String.raw`[\p{L}\p{N}][\p{L}\p{N}\p{M}]*`;
const TOKEN = new RegExp(
  [
    String.raw`(?=[\d.psbc])(?:${AMOUNT_PATTERN})\.?`,
    String.raw`(?:${NUMBER_PATTERN})(?![\p{L}\p{N}]|-\p{L})`,
    `${WORD}(?:[-'’‑]${WORD})*`,
    String.raw`[,.;:()[\]|/&+!?\n–—-]`,
  ].join("|"),
  "giu",
);

/** Splits text into amounts ("5/8 in."), numbers, words with their hyphens ("V-neck") and punctuation. */
export function tokenize(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

/** Lower case, without accents or a possessive ending. */
export function fold(text: string): string {
  if (/^[\w -]*$/.test(text)) return text.toLowerCase();
  return text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/(?<=[a-z])\p{M}+|['’]s\b|['’]/gu, "")
    .normalize("NFC");
}

/** The folded words of a text, split at hyphens too. */
export function wordsOf(text: string): string[] {
  return fold(text).match(/\d+(?:[./]\d+)+|[\p{L}\p{N}\p{M}]+/gu) ?? [];
}

const IRREGULAR_PLURALS = new Map(
  "men:man mens:man women:woman womens:woman children:child feet:foot teeth:tooth knives:knife shelves:shelf leaves:leaf scarves:scarf mice:mouse"
    .split(" ")
    .map((pair) => pair.split(":") as [string, string]),
);

/** The search term of a folded word. */
export function termOf(word: string): string {
  return stem(IRREGULAR_PLURALS.get(word) ?? word);
}

/** The search term that every spelling of an amount shares: "1 l" and "1000ml". */
export function amountTerm({ base, unit }: Amount): string {
  return `${unit.dimension}=${Number(base.toPrecision(3))}`;
}

/** The term that a listing gets in place of `term` when it says "no sugar", "sugar-free" or "without sugar". */
export function deniedTerm(term: string): string {
  return `not=${term}`;
}

/** The search terms of one token. An amount has two: its own and its bare number's. */
export function tokenTerms(token: string): string[] {
  const amount = parseAmount(token);
  if (amount) return [amountTerm(amount), ...wordsOf(token.replace(/[^\d./]+/g, " ")).slice(0, 1)];
  return wordsOf(token).map(termOf);
}

export function termsOf(text: string): string[] {
  return tokenize(text).flatMap(tokenTerms);
}

/** The same for spellings that differ only in case, accents, spacing, punctuation or a plural ending. */
export function spellingKey(text: string): string {
  const signs = text.match(/(?<=\p{L})[+#]+(?!\S)/gu)?.join("") ?? "";
  const singular = (word: string): string => IRREGULAR_PLURALS.get(word) ?? word.replace(/(?<=[a-z]{2}[^su])s$/, "");
  const key = wordsOf(text)
    .map(singular)
    .join(" ")
    .replace(/(?<!\d) | (?!\d)/g, "");
  return key.replace("gray", "grey") + signs;
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A label as it reads inside a sentence. Abbreviations keep their capitals. */
export function lowered(label: string): string {
  return label.replace(/(?<![\p{L}\p{N}])\p{Lu}(?=\p{Ll}+(?![\p{L}\p{N}]))/gu, (capital) => capital.toLowerCase());
}

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));
