import type { Product } from "../product.ts";
import type { Lists } from "./catalog-index.ts";
import { ListWriter, sum } from "./lists.ts";
import { Vocabulary, type Token } from "./tokens.ts";
import { tokenize } from "./words.ts";

/** Stripping markup carelessly glues lines together: "zip closureCushioned footbed". */
export function unglue(description: string): string {
  return description.replace(/(\p{Ll}{3}|\d|\bNo|\bYes)(?=\p{Lu}\p{Ll}{2})/gu, "$1\n");
}

/** The catalog's text as tokens, read once for all that is learnt from it. */
export class Corpus {
  readonly vocabulary = new Vocabulary();
  readonly size: number;
  /** How many tokens open each title with the maker's name. */
  readonly brandLengths: Uint8Array;
  /** Each product's maker, where an attribute names it. */
  readonly makers: string[] = [];
  /** Where in each title the noun for the product stands, or -1. */
  readonly kindPlaces: Int16Array;
  private readonly titles: Token[][];
  private readonly descriptions: Lists;

  constructor(readonly products: readonly Product[]) {
    this.size = products.length;
    this.titles = products.map(({ title }) => tokenize(title).map((text) => this.vocabulary.add(text)));
    // Descriptions are long and less often read, so they are kept as numbers.
    const writer = new ListWriter();
    for (const { description } of products) {
      for (const text of description ? tokenize(unglue(description)) : []) writer.push(this.vocabulary.add(text).id);
      writer.endList();
    }
    this.descriptions = writer.finish();
    this.brandLengths = new Uint8Array(this.size);
    this.kindPlaces = new Int16Array(this.size).fill(-1);
  }

  title(product: number): Token[] {
    return this.titles[product]!;
  }

  description(product: number): Token[] {
    const { starts, items } = this.descriptions;
    const tokens: Token[] = [];
    for (let at = starts[product]!; at < starts[product + 1]!; at++) tokens.push(this.vocabulary.tokens[items[at]!]!);
    return tokens;
  }

  /** The same for products of one maker. */
  makerOf(product: number): unknown {
    return this.makers[product] ?? (this.brandLengths[product] ? this.titles[product]![0] : undefined);
  }

  /** The same for products of one category or, where they have none, of one kind. */
  groupOf(product: number): string | Token | undefined {
    return this.products[product]!.category ?? this.titles[product]![this.kindPlaces[product]!];
  }

  /** Visits the title and the description, with the first place that is no part of the maker's name. */
  eachText(product: number, visit: (tokens: Token[], start: number, isTitle: boolean) => void): void {
    visit(this.title(product), this.brandLengths[product]!, true);
    visit(this.description(product), 0, false);
  }

  /** Facets are read out of text by English grammar, which would misread other languages. */
  isEnglish(): boolean {
    const words = this.vocabulary.tokens.filter(({ role, word }) => role === "word" && word.length > 3);
    const common = words.map((token) => ({ token, count: token.count })).sort((a, b) => b.count - a.count);
    const sample = common.slice(0, 300);
    return sum(sample.map(({ token, count }) => (token.is.english ? count : -count * 1.5))) > 0;
  }
}
