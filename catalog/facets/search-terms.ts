import { isColourField } from "./attribute-names.ts";
import { YES } from "./attribute-values.ts";
import { Place, type CatalogIndex } from "./catalog-index.ts";
import type { Corpus } from "./corpus.ts";
import { collectLists, ListWriter } from "./lists.ts";
import { isSizeField, joinExtras, sizeTermsOf } from "./sizes.ts";
import { HUE_NAMES } from "./theme-table.ts";
import { isDenied, type Token } from "./tokens.ts";
import { deniedTerm, spellingKey, termOf, termsOf, tokenize, tokenTerms, wordsOf } from "./words.ts";

type TermColumns = Pick<CatalogIndex, "terms" | "termWords" | "termPostings" | "titleLengths">;

type Field = [name: string, value: unknown];

export function categoryPath(category: string | undefined): string[] {
  return (category?.split(">") ?? []).map((name) => name.trim()).filter(Boolean);
}

/** Indexes every offer under the terms of its listing. */
export function indexTerms(corpus: Corpus, firstOffers: Uint32Array): TermColumns {
  const dictionary = new TermDictionary(corpus);
  const offerCount = firstOffers.at(-1)!;
  const titleLengths = new Uint8Array(offerCount);
  const offerTerms = new ListWriter();
  const places = new Map<number, number>();
  const put = (terms: number[], place: number): void => {
    for (const term of terms) if ((places.get(term) ?? -1) < place) places.set(term, place);
  };

  corpus.products.forEach(({ category, attributes = {}, variants }, product) => {
    places.clear();
    corpus.eachText(product, (tokens, _, isTitle) => {
      for (let at = 0; at < tokens.length; at++) {
        const place = !isTitle ? Place.description : at === corpus.kindPlaces[product] ? Place.kind : Place.title;
        put(dictionary.inText(tokens, at), place);
        if (isTitle && tokens[at - 1]?.word === "size") put(dictionary.inField(["size", tokens[at]!.word]), place);
      }
      if (isTitle) titleLengths.fill(Math.min(places.size, 255), firstOffers[product], firstOffers[product + 1]);
    });
    const { words, names, nouns } = dictionary.inCategory(category ?? "");
    put(words, Place.attribute);
    put(names, Place.kind);
    // Not all under "Sauces, Spreads & Ketchup" is ketchup, so a title that names its product knows better.
    if (corpus.kindPlaces[product]! < 0) put(nouns, Place.kind);
    const fields = Object.entries(attributes).flatMap(([name, values]) =>
      [values].flat().map((value): Field => [name, value]),
    );
    for (const field of fields) put(dictionary.inField(field), Place.attribute);

    const options: Field[][] = variants?.map((variant) => Object.entries(variant.options)) ?? [];
    const everyOption = options.flat();
    demoteOtherHues(places, [...fields, ...everyOption], dictionary);
    for (const term of termsOfVariants(places, everyOption, dictionary)) places.delete(term);
    // A red Black Diamond lamp is still by Black Diamond.
    for (let at = 0; at < corpus.brandLengths[product]!; at++)
      put(dictionary.inText(corpus.title(product), at), Place.title);
    const ownTerms = options.map((own) => own.flatMap((field) => dictionary.inField(field)));
    for (const own of ownTerms.length > 0 ? ownTerms : [[]]) {
      for (const [term, place] of places) offerTerms.push(term * 4 + place);
      for (const term of new Set(own)) if (!places.has(term)) offerTerms.push(term * 4 + Place.title);
      offerTerms.endList();
    }
  });

  const terms = [...dictionary.ids.keys()].sort();
  const ranks = new Uint32Array(terms.length);
  terms.forEach((term, rank) => (ranks[dictionary.ids.get(term)!] = rank));
  const { starts, items } = offerTerms.finish();
  const termPostings = collectLists(terms.length, (emit) => {
    for (let offer = 0; offer < offerCount; offer++)
      for (let at = starts[offer]!; at < starts[offer + 1]!; at++)
        emit(ranks[items[at]! >>> 2]!, offer * 4 + (items[at]! & 3));
  });
  return { terms, termWords: terms.map((term) => dictionary.wordOf(term)), termPostings, titleLengths };
}

