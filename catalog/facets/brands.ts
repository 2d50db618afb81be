import { Answerable, isMakerName, questionAbout } from "./attribute-names.ts";
import type { Corpus } from "./corpus.ts";
import type { Drafts } from "./drafts.ts";
import { entryOf } from "./lists.ts";
import type { Token } from "./tokens.ts";
import { fold, tokenize } from "./words.ts";

const LONGEST_NAME = 4;

/** Marks the maker's name at the start of titles, so that "Black Diamond" is not read as a colour. */
export function findBrands(corpus: Corpus, drafts: Drafts): void {
  const listed = [...drafts.facets.values()].find(({ spec }) => spec.source === "attribute" && isMakerName(spec.topic));
  if (listed) markListedBrands(corpus, listed.spec.topic);
  else learnBrands(corpus, drafts);
}

function markListedBrands(corpus: Corpus, attribute: string): void {
  const wordsByBrand = new Map<string, string[]>();
  corpus.products.forEach(({ attributes }, product) => {
    const brand = String(attributes?.[attribute] ?? "");
    corpus.makers[product] = brand;
    const words = entryOf(wordsByBrand, brand, () => tokenize(brand).map(fold));
    const title = corpus.title(product);
    if (words.length < title.length && words.every((word, place) => title[place]!.word === word))
      corpus.brandLengths[product] = words.length;
  });
}

/** The titles that open with some run of tokens. */
interface Opening {
  count: number;
  next: Map<Token, Opening>;
}

/** Where most titles open with words that are seldom used elsewhere, those words are brands. */
function learnBrands(corpus: Corpus, drafts: Drafts): void {
  const root: Opening = { count: 0, next: new Map() };
  for (let product = 0; product < corpus.size; product++) {
    let opening = root;
    for (const token of corpus.title(product).slice(0, LONGEST_NAME)) {
      opening = entryOf(opening.next, token, () => ({ count: 0, next: new Map() }));
      opening.count++;
    }
  }

  const lengths = corpus.brandLengths.map((_, product) => brandLength(corpus.title(product), root));
  const isCoined = (product: number): boolean => lengths[product]! > 0 && !corpus.title(product)[0]!.is.english;
  if (lengths.filter((_, product) => isCoined(product)).length < corpus.size / 4) return;

  corpus.brandLengths.set(lengths);
  const facet = drafts.facet({
    name: "text:brand",
    topic: "brand",
    question: questionAbout("brand"),
    source: "text",
    form: "choice",
    answerable: Answerable.seldom,
  });
  lengths.forEach((length, product) => {
    const name = corpus.title(product).slice(0, length);
    if (length === 0 || root.next.get(name[0]!)!.count < 3) return;
    const key = name.map((token) => token.key).join("");
    drafts.give(product, facet.values.get(key) ?? facet.value(key, name.map(({ label }) => label).join(" ")));
  });
}

function brandLength(title: Token[], root: Opening): number {
  const [first, second] = title;
  if (!first || !second || first.role === "amount" || /^\d/.test(first.word)) return 0;
  let opening = root.next.get(first)!;
  let length = 1;
  if (opening.count < 0.6 * first.count) {
    const pair = opening.next.get(second)!;
    if (pair.count < 5 || pair.count < 0.5 * opening.count || second.role === "amount") return 0;
    [opening, length] = [pair, 2];
  }
  for (; length < Math.min(LONGEST_NAME, title.length - 1); length++) {
    const token = title[length]!;
    const longer = opening.next.get(token)!;
    if (longer.count < 4 || longer.count < 0.9 * opening.count || /\d/.test(token.word)) break;
    opening = longer;
  }
  return length;
}
