import { z } from "zod";
import { type AttributeGate, labelOf } from "../attributes.ts";
import { isYes } from "../fields/keywords.ts";
import { parseAmount } from "../fields/money.ts";
import { keyOf, plainLine } from "../fields/text.ts";
import type { Listing, WrittenPrice } from "../listing.ts";
import type { Owner } from "../parts.ts";
import { categoryPath, slashedPaths } from "../row-listing.ts";
import type { Dialect } from "../row-reader.ts";
import type { Row } from "../row.ts";

type Pair = [name: string, value: string];

/** Both layouts: the current one, whose first column is `Item`, and the older "Bulk Edit" with `Item Type`. */
export const bigCommerceCsv: Dialect = {
  name: "BigCommerce",
  recognises: (keys, sample) =>
    (keys.has("itemtype") && keys.has("productcodesku")) ||
    (keys.has("item") &&
      ["options", "inventorytracking", "isvisible"].some((key) => keys.has(key)) &&
      sample.some((cells) => cells.some((cell) => keyOf(String(cell)) === "product"))),
  isClosed: true,
  names: [
    [/^(item( type)?|options|inventory tracking|track inventory|(product )?custom fields)$/, "platform rule"],
    [/^(allow purchases|stop processing rules|image is thumbnail)$/, "platform rule"],
    [/^product code sku$/, "sku"],
    [/^retail price$/, "compare-at price"],
    [/^current stock level$/, "stock"],
    [/^product visible$/, "published"],
    [/^search keywords$/, "tags"],
    [/^(internal image url export|image url import|product image (url|file) 1)$/, "image"],
    // "Product Availability" is free text, such as "Ships in two days".
    [/^((product )?type|product availability|product condition)$/, "ignore"],
  ],
  refine(listing, row, gate) {
    // A file written for import has no ids yet, and names are unique.
    listing.id ??= listing.sku ?? listing.title;
    // The current layout gives categories by number only, and those are dropped.
    listing.category = categoryPath(slashedPaths(row.text("category")?.replaceAll(";", "|") ?? ""));
    listing.image = hosted(listing.image);
    listing.cartUrl ??= cartPath(listing);
    if (trackingOf(row) !== "product") listing.inStock = undefined;
    if (forbidsPurchase(row)) listing.inStock = false;
    if (listing.hidden) return;
    for (const [name, value] of customFieldsIn(row)) gate.add(listing, name, [value]);
  },
  parts: {
    isPart: (row) => /^(variant|sku|rule|image|video)$/.test(typeOf(row)),
    attach(part, row, owner, gate) {
      const type = typeOf(row);
      if (type === "variant" || type === "sku") return readVariant(part, row, owner, gate);
      if (type === "rule") return applyRule(part, row, owner);
      if (type === "video") return "it only adds a video";
      const isMain = isYes(row.named("imageisthumbnail") ?? "");
      if (part.image && (isMain || !owner.product.image)) owner.product.image = part.image;
      return "it only adds an image";
    },
  },
};

function typeOf(row: Row): string {
  return keyOf(row.named("item") ?? row.named("itemtype") ?? "");
}

/** Counts that the shop does not keep are exported as 0. */
function trackingOf(row: Row): "product" | "variant" | undefined {
  const tracking = keyOf(row.named("inventorytracking") ?? row.named("trackinventory") ?? "");
  return /variant|option|sku/.test(tracking) ? "variant" : /product/.test(tracking) ? "product" : undefined;
}

function forbidsPurchase(row: Row): boolean {
  return isYes(row.named("allowpurchases") ?? "") === false;
}

function cartPath({ sku }: Listing): string | undefined {
  return sku && `/cart.php?action=add&sku=${encodeURIComponent(sku)}`;
}

/** A bare file name is of no use without the shop's storage address. */
function hosted(link: string | undefined): string | undefined {
  return link && /^https?:/i.test(link) ? link : undefined;
}

