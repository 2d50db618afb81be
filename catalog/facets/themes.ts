import { coverage } from "./amounts.ts";
import { Answerable } from "./attribute-names.ts";
import { findConsumables } from "./consumables.ts";
import type { Corpus } from "./corpus.ts";
import type { Drafts, FacetDraft, ValueDraft } from "./drafts.ts";
import { Field, lemmaOf, senseOf } from "./lexicon.ts";
import { tally } from "./lists.ts";
import { chooseMeanings, type Meaning, type Meanings } from "./meanings.ts";
import { COLOUR, FLAVOUR, MATERIAL, THEMES, type Family, type Theme } from "./theme-table.ts";
import { isDenied, type Token } from "./tokens.ts";
import { capitalise, spellingKey, termOf, termsOf } from "./words.ts";

/** The theme that a word has in one product's listing. */
export type ThemeOf = (token: Token, product: number) => Theme | undefined;

type Tint = [product: number, colour: ValueDraft];

const LEAST_TINTED = 0.45;

/** Drafts colours, materials, flavours and the like from the words that have such a meaning. */
export function draftThemes(corpus: Corpus, drafts: Drafts): ThemeOf {
  const isConsumable = findConsumables(corpus);
  const meanings = [0, 1].map((side) =>
    chooseMeanings(corpus, side ? "consumable" : "durable", (product) => isConsumable[product] === side),
  );
  const reader = new ThemeReader(new Map(THEMES.map((theme) => [theme, facetOf(theme, drafts)])));
  const tints: Tint[] = [];
  for (let product = 0; product < corpus.size; product++) {
    const inTitle = new Set<Theme>();
    const known = meanings[isConsumable[product]!]!;
    corpus.eachText(product, (tokens, start, isTitle) => {
      for (let place = start; place < tokens.length; place++) {
        const theme = known.get(tokens[place]!)?.theme;
        if (!theme || (theme === FLAVOUR && isTitle && place === corpus.kindPlaces[product])) continue;
        // The title speaks of the product itself, the description also of its trim and what goes with it.
        if (!isTitle && (theme.titleOnly || (inTitle.has(theme) && theme !== FLAVOUR))) continue;
        const value = reader.valueAt(tokens, place, start, known);
        if (value && theme === COLOUR && isConsumable[product]) tints.push([product, value]);
        else if (value) drafts.give(product, value);
        if (value && isTitle) inTitle.add(theme);
      }
    });
  }
  for (const [product, value] of chosenByColour(tints, corpus)) drafts.give(product, value);
  const colours = drafts.facets.get(`text:${COLOUR.topic}`);
  if (colours && [...meanings[0]!.values()].some(({ theme, name }) => theme === COLOUR && name))
    colours.spec.question = "Which colour or finish would you like?";
  const materials = drafts.facets.get(`text:${MATERIAL.topic}`);
  // A title's "chrome" or "bronze" is as often the surface as the substance.
  if (materials?.commonest()?.label === "Metal") materials.spec.question = "Any material or finish in mind?";
  return (token, product) => meanings[isConsumable[product]!]!.get(token)?.theme;
}

/** Lipsticks are chosen by colour, and most of them state one of several. Green tea and pink salt are not. */
function chosenByColour(tints: Tint[], corpus: Corpus): Tint[] {
  const balance = new Map<unknown, number>();
  const colours = new Map<unknown, Set<ValueDraft>>();
  for (const [product, colour] of tints)
    colours.getOrInsertComputed(corpus.groupOf(product), () => new Set()).add(colour);
  for (let product = 0; product < corpus.size; product++) tally(balance, corpus.groupOf(product), -LEAST_TINTED);
  for (const product of new Map(tints).keys()) tally(balance, corpus.groupOf(product));
  return tints.filter(
    ([product]) => balance.get(corpus.groupOf(product))! >= 0 && colours.get(corpus.groupOf(product))!.size > 1,
  );
}

