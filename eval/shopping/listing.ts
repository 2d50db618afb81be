import type { Product } from "../../catalog/product.ts";
import { isInStock } from "./tasks.ts";

const PROMPT_LENGTH = 600;

/** A listing's named facts as the export gives them, under lower-case names. */
export function fieldsOf(product: Product): Map<string, string[]> {
  const fields = new Map<string, string[]>();
  const add = (name: string, values: unknown[]): void => {
    const texts = values.flatMap((value) => String(value ?? "").trim() || []);
    if (texts.length > 0)
      fields.set(name.toLowerCase(), [...new Set([...(fields.get(name.toLowerCase()) ?? []), ...texts])]);
  };
  add("category", product.category?.split(">") ?? []);
  add("price", [product.price]);
  for (const [name, value] of Object.entries(product.attributes ?? {})) add(name, [value].flat());
  for (const variant of product.variants?.filter(isInStock) ?? []) {
    for (const [name, value] of Object.entries(variant.options)) add(name, [value]);
  }
  return fields;
}

/** Fields that a shop keeps for itself, which are no part of what anyone wants. */
export function isBookkeeping(field: string): boolean {
  return /\b(id|sku|gtin|ean|upc|mpn|isbn|barcode|code|ratings?|reviews?|date|year|images?|stock)\b/i.test(field);
}

export function isBrandField(field: string): boolean {
  return /^(brand|vendor|manufacturer|maker|designer)$/i.test(field);
}

/** A listing for a prompt: one line of JSON, so that its text cannot pass for the prompt's own. */
export function quoteListing(product: Product): string {
  const facts = [...fieldsOf(product)].map(([name, values]) => `${name}: ${values.join(", ")}`);
  return JSON.stringify([product.title, ...facts, product.description ?? []].flat().join("; ").slice(0, PROMPT_LENGTH));
}

/** Equal for products that no shopper could tell apart, such as one listing entered twice. */
export function appearanceOf(product: Product): string {
  return JSON.stringify([product.title, product.description, [...fieldsOf(product)]]);
}
