import { noteContext, type Context } from "./contexts.ts";
import type { Corpus } from "./corpus.ts";
import { Field, lineageOf, namedSense, senseOf, usesOf } from "./lexicon.ts";
import { sum, tally } from "./lists.ts";
import {
  COLOUR,
  FLAVOUR,
  MATERIAL,
  STRAY_BRANCHES,
  THEMES,
  type Family,
  type Goods,
  type Theme,
} from "./theme-table.ts";
import { spellingKey } from "./words.ts";
import type { Token } from "./tokens.ts";

/** One thing that a word may mean. */
export interface Meaning {
  theme: Theme;
  family?: Family;
  /** The word that stands for its synonyms, or that names a finish. */
  name?: string;
  /** The share of the word's uses, in English at large, that have this meaning. */
  share: number;
  /** A finish that is named after a food or a flower. */
  isFood?: boolean;
}

export type Meanings = Map<Token, Meaning>;

const CONTEXT_SAMPLE = 20_000;
/** The oak tree is no rival to oak the wood. */
const KINDRED_FIELDS = new Set<number>([Field.animal, Field.food, Field.plant, Field.substance]);
/** A word's uses say much the same, so they count as this many independent ones at most. */
const MOST_WITNESSES = 4;
/** Common words keep company of their own ("stainless steel"), so odd company counts only so far against a meaning. */
const STRONGEST_DOUBT = 0.3;

/** The dictionary says what a word may mean; the company that it keeps in these products' listings says what it does mean. */
export function chooseMeanings(corpus: Corpus, goods: Goods, includes: (product: number) => boolean): Meanings {
  const themes = THEMES.filter((theme) => (theme.goods ?? goods) === goods);
  const readDictionary = dictionaryFor(goods);
  const possible = new Map<Token, Meaning[]>();
  const contexts = new Map<Token, Context>();
  const asKind = new Map<Token, number>();
  const asFinish = new Map<Token, number>();
  const background: Context = new Map();
  const products = [...corpus.products.keys()].filter(includes);
  for (let at = 0; at < products.length; at += Math.ceil(products.length / CONTEXT_SAMPLE)) {
    corpus.eachText(products[at]!, (tokens, start, isTitle) => {
      for (let place = start; place < tokens.length; place++) {
        const token = tokens[place]!;
        if (token.role !== "word") continue;
        noteContext(background, tokens, place);
        if (
          possible.getOrInsertComputed(token, () => readDictionary(token).filter(({ theme }) => themes.includes(theme)))
            .length === 0
        )
          continue;
        noteContext(
          contexts.getOrInsertComputed(token, () => new Map()),
          tokens,
          place,
        );
        if (isTitle && place === corpus.kindPlaces[products[at]!]) tally(asKind, token);
        const isFood = possible.get(token)!.some(({ isFood }) => isFood);
        if (isTitle && namesVersion(tokens, place, isFood)) tally(asFinish, token);
      }
    });
  }

  const fits = new Map(themes.map((theme) => [theme, fitTo(theme, contexts, possible, background)]));
  const meanings: Meanings = new Map();
  for (const [token, context] of contexts) {
    const uses = sum(context.values()) / 2;
    const logOdds = ({ theme, share }: Meaning): number =>
      theme.words
        ? 9
        : Math.log((share + 0.005) / (1.1 - share)) +
          Math.max(-STRONGEST_DOUBT, Math.min(uses, MOST_WITNESSES) * fits.get(theme)!(token));
    const colour = possible.get(token)!.find(({ theme }) => theme === COLOUR);
    if (colour && goods === "durable" && (asFinish.get(token) ?? 0) > Math.max(2, 0.3 * uses)) {
      meanings.set(token, colour);
      continue;
    }
    const others = possible.get(token)!.filter(({ isFood }) => !isFood);
    if (others.length === 0) continue;
    const best = others.reduce((a, b) => (logOdds(b) > logOdds(a) ? b : a));
    // Where "cream" or "tile" is what is sold, it is no ingredient or material.
    const namesGoods =
      (best.theme === MATERIAL || best.family?.label === "Dairy") && (asKind.get(token) ?? 0) > 0.3 * uses;
    if (logOdds(best) > 0 && !namesGoods) meanings.set(token, best);
  }
  return meanings;
}

/** Titles name a product's colour or finish last: "Faucet in Brushed Nickel", "Wall Plate - Ivory". After a dash, a food may be a scent. */
function namesVersion(title: Token[], place: number, isFood: boolean): boolean {
  const endsPhrase = title[place + 1]?.role !== "word";
  return (
    endsPhrase &&
    title.slice(Math.max(1, place - 3), place).some(({ word }) => word === "in" || (word === "-" && !isFood))
  );
}

