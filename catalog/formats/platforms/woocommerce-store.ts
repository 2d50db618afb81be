import { z } from "zod";
import type { AttributeGate } from "../attributes.ts";
import { safeLink } from "../fields/links.ts";
import { currencyIn } from "../fields/money.ts";
import { plainLine } from "../fields/text.ts";
import type { Listing } from "../listing.ts";
import { isObject } from "../record.ts";
import { categoryPath, descriptionOf } from "../row-listing.ts";
import { wooCartPath } from "./woocommerce-csv.ts";

const id = z.union([z.string(), z.number()]).transform(String);
const minorUnits = z.union([z.string().regex(/^\d*$/), z.number()]).nullish();
const terms = z
  .array(z.object({ name: z.string(), slug: z.string().optional(), link: z.string().optional() }))
  .default([]);

/** A product or a variation of the Store API. */
export const storeProductSchema = z.object({
  id,
  name: z.string(),
  type: z.string().optional(),
  permalink: z.string().optional(),
  short_description: z.string().optional(),
  description: z.string().optional(),
  prices: z.object({
    price: minorUnits,
    regular_price: minorUnits,
    price_range: z.object({ min_amount: minorUnits }).nullish(),
    currency_code: z.string().optional(),
    currency_minor_unit: z.number().int().min(0).max(8),
  }),
  images: z.array(z.object({ src: z.string() })).default([]),
  categories: terms,
  tags: terms,
  brands: terms,
  attributes: z.array(z.object({ name: z.string(), terms })).default([]),
  variations: z
    .array(
      z.object({ id, attributes: z.array(z.object({ name: z.string(), value: z.string().nullish() })).default([]) }),
    )
    .default([]),
  has_options: z.boolean().optional(),
  is_purchasable: z.boolean().optional(),
  is_in_stock: z.boolean().optional(),
  is_password_protected: z.boolean().optional(),
});

export type StoreProduct = z.infer<typeof storeProductSchema>;

export function isStoreProduct(record: Record<string, unknown>): boolean {
  return isObject(record.prices) && "currency_minor_unit" in record.prices;
}

/** A product names its variations, but their prices and stock come as separate records: `details`, by id. */
export function storeListing(
  product: StoreProduct,
  place: number,
  gate: AttributeGate,
  details?: Map<string, StoreProduct>,
): Listing {
  const title = plainLine(product.name);
  if (product.is_password_protected) return { place, title, hidden: "it is protected by a password" };
  if (product.type === "variation")
    return { place, title, hidden: "it is a variation, which is read with its product" };

  const canAdd = (product.type ?? "simple") === "simple" && !product.has_options && product.is_purchasable !== false;
  const listing: Listing = {
    ...offerOf(product, place),
    title,
    description: descriptionOf(product.short_description, product.description),
    category: categoryOf(product.categories),
    currency: currencyIn(product.prices.currency_code ?? ""),
    cartUrl: canAdd ? wooCartPath(product.id) : undefined,
  };
  const names = (list: StoreProduct["tags"]): string[] => list.map(({ name }) => plainLine(name));
  gate.add(listing, "brand", names(product.brands));
  for (const attribute of product.attributes) gate.add(listing, attribute.name, names(attribute.terms));
  gate.addTags(listing, names(product.tags));

  listing.variants = product.variations.map((variation) => {
    const detail = details?.get(variation.id);
    const member: Listing = detail ? offerOf(detail, place) : { place, id: variation.id };
    member.variantImage = member.image;
    if (variation.attributes.every(({ value }) => value)) member.cartUrl = wooCartPath(variation.id);
    for (const { name, value } of variation.attributes) {
      const term = product.attributes
        .find((attribute) => attribute.name === name)
        ?.terms.find(({ slug }) => slug === value);
      if (value) gate.addOption(member, name, term?.name ?? value);
    }
    return member;
  });
  return listing;
}

function offerOf({ id, prices, is_in_stock, permalink, images }: StoreProduct, place: number): Listing {
  const major = (amount: z.infer<typeof minorUnits>): number | undefined =>
    amount == null || amount === "" ? undefined : Number(amount) / 10 ** prices.currency_minor_unit;
  return {
    place,
    id,
    price: major(prices.price_range?.min_amount ?? prices.price),
    compareAtPrice: major(prices.regular_price),
    inStock: is_in_stock,
    url: safeLink(permalink),
    image: safeLink(images[0]?.src),
  };
}

/** Categories come as a flat list, but a category's link begins with the links of those above it. */
function categoryOf(categories: StoreProduct["categories"]): string | undefined {
  const paths = categories.map((category) =>
    categories
      .filter((other) => other === category || (other.link?.endsWith("/") && category.link?.startsWith(other.link)))
      .sort((a, b) => (a.link?.length ?? 0) - (b.link?.length ?? 0))
      .map(({ name }) => name)
      .join(" > "),
  );
  return categoryPath(paths.join("|"));
}
