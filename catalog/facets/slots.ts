import { Answerable } from "./attribute-names.ts";
import type { Collocations } from "./collocations.ts";
import type { Corpus } from "./corpus.ts";
import type { Drafts, FacetSpec } from "./drafts.ts";
import { askForPart } from "./features.ts";
import { Field, lemmaOf, senseOf } from "./lexicon.ts";
import { sum, tally } from "./lists.ts";
import { COLOUR, FLAVOUR, MATERIAL } from "./theme-table.ts";
import type { ThemeOf } from "./themes.ts";
import type { Token } from "./tokens.ts";
import { capitalise, lowered, spellingKey, wordsOf } from "./words.ts";

interface Filler {
  /** The word before the noun, or the whole of a hyphenated pair. */
  token: Token;
  noun?: Token;
  uses: number;
  products: number[];
}

/** A noun for a part or a property, and what stands before it: "round neck", "V-neck", "boat neck". */
interface Slot {
  noun: string;
  uses: number;
  isHue: boolean;
  fillers: Map<string, Filler>;
}

/** Properties, rather than parts, that come in kinds. */
const KINDED = /^(fit|wash|finish|cut|weave|closure|mount)$/;
const MIN_USES = 3;
const MOST_COMPARISONS = 3;

/** Drafts a question for each noun whose describing words recur across products and exclude each other. */
export function draftSlots(
  corpus: Corpus,
  collocations: Collocations,
  drafts: Drafts,
  isCommon: (token: Token) => boolean,
  themeOf: ThemeOf,
): void {
  const slots = new Map<string, Slot>();
  const asKind = new Map<string, number>();
  const hasColours = drafts.facets.has(`text:${COLOUR.topic}`);
  const pairs = new Map<Token, [noun: string, nounKey: string, fillerKey: string]>();
  const use = (key: string, noun: string, isHue: boolean): Slot => {
    const slot = slots.getOrInsertComputed(key, (): Slot => ({ noun, uses: 0, isHue, fillers: new Map() }));
    slot.uses++;
    return slot;
  };
  const fill = (slot: Slot, key: string, product: number, token: Token, noun?: Token): void => {
    const filler = slot.fillers.getOrInsertComputed(key, (): Filler => ({ token, noun, uses: 0, products: [] }));
    filler.uses++;
    if (filler.products.at(-1) !== product) filler.products.push(product);
  };

  for (let product = 0; product < corpus.size; product++) {
    const kindKey = corpus.title(product)[corpus.kindPlaces[product]!]?.key;
    if (kindKey) tally(asKind, kindKey);
    corpus.eachText(product, (tokens, start) => {
      for (let place = start; place < tokens.length; place++) {
        const token = tokens[place]!;
        if (token.role !== "word" || token.key === kindKey) continue;
        const theme = themeOf(token, product);
        if (theme && (theme !== COLOUR || hasColours)) continue;
        if (token.word.includes("-")) {
          const [noun, nounKey, fillerKey] = pairs.getOrInsertComputed(token, () => splitPair(token.word));
          if (isCommon(token) && !/^(non|anti)-[^-]+$/.test(token.word))
            fill(use(nounKey, noun, false), fillerKey, product, token);
          continue;
        }
        const slot = use(token.key, token.word, theme === COLOUR);
        const before = place > start ? tokens[place - 1]! : undefined;
        if (!before || !(isCommon(before) || before.word.endsWith("-quarter"))) continue;
        // The "leg" of "wide leg fit".
        if (
          (!before.is.quality || before.word.endsWith("ed")) &&
          place - 1 > start &&
          collocations.leansBack(tokens, place - 1)
        )
          continue;
        const isHue = themeOf(before, product) === COLOUR;
        if (slot.isHue ? isHue || /^(light|dark|pale|deep|bright)$/.test(before.word) : !isHue)
          fill(slot, before.key, product, before, token);
      }
    });
  }

  const taken = new Set(
    [...drafts.facets.values()].flatMap(({ spec }) => (spec.name.startsWith("slot:") ? [] : spellingKey(spec.topic))),
  );
  const inText = new Set<string>();
  for (const [key, slot] of slots) {
    const fillers = [...slot.fillers].filter(
      ([, filler]) => filler.products.length >= 2 && (slot.isHue || isApt(filler)),
    );
    if (fillers.length < 2 || taken.has(key) || (asKind.get(key) ?? 0) > slot.uses / 2) continue;
    if (
      !isAskable(
        slot,
        fillers.map(([, filler]) => filler),
        corpus,
      )
    )
      continue;
    draftSlot(key, slot, fillers, drafts);
    inText.add(key);
  }
  reviewSlots(corpus, drafts, inText);
}

