import { Answerable } from "./attribute-names.ts";
import type { Corpus } from "./corpus.ts";
import type { Drafts } from "./drafts.ts";
import { lowered, type Describes } from "./kinds.ts";
import { entryOf, sum } from "./lists.ts";
import type { Theme } from "./theme-table.ts";
import type { Token } from "./tokens.ts";
import { capitalise, spellingKey } from "./words.ts";

/** A noun for a part or a property, and what stands before it: "round neck", "V-neck", "boat neck". */
interface Slot {
  noun: string;
  uses: number;
  isHue: boolean;
  fillers: Map<string, { label: string; products: number[] }>;
}

const MIN_USES = 3;

/** Drafts a question for each noun whose describing words recur across products and exclude each other. */
export function draftSlots(corpus: Corpus, drafts: Drafts, describes: Describes, themes: Map<Token, Theme>): void {
  const slots = new Map<string, Slot>();
  const slotOf = (key: string, noun: string, isHue = false): Slot =>
    entryOf(slots, key, () => ({ noun, uses: 0, isHue, fillers: new Map() }));
  const fill = (slot: Slot, key: string, label: () => string, product: number): void => {
    const { products } = entryOf(slot.fillers, key, () => ({ label: label(), products: [] }));
    if (products.at(-1) !== product) products.push(product);
  };
  const needsShades = !drafts.facets.has("text:colour");
  const isHue = (token: Token): boolean => themes.get(token)?.topic === "colour";

  for (let product = 0; product < corpus.size; product++) {
    const kindKey = corpus.title(product)[corpus.kindPlaces[product]!]?.key;
    corpus.eachText(product, (tokens, start) => {
      for (let place = start; place < tokens.length; place++) {
        const token = tokens[place]!;
        if (token.role !== "word" || token.key === kindKey || !token.is.noun) continue;
        if (themes.has(token) && !(needsShades && isHue(token))) continue;
        const hyphen = token.word.lastIndexOf("-");
        if (hyphen > 0) {
          const noun = token.word.slice(hyphen + 1);
          if (!describes(token) || !describesAlone(corpus.vocabulary.find(noun))) continue;
          const slot = slotOf(spellingKey(noun), noun);
          slot.uses++;
          fill(slot, spellingKey(token.word.slice(0, hyphen)), () => token.label, product);
          continue;
        }
        const slot = slotOf(token.key, token.word, isHue(token));
        slot.uses++;
        const before = place > start ? tokens[place - 1]! : undefined;
        if (!before || !(describes(before) || /^\p{L}+-quarter$/u.test(before.word))) continue;
        if (slot.isHue ? !isShade(before, isHue) : isHue(before) || isVerbal(before)) continue;
        fill(slot, before.key, () => `${before.label} ${token.word}`, product);
      }
    });
  }

  const taken = new Set([...drafts.facets.values()].map(({ spec }) => spellingKey(spec.topic)));
  for (const [key, slot] of slots) if (!taken.has(key) && isAskable(slot, corpus)) draftSlot(key, slot, drafts);
}

function describesAlone(noun: Token | undefined): boolean {
  return noun === undefined || noun.role === "word";
}

function isShade(token: Token, isHue: Describes): boolean {
  return isHue(token) || /^(light|dark|pale|deep|bright)$/.test(token.word);
}

/** In prose a plural or an adverb before a noun ends another phrase. */
function isVerbal({ word, is }: Token): boolean {
  return !is.quality && (/[^su]s$|ly$/.test(word) || (is.english && !is.noun && !word.includes("-")));
}

function isAskable({ noun, uses, isHue, fillers }: Slot, corpus: Corpus): boolean {
  const counts = [...fillers.values()].map(({ products }) => products.length).sort((a, b) => b - a);
  if ((counts[1] ?? 0) < MIN_USES) return false;
  if (isHue) return true;
  const is = corpus.vocabulary.find(noun)?.is;
  if (is?.quality && !/^(fit|light)$/.test(noun) && !is.thing) return false;
  const products = new Set([...fillers.values()].flatMap((filler) => filler.products)).size;
  const isFilled = sum(counts) > 0.3 * uses;
  const recurs = sum(counts.slice(0, 10)) > 0.5 * sum(counts);
  const excludes = sum(counts) < 1.3 * products;
  return isFilled && recurs && excludes;
}

function draftSlot(key: string, { noun, isHue, fillers }: Slot, drafts: Drafts): void {
  const facet = drafts.facet({
    name: `slot:${key}`,
    topic: isHue ? `shade of ${noun}` : noun,
    question: isHue ? `Any particular shade of ${noun}?` : `What kind of ${noun}?`,
    source: "text",
    form: "choice",
    answerable: Answerable.often,
  });
  for (const [fillerKey, { label, products }] of fillers) {
    if (products.length < 2) continue;
    const value = facet.value(fillerKey, capitalise(lowered(label)));
    for (const product of products) drafts.give(product, value);
  }
}
