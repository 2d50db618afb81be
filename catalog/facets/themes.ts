import { coverage } from "./amounts.ts";
import { cosine, noteContext, type Context } from "./contexts.ts";
import type { Corpus } from "./corpus.ts";
import type { Drafts, FacetDraft, ValueDraft } from "./drafts.ts";
import { lemmaOf, lineageOf, senseIds } from "./lexicon.ts";
import { entryOf, tally } from "./lists.ts";
import { THEMES, type Family, type Theme } from "./theme-table.ts";
import type { Token } from "./tokens.ts";
import { capitalise, spellingKey } from "./words.ts";

/** One thing that a word may mean. */
interface Reading {
  theme: Theme;
  family?: Family;
  /** The word that stands for its synonyms. */
  name?: string;
  /** 0 for the word's most common sense. */
  rank: number;
}

const CONTEXT_SAMPLE = 60_000;
const [COLOUR, MATERIAL] = THEMES as [Theme, Theme];

/**
 * Drafts colours, materials, flavours and the like. The dictionary says what a word may mean; the company that it keeps
 * in this catalog says what it does mean, since "almond" is a colour among bathtubs and a flavour among biscuits.
 * Returns the theme of each word that has one.
 */
export function draftThemes(corpus: Corpus, drafts: Drafts): Map<Token, Theme> {
  const meanings = chooseMeanings(corpus, possibleReadings(corpus.vocabulary.tokens));
  const facets = new Map(THEMES.map((theme) => [theme, facetOf(theme, drafts)]));
  const hasFinishes = [...meanings.values()].some(({ theme, name }) => theme === COLOUR && name);
  if (hasFinishes && facets.get(COLOUR)) facets.get(COLOUR)!.spec.question = "Which colour or finish would you like?";

  const values = new Map<Token | string, ValueDraft | null>();
  for (let product = 0; product < corpus.size; product++) {
    const inTitle = new Set<Theme>();
    corpus.eachText(product, (tokens, start, isTitle) => {
      for (let place = start; place < tokens.length; place++) {
        const token = tokens[place]!;
        const meaning = meanings.get(token);
        const facet = meaning && facets.get(meaning.theme);
        if (!facet || isDenied(tokens, place) || isInCompound(tokens, place, meanings)) continue;
        // The title speaks of the product itself, the description also of its trim and what goes with it.
        if (isTitle) inTitle.add(meaning.theme);
        else if (inTitle.has(meaning.theme) && !meaning.family?.label) continue;
        const value = entryOf(values, token, () => valueOf(token, meaning, facet))!;
        const before = place > start ? tokens[place - 1]! : undefined;
        const narrower =
          before?.role === "word" && meaning.theme.families
            ? entryOf(values, `${before.id} ${token.id}`, () => compoundOf(before, token, meaning, value, facet))
            : null;
        drafts.give(product, narrower ?? value);
      }
    });
  }
  return new Map([...meanings].map(([token, { theme }]) => [token, theme]));
}

function facetOf(theme: Theme, drafts: Drafts): FacetDraft | undefined {
  const { topic, question, answerable, statedAs } = theme;
  const stated = [...drafts.facets.values()].filter(
    ({ spec }) => spec.source === "attribute" && statedAs.test(spec.topic),
  );
  if (stated.some((facet) => coverage(facet, drafts) > 0.5)) return undefined;
  const name = `text:${topic}`;
  const ownTopic = stated.length > 0 ? `listed ${topic}` : topic;
  return drafts.facet({ name, topic: ownTopic, question, answerable, source: "text", form: "choice" });
}

function possibleReadings(tokens: Token[]): Map<Token, Reading[]> {
  const listed = new Map<string, Reading>();
  const anchored = THEMES.map((theme) => {
    for (const synonyms of theme.words?.split(" ").map((group) => group.split("=")) ?? [])
      for (const word of synonyms) listed.set(word, { theme, name: synonyms[0], rank: 0 });
    return (theme.families ?? []).map((family) => ({ theme, family, senses: family.anchors.map(anchorSense) }));
  });

  const readings = new Map<Token, Reading[]>();
  for (const token of tokens) {
    if (token.role !== "word" || token.word.length < 3) continue;
    const found = listed.has(token.word) ? [listed.get(token.word)!] : [];
    const lineages = senseIds(token.word, "noun").slice(0, 4).map(lineageOf);
    for (const families of lineages.length > 0 ? anchored : []) {
      for (const [rank, lineage] of lineages.entries()) {
        const match = families.find(({ senses }) => senses.some((sense) => lineage.includes(sense)));
        if (!match) continue;
        const rival = found.findIndex(({ theme }) => theme === match.theme);
        // A plant's first sense is the bush; what it bears says more.
        if (rival < 0) found.push({ theme: match.theme, family: match.family, rank });
        else if (found[rival]!.family?.label === "Flowers") found[rival]!.family = match.family;
      }
    }
    // Metals also name finishes.
    if (found.some(({ family }) => family?.label === "Metal") && !found.some(({ theme }) => theme === COLOUR))
      found.push({ theme: COLOUR, name: token.word, rank: 2 });
    if (found.length > 0) readings.set(token, found);
  }
  return readings;
}