function splitPair(word: string): [string, string, string] {
  const hyphen = word.lastIndexOf("-");
  return [word.slice(hyphen + 1), spellingKey(word.slice(hyphen + 1)), spellingKey(word.slice(0, hyphen))];
}

/** Any word may happen to stand before a noun. It describes the noun if it is an adjective or does so habitually. */
function isApt({ token, noun, uses }: Filler): boolean {
  if (!noun) return true;
  const habit = uses / token.count;
  if (token.is.mostlyQuality || token.word.includes("-")) return habit >= 0.02;
  return habit >= 0.2 && (token.is.noun || !token.is.english) && !/[^su]s$/.test(token.word);
}

function isAskable({ noun, uses, isHue }: Slot, fillers: Filler[], corpus: Corpus): boolean {
  const counts = fillers.map(({ products }) => products.length).sort((a, b) => b - a);
  if (counts[1]! < MIN_USES) return false;
  if (isHue) return true;
  const token = corpus.vocabulary.find(noun);
  const isNoun =
    token?.role === "word" &&
    noun.length > 2 &&
    (token.is.english ? token.is.mostlyNoun || noun === "fit" : token.count >= 100);
  const products = new Set(fillers.flatMap((filler) => filler.products)).size;
  const isFilled = sum(fillers.map((filler) => filler.uses)) > 0.35 * uses;
  // Many rare fillers are a writer's flourishes, which no shopper could tell apart.
  const recurs = sum(counts.slice(0, 6)) > 0.65 * sum(counts);
  const excludes = sum(counts) < 1.3 * products;
  return (isNoun || !token) && isFilled && recurs && excludes && !areImpressions(fillers);
}

/** "Silky", "satiny" and "velvety" are one reviewer's comparisons, which no shopper could choose among. */
function areImpressions(fillers: Filler[]): boolean {
  const isComparison = ({ token: { word } }: Filler): boolean =>
    /.{3}y$/.test(word) && [word.slice(0, -1), `${word.slice(0, -1)}e`].some((stem) => lemmaOf(stem, "noun"));
  return fillers.filter(isComparison).length >= MOST_COMPARISONS;
}

/** Rewords or drops the slots, from text or from tags, whose noun is no part of the product. */
function reviewSlots(corpus: Corpus, drafts: Drafts, inText: Set<string>): void {
  const askedOtherwise = [MATERIAL.topic, FLAVOUR.topic, "purpose"].flatMap((topic) =>
    [...(drafts.facets.get(`text:${topic}`)?.values.keys() ?? [])].map((key) => key.split(" ").at(-1)),
  );
  for (const [name, facet] of drafts.facets) {
    const { spec, values } = facet;
    if (!name.startsWith("slot:") || spec.confirming === COLOUR.confirming) continue;
    const { key, is, senses } = corpus.vocabulary.peek(spec.topic);
    const isMade = senses.some((sense) => senseOf(sense).field === Field.artifact);
    const isPart = KINDED.test(key) || (inText.has(key) ? is.thing || !is.english : isMade);
    const isHyphenated = [...values.values()].every(({ label }) => label.includes("-"));
    if (askedOtherwise.includes(key) || !(isPart || isHyphenated)) {
      drafts.facets.delete(name);
      continue;
    }
    // "Left-hand" and "heavy-duty" speak for themselves. Nobody says "What kind of hand?".
    if (isHyphenated || !facet.commonest()!.label.includes(" ")) spec.question = "Which would you prefer?";
    for (const value of values.values()) {
      const noun = corpus.vocabulary.peek(wordsOf(value.label).at(-1)!);
      value.confirming = askForPart("Would you like", value.label, noun, key === "fit" || undefined);
    }
  }
}

export function slotSpec(key: string, noun: string, isHue = false): FacetSpec {
  return {
    name: `slot:${key}`,
    topic: isHue ? `shade of ${noun}` : noun,
    question: isHue ? `Any particular shade of ${noun}?` : `What kind of ${noun}?`,
    confirming: isHue ? COLOUR.confirming : undefined,
    source: "text",
    form: "choice",
    answerable: Answerable.often,
  };
}

function draftSlot(key: string, { noun, isHue }: Slot, fillers: [string, Filler][], drafts: Drafts): void {
  const facet = drafts.facet(slotSpec(key, noun, isHue));
  for (const [fillerKey, { token, noun: own, products }] of fillers) {
    const value = facet.value(fillerKey, capitalise(lowered(own ? `${token.label} ${own.word}` : token.label)));
    for (const product of products) drafts.give(product, value);
  }
}