/** Where a field says that a hoodie is black, the "Red" of its name "Red Star" is only a mention. */
function demoteOtherHues(places: Map<number, number>, fields: Field[], dictionary: TermDictionary): void {
  const stated = fields.filter(([name]) => isColourField(name)).flatMap((field) => dictionary.inField(field));
  if (!dictionary.hues.some((hue) => stated.includes(hue))) return;
  for (const hue of dictionary.hues)
    if (!stated.includes(hue) && places.get(hue) === Place.title) places.set(hue, Place.description);
}

/** The terms that the variants decide. "Comes in red and blue" must not make the red one blue, nor "Ring (Gold)" the silver one gold. */
function termsOfVariants(places: ReadonlyMap<number, number>, options: Field[], dictionary: TermDictionary): number[] {
  const placeOf = (term: number): number => places.get(term) ?? Place.description;
  return options.flatMap((field) => {
    const words = dictionary.inValue(String(field[1]));
    const isWholeInTitle = words.every((term) => placeOf(term) >= Place.title);
    return [...words, ...dictionary.inField(field)].filter(
      (term) => placeOf(term) < Place.title || (isWholeInTitle && placeOf(term) === Place.title),
    );
  });
}

interface CategoryTerms {
  words: number[];
  /** Each level as a whole, and its noun where it has just one. */
  names: number[];
  nouns: number[];
}

/** Numbers the terms, and remembers those of each token and value. */
class TermDictionary {
  readonly ids = new Map<string, number>();
  readonly hues = [...HUE_NAMES, "Gray"].flatMap(termsOf).map((term) => this.id(term));
  private readonly words = new Map<string, { word: string; count: number }>();
  private readonly affirmed: (number[] | undefined)[] = [];
  private readonly values = new Map<string, number[]>();
  private readonly sizeFields = new Map<string, boolean>();
  private readonly sizes = new Map<string, number[]>();
  private readonly categories = new Map<string, CategoryTerms>();

  constructor(private readonly corpus: Corpus) {}

  inText(tokens: Token[], at: number): number[] {
    const token = tokens[at]!;
    if (token.role === "word" && isDenied(tokens, at))
      return wordsOf(token.word).map((word) => this.id(deniedTerm(termOf(word))));
    return (this.affirmed[token.id] ??= this.read(token));
  }

  inValue(text: string): number[] {
    return this.values.getOrInsertComputed(text, () => {
      const tokens = tokenize(text).map((spelling) => this.corpus.vocabulary.add(spelling));
      return tokens.flatMap((_, at) => this.inText(tokens, at));
    });
  }

  /** A field that says yes stands for its name. Of bare numbers, only sizes are searched. */
  inField([name, stated]: Field): number[] {
    const value = String(stated);
    if (value.length > 1 && YES.test(value)) return this.inValue(name);
    if (!this.sizeFields.getOrInsertComputed(name, isSizeField))
      return typeof stated === "string" ? this.inValue(value) : [];
    return this.sizes.getOrInsertComputed(value, () => [
      ...sizeTermsOf(value).map((term) => this.id(term)),
      ...this.inValue(joinExtras(value)),
    ]);
  }

  inCategory(category: string): CategoryTerms {
    return this.categories.getOrInsertComputed(category, () => {
      const path = categoryPath(category);
      const nounsOf = (name: string): number[] =>
        name.split(/[,&/]| and /).flatMap((phrase) => this.inValue(phrase.replace(/ \d.*/, "")).slice(-1));
      const ofOneThing = path.map(nounsOf).filter(({ length }) => length === 1);
      return {
        words: path.flatMap((name) => this.inValue(name)),
        names: [...path.map((name) => this.id(`category=${spellingKey(name)}`)), ...ofOneThing.flat()],
        nouns: path.flatMap(nounsOf),
      };
    });
  }

  wordOf(term: string): string {
    return this.words.get(term)?.word ?? term;
  }

  private read(token: Token): number[] {
    const terms = tokenTerms(token.spellings[0]!.text.replace(/\.$/, ""));
    const words = token.amount ? [] : wordsOf(token.word);
    const denied = words.at(-1) === "free" ? words.length - 2 : /^(no|non)$/.test(words[0] ?? "") ? 1 : -1;
    return terms.map((term, place) => {
      if (place === denied) return this.id(deniedTerm(term));
      const [word, count] = [words[place], token.count];
      if (word && count > (this.words.get(term)?.count ?? 0)) this.words.set(term, { word, count });
      return this.id(term);
    });
  }

  private id(term: string): number {
    return this.ids.getOrInsertComputed(term, () => this.ids.size);
  }
}
