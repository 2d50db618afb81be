import { Answerable, isMakerName, questionAbout } from "./attribute-names.ts";
import type { Corpus } from "./corpus.ts";
import type { Drafts } from "./drafts.ts";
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
    const words = wordsByBrand.getOrInsertComputed(brand, () => tokenize(brand).map(fold));
    const title = corpus.title(product);
    if (words.length < title.length && words.every((word, place) => title[place]!.word === word))
      corpus.brandLengths[product] = words.length;
  });
}

/** For each length up to LONGEST_NAME, how many titles open with the same tokens as each product's. */
function countOpenings(corpus: Corpus): Uint32Array[] {
  let openings = new Uint32Array(corpus.size);
  return Array.from({ length: LONGEST_NAME }, (_, place) => {
    const ids = new Map<number, number>();
    const counts = new Uint32Array(corpus.size);
    openings = openings.map((shorter, product) => {
      const key = shorter * (corpus.vocabulary.tokens.length + 1) + (corpus.title(product)[place]?.id ?? -1) + 1;
      const id = ids.getOrInsert(key, ids.size);
      counts[id]!++;
      return id;
    });
    return openings.map((opening) => counts[opening]!);
  });
}

/** Where most titles open with words that are seldom used elsewhere, those words are brands. */
function learnBrands(corpus: Corpus, drafts: Drafts): void {
  const openings = countOpenings(corpus);
  const lengths = corpus.brandLengths.map((_, product) =>
    brandLength(corpus.title(product), (length) => openings[length - 1]![product]!),
  );
  const isCoined = (product: number): boolean => lengths[product]! > 0 && !corpus.title(product)[0]!.is.english;
  if (lengths.filter((_, product) => isCoined(product)).length < corpus.size / 4) return;

  corpus.brandLengths.set(lengths);
  const facet = drafts.facet({
    name: "brand",
    topic: "brand",
    question: questionAbout("brand"),
    source: "text",
    form: "choice",
    answerable: Answerable.seldom,
  });
  lengths.forEach((length, product) => {
    const name = corpus.title(product).slice(0, length);
    if (length === 0 || openings[0]![product]! < 3) return;
    const key = name.map((token) => token.key).join("");
    drafts.give(product, facet.values.get(key) ?? facet.value(key, spell(name)));
  });
}

function brandLength(title: Token[], sharing: (length: number) => number): number {
  const [first, second] = title;
  if (!first || !second || first.role === "amount" || /^\d/.test(first.word)) return 0;
  // A word that is common elsewhere, such as "Home", or that means nothing alone, starts a name only with its habitual partner.
  const standsAlone = sharing(1) >= 0.6 * first.count && first.role !== "filler";
  if (!standsAlone && (sharing(2) < 5 || sharing(2) < 0.4 * sharing(1) || second.role === "amount")) return 0;
  let length = standsAlone ? 1 : 2;
  // Several makers may share a first word that is in the dictionary: "American Standard", "American Woodmark".
  const leastShare = (): number => (length === 1 && first.is.english && second.role === "word" ? 0.3 : 0.9);
  const continues = (): boolean =>
    sharing(length + 1) >= Math.max(4, leastShare() * sharing(length)) && !/\d|^(wo)?mens?$/.test(title[length]!.word);
  while (length < Math.min(LONGEST_NAME, title.length - 1) && continues()) length++;
  return length;
}

/** Tokens as a name is written: "U.S. Ceramic", "Black+Decker". */
export function spell(name: Token[]): string {
  const spaced = name.map(({ label }) => label).join(" ");
  return spaced
    .replace(/ ([.,])/g, "$1")
    .replace(/(?<=\b\p{L}\.) (?=\p{L}\.)| (?=[+/])|(?<=[+/]) /gu, "")
    .replace(/[ ,&-]+$/, "");
}
