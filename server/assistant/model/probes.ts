import { spellingKey } from "../../../catalog/facets/words.ts";
import type { Product } from "../../../catalog/product.ts";
import { type Random, shuffled } from "../../inquiry/random.ts";
import { BATCH_SIZE, type Draft } from "./judge.ts";
import { isPlainLabel } from "./proposer.ts";

/** A question about a catalog field, with products from which that field was removed. */
export interface Probe {
  question: Draft;
  products: Product[];
  /** The index of each product's true choice. Every choice is true equally often, so a bias earns nothing. */
  truths: number[];
}

const FEWEST_CHOICES = 2;
const MOST_CHOICES = 5;
const PRODUCTS_PER_CHOICE = BATCH_SIZE / MOST_CHOICES;
const CATEGORY = "category";

interface Value {
  label: string;
  products: Product[];
}

/** Up to `count` probes of one batch each, from each usable field in turn. No product is asked the same field twice. */
export function drawProbes(
  products: readonly Product[],
  count: number,
  random: Random,
  only?: readonly string[],
): Probe[] {
  const fields = shuffled([...fieldsOf(shuffled(products, random))], random).filter(
    ([field]) => only?.includes(field) ?? true,
  );
  const probes: Probe[] = [];
  for (let before = -1; probes.length > before;) {
    before = probes.length;
    for (const [field, values] of fields) {
      const probe = probes.length < count && takeProbe(field, [...values.values()], random);
      if (probe) probes.push(probe);
    }
  }
  return probes;
}

function fieldsOf(products: readonly Product[]): Map<string, Map<string, Value>> {
  const fields = new Map<string, Map<string, Value>>();
  for (const product of products) {
    const stated = { ...product.attributes, [CATEGORY]: product.category?.split(">").at(-1)!.trim() };
    for (const [field, label] of Object.entries(stated)) {
      // Ratings, dates and measures cannot be judged from words.
      if (typeof label !== "string" || /\d/.test(label) || !isPlainLabel(label) || !isPlainLabel(field)) continue;
      const values = fields.getOrInsert(field, new Map());
      values.getOrInsert(spellingKey(label), { label, products: [] }).products.push(product);
    }
  }
  return fields;
}

function takeProbe(field: string, values: Value[], random: Random): Probe | undefined {
  const common = values.filter(({ products }) => products.length >= PRODUCTS_PER_CHOICE);
  const choices = shuffled(common, random).slice(0, MOST_CHOICES);
  if (choices.length < FEWEST_CHOICES) return undefined;
  const each = Math.min(Math.floor(BATCH_SIZE / choices.length), ...choices.map(({ products }) => products.length));
  const cases = shuffled(
    choices.flatMap(({ products }, truth) => products.splice(0, each).map((product) => ({ product, truth }))),
    random,
  );
  return {
    question: { text: `Which ${field} do you want?`, topic: field, choices: choices.map(({ label }) => label) },
    products: cases.map(({ product }) => hide(field, product)),
    truths: cases.map(({ truth }) => truth),
  };
}

function hide(field: string, product: Product): Product {
  const attributes = Object.entries(product.attributes ?? {}).filter(([name]) => name !== field);
  return { ...product, attributes: Object.fromEntries(attributes), ...(field === CATEGORY && { category: undefined }) };
}
