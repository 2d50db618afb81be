import { distance } from "fastest-levenshtein";
import { bisect, type Shelf } from "../../../catalog/facets/shelf.ts";
import { termOf } from "../../../catalog/facets/words.ts";
import { isSetPhrase, remembered, usageOf } from "./vocabulary.ts";

const MAX_CANDIDATES = 5;

/** Spellings that sound alike share this: "vynal" and "vinyl", "flourescent" and "fluorescent". */
function soundOf(word: string): string {
  return word
    .replace(/ph/g, "f")
    .replace(/ck|c(?![eihy])|q/g, "k")
    .replace(/c(?!h)|z/g, "s")
    .replace(/(?<!^)[aeiouy]+/g, "a")
    .replace(/(.)\1/g, "$1");
}

function swapsOf(word: string): string[] {
  return [...word.slice(1)].map((next, i) => word.slice(0, i) + next + word[i] + word.slice(i + 2));
}

/**
 * The shop's words that a misspelling may stand for, likeliest first. The first letter must be right, unless the word
 * is long or the letter is swapped: otherwise "xbox" would be a box and "ipad" a pad.
 */
export const correctionsOf = remembered((shelf, typed): string[] => {
  if (!/^\p{L}{3,30}$/u.test(typed)) return [];
  const { terms, termWords } = shelf.index;
  const [stem, sound, swaps] = [termOf(typed), soundOf(typed), swapsOf(typed)];
  const allowed = typed.length < 4 ? 0 : typed.length < 8 ? 1 : 2;
  const slips = new Map(swaps.map((swap) => [swap, 0.9]));
  const startOf = (prefix: string): number => bisect(0, terms.length, (place) => terms[place]! < prefix);
  const [first, end] = [startOf(typed[0]!), startOf(`${typed[0]}\uffff`)];
  for (let place = first; place < end; place++) {
    const word = termWords[place]!.toLowerCase();
    if (Math.abs(word.length - typed.length) > 3 || terms[place]!.includes("=")) continue;
    const edits = Math.min(distance(typed, word), stem.length > 4 ? distance(stem, terms[place]!) + 0.5 : Infinity);
    if (edits > allowed + 1.5 || slips.has(word)) continue;
    const count = typed.length > 4 && soundOf(word) === sound ? edits / 2 : edits;
    if (count <= allowed + (stem.length > 5 ? 0.5 : 0)) slips.set(word, count);
  }
  if (typed.length > 6)
    for (const letter of "abcdefghijklmnopqrstuvwxyz")
      for (const word of [letter + typed, letter + typed.slice(1)]) slips.set(word, slips.get(word) ?? 1.2);
  return [...slips]
    .map(([word, count]) => ({ word, count, listed: shelf.postings(termOf(word)).length }))
    .filter(({ word, listed }) => listed > 0 && termOf(word) !== stem)
    .sort((a, b) => a.count - b.count + (Math.log10(b.listed) - Math.log10(a.listed)) / 3)
    .slice(0, MAX_CANDIDATES)
    .map(({ word }) => word);
});

/** The two words that the shop writes apart: "shower head" for "showerhead". */
export const splitOf = remembered((shelf, word): string | undefined => {
  if (word.length > 30) return undefined;
  const splits = Array.from({ length: Math.max(0, word.length - 3) }, (_, i) => [
    word.slice(0, i + 1),
    word.slice(i + 1),
  ]);
  return splits
    .filter((parts) => parts.every((part) => shelf.postings(termOf(part)).length > 0))
    .map((parts) => ({ phrase: parts.join(" "), parts, usage: usageOf(shelf, parts.map(termOf)) }))
    .sort((a, b) => b.usage.listed - a.usage.listed)
    .find(({ phrase, parts, usage }) =>
      usage.titled > 0 ? isSetPhrase(shelf, phrase) : usage.listed > 0 && parts.every((part) => part.length > 3),
    )?.phrase;
});
