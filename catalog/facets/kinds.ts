import { countOf } from "./amounts.ts";
import { Answerable } from "./attribute-names.ts";
import type { Collocations } from "./collocations.ts";
import type { Corpus } from "./corpus.ts";
import type { Drafts, FacetDraft, ValueDraft } from "./drafts.ts";
import { lemmaOf } from "./lexicon.ts";
import { tally } from "./lists.ts";
import type { Token } from "./tokens.ts";
import { lowered, spellingKey, tokenize, wordSet } from "./words.ts";

const DEEPEST_KIND = 3;
const SEVERAL_MAKERS = 4;
/** Nouns that name nothing without the word before them: sets of things, and forms that anything may take. */
const VAGUE = wordSet(`set kit system unit accessory accessorie supply supplie assembly bundle part lot decor assortment
  attachment clothe mix mixture treat bite stick block powder spray slice puff wash`);

/** Whether a token can tell a shopper something about the noun after it. */
export type Describes = (token: Token, product: number) => boolean;

/**
 * Tells words of the trade ("kurta", "LED") from the names that makers give their ranges ("Brea"):
 * outside the dictionary, a word counts once several makers use it.
 */
export function commonWords(corpus: Corpus): (token: Token) => boolean {
  const makers = corpus.vocabulary.tokens.map((): unknown[] => []);
  for (let product = 0; product < corpus.size; product++) {
    const [title, maker] = [corpus.title(product), corpus.makerOf(product)];
    for (let place = corpus.brandLengths[product]!; place < title.length; place++) {
      const known = makers[title[place]!.id]!;
      if (known.length < SEVERAL_MAKERS && !known.includes(maker)) known.push(maker);
    }
  }
  const verdicts: (boolean | undefined)[] = [];
  const judge = (token: Token): boolean => {
    if (token.role !== "word" || /\d/.test(token.word) || countOf(token.word.split("-")[0]!) !== undefined)
      return false;
    if (token.word.length < 3) return token.word === "tv";
    return (token.is.english && !token.is.name) || (!token.is.name && makers[token.id]!.length >= SEVERAL_MAKERS);
  };
  return (token) => (verdicts[token.id] ??= judge(token));
}

/** Finds each title's noun for the product. It tends to end the title's first phrase, there and in other titles. */
export function findKinds(corpus: Corpus, isCommon: (token: Token) => boolean): void {
  const mayName = (token: Token): boolean =>
    isCommon(token) && (token.is.english ? token.is.noun : true) && !token.is.mostlyQuality;
  const uses = new Uint32Array(corpus.vocabulary.tokens.length);
  const endings = new Map<Token, number>();
  for (let product = 0; product < corpus.size; product++) {
    const title = corpus.title(product);
    for (const token of title) uses[token.id]!++;
    const last = phrasesOf(title, corpus.brandLengths[product]!)[0]?.findLast((place) => title[place]!.role === "word");
    if (last !== undefined) tally(endings, title[last]!);
  }
  const verdicts: (boolean | undefined)[] = [];
  const shelves = new Map<string, string[]>();
  const names = (token: Token): boolean => {
    const [count, share] = [endings.get(token) ?? 0, (endings.get(token) ?? 0) / uses[token.id]!];
    const isUsual = token.is.thing ? share >= 0.15 : count >= 4 && share >= 0.5;
    return isUsual && mayName(token);
  };

  for (let product = 0; product < corpus.size; product++) {
    const title = corpus.title(product);
    const nouns = phrasesOf(title, corpus.brandLengths[product]!)
      .slice(0, 2)
      .flatMap((phrase) => phrase.findLast((at) => (verdicts[title[at]!.id] ??= names(title[at]!))) ?? []);
    // In "Skull - Black Hoodie", filed under "Hoodies", the second phrase is the one that names.
    const { category = "" } = corpus.products[product]!;
    const filedAs = shelves.getOrInsertComputed(category, () => tokenize(category).map(spellingKey).slice(-1));
    corpus.kindPlaces[product] = nouns.find((at) => filedAs.includes(title[at]!.key)) ?? nouns[0] ?? -1;
  }
  // Where titles are mostly names ("Inspiron 5579"), the nouns found in the rest are accidents.
  if (corpus.kindPlaces.filter((place) => place >= 0).length < 0.75 * corpus.size) corpus.kindPlaces.fill(-1);
}