function facetOf(theme: Theme, drafts: Drafts): FacetDraft | undefined {
  const { topic, question, confirming, answerable, leastStated, statedAs } = theme;
  const stated = [...drafts.facets.values()].filter(
    ({ spec }) => spec.name.startsWith("attribute:") && statedAs.test(spec.topic),
  );
  if (stated.some((facet) => coverage(facet, drafts) > 0.5)) return undefined;
  // The theme reads the same lines of the description, without the words that have strayed into them.
  for (const { spec } of stated) if (spec.source === "text" && !theme.titleOnly) spec.answerable = Answerable.never;
  const ownTopic = stated.some(({ spec }) => spec.source === "attribute") ? `listed ${topic}` : topic;
  return drafts.facet({
    name: `text:${topic}`,
    topic: ownTopic,
    question,
    confirming,
    answerable,
    leastStated,
    source: "text",
    form: "choice",
  });
}

class ThemeReader {
  private readonly values = new Map<Meaning, ValueDraft>();
  private readonly compounds = new Map<number, boolean>();

  constructor(private readonly facets: Map<Theme, FacetDraft | undefined>) {}

  valueAt(tokens: Token[], place: number, start: number, meanings: Meanings): ValueDraft | undefined {
    const token = tokens[place]!;
    const meaning = meanings.get(token)!;
    const facet = this.facets.get(meaning.theme);
    if (!facet || isDenied(tokens, place) || this.describesNext(token, tokens[place + 1], meanings)) return undefined;
    const value = this.values.getOrInsertComputed(meaning, () => valueOf(token, meaning, facet));
    const before = place > start ? tokens[place - 1]! : undefined;
    if (before?.role !== "word" || !meaning.theme.families) return value;
    // "Brushed nickel" and "dark chocolate" are values of their own, under "nickel" and "chocolate".
    const isFinish =
      meaning.theme === COLOUR && meaning.name && before.word.endsWith("ed") && before.is.quality && before.count >= 5;
    if (!isFinish && !this.isCompound(before, token)) return value;
    const key = `${before.key} ${token.key}`;
    return (
      facet.values.get(key) ?? facet.value(key, `${before.label} ${token.is.name ? token.label : token.word}`, value)
    );
  }

  /** The "black" of "black cherry" is no colour, nor the "round" of "round neck" the product's shape. */
  private describesNext(token: Token, next: Token | undefined, meanings: Meanings): boolean {
    if (next?.role !== "word") return false;
    const [own, following] = [meanings.get(token)!.theme, meanings.get(next)?.theme];
    if (own.topic === "shape") return next.senses.slice(0, 1).some((id) => senseOf(id).field === Field.body);
    if (token.word === "solid") return following === MATERIAL || /wood|core|surface/.test(next.word);
    if (own === COLOUR && following === FLAVOUR) return true;
    // The "satin" of "satin nickel" is a sheen.
    const [family, nextMeaning] = [meanings.get(token)!.family, meanings.get(next)];
    if (
      family?.label === "Fabric" &&
      (nextMeaning?.family?.label === "Metal" || (following === COLOUR && nextMeaning!.name))
    )
      return true;
    return following !== undefined && own !== FLAVOUR && this.isCompound(token, next);
  }

  private isCompound(first: Token, second: Token): boolean {
    return this.compounds.getOrInsertComputed(
      first.id * 2 ** 26 + second.id,
      () => lemmaOf(`${first.word} ${second.word}`, "noun") !== undefined,
    );
  }
}

function valueOf(token: Token, { theme, family, name }: Meaning, facet: FacetDraft): ValueDraft {
  const familyValue = (member: Family | undefined): ValueDraft | undefined => {
    if (!member?.label) return undefined;
    const broader = theme.families!.find(({ label }) => label !== undefined && label === member.within);
    const value = facet.value(spellingKey(member.label), member.label, familyValue(broader));
    value.narrowing = member.narrowing;
    // "Fruit or Dairy" is no flavour.
    value.standsAlone = theme === FLAVOUR;
    return value;
  };
  const parent = familyValue(family);
  // "Herb" and "veggie" only name their family again.
  const namesFamily = (term: string): boolean =>
    term === termOf(token.word) || (term === "veget" && token.word.startsWith("veg"));
  if (parent && termsOf(parent.label).some(namesFamily)) return parent.alsoCalled(token.word);
  const word = name ?? (theme === FLAVOUR ? lemmaOf(token.word, "noun") : undefined) ?? token.word;
  return facet
    .value(spellingKey(word), word === token.word ? token.label : capitalise(word), parent)
    .alsoCalled(token.word);
}
