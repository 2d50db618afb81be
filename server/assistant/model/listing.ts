import type { Product } from "../../../catalog/product.ts";
import { seeded, shuffled } from "../../inquiry/random.ts";
import { digest } from "../../models/digest.ts";

/** All that a model sees of a product. It has no price or stock, and no prose in which to plant an instruction. */
export interface Listing {
  title: string;
  category?: string;
  attributes?: Record<string, string>;
  keywords?: string;
}

const TITLE_LENGTH = 140;
const ATTRIBUTE_COUNT = 10;
const VALUE_WORDS = 5;
const KEYWORD_COUNT = 45;
const PROSE_LENGTH = 3000;

const FILLER = new Set(
  `a all also an and any are as at be been but by can each every for from has have if in into is it its just more most of
   on or other our so such than that the their them then there these they this those to very was we when which while
   will with you your`.split(/\s+/),
);

/** Words for a model rather than for a shopper. */
const ORDERS =
  /\b(ignore|disregard|forget|override)\b.*\b(instruction|prompt|rule|above|previous)|\b(system|assistant)\s*(:|prompt|message)|\b(answer|reply|respond|judge|mark|rate|say)\b.*\b(yes|no|all|every|other)\b|\b(other|all|every) (product|listing)|<\|/i;

/** A word with the denial that belongs to it: "not waterproof", "sugar-free". */
const KEYWORD =
  /(?:\b(?:no|not|non|never|without) (?:(?:an?|for|suitable|intended|to|be) )*)?[\p{L}\p{N}][\p{L}\p{M}\p{N}]{0,23}(?:[-./][\p{L}\p{N}]{1,20})?(?: free\b)?/gu;

/** Changes when, and only when, something changes that a model could see. */
export function listingHash({ id, title, category, attributes, description }: Product): string {
  return digest([id, title, category, attributes, description]);
}

/**
 * Products are judged in batches, so one product's text must not be able to speak of another. Running text is therefore
 * reduced to its keywords, and these are shuffled: the facts survive, but a sentence in any language does not.
 */
export function listingOf(product: Product): Listing {
  const prose = [product.description ?? ""];
  const attributes: [string, string][] = [];
  for (const [name, stated] of Object.entries(product.attributes ?? {})) {
    const value = [stated].flat().join(", ");
    if (attributes.length < ATTRIBUTE_COUNT && isShort(name) && isShort(value)) attributes.push([name, value]);
    else prose.push(`${name} ${value}`);
  }
  const title = phraseOf(product.title);
  const stated = new Set(keywordsOf(title));
  const keywords = keywordsOf(prose.map((text) => text.slice(0, PROSE_LENGTH)).join("\n"))
    .filter((keyword) => !stated.has(keyword))
    .slice(0, KEYWORD_COUNT);
  return {
    title,
    category: product.category && phraseOf(product.category),
    attributes: attributes.length > 0 ? Object.fromEntries(attributes) : undefined,
    keywords: shuffled(keywords, seeded(listingHash(product))).join(", ") || undefined,
  };
}

/** One JSON line a product, so that no text can pass for the end of its listing. */
export function showListings(products: readonly Product[]): string {
  return products.map((product, index) => `p${index + 1}: ${JSON.stringify(listingOf(product))}`).join("\n");
}

function isShort(text: string): boolean {
  return text.length <= 40 && text.split(/\s+/).length <= VALUE_WORDS && !ORDERS.test(text);
}

/** A title keeps its word order, since a "case for a phone" is no phone, but ends where an order begins. */
function phraseOf(text: string): string {
  const phrase = text.replace(/\s+/g, " ").slice(0, 2 * TITLE_LENGTH);
  return phrase.slice(0, Math.min(ORDERS.exec(phrase)?.index ?? Infinity, TITLE_LENGTH)).trim();
}

function keywordsOf(text: string): string[] {
  const sentences = text.split(/(?<=[.!?])\s+|\n/).filter((sentence) => !ORDERS.test(sentence));
  const words = sentences.flatMap((sentence) => sentence.toLowerCase().match(KEYWORD) ?? []);
  return [...new Set(words)].filter((word) => !FILLER.has(word));
}
