import type { Facet } from "../../../catalog/facets/catalog-index.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import type { Product } from "../../../catalog/product.ts";

/** The parts of a catalog that are embedded, in the order in which they are. */
export const SUBJECTS = ["samples", "kinds", "labels", "products", "words"] as const;
export type Subject = (typeof SUBJECTS)[number];

/** Texts to embed, each with the numbers of the products that it describes, if it describes any. */
export type Lesson = Map<string, number[]>;

/** The model reads about 2,000 tokens a second on one core, so all subjects together take under a minute. */
const TOKEN_BUDGETS: Record<Subject, number> = {
  samples: 2_000,
  kinds: 30_000,
  labels: 12_000,
  products: 45_000,

  words: 12_000,
};
const SAMPLE_SIZE = 48;
const MAX_LISTING_LENGTH = 200;

const estimateTokens = (text: string): number => 2 + Math.ceil(text.length / 4.5);

/** What to embed of one subject: the most common first, as far as its budget goes. */
export function lessonOf(subject: Subject, shelf: Shelf): Lesson {
  const lesson: Lesson = new Map();
  let tokens = 0;
  for (const [text, product] of textsOf(subject, shelf)) {
    if (!lesson.has(text)) {
      // A search through some of the products would hide the others.
      if ((tokens += estimateTokens(text)) > TOKEN_BUDGETS[subject]) return subject === "products" ? new Map() : lesson;
      lesson.set(text, []);
    }
    if (product !== undefined) lesson.get(text)!.push(product);
  }
  return lesson;
}

function* textsOf(subject: Subject, shelf: Shelf): Generator<[text: string, product?: number]> {
  const namesKinds = (facet: Facet): boolean => facet.name === "kind" || facet.name === "category";
  if (subject === "samples") for (const product of sampleProducts(shelf, SAMPLE_SIZE)) yield [describe(product)];
  if (subject === "products") for (let i = 0; i < shelf.productCount; i++) yield [describe(shelf.product(i)), i];
  if (subject === "kinds") yield* labelsOf(shelf, namesKinds);
  if (subject === "labels") yield* labelsOf(shelf, (facet) => !namesKinds(facet) && facet.topic !== "brand");

  if (subject === "words") yield* commonWords(shelf);
}

/** Leaves out what the model has no feel for: the brand and the figures. */
function describe({ title, category, description, attributes = {} }: Product): string {
  const traits = Object.entries(attributes).flatMap(([name, value]) => (name === "brand" ? [] : [value].flat()));
  const wordy = traits.filter((trait) => typeof trait === "string" && !/\d/.test(trait));
  const parts = [title, category?.split(" > ").at(-1), description?.slice(0, MAX_LISTING_LENGTH / 2), wordy.join(", ")];
  return parts.filter(Boolean).join(". ").slice(0, MAX_LISTING_LENGTH).toLowerCase();
}

function labelsOf(shelf: Shelf, includes: (facet: Facet) => boolean): [string][] {
  const { starts } = shelf.index.valueOffers;
  return shelf.facets
    .filter((facet) => facet.form !== "amount" && facet.answerable > 0 && includes(facet))
    .flatMap(({ firstValue, endValue }) => Array.from({ length: endValue - firstValue }, (_, i) => firstValue + i))
    .sort((a, b) => starts[b + 1]! - starts[b]! - (starts[a + 1]! - starts[a]!))
    .map((value) => [shelf.index.valueLabels[value]!.toLowerCase()]);
}

function commonWords(shelf: Shelf): [string][] {
  const { terms, termWords, termPostings } = shelf.index;
  const count = (term: number): number => termPostings.starts[term + 1]! - termPostings.starts[term]!;
  return [...terms.keys()]
    .filter((term) => count(term) > 1 && /^\p{L}{3,}$/u.test(terms[term]!))
    .sort((a, b) => count(b) - count(a))
    .map((term) => [termWords[term]!.toLowerCase()]);
}

/** Products spread evenly over the catalog. */
export function sampleProducts(shelf: Shelf, most: number): Product[] {
  const count = Math.min(most, shelf.productCount);
  return Array.from({ length: count }, (_, i) => shelf.product(Math.floor((i * shelf.productCount) / count)));
}
