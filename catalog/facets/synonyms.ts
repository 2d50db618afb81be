import type { FacetDraft, ValueDraft } from "./drafts.ts";
import { isEnglish, senseIds } from "./lexicon.ts";
import { wordsOf } from "./words.ts";

/** Later senses of a word are too rare to go by. */
const USUAL_SENSES = 3;
const MOST_COMPARED = 200;

/**
 * Nobody can choose between "daily wear" and "everyday wear", or "mic" and "microphone".
 * Of values that differ only in such a word, the commonest takes the others' products and names.
 */
export function mergeSynonyms(facet: FacetDraft): void {
  const values = [...facet.values.values()].sort((a, b) => b.offers.length - a.offers.length);
  const byMeaning = new Map<string, ValueDraft>();
  for (const value of values.slice(0, MOST_COMPARED)) {
    const meanings = meaningsOf(wordsOf(value.label));
    const same = meanings.map((meaning) => byMeaning.get(meaning)).find(Boolean) ?? clippingOf(value, values, facet);
    if (same) facet.merge(value, same);
    else for (const meaning of meanings) byMeaning.set(meaning, value);
  }
}

function meaningsOf([first, ...rest]: string[]): string[] {
  const senses =
    rest.length > 0 ? senseIds(first!, "adj").slice(0, USUAL_SENSES) : senseIds(first!, "noun").slice(0, 1);
  return senses.map((sense) => [sense, ...rest].join(" "));
}

/** The longer word that a made-up short one is cut from. */
function clippingOf({ key }: ValueDraft, values: ValueDraft[], facet: FacetDraft): ValueDraft | undefined {
  if (!/^\p{L}{3,4}$/u.test(key) || isEnglish(key)) return undefined;
  return values.find((other) => other.key !== key && other.key.startsWith(key) && facet.values.has(other.key));
}
