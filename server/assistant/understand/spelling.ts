import { distance } from "fastest-levenshtein";
import { bisect } from "../../../catalog/facets/lists.ts";
import { termOf } from "../../../catalog/facets/words.ts";
import { perShelf } from "../memoised.ts";
import { isSetPhrase, usageOf } from "./vocabulary.ts";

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

export interface Correction {
  word: string;
  /** Roughly, the number of slips. Less is likelier. */
  cost: number;
  /** Too far from what was typed to be believed, unless the other words of the phrase speak for it. */
  isDoubtful: boolean;
}

/** The shop's plain words by their first letter. */
const wordsStarting = perShelf((shelf, letter): { word: string; term: string; sound: string }[] => {
  const { terms, termWords } = shelf.index;
  const startOf = (prefix: string): number => bisect(0, terms.length, (place) => terms[place]! < prefix);
  const first = startOf(letter);
  return terms
    .slice(first, startOf(`${letter}\uffff`))
    .flatMap((term, i) =>
      /^\p{L}{3,}$/u.test(term) ? { term, word: termWords[first + i]!, sound: soundOf(termWords[first + i]!) } : [],
    );
});

/**
 * The shop's words that a misspelling may stand for, likeliest first. A wrong first letter is doubtful in a short
 * word: otherwise "xbox" would be a box and "ipad" a pad.
 */
export const correctionsOf = perShelf((shelf, typed): Correction[] => {
  if (!/^\p{L}{3,30}$/u.test(typed)) return [];
  const singular = typed.length > 4 ? typed.replace(/(?<!s)s$/, "") : typed;
  const [stem, sound] = [termOf(typed), soundOf(singular)];
  const allowed = singular.length < 4 ? 0.9 : singular.length < 6 ? 1 : singular.length < 8 ? 1.5 : 2;
  const costs = new Map<string, number>();
  const consider = (word: string, cost: number): unknown => costs.set(word, Math.min(cost, costs.get(word) ?? cost));

  for (const other of wordsStarting(shelf, typed[0]!)) {
    if (Math.abs(other.word.length - typed.length) > 3) continue;
    const edits = distance(other.word.endsWith("s") ? typed : singular, other.word);
    if (edits > allowed + 2) continue;
    const soundsAlike = typed.length > 4 && other.sound === sound;
    const cost = soundsAlike ? edits / 2 : Math.min(edits, stem.length > 4 ? distance(stem, other.term) + 0.5 : edits);
    if (cost <= allowed + Number(typed.length > 5)) consider(other.word, cost);
  }
  for (const swap of swapsOf(typed)) consider(swap, 0.9);
  if (typed.length > 4)
    for (const letter of "abcdefghijklmnopqrstuvwxyz")
      for (const word of [letter + typed, letter + typed.slice(1)]) consider(word, singular.length > 6 ? 1.2 : 2);

  return [...costs]
    .map(([word, cost]) => ({ word, cost, listed: shelf.postings(termOf(word)).length }))
    .filter(({ word, listed }) => listed > 0 && termOf(word) !== stem)
    .map(({ word, cost, listed }) => ({ word, cost: cost - Math.log10(listed) / 3, isDoubtful: cost > allowed }))
    .sort((a, b) => a.cost - b.cost)
    .slice(0, MAX_CANDIDATES);
});

/** The two words that the shop writes apart: "shower head" for "showerhead". */
export const splitOf = perShelf((shelf, word): string | undefined => {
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
