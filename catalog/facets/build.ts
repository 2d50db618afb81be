import { decoded } from "../formats/fields/text.ts";
import type { Product } from "../product.ts";
import { draftAmounts } from "./amounts.ts";
import { Answerable } from "./attribute-names.ts";
import { MAX_LABEL_LENGTH } from "./attribute-values.ts";
import { draftAttributes } from "./attributes.ts";
import { findBrands } from "./brands.ts";
import type { CatalogIndex, Lists } from "./catalog-index.ts";
import { Collocations } from "./collocations.ts";
import { Corpus } from "./corpus.ts";
import { Drafts, type ValueDraft } from "./drafts.ts";
import { wordFeatures } from "./features.ts";
import { mergeSynonyms } from "./synonyms.ts";
import { commonWords, draftKinds, findKinds, type Describes } from "./kinds.ts";
import { mostCommon, tally } from "./lists.ts";
import { draftComplements, draftFinishes, draftRanges } from "./phrases.ts";
import { draftQualities } from "./qualities.ts";
import { categoryPath, indexTerms } from "./search-terms.ts";
import { draftSlots } from "./slots.ts";
import { COLOUR } from "./theme-table.ts";
import { draftThemes } from "./themes.ts";

import { spellingKey } from "./words.ts";

/** How many times likelier the best seller is than the worst, before the shopper has said anything. */
const POPULARITY_SPREAD = 4;

/** Finds all that can be asked and searched in a catalog. Takes seconds on a large one, so call it off the serving thread. */
export function buildIndex(catalog: readonly Product[]): CatalogIndex {
  const products = catalog.map(asShown);
  const firstOffers = new Uint32Array(products.length + 1);
  products.forEach(
    ({ variants }, product) => (firstOffers[product + 1] = firstOffers[product]! + (variants?.length || 1)),
  );
  const drafts = new Drafts(firstOffers);
  const offers = readOffers(products, drafts);
  draftCategories(products, drafts);
  draftAttributes(products, drafts);

  const corpus = new Corpus(products);
  const isEnglish = corpus.isEnglish();
  if (isEnglish) findBrands(corpus, drafts);
  draftAmounts(corpus, drafts);
  if (isEnglish) draftFromText(corpus, drafts);

  const currencies = new Map<string, number>();
  for (const { currency } of products) if (currency) tally(currencies, currency);
  const productIds = products.map(({ id }) => id);
  return {
    listings: writeListings(products),
    productIds,
    productsById: Uint32Array.from([...productIds.keys()].sort((a, b) => (productIds[a]! < productIds[b]! ? -1 : 1))),
    firstOffers,
    currency: mostCommon(currencies),
    ...offers,
    ...indexTerms(corpus, firstOffers),
    ...drafts.pack(offers.offerProducts, offers.offerInStock),
  };
}

/** Whittle's own format is read as it stands, but a shopper should see "&" for "&amp;". */
function asShown(product: Product): Product {
  const [title, description] = [decoded(product.title), product.description && decoded(product.description)];
  return title === product.title && description === product.description ? product : { ...product, title, description };
}

function draftFromText(corpus: Corpus, drafts: Drafts): void {
  const isCommon = commonWords(corpus);
  findKinds(corpus, isCommon);
  const collocations = new Collocations(corpus);
  const themeOf = draftThemes(corpus, drafts);
  // A colour or a material has a question of its own.
  const describes: Describes = (token, product) => isCommon(token) && !themeOf(token, product)?.isIncidental;
  draftKinds(corpus, collocations, drafts, describes);
  draftQualities(corpus, collocations, drafts, (token, product) => isCommon(token) && !themeOf(token, product));
  draftComplements(corpus, drafts, describes);
  draftSlots(corpus, collocations, drafts, isCommon, themeOf);
  draftFinishes(corpus, drafts, (token, product) => themeOf(token, product) === COLOUR);
  draftRanges(corpus, drafts, isCommon);
  wordFeatures(corpus, drafts);
  for (const [name, facet] of drafts.facets)
    if (/^(slot|type):|^text:(extras|purpose)/.test(name)) mergeSynonyms(facet);
}

function readOffers(
  products: readonly Product[],
  drafts: Drafts,
): Pick<CatalogIndex, "offerProducts" | "offerInStock" | "offerLogPriors"> {
  const offerCount = drafts.firstOffers.at(-1)!;
  const offerProducts = new Uint32Array(offerCount);
  const offerInStock = new Uint8Array(offerCount);
  const offerLogPriors = new Float32Array(offerCount);
  const prices = drafts.facet({
    name: "price",
    topic: "price",
    question: "How much would you like to spend?",
    source: "price",
    form: "amount",
    answerable: Answerable.mostly,
  });
  const popularity = popularityRanks(products);
  products.forEach((product, number) => {
    const offers = product.variants?.length ? product.variants : [product];
    const inStock = offers.map((offer) => product.inStock !== false && offer.inStock !== false);
    const logPrior = popularity(product) * Math.log(POPULARITY_SPREAD) - Math.log(inStock.filter(Boolean).length || 1);
    offers.forEach(({ price = product.price }, place) => {
      const offer = drafts.firstOffers[number]! + place;
      offerProducts[offer] = number;
      offerInStock[offer] = Number(inStock[place]);
      // Of variants that are otherwise alike, the cheapest is shown.
      offerLogPriors[offer] = logPrior - (offers.length > 1 ? 1e-4 * Math.log1p(price ?? 0) : 0);
      if (price !== undefined) prices.amount(price, String(price)).addOffer(offer);
    });
  });
  return { offerProducts, offerInStock, offerLogPriors };
}

/** From 0 to 1. Ranks, because shops state popularity on any scale. */
function popularityRanks(products: readonly Product[]): (product: Product) => number {
  const levels = [...new Set(products.flatMap(({ popularity }) => popularity ?? []))].sort((a, b) => a - b);
  const ranks = new Map<number | undefined, number>(levels.map((level, rank) => [level, (rank + 0.5) / levels.length]));
  return ({ popularity }) => ranks.get(popularity) ?? 0.5;
}

function draftCategories(products: readonly Product[], drafts: Drafts): void {
  const facet = drafts.facet({
    name: "category",
    topic: "category",
    question: "Which category fits best?",
    source: "category",
    form: "choice",
    answerable: Answerable.always,
  });
  const leaves = new Map<string | undefined, ValueDraft | null>();
  const descend = (parent: ValueDraft | undefined, name: string): ValueDraft =>
    facet.value(`${parent ? `${parent.key}>` : ""}${spellingKey(name)}`, name.slice(0, MAX_LABEL_LENGTH), parent);
  products.forEach(({ category }, product) => {
    const leaf = leaves.getOrInsertComputed(
      category,
      () => categoryPath(category).reduce<ValueDraft | undefined>(descend, undefined) ?? null,
    );
    if (leaf) drafts.give(product, leaf);
  });
}

function writeListings(products: readonly Product[]): Lists<Uint8Array> {
  const starts = new Uint32Array(products.length + 1);
  let bytes = Buffer.allocUnsafeSlow(1 << 16);
  products.forEach((product, number) => {
    const [json, start] = [JSON.stringify(product), starts[number]!];
    if (start + json.length * 3 > bytes.length)
      bytes = Buffer.concat([bytes], Math.ceil(1.5 * (start + json.length * 3)));
    starts[number + 1] = start + bytes.write(json, start);
  });
  return { starts, items: new Uint8Array(bytes.subarray(0, starts.at(-1))) };
}
