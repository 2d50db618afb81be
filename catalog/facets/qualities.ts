import { Answerable } from "./attribute-names.ts";
import { cosine, noteContext, type Context } from "./contexts.ts";
import type { Collocations } from "./collocations.ts";
import type { Corpus } from "./corpus.ts";
import type { Drafts, ValueDraft } from "./drafts.ts";
import type { Describes } from "./kinds.ts";
import { lowered, wordSet } from "./words.ts";
import { sum } from "./lists.ts";
import { HUE_NAMES } from "./theme-table.ts";
import type { Token } from "./tokens.ts";

/** A word that some titles of one kind of product have. */
interface Quality {
  token: Token;
  products: Set<number>;
  context: Context;
}

const MOST_QUALITIES = 80;
const SAME_SLOT = 0.4;
/** Colours that the dictionary has only as adjectives: "golden", "off-white". */
const SHADE = new RegExp(`(^|-)(${HUE_NAMES.join("|")}|gold|silver)(en|ish)?$`, "i");
/** Adjectives that a product either is or is not, unlike "long" or "soft". */
const PROPERTY = /-|.{3}(ed|[ai]ble|less|proof|ic)$/;
/** Adjectives of that form that only pass a verdict. */
const VERDICT = wordSet(`basic classic fantastic authentic realistic romantic exotic dynamic iconic adorable comfortable
  fashionable durable reliable affordable suitable incredible timeless flawless effortless advanced improved upgraded`);

/**
 * Drafts what titles say of each kind of product. Words that exclude each other and fill the same slot, such as
 * "widespread" and "centerset" among faucets, become one question. Adjectives also become yes/no questions.
 */
export function draftQualities(corpus: Corpus, collocations: Collocations, drafts: Drafts, describes: Describes): void {
  const flags = drafts.facet({
    name: "text:qualities",
    topic: "features",
    question: "Which feature matters most?",
    source: "text",
    form: "flags",
    answerable: Answerable.often,
  });
  const flagOf = (token: Token): ValueDraft => {
    const flag = flags.value(token.key, token.label);
    // "Should it be fixed?" would ask about a repair.
    flag.confirming = /^[^-]+ed$/.test(token.word) ? "Do you want the {} kind?" : "Should it be {}?";
    return flag;
  };
  const kinds = new Map<string, { noun: Token; size: number; qualities: Map<string, Quality> }>();
  for (let product = 0; product < corpus.size; product++) {
    const [title, head] = [corpus.title(product), corpus.kindPlaces[product]!];
    const noun = title[head];
    const kind =
      noun && kinds.getOrInsertComputed(noun.key, () => ({ noun, size: 0, qualities: new Map<string, Quality>() }));
    if (kind) kind.size++;
    for (let place = corpus.brandLengths[product]!; place < title.length; place++) {
      const token = title[place]!;
      if (place === head || !describes(token, product)) continue;
      // The "brushed" of "brushed nickel" says nothing of the product.
      const next = title[place + 1];
      if (next?.role === "word" && place + 1 !== head && /ed$/.test(token.word) && !describes(next, product)) continue;
      if (place + 1 < head && !token.word.includes("-") && next!.is.noun && collocations.leansOn(title, place))
        continue;
      const isAdjective =
        token.is.mostlyQuality &&
        PROPERTY.test(token.word) &&
        !VERDICT.has(token.word) &&
        token.count >= 3 &&
        place < head &&
        !collocations.leansBack(title, place);
      if (isAdjective) drafts.give(product, flags.values.get(token.key) ?? flagOf(token));
      // A noun just before the product's own makes a kind of it instead.
      const isTerm = place < head - 1 && (token.word.includes("-") || !token.is.english);
      if (!kind || place > head || !(token.is.mostlyQuality || isTerm) || SHADE.test(token.word)) continue;

      const quality = kind.qualities.getOrInsertComputed(token.key, (): Quality => ({
        token,
        products: new Set(),
        context: new Map(),
      }));
      quality.products.add(product);
      noteContext(quality.context, title, place);
    }
  }

  for (const [kindKey, { noun, size, qualities }] of kinds) {
    for (const group of groupAlternatives([...qualities.values()], size)) {
      const facet = drafts.facet({
        name: `type:${kindKey}:${group[0]!.token.key}`,
        topic: `type of ${lowered(noun.label)}`,
        question: `Which type of ${lowered(noun.label)}?`,
        source: "text",
        form: "choice",
        answerable: Answerable.often,
      });
      for (const { token, products } of group) {
        const value = facet.value(token.key, token.label);
        for (const product of products) drafts.give(product, value);
      }
    }
  }
}

function groupAlternatives(qualities: Quality[], kindSize: number): Quality[][] {
  const groups: Quality[][] = [];
  const recurring = qualities.filter(({ products }) => products.size >= 2);
  for (const quality of recurring.sort((a, b) => b.products.size - a.products.size).slice(0, MOST_QUALITIES)) {
    const fits = groups.map((group) => cosine(group[0]!.context, quality.context));
    const home = [...groups.keys()]
      .filter((place) => fits[place]! >= SAME_SLOT)
      .sort((a, b) => fits[b]! - fits[a]!)
      .find((place) => isAlternative(quality, groups[place]!, kindSize));
    if (home === undefined) groups.push([quality]);
    else groups[home]!.push(quality);
  }
  return groups.map((group) => opposites(group) ?? group).filter((group) => group.length >= 2);
}

/** "Dimmable" and "non-dimmable" leave room for no third choice. */
function opposites(group: Quality[]): Quality[] | undefined {
  const denial = group.find(({ token }) => token.word.startsWith("non-"));
  return denial && group.filter(({ token }) => denial.token.word.endsWith(token.word));
}

/** Rare words miss each other by chance, so exclusion counts only where they would be expected to meet, or are built alike. */
function isAlternative(quality: Quality, group: Quality[], kindSize: number): boolean {
  const expectedMeetings = (quality.products.size * sum(group.map(({ products }) => products.size))) / kindSize;
  const parts = quality.token.word.split("-");
  const isBuiltAlike = group.some(({ token }) => token.word.split("-").some((part) => parts.includes(part)));
  // "Deck-mount" and "high-arc" each say what they are about.
  if (parts.length > 1 && !isBuiltAlike && group.some(({ token }) => token.word.includes("-"))) return false;
  return (expectedMeetings >= 2.5 || isBuiltAlike) && group.every((member) => excludes(member, quality));
}

function excludes(common: Quality, rare: Quality): boolean {
  let allowed = 0.1 * rare.products.size;
  for (const product of rare.products) if (common.products.has(product) && --allowed < 0) return false;
  return true;
}