/** The mean log ratio by which a word's neighbours are likelier beside the theme's plain members than beside any word. */
function fitTo(
  theme: Theme,
  contexts: Map<Token, Context>,
  possible: Map<Token, Meaning[]>,
  background: Context,
): (token: Token) => number {
  const typical: Context = new Map();
  // No one word may speak for the theme, however often it is used.
  const weights = new Map<Token, number>();
  for (const [token, context] of contexts) {
    if (!possible.get(token)!.some((meaning) => meaning.theme === theme && meaning.share > 0.6)) continue;
    weights.set(token, 1 / Math.sqrt(sum(context.values())));
    for (const [neighbour, count] of context) tally(typical, neighbour, count * weights.get(token)!);
  }
  const [typicalTotal, backgroundTotal] = [sum(typical.values()), sum(background.values())];
  return (token) => {
    const [context, ownWeight] = [contexts.get(token)!, weights.get(token) ?? 0];
    const uses = sum(context.values());
    const others = typicalTotal - uses * ownWeight;
    const trust = (0.7 * others) / (others + 20);
    let total = 0;
    for (const [neighbour, count] of context) {
      const beside = Math.max(0, (typical.get(neighbour) ?? 0) - count * ownWeight) / Math.max(others, 1);
      total += count * Math.log(1 - trust + (trust * beside * backgroundTotal) / background.get(neighbour)!);
    }
    return (2 * total) / uses;
  };
}

function dictionaryFor(goods: Goods): (token: Token) => Meaning[] {
  const listed = new Map<string, Meaning>();
  for (const theme of THEMES)
    for (const synonyms of theme.words?.split(" ").map((group) => group.split("=")) ?? [])
      for (const word of synonyms) listed.set(word, { theme, name: synonyms[0], share: 1 });
  const anchored = THEMES.flatMap((theme) =>
    (theme.families ?? []).map((family) => ({ theme, family, senses: family.anchors.map(namedSense) })),
  );

  const strays = STRAY_BRANCHES.map(namedSense);

  return ({ word, is }) => {
    if (listed.has(word)) return [{ ...listed.get(word)! }];
    if (word.length < 3 || /-|.{3}ing$/.test(word) || !(is.noun || is.name)) return [];
    const uses = usesOf(word).map((use) => {
      const ancestors = use.part === "noun" ? lineageOf(use.id) : [];
      const lineage = ancestors.some((sense) => strays.includes(sense)) ? [] : ancestors;
      return { ...use, homes: anchored.filter(({ senses }) => senses.some((sense) => lineage.includes(sense))) };
    });
    const found = THEMES.flatMap((theme): Meaning[] => {
      const familyAmong = (some: typeof uses): Family | undefined =>
        theme.families?.find((member) => some.some(({ homes }) => homes.some((home) => home.family === member)));
      // Tuna is a cactus too, and cherry a wood.
      const family =
        familyAmong(uses.filter(({ part, id }) => part === "noun" && senseOf(id).field === Field.food)) ??
        familyAmong(uses);
      if (!family) return [];
      // A family's own name is beyond doubt.
      const isOwn = ({ homes }: (typeof uses)[number]): boolean => homes.some((home) => home.theme === theme);
      // A word that names a colour is nearly always an adjective for it too.
      const isKindred = (use: (typeof uses)[number]): boolean =>
        use.part === "noun"
          ? theme !== COLOUR &&
            (KINDRED_FIELDS.has(senseOf(use.id).field) || use.homes.some((home) => home.theme === COLOUR))
          : (use.part === "adj" || theme === COLOUR) &&
            uses.some(({ homes }) => homes.some((home) => home.theme === COLOUR));
      const own = sum(uses.filter(isOwn).map(({ weight }) => weight));
      const rivals = sum(uses.filter((use) => !isOwn(use) && !isKindred(use)).map(({ weight }) => weight));
      return [
        { theme, family, share: spellingKey(family.label ?? "") === spellingKey(word) ? 1 : own / (own + rivals) },
      ];
    });
    // Metals, woods and foods lend their names to finishes.
    const lends = found.some(
      ({ theme, family, share }) => share > 0.4 && (theme === FLAVOUR || family?.label === "Metal"),
    );
    if (lends && goods === "durable" && !found.some(({ theme }) => theme === COLOUR))
      found.push({ theme: COLOUR, name: word, share: 0.08, isFood: found.some(({ theme }) => theme === FLAVOUR) });
    return found;
  };
}
