import { z } from "zod";
import type { AttributeGate } from "../attributes.ts";
import { safeLink } from "../fields/links.ts";
import { paragraphs, plainLine, splitList } from "../fields/text.ts";
import type { Listing } from "../listing.ts";
import { isObject } from "../record.ts";
import { categoryPath } from "../row-listing.ts";
import type { Dialect } from "../row-reader.ts";

export const shopifyCsv: Dialect = {
  name: "Shopify",
  recognises: (keys) =>
    (keys.has("handle") || keys.has("urlhandle")) &&
    ["variantprice", "bodyhtml", "option1name", "publishedononlinestore", "compareatprice"].some((key) =>
      keys.has(key),
    ),
  isClosed: true,
  names: [
    [/^vendor$/, "brand"],
    [/^id$|^(seo|included) |^google shopping custom/, "ignore"],
    [/^variant id$/, "id"],
    [/inventory tracker$/, "platform rule"],
    [/^google shopping google product category$/, "ignore"],
  ],
  alsoAttributes: / product metafields (custom|my fields|shopify(?! discovery)) /,
  refine(listing, row) {
    if (!listing.title && !listing.options && listing.price === undefined && !listing.sku)
      return "it only adds an image";
    if (listing.group) listing.url ??= productPath(listing.group);
    const tracker = ["variantinventorytracker", "inventorytracker"].find(
      (key) => row.layout.indexOf(key) !== undefined,
    );
    if (tracker && !row.named(tracker)) listing.inStock = true;
    // Status belongs to the product, so a later row cannot publish what the first one hides.
    if (listing.hidden === false) listing.hidden = undefined;
    return undefined;
  },
};

function productPath(handle: string): string {
  return `/products/${encodeURIComponent(handle)}`;
}

const text = z.string().nullish();
const id = z.union([z.string(), z.number()]).transform(String);
const money = z.union([z.string(), z.number()]).nullish();
const image = z.object({ id: id.optional(), src: text });

/** A product of products.json, in the storefront's shape or the Admin API's. */
export const shopifyProductSchema = z.object({
  id: id.optional(),
  title: z.string(),
  handle: z.string(),
  body_html: text,
  vendor: text,
  product_type: text,
  status: text,
  published_at: text,
  tags: z.union([z.string(), z.array(z.string())]).nullish(),
  options: z.array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)])).nullish(),
  images: z.array(z.union([image, z.string().transform((src) => ({ id: undefined, src }))])).nullish(),
  variants: z.array(
    z.object({
      id: id.optional(),
      option1: text,
      option2: text,
      option3: text,
      price: money,
      compare_at_price: money,
      available: z.boolean().nullish(),
      inventory_quantity: z.number().nullish(),
      inventory_policy: text,
      inventory_management: text,
      featured_image: image.nullish(),
      image_id: id.nullish(),
    }),
  ),
});

export function isShopifyProduct(record: Record<string, unknown>): boolean {
  const first: unknown = Array.isArray(record.variants) ? (record.variants[0] ?? {}) : undefined;
  return typeof record.handle === "string" && isObject(first) && ("body_html" in record || "option1" in first);
}

export function shopifyListing(
  product: z.infer<typeof shopifyProductSchema>,
  place: number,
  gate: AttributeGate,
): Listing {
  const title = plainLine(product.title);
  if (product.status && product.status.toLowerCase() !== "active")
    return { place, title, hidden: `status is "${product.status}"` };
  if (product.published_at === null) return { place, title, hidden: "it is not published to the online store" };

  const url = productPath(product.handle);
  const images = new Map(product.images?.map(({ id, src }) => [id, src]));
  const price = (written: z.infer<typeof money>): number | undefined =>
    written == null || written === "" ? undefined : Number(written);
  const listing: Listing = {
    place,
    id: product.id ?? product.handle,
    title,
    description: paragraphs(product.body_html ?? "") || undefined,
    category: categoryPath(product.product_type ?? ""),
    url,
    image: safeLink(product.images?.[0]?.src ?? undefined),
    variants: product.variants.map((variant) => {
      const sellsAnyway = variant.inventory_management === null || variant.inventory_policy === "continue";
      const member: Listing = {
        place,
        id: variant.id,
        price: price(variant.price),
        compareAtPrice: price(variant.compare_at_price),
        inStock: variant.available ?? (sellsAnyway || (variant.inventory_quantity ?? 1) > 0),
        url: variant.id && `${url}?variant=${encodeURIComponent(variant.id)}`,
        cartUrl: variant.id && `/cart/${encodeURIComponent(variant.id)}:1?storefront=true`,
        variantImage: safeLink(variant.featured_image?.src ?? images.get(variant.image_id ?? "") ?? undefined),
      };
      for (const [index, value] of [variant.option1, variant.option2, variant.option3].entries()) {
        if (value) gate.addOption(member, product.options?.[index] ?? `option ${index + 1}`, value);
      }
      return member;
    }),
  };
  if (product.vendor) gate.add(listing, "brand", [product.vendor]);
  gate.addTags(listing, Array.isArray(product.tags) ? product.tags.map(plainLine) : splitList(product.tags ?? ""));
  return listing;
}
