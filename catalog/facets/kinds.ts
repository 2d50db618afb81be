import { countOf } from "./amounts.ts";
import { Answerable } from "./attribute-names.ts";
import type { Corpus } from "./corpus.ts";
import type { Drafts, ValueDraft } from "./drafts.ts";
import { entryOf, tally } from "./lists.ts";
import type { Token } from "./tokens.ts";

const DEEPEST_KIND = 3;

/** Whether a token can tell a shopper something about the noun after it. */
export type Describes = (token: Token) => boolean;

/**
 * Tells words of the trade ("kurta", "LED") from the names that makers give their ranges ("Brea"):
 * outside the dictionary, a word counts once several makers use it.
 */
export function commonWords(corpus: Corpus): Describes {
  const makers = new Map<Token, Set<unknown>>();
  for (let product = 0; product < corpus.size; product++) {
    const title = corpus.title(product);
    const maker = corpus.products[product]!.attributes?.brand ?? title[0];
    for (const token of title.slice(corpus.brandLengths[product])) {
      const known = entryOf(makers, token, () => new Set());
      if (known.size < 4) known.add(maker);
    }
  }
  const verdicts = new Map<Token, boolean>();
  const judge = (token: Token): boolean => {
    if (token.role !== "word" || /\d/.test(token.word) || countOf(token.word.split("-")[0]!) !== undefined)
      return false;
    return (token.is.english && !token.is.name && token.word.length > 2) || (makers.get(token)?.size ?? 0) >= 4;
  };
  return (token) => entryOf(verdicts, token, () => judge(token));
}

/** Finds each title's noun for the product: the last noun of its first phrase that ends in one. */
export function findKinds(corpus: Corpus, describes: Describes): void {
  const endsPhrase = (token: Token | undefined): boolean =>
    token?.role !== "word" && token?.word !== "&" && token?.word !== "and";
  const isNoun = (token: Token): boolean =>
    describes(token) && (token.is.english ? token.is.noun || token.word.endsWith("s") : true);
  const endings = new Map<Token, number>();
  const uses = new Map<Token, number>();
  for (let product = 0; product < corpus.size; product++) {
    corpus.title(product).forEach((token, place, title) => {
      tally(uses, token);
      if (endsPhrase(title[place + 1])) tally(endings, token);
    });
  }
  // A word that mostly stands before others describes; it does not name.
  const names = (token: Token): boolean =>
    isNoun(token) && (endings.get(token) ?? 0) >= (token.is.thing && !token.is.quality ? 0.1 : 0.4) * uses.get(token)!;

  for (let product = 0; product < corpus.size; product++) {
    const title = corpus.title(product);
    for (let place = corpus.brandLengths[product]!; place < Math.min(title.length, 60); place++) {
      const token = title[place]!;
      const isJoin = token.word === "/" || token.word === ".";
      if (token.role === "linker" || (token.role === "break" && !isJoin)) {
        if (corpus.kindPlaces[product]! >= 0) break;
      } else if (endsPhrase(title[place + 1]) && names(token)) corpus.kindPlaces[product] = place;
    }
  }
}

/** Drafts the tree of kinds that titles spell from right to left: faucet, kitchen faucet, pull-down kitchen faucet. */
export function draftKinds(corpus: Corpus, drafts: Drafts, describes: Describes): void {
  const facet = drafts.facet({
    name: "kind",
    topic: "kind of product",
    question: "What kind of product are you after?",
    source: "text",
    form: "choice",
    answerable: Answerable.mostly,
  });
  for (let product = 0; product < corpus.size; product++) {
    const [title, head] = [corpus.title(product), corpus.kindPlaces[product]!];
    let kind: ValueDraft | undefined;
    for (let place = head; place >= corpus.brandLengths[product]! && place > head - DEEPEST_KIND; place--) {
      const token = title[place]!;
      if (kind && !describes(token)) break;
      const key = kind ? `${token.key} ${kind.key}` : token.key;
      kind =
        facet.values.get(key) ?? facet.value(key, kind ? `${token.label} ${lowered(kind.label)}` : token.label, kind);
    }
    if (kind) drafts.give(product, kind);
  }
}

/** A label as it reads inside a sentence. Abbreviations keep their capitals. */
export function lowered(label: string): string {
  return label.replace(/(?<![\p{L}\p{N}])\p{Lu}(?=\p{Ll}+(?![\p{L}\p{N}]))/gu, (capital) => capital.toLowerCase());
}
