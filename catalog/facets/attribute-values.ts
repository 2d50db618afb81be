import type { FacetDraft, ValueDraft } from "./drafts.ts";
import { lineageOf, namedSense, senseIds } from "./lexicon.ts";
import { sum, tally } from "./lists.ts";
import { letterSize } from "./sizes.ts";
import { HUE_NAMES } from "./theme-table.ts";
import { isModelCode } from "./tokens.ts";
import { capitalise, spellingKey, wordsOf } from "./words.ts";

export const MAX_LABEL_LENGTH = 60;

export const YES = /^(true|yes|y|ja|oui|sí|si)$/i;
export const NO = /^(false|no|n|nein|non)$/i;

export function plainValue(facet: FacetDraft, text: string, parent?: ValueDraft): ValueDraft | undefined {
  const label = text.replace(/\s+/g, " ").trim();
  const key = spellingKey(label);
  if (key === "" || label.length > MAX_LABEL_LENGTH) return undefined;
  return facet.value(key, label === label.toLowerCase() ? capitalise(label) : label, parent);
}

/** "Varsity Red" is a red. "Crime Scene" tells a shopper nothing, so it is left out unless the shop uses it widely. */
export function colourReader(entries: [string, number[]][], partsOf: (text: string) => string[]): typeof plainValue {
  const colour = namedSense("color");
  const namesColour = (text: string): boolean =>
    wordsOf(text).some((word) => senseIds(word, "noun").some((id) => lineageOf(id).includes(colour)));
  const uses = new Map<string, number>();
  for (const [text, offers] of entries) for (const part of partsOf(text)) tally(uses, part, offers.length);
  const total = sum(uses.values());
  const isEnglish = sum([...uses].map(([text, count]) => (namesColour(text) ? count : 0))) > 0.3 * total;
  return (facet, text) => {
    const hue = wordsOf(text).findLast((word) => HUE_NAMES.some((name) => spellingKey(name) === spellingKey(word)));
    if (isEnglish && !namesColour(text) && uses.get(text)! < 0.02 * total) return undefined;
    return plainValue(facet, text, hue ? plainValue(facet, hue) : undefined);
  };
}

/** "XL" and "X-Large" are one value, under the spelling that is read first. */
export function sizeReader(): typeof plainValue {
  const lettered = new Map<number, ValueDraft | undefined>();
  return (facet, text) => {
    const steps = letterSize(text);
    return steps === undefined
      ? plainValue(facet, text)
      : lettered.getOrInsertComputed(steps, () => plainValue(facet, text))?.alsoCalled(text.trim());
  };
}

/** Nobody knows "Intel Core i5 7200U", but its leading words name ever narrower families that people do know. */
export function familyValue(facet: FacetDraft, text: string): ValueDraft | undefined {
  const words = text.trim().split(/\s+/);
  let value: ValueDraft | undefined;
  for (let length = 1; length <= words.length && !isModelCode(words[length - 1]!); length++) {
    const narrower = plainValue(facet, words.slice(0, length).join(" "), value);
    value = narrower ?? value;
  }
  return value;
}