/** The places of a title's tokens, phrase by phrase, up to the preposition that ends the product's own name. */
function phrasesOf(title: Token[], start: number): number[][] {
  const phrases: number[][] = [[]];
  for (let place = start; place < title.length; place++) {
    const { role, word } = title[place]!;
    const hasWord = phrases.at(-1)!.some((at) => title[at]!.role === "word" && title[at]!.word.length > 3);
    if (role === "linker" && hasWord && /^(with|w|for|in|by)$/.test(word)) break;
    if (word === "/" && hasWord && isGloss(title[place - 1]!, title[place + 1])) break;
    if (role === "break" && hasWord && !/^[/.+]$/.test(word)) phrases.push([]);
    else phrases.at(-1)!.push(place);
  }
  return phrases;
}

/** After a slash a title may say its name again in another language: "Turmeric Powder/Haldi". */
function isGloss(before: Token, after: Token | undefined): boolean {
  return before.is.noun && after?.role === "word" && after.word.length > 3 && !after.is.english;
}

/** The titles that end in one run of words. */
interface Ending {
  token: Token;
  products: number[];
  /** How many of the titles use its first word as the tail of a longer name. */
  tails: number;
  makers: Set<unknown>;
  longer: Map<string, Ending>;
}

/** Drafts the tree of kinds that titles spell from right to left: faucet, kitchen faucet, pull-down kitchen faucet. */
export function draftKinds(corpus: Corpus, collocations: Collocations, drafts: Drafts, describes: Describes): void {
  const nouns = new Map<string, Ending>();
  const makers = new Set<unknown>();
  const isStray = strayKinds(corpus);

  for (let product = 0; product < corpus.size; product++) {
    if (isStray(product)) continue;
    const [title, head] = [corpus.title(product), corpus.kindPlaces[product]!];
    let endings = nouns;
    makers.add(corpus.makerOf(product));
    for (let place = head; place >= corpus.brandLengths[product]! && place > head - DEEPEST_KIND; place--) {
      const token = title[place]!;
      // The "bowl" of "single bowl" and the "GPF" of "1.6 GPF" belong to their numbers.
      const isCounted =
        countOf(title[place - 1]?.word ?? "") !== undefined || (title[place - 1]?.role === "code" && !token.is.english);
      const isInLoan = token.word === "de" || title[place + 1]?.word === "de";
      // Titles stuffed with keywords run names together: "telescope scope", "pockets romper".
      if (place < head && (isSynonym(token, title[head]!) || isPlural(token))) break;
      const names =
        place === head ||
        isInLoan ||
        (describes(token, product) &&
          (namesType(token, title[place + 1]!) || collocations.isBoundTo(title, place, head)));
      if (!names || (place < head && isCounted)) break;
      const ending = endings.getOrInsertComputed(token.key, (): Ending => ({
        token,
        products: [],
        tails: 0,
        makers: new Set(),
        longer: new Map(),
      }));
      if (token.count > ending.token.count) ending.token = token;
      if (place < head && collocations.leansBack(title, place)) ending.tails++;
      ending.products.push(product);
      if (ending.makers.size < 2) ending.makers.add(corpus.makerOf(product));
      endings = ending.longer;
    }
  }

  const facet = drafts.facet({
    name: "kind",
    topic: "kind of product",
    question: "What kind of product are you after?",
    source: "text",
    form: "choice",
    answerable: Answerable.mostly,
  });
  // A name that only one maker uses is branding, unless its words are plain and it is more than one product's title.
  const isShared = ({ makers: own, token, products }: Ending, isLong: boolean, shorter?: Ending): boolean => {
    if (own.size >= 2 && makers.size >= 10) return true;
    if (!shorter) return makers.size < 10 || (token.is.thing && token.is.mostlyNoun);
    if (makers.size >= 10 && (shorter.products.length > 25 || (isLong && products.length === 1))) return false;
    const opensTitle = corpus.title(products[0]!)[corpus.brandLengths[products[0]!]!] === token;
    return opensTitle ? products.length >= 3 : token.is.thing || makers.size < 10;
  };
  const draft = (ending: Ending, tokens: Token[], parent?: ValueDraft, shorter?: Ending): void => {
    const isWhole =
      tokens.length === 1 ? !VAGUE.has(ending.token.key) : tokens[1]!.word === "de" || !needsWordBefore(ending);
    if (!isShared(ending, tokens.length > 2, shorter)) return;
    const value = isWhole ? kindValue(facet, tokens, parent) : parent;
    if (isWhole) for (const product of ending.products) drafts.give(product, value!);
    for (const longer of ending.longer.values()) draft(longer, [longer.token, ...tokens], value, ending);
  };
  for (const ending of nouns.values()) draft(ending, [ending.token]);
}