function anchorSense(anchor: string): number {
  const [word, number = "1"] = anchor.split("#");
  return senseIds(word!, "noun")[Number(number) - 1]!;
}

function chooseMeanings(corpus: Corpus, readings: Map<Token, Reading[]>): Map<Token, Reading> {
  const contexts = new Map<Token, Context>();
  const asKind = new Map<Token, number>();
  const stride = Math.ceil(corpus.size / CONTEXT_SAMPLE);
  for (let product = 0; product < corpus.size; product += stride) {
    corpus.eachText(product, (tokens, start, isTitle) => {
      for (let place = start; place < tokens.length; place++) {
        const token = tokens[place]!;
        if (!readings.has(token)) continue;
        noteContext(
          entryOf(contexts, token, () => new Map()),
          tokens,
          place,
        );
        if (isTitle && place === corpus.kindPlaces[product]) tally(asKind, token, stride);
      }
    });
  }

  const typical = new Map(THEMES.map((theme): [Theme, Context] => [theme, new Map()]));
  for (const [token, context] of contexts) {
    const sure = readings.get(token)!.filter(({ rank }) => rank === 0);
    if (sure.length !== 1) continue;
    for (const [neighbour, count] of context) tally(typical.get(sure[0]!.theme)!, neighbour, Math.sqrt(count));
  }

  const meanings = new Map<Token, Reading>();
  for (const [token, context] of contexts) {
    const scored = readings.get(token)!.map((reading) => {
      const fit = cosine(context, typical.get(reading.theme)!);
      return { reading, score: fit * (reading.rank === 0 ? 1.3 : 1) + (reading.rank === 0 ? 0.2 : 0) };
    });
    const best = scored.reduce((a, b) => (b.score > a.score ? b : a));
    const namesGoods = best.reading.theme === MATERIAL && (asKind.get(token) ?? 0) > 0.3 * token.count;
    if (best.score >= 0.2 && !namesGoods) meanings.set(token, best.reading);
  }
  return meanings;
}

/** "No sugar" and "sugar free" say what is absent. */
export function isDenied(tokens: Token[], place: number): boolean {
  const before = tokens[place - 1]?.word;
  return before === "no" || before === "without" || before === "non" || tokens[place + 1]?.word === "free";
}

/** The "black" of "black cherry" is no colour, nor the "round" of "round neck" the product's shape. */
function isInCompound(tokens: Token[], place: number, meanings: Map<Token, Reading>): boolean {
  const [token, next] = [tokens[place]!, tokens[place + 1]];
  const [own, following] = [meanings.get(token)!, next && meanings.get(next)];
  if (!following) return false;
  if (own.theme.topic === "pattern") return following.theme === MATERIAL && token.word === "solid";
  return own.theme.families !== undefined && following.theme !== MATERIAL && isCompound(token, next!);
}

const compounds = new WeakMap<Token, Map<Token, boolean>>();

function isCompound(first: Token, second: Token): boolean {
  if (!compounds.has(first)) compounds.set(first, new Map());
  return entryOf(compounds.get(first)!, second, () => lemmaOf(`${first.word} ${second.word}`, "noun") !== undefined);
}

function valueOf(token: Token, { theme, family, name }: Reading, facet: FacetDraft): ValueDraft {
  const familyValue = (member: Family | undefined): ValueDraft | undefined => {
    if (!member?.label) return undefined;
    const broader = theme.families!.find(({ label }) => label !== undefined && label === member.within);
    return facet.value(spellingKey(member.label), member.label, familyValue(broader));
  };
  const parent = familyValue(family);
  const word = name ?? lemmaOf(token.key, "noun") ?? token.word;
  const label = name || word !== token.word ? capitalise(word) : token.label;
  return facet.value(spellingKey(word), label, parent).alsoCalled(token.word);
}

/** "Brushed nickel" and "dark chocolate" are values of their own, under "nickel" and "chocolate". */
function compoundOf(
  before: Token,
  token: Token,
  meaning: Reading,
  value: ValueDraft,
  facet: FacetDraft,
): ValueDraft | null {
  const isFinish = meaning.theme === COLOUR && before.is.quality && !before.is.thing && before.count >= 5;
  if (!isFinish && !isCompound(before, token)) return null;
  return facet.value(`${before.key} ${token.key}`, `${before.label} ${token.word}`, value);
}
