import { isDeepStrictEqual } from "node:util";
import type { Product, Variant } from "../product.ts";
import type { Ledger } from "./ledger.ts";
import type { Attributes, Listing } from "./listing.ts";
import type { Pricing } from "./pricing.ts";

/** A product's listings. The head is also a member where the first row of a product is its first variant. */
export interface Family {
  head: Listing;
  members: Listing[];
  /** Another family has taken the head as a variant. */
  isClaimed?: boolean;
}

/** The product's id is empty if the source gives none. */
export function productOf({ head, members }: Family, pricing: Pricing, ledger: Ledger): Product {
  const id = head.group ?? head.id ?? head.sku ?? "";
  const isMember = members[0] === head;
  // A first row with neither price nor options only introduces the variants below it.
  const introduces = isMember && members.length > 1 && !head.options && !hasPrice(head) && members.some(hasPrice);
  const rows = distinctShown(members.slice(introduces ? 1 : 0), head, ledger);
  const own = isMember && !introduces ? undefined : { ...pricing.pricesOf(head), inStock: head.inStock };
  const { attributes, varying } = sortAttributes(head, rows);

  const title = isMember && !introduces ? sharedTitle(rows) : head.title!;
  const variants = rows.map((row, index): Variant => {
    const prices = pricing.pricesOf(row);
    const { price, compareAtPrice } = prices.price === undefined && own ? own : prices;
    const options = varying.length > 0 ? { ...optionsAmong(varying, row), ...row.options } : (row.options ?? {});
    if (Object.keys(options).length === 0 && rows.length > 1 && row.title && row.title !== title)
      options.variant = row.title;
    return defined({
      id:
        (row.id === id ? (row.sku ?? row.id) : (row.id ?? row.sku)) ??
        (Object.values(options).join(" / ") || String(index + 1)),
      options,
      price,
      compareAtPrice,
      inStock: row.inStock ?? own?.inStock ?? true,
      url: row.url === head.url ? undefined : row.url,
      image: row.variantImage ?? (row.image === head.image || !row.title ? undefined : row.image),
      cartUrl: row.cartUrl,
    });
  });
  makeIdsUnique(variants);

  const priced = variants.filter((variant) => variant.price !== undefined);
  // It cannot be bought, and would otherwise seem to sell at its product's lowest price.
  if (priced.length > 0) for (const variant of variants) if (variant.price === undefined) variant.inStock = false;
  const cheapest = priced.length > 0 ? priced.reduce((a, b) => (b.price! < a.price! ? b : a)) : own;
  const isUnpriced = cheapest?.price === 0 && priced.every((variant) => variant.price === 0);
  if (isUnpriced) {
    ledger.warn(head.place, "its price is 0, so it is shown without a price", head.title);
    for (const variant of variants) delete variant.price;
  }

  const hasChoice = variants.length > 1 || Object.keys(variants[0]?.options ?? {}).length > 0;
  return defined({
    id,
    title,
    description: head.description,
    category: head.category ?? rows.find((row) => row.category)?.category,
    price: isUnpriced ? undefined : cheapest?.price,
    compareAtPrice: isUnpriced ? undefined : cheapest?.compareAtPrice,
    currency: head.currency ?? rows.find((row) => row.currency)?.currency,
    inStock: members.length > 0 ? variants.some((variant) => variant.inStock) : (head.inStock ?? true),
    attributes: Object.keys(attributes).length > 0 ? attributes : undefined,
    popularity: head.popularity,
    url: head.url ?? variants[0]?.url,
    image: head.image ?? head.variantImage ?? rows.find((row) => row.image)?.image ?? variants[0]?.image,
    cartUrl: hasChoice ? undefined : (head.cartUrl ?? variants[0]?.cartUrl),
    variants: hasChoice ? variants : undefined,
  });
}

function distinctShown(members: Listing[], head: Listing, ledger: Ledger): Listing[] {
  const byCode = new Map<string | undefined, Listing>();
  return members.filter((member) => {
    const code = member.sku ?? member.id;
    const twin = code === undefined ? undefined : byCode.get(code);
    const repeats =
      twin &&
      isDeepStrictEqual([twin.options, twin.attributes, twin.price], [member.options, member.attributes, member.price]);
    if (member.hidden) ledger.skip(member.place, `a variant: ${member.hidden}`, head.title);
    else if (repeats) ledger.skip(member.place, `it repeats ${ledger.describe(twin.place)}`, head.title);
    else byCode.set(code, member);
    return !member.hidden && !repeats;
  });
}

function hasPrice(listing: Listing): boolean {
  return (listing.price ?? listing.compareAtPrice ?? listing.sale?.price) !== undefined;
}

/** What the variants agree on describes the product. What they differ in tells them apart. */
function sortAttributes(head: Listing, rows: Listing[]): { attributes: Attributes; varying: string[] } {
  const attributes = new Map(Object.entries(head.attributes ?? {}));
  const seen = new Map<string, string>();
  const varying = new Set<string>();
  for (const row of rows) {
    for (const [name, value] of Object.entries(row.attributes ?? {})) {
      if (!attributes.has(name)) attributes.set(name, value);
      if (Array.isArray(value) || name === "tags") continue;
      if (!seen.has(name)) seen.set(name, String(value));
      else if (seen.get(name) !== String(value)) varying.add(name);
    }
  }
  // An option that some variant leaves open, such as WooCommerce's "any size", stays with the product.
  const options = Object.keys(rows[0]?.options ?? {}).filter((name) => rows.every((row) => row.options?.[name]));
  for (const name of [...varying, ...options]) attributes.delete(name);
  return { attributes: Object.fromEntries(attributes), varying: [...varying] };
}

function optionsAmong(names: string[], { attributes }: Listing): Record<string, string> {
  return Object.fromEntries(
    names.flatMap((name) => (attributes?.[name] === undefined ? [] : [[name, String(attributes[name])]])),
  );
}

function makeIdsUnique(variants: Variant[]): void {
  const ids = new Set<string>();
  for (const [index, variant] of variants.entries()) {
    while (ids.has(variant.id)) variant.id += `-${index + 1}`;
    ids.add(variant.id);
  }
}

/** "Jeans - Size 8" and "Jeans - Size 10" are "Jeans". Titles with little in common give the first of them. */
function sharedTitle(rows: Listing[]): string {
  const first = rows[0]!.title!;
  if (rows.every(({ title }) => !title || title === first)) return first;
  const titles = rows.flatMap(({ title }) => (title ? [title.split(" ")] : []));
  const words = titles[0]!;
  const parting = words.findIndex((word, index) => titles.some((title) => title[index] !== word));
  if (parting < 0) return first;
  const shared = `${words.slice(0, parting).join(" ")} `;
  const title = (/^(.+)(?: [-–—|/] |, | \()/.exec(shared)?.[1] ?? shared).trim();
  return title.length >= first.length / 3 ? title : first;
}

function defined<T extends object>(fields: T): T {
  const kept: Partial<T> = {};
  for (const name in fields) if (fields[name] !== undefined) kept[name] = fields[name];
  return kept as T;
}