/** A noun that next to nothing else in its category has is mostly a misreading: the "water" of a box of water colours. */
function strayKinds(corpus: Corpus): (product: number) => boolean {
  const nounOf = (product: number): string | undefined => corpus.title(product)[corpus.kindPlaces[product]!]?.key;
  const categories = new Map<string | undefined, { size: number; nouns: Map<string | undefined, number> }>();
  corpus.products.forEach(({ category }, product) => {
    const filed = categories.getOrInsertComputed(category, () => ({ size: 0, nouns: new Map() }));
    filed.size++;
    tally(filed.nouns, nounOf(product));
  });
  return (product) => {
    const { category } = corpus.products[product]!;
    const { size, nouns } = categories.get(category)!;
    const count = nouns.get(nounOf(product))!;
    return category !== undefined && size >= 2 * nouns.size && count <= 2 && count < size / 10;
  };
}

/** A noun that describes another is singular, but for a few that the dictionary lists with their "s". */
function isPlural({ word, is }: Token): boolean {
  return is.noun && /[^su]s$/.test(word) && !/^(sports|kids|mens|womens)$/.test(word) && lemmaOf(word, "noun") !== word;
}

function isSynonym(token: Token, noun: Token): boolean {
  return token.key === noun.key || (token.is.mostlyNoun && token.senses.some((sense) => noun.senses.includes(sense)));
}

/** A noun before a noun names a type of it: "porch light". An adjective only says something of it, unless the pair is a set phrase. */
function namesType(token: Token, next: Token): boolean {
  const isNoun = token.is.english ? token.is.noun && !token.is.mostlyQuality : true;
  return isNoun || lemmaOf(`${token.word} ${next.word}`, "noun") !== undefined;
}

/** "Vera lotion" and "fit jeans" are the tails of longer names. */
function needsWordBefore({ token, products, tails, longer }: Ending): boolean {
  if (token.word === "de" || tails > products.length / 2) return true;
  if (token.is.mostlyQuality || token.word.includes("-")) return false;
  const preceded = [...longer.values()].reduce((total, ending) => total + ending.products.length, 0);
  return !token.is.thing && !token.word.endsWith("ing") && preceded >= 0.8 * products.length;
}

function kindValue(facet: FacetDraft, tokens: Token[], parent?: ValueDraft): ValueDraft {
  const label = tokens.map((token, place) => (place === 0 ? token.label : lowered(token.label))).join(" ");
  return facet.value(tokens.map(({ key }) => key).join(" "), label, parent);
}