function readVariant(variant: Listing, row: Row, { product, row: productRow }: Owner, gate: AttributeGate): void {
  for (const [name, value] of pairsIn(row)) gate.addOption(variant, name, value);
  variant.cartUrl ??= cartPath(variant);
  variant.variantImage ??= hosted(variant.image);
  if (trackingOf(productRow) !== "variant") variant.inStock = undefined;
  if (forbidsPurchase(row) || forbidsPurchase(productRow)) variant.inStock = false;
  if (!isSet(variant.compareAtPrice)) variant.compareAtPrice = product.compareAtPrice;
  // The product's sale price does not reduce a variant that has a price of its own.
  if (isSet(variant.price)) return;
  variant.price = product.price;
  if (!isSet(variant.sale?.price)) variant.sale = product.sale;
}

/** An empty price is often exported as 0.00. */
function isSet(price: WrittenPrice | undefined): boolean {
  return price !== undefined && parseAmount(String(price))?.value !== 0;
}

/** Variants that a rule has shielded from the rules after it. */
const settled = new WeakSet<Listing>();

/** A rule changes the variants that have its SKU or its options. Its price is "[FIXED]9", "[ADD]2" or "[REMOVE]10%". */
function applyRule(rule: Listing, row: Row, { variants }: Owner): string {
  const wanted = pairsIn(row).map(([name, value]): Pair => [labelOf(name), plainLine(value)]);
  // Several values of one option are alternatives.
  const hasOptions = ({ options = {} }: Listing): boolean =>
    wanted.every(([option]) => wanted.some(([name, value]) => name === option && options[name] === value));
  const fits = (variant: Listing): boolean =>
    rule.sku ? variant.sku === rule.sku : wanted.length > 0 && hasOptions(variant);
  const [, action = "fixed", amount] = /^(?:\[(\w+)\])? ?(.*)$/s.exec(String(rule.price ?? ""))!;

  const targets = variants.filter(fits);
  for (const variant of targets) {
    if (settled.has(variant)) continue;
    if (isYes(row.named("stopprocessingrules") ?? "")) settled.add(variant);
    if (forbidsPurchase(row) || rule.hidden) variant.inStock = false;
    variant.variantImage = hosted(rule.image) ?? variant.variantImage;
    if (!isSet(amount || undefined)) continue;
    if (keyOf(action) === "fixed") Object.assign(variant, { price: amount, sale: undefined, surcharges: undefined });
    else (variant.surcharges ??= []).push(keyOf(action) === "remove" ? `-${amount}` : amount!);
  }
  return targets.length > 0 ? "it is a rule, and was applied to its variants" : "it is a rule that fits no variant";
}

/**
 * The current layout writes "Type=Swatch|Name=Color|Value=Red[#e60c0c]Type=Radio|Name=Size|Value=S", with nothing
 * between the options. The older one writes "[CS]Color=Red:#e60c0c,[RB]Size=S" in place of the name.
 */
function pairsIn(row: Row): Pair[] {
  const current = row.named("options");
  const options = current?.split(/Type=\w+\|Name=/i) ?? (row.text("title") ?? "").split(/(?:^|,) ?\[[A-Z]{1,2}\]/i);
  return options.flatMap((option): Pair[] => {
    const [, name, value] = (current ? /^(.*?)\|Value=(.*)$/is : /^(.*?)=(.*)$/s).exec(option.trim()) ?? [];
    const label = value?.replace(/[[:](#[\da-f]{3}|https?:).*$/is, "").trim();
    return name && label ? [[name.trim(), label]] : [];
  });
}

const customFieldsSchema = z.array(z.object({ name: z.string(), value: z.coerce.string() }));

/** A JSON list in the current layout, and `Fit=Slim;"Care=Wash, then dry"` in the older one. */
function customFieldsIn(row: Row): Pair[] {
  const json = row.cells[row.layout.indexOf("customfields") ?? -1];
  if (typeof json === "string" && json.trim()) {
    try {
      return customFieldsSchema.parse(JSON.parse(json)).map(({ name, value }) => [name, value]);
    } catch {
      return [];
    }
  }
  return (row.named("productcustomfields")?.match(/"[^"]*"|[^;]+/g) ?? []).flatMap((field): Pair[] => {
    const [, name, value] = /^"?([^=]+)=(.*?)"?$/s.exec(field.trim()) ?? [];
    return name && value ? [[name, value]] : [];
  });
}
