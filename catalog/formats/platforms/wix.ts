import { isYes, numberIn } from "../fields/keywords.ts";
import { safeLink } from "../fields/links.ts";
import { keyOf, plainLine } from "../fields/text.ts";
import type { Listing } from "../listing.ts";
import { categoryPath, slugAsName } from "../row-listing.ts";
import type { Dialect } from "../row-reader.ts";
import type { Row } from "../row.ts";

const MEDIA_HOST = "https://static.wixstatic.com/media/";
/** A colour choice begins with its swatch: "#ffc0cb:Pink", "rgb(0,0,0):Black". */
const SWATCH = /^[^:]*:/;

/** Both layouts: the older one has `handleId`, surcharges and discounts, the newer `handle` and a price per variant. */
export const wixCsv: Dialect = {
  name: "Wix",
  recognises: (keys) => keys.has("fieldtype") && (keys.has("handleid") || keys.has("handle")),
  isClosed: true,
  names: [
    [/^handle ?id$/, "group"],
    [/^plain ?description$/, "description"],
    [/^media$/, "image"],
    [/^strikethrough ?price$/, "compare-at price"],
    [/^(primary ?category ?slug|category ?slugs)$/, "category"],
    [/^(field ?type|surcharge|discount ?(mode|value)|pre ?order ?enabled)$|^product ?option/, "platform rule"],
  ],
  refine(listing, row, gate) {
    [listing.id, listing.group] = [listing.group, undefined];
    listing.image = imageIn(row);
    addPreorder(listing, row);

    const discount = row.named("discountvalue");
    if (keyOf(row.named("discountmode") ?? "") === "amount") listing.sale ??= { amountOff: discount };
    else if (discount) listing.sale ??= { percentOff: numberIn(discount.replace("%", "")) };

    const collections = collectionsIn(row);
    listing.category = categoryPath(collections[0] ?? "");
    if (listing.hidden) return;
    if (collections.length > 1) gate.addTags(listing, collections);
    // A product whose variants share one price and stock has no rows for them, only these lists.
    for (const [name, choices] of optionsIn(row, row)) gate.add(listing, name, choices);
  },
  parts: {
    isPart: (row) => /^(variant|media)$/.test(typeOf(row)),
    attach(part, row, { product, row: productRow }, gate) {
      if (typeOf(row) === "media") {
        product.image ??= imageIn(row);
        return "it only adds an image";
      }
      for (const [name, [choice]] of optionsIn(row, productRow)) if (choice) gate.addOption(part, name, choice);
      addPreorder(part, row);
      const surcharge = row.named("surcharge");
      if (surcharge) part.surcharges = [surcharge];
      part.price ??= product.price;
      part.sale = product.sale;
      return undefined;
    },
  },
};

function typeOf(row: Row): string {
  return keyOf(row.named("fieldtype") ?? "");
}

function addPreorder(listing: Listing, row: Row): void {
  if (isYes(row.named("preorderenabled") ?? "")) listing.inStock = true;
}

/** Exports give a picture's name in Wix's media store, not its address. */
function imageIn(row: Row): string | undefined {
  const first = row.text("image")?.split(";")[0]!.trim();
  if (!first) return undefined;
  return /^[\w~.-]+$/.test(first) ? MEDIA_HOST + first : safeLink(first);
}

function collectionsIn(row: Row): string[] {
  const slugs = [row.named("primarycategoryslug"), row.named("categoryslugs")].flatMap(listIn);
  const names = slugs.length > 0 ? slugs.map(slugAsName) : listIn(row.text("category"));
  return [...new Set(names)].filter((name) => keyOf(name) !== "allproducts");
}

/** Only the product's row is sure to name the options. */
function optionsIn(row: Row, productRow: Row): [name: string, choices: string[]][] {
  const options: [string, string[]][] = [];
  for (let n = 1; row.layout.indexOf(`productoptionname${n}`) !== undefined; n++) {
    const name = productRow.named(`productoptionname${n}`);
    const choices = listIn(row.named(`productoptionchoices${n}`) ?? row.named(`productoptiondescription${n}`));
    const hasSwatches = /color|swatch/i.test(productRow.named(`productoptiontype${n}`) ?? "");
    if (name) options.push([name, hasSwatches ? choices.map((choice) => choice.replace(SWATCH, "")) : choices]);
  }
  return options;
}

/** Commas are part of the names. */
function listIn(text = ""): string[] {
  return text.split(";").map(plainLine).filter(Boolean);
}
