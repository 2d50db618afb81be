import { Answerable } from "./attribute-names.ts";
import { spell } from "./brands.ts";
import { Stated } from "./catalog-index.ts";
import type { Corpus } from "./corpus.ts";
import type { Drafts, FacetSpec } from "./drafts.ts";
import { askForPart } from "./features.ts";
import type { Describes } from "./kinds.ts";
import { tally } from "./lists.ts";
import type { Token } from "./tokens.ts";
import { capitalise, lowered } from "./words.ts";

interface Asking extends Omit<FacetSpec, "source" | "form"> {
  /** Opens the yes/no question about one value. */
  asksForOne?: string;
  /** Its names are too long to share an option. */
  standAlone?: boolean;
}

const ASKED_BY_PREPOSITION = new Map([
  [
    "with",
    {
      name: "text:extras",
      topic: "comes with",
      question: "What should it come with?",
      asksForOne: "Should it come with",
    },
  ],
  ["for", { name: "text:purpose", topic: "what it is for", question: "What is it for?", leastStated: Stated.byHalf }],
]);
const MIN_PRODUCTS = 3;

/** Products by the name that their titles give to something, for names that recur. */
class Names {
  private readonly byKey = new Map<string, { tokens: Token[]; products: number[] }>();

  add(tokens: Token[], product: number): void {
    this.byKey
      .getOrInsertComputed(tokens.map(({ key }) => key).join(" "), () => ({ tokens, products: [] }))
      .products.push(product);
  }

  draft(
    drafts: Drafts,
    { asksForOne, standAlone = false, ...spec }: Asking,
    labelOf: (words: string) => string,
    least = MIN_PRODUCTS,
  ): void {
    const recurring = [...this.byKey].filter(([, { products }]) => products.length >= least);
    if (recurring.length < 2) return;
    const facet = drafts.facet({ ...spec, source: "text", form: "choice" });
    for (const [key, { tokens, products }] of recurring) {
      const value = facet.value(key, labelOf(tokens.map(({ label }) => label).join(" ")));
      value.standsAlone = standAlone;
      if (asksForOne) value.confirming = askForPart(asksForOne, value.label, tokens.at(-1)!);
      for (const product of products) drafts.give(product, value);
    }
  }
}

/** Drafts what titles say after the product's name: "with soap dispenser", "for dry skin". */
export function draftComplements(corpus: Corpus, drafts: Drafts, describes: Describes): void {
  const found = new Map([...ASKED_BY_PREPOSITION.keys()].map((word) => [word, new Names()]));
  for (let product = 0; product < corpus.size; product++) {
    const title = corpus.title(product);
    for (let place = Math.max(corpus.kindPlaces[product]!, 0); place < title.length; place++) {
      const names = title[place]!.role === "linker" && found.get(title[place]!.word);
      if (!names) continue;
      let end = place + 1;
      while (title[end]?.role === "word" || title[end]?.role === "amount") end++;
      const [before, noun] = [title[end - 2]!, title[end - 1]!];
      if (!describes(noun, product) || !noun.is.thing || !noun.is.mostlyNoun) continue;
      names.add(describes(before, product) ? [before, noun] : [noun], product);
    }
  }
  for (const [word, spec] of ASKED_BY_PREPOSITION)
    found
      .get(word)!
      .draft(drafts, { ...spec, answerable: Answerable.sometimes }, (words) => capitalise(lowered(words)));
}

/** Drafts the maker's own name for a finish, where titles are in the habit of ending with it: "Cabinet in Cognac". */
export function draftFinishes(corpus: Corpus, drafts: Drafts, isColour: Describes): void {
  const names = new Names();
  let [named, coloured] = [0, 0];
  for (let product = 0; product < corpus.size; product++) {
    const title = corpus.title(product);
    const start = title.findLastIndex(({ word }) => word === "in") + 1;
    const end = title.findIndex(({ role }, place) => place >= start && role !== "word");
    const name = title.slice(start, end < 0 ? undefined : end);
    if (start <= corpus.kindPlaces[product]! || start === 0 || name.length === 0 || name.length > 3) continue;
    names.add(name, product);
    named++;
    if (name.some((token) => isColour(token, product))) coloured++;
  }
  const spec = {
    name: "text:finish",
    topic: "finish",
    question: "Which finish would you like?",
    answerable: Answerable.sometimes,
  };
  if (coloured > named / 2 && !drafts.facets.has("attribute:finish"))
    names.draft(drafts, { ...spec, standAlone: true }, (words) => capitalise(lowered(words)), 1);
}

/** Drafts each maker's ranges, the names that follow its own: Dell's Inspiron and Latitude. Only its fans know them. */
export function draftRanges(corpus: Corpus, drafts: Drafts, isCommon: (token: Token) => boolean): void {
  const makers = new Map<string, Names>();
  const afterMaker = new Map<Token, number>();
  const nameOf = (product: number): Token | undefined =>
    corpus.brandLengths[product] ? corpus.title(product)[corpus.brandLengths[product]] : undefined;
  for (let product = 0; product < corpus.size; product++) {
    const name = nameOf(product);
    if (name) tally(afterMaker, name);
  }
  for (let product = 0; product < corpus.size; product++) {
    const name = nameOf(product);
    if (name?.role !== "word" || /\d/.test(name.word) || name.word.length < 3) continue;
    if (
      isCommon(name) &&
      (name.is.quality || name.is.thing || !name.is.english || afterMaker.get(name)! < 0.9 * name.count)
    )
      continue;
    const maker = spell(corpus.title(product).slice(0, corpus.brandLengths[product]));
    makers.getOrInsertComputed(maker, () => new Names()).add([name], product);
  }
  for (const [maker, names] of makers) {
    const spec = {
      name: `range:${maker}`,
      topic: "product range",
      question: `Any particular ${maker} range?`,
      answerable: Answerable.seldom,
      // They matter only once the maker is settled.
      leastStated: Stated.byMost,
    };
    names.draft(drafts, spec, (words) => words);
  }
}
