import type { AttributeGate } from "./attributes.ts";
import type { Use } from "./fields/columns.ts";
import { allowsBackorder, isAvailable, isShown, isYes, numberIn, stockWord } from "./fields/keywords.ts";
import { firstLink, safeLink } from "./fields/links.ts";
import { currencyIn, minorDigits } from "./fields/money.ts";
import { paragraphs, plainLine, remembering, splitList, tidy } from "./fields/text.ts";
import type { Ledger } from "./ledger.ts";
import type { Listing, Sale, WrittenPrice } from "./listing.ts";
import type { Row } from "./row.ts";

/** Reads what all sources have in common. A platform's dialect then adds its own rules. */
export function listingOf(row: Row, place: number, gate: AttributeGate, ledger: Ledger): Listing {
  const title = row.at(row.layout.of("title")[0]?.index ?? -1);
  const hidden = whyHidden(row);
  const currency = currencyOf(row);
  const image = row.text("image");
  const variantImage = row.text("variant image");
  const popularity = numberIn(row.text("popularity"));
  const listing: Listing = {
    place,
    id: idIn(row, "id"),
    sku: idIn(row, "sku"),
    group: idIn(row, "group"),
    parent: idIn(row, "parent"),
    hidden,
    title: (title && plainLine(title)) || undefined,
    description: hidden ? undefined : descriptionOf(row.text("summary"), row.text("description")),
    category: categoryOf(row),
    attributes: undefined,
    options: undefined,
    popularity: popularity !== undefined && popularity >= 0 && popularity < Infinity ? popularity : undefined,
    price: priceIn(row, "price", currency),
    compareAtPrice: priceIn(row, "compare-at price", currency),
    sale: saleOf(row, currency),
    currency,
    inStock: undefined,
    url: safeLink(row.text("url")),
    cartUrl: safeLink(row.text("cart url")),
    image: image && firstLink(image),
    variantImage: variantImage && firstLink(variantImage),
  };
  if (listing.parent === "0") listing.parent = undefined;
  if (listing.parent && (listing.parent === listing.id || listing.parent === listing.sku)) {
    [listing.group, listing.parent] = [listing.parent, undefined];
  }
  if (hidden) return listing;
  if (listing.title?.includes("\ufffd"))
    ledger.warn(place, "the title has characters in an unknown encoding", listing.title);
  addAttributes(listing, row, gate);
  addStock(listing, row, gate, ledger);
  return listing;
}

/** Spreadsheets put an apostrophe before an id to keep it text, or turn 12 into 12.0. */
function idIn(row: Row, use: Use): string | undefined {
  const text = row.text(use);
  if (text === undefined) return undefined;
  const isMangled = text[0] === "'" || text.endsWith(".0");
  return tidy(isMangled ? text.replace(/^'|^(\d+)\.0$/, "$1") : text) || undefined;
}

function whyHidden(row: Row): string | false | undefined {
  let isStated = false;
  for (const use of ["published", "state", "hidden"] as const) {
    for (const { name, index } of row.layout.of(use)) {
      const text = row.at(index);
      if (text === undefined) continue;
      isStated = true;
      const shown = use === "hidden" ? isYes(text) === false : (isShown(text) ?? (use === "state" || undefined));
      if (shown) continue;
      const doubt =
        shown === undefined ? `, which may mean unpublished (to show it, use --column "${name}=ignore")` : "";
      return `${name} is "${tidy(text).slice(0, 60)}"${doubt}`;
    }
  }
  return isStated ? false : undefined;
}

export function descriptionOf(summary: string | undefined, description: string | undefined): string | undefined {
  const [short, long] = [summary ? paragraphs(summary) : "", description ? paragraphs(description) : ""];
  return (long.includes(short) ? long : `${short}\n${long}`.trim()) || undefined;
}

function categoryOf(row: Row): string | undefined {
  for (const { index } of row.layout.of("category")) {
    const path = categoryPath(row.at(index) ?? "");
    if (!path) continue;
    const below = row.layout.of("subcategory").map((column) => categoryPath(row.at(column.index) ?? ""));
    return [path, ...below].filter(Boolean).join(" > ");
  }
  return undefined;
}

/** The deepest of the paths in a cell, as "Shoes > Running". A bare number is a category's id and says nothing. */
export const categoryPath = remembering((text): string | undefined => {
  const paths = text
    .split("|")
    .map((path) => plainLine(path).split(/ ?(?:>+|›|»|→) ?| \/ /))
    .map((steps) =>
      steps.filter((step) => !/^(\d*|uncategori[sz]ed|default category|non classé|unkategorisiert)$/i.test(step)),
    );
  return paths.reduce((a, b) => (b.length > a.length ? b : a)).join(" > ") || undefined;
});

/** Rewrites "Men/Shirts" for `categoryPath`. `\/` is a literal slash. */
export function slashedPaths(text: string): string {
  return text.replace(/(?<!\\)\//g, ">").replaceAll("\\/", "/");
}

/** "sweet-peas" is "Sweet peas". */
export function slugAsName(slug: string): string {
  return slug.replaceAll("-", " ").replace(/^./, (first) => first.toUpperCase());
}

function currencyOf(row: Row): string | undefined {
  const column = row.column("price") ?? row.column("compare-at price") ?? row.column("sale price");
  return currencyIn(row.text("currency") ?? column?.name ?? "");
}

const isInMinorUnits = remembering((name) => /cents?\b|pence|minor/i.test(name));

function priceIn(row: Row, use: Use, currency: string | undefined): WrittenPrice | undefined {
  const column = row.column(use);
  if (!column) return undefined;
  const cell = row.cells[column.index];
  const written = typeof cell === "number" ? cell : row.at(column.index)!;
  const minorUnits = isInMinorUnits(column.name) ? numberIn(String(written)) : undefined;
  return minorUnits === undefined ? written : minorUnits / 10 ** minorDigits(currency ?? "USD");
}

function saleOf(row: Row, currency: string | undefined): Sale | undefined {
  const price = priceIn(row, "sale price", currency);
  // Without sale dates, a discount column may as well describe a price that is already reduced.
  const hasDiscounts = row.layout.has("sale end");
  const amountOff = hasDiscounts ? priceIn(row, "amount off", currency) : undefined;
  const percentOff = hasDiscounts ? numberIn(row.text("percent off")?.replace("%", "") ?? "") : undefined;
  if (price === undefined ? !amountOff && !percentOff : isYes(row.text("on sale") ?? "") === false) return undefined;
  const dates = row.text("sale dates")?.split(/(?<=.{10})\/(?=.{10})/) ?? [
    row.text("sale start"),
    row.text("sale end"),
  ];
  const [start, end] = dates.map((date) => (date?.startsWith("0000") ? undefined : date));
  return { price, amountOff, percentOff, start, end };
}

function addAttributes(listing: Listing, row: Row, gate: AttributeGate): void {
  const { layout } = row;
  const brand = row.text("brand");
  if (brand) gate.add(listing, "brand", [brand]);
  for (const column of layout.of("attribute")) {
    const [cell, text] = [row.cells[column.index]!, row.at(column.index)];
    if (text === undefined) continue;
    const isList = typeof cell === "string" && cell.startsWith("[") && !text.startsWith("[");
    gate.addCell(listing, column, isList ? splitList(text) : cell);
  }
  // "Model" beside "Name", "Type" beside "Category" or "Body" beside "Description" is worth asking about.
  for (const use of ["title", "category", "description"] as const) {
    if (layout.of(use).length < 2) continue;
    const chosen = row.column(use);
    for (const column of layout.of(use)) {
      const text = row.at(column.index);
      if (text && column !== chosen && !/categor|kategor|descri|html/.test(column.label))
        gate.addCell(listing, column, text);
    }
  }
  for (const { index } of layout.of("facets")) {
    const [pairs, categories] = [splitList(row.at(index) ?? ""), /^category ?[:=] ?/i];
    listing.category ??= categoryPath(
      pairs
        .filter((pair) => categories.test(pair))
        .map((pair) => pair.replace(categories, ""))
        .join(">"),
    );
    gate.addTags(
      listing,
      pairs.filter((pair) => !categories.test(pair)),
    );
  }
  const tags = row.text("tags");
  if (tags) gate.addTags(listing, splitList(tags));
}

function addStock(listing: Listing, row: Row, gate: AttributeGate, ledger: Ledger): void {
  const stated = row.text("availability");
  const status = row.text("published") ?? row.text("state");
  const counter = row.column("stock");
  const count = counter && row.at(counter.index)!;
  let counted = count === undefined ? undefined : isAvailable(count);
  // A "Quantity" of "500 g" is the size of the pack.
  if (counter && counted === undefined && /^(quant|menge|cantidad)/.test(counter.label))
    gate.addCell(listing, counter, count!);
  const isUntracked = isYes(row.text("stock tracked") ?? "") === false;
  if (counted === false && (isUntracked || allowsBackorder(row.text("backorder") ?? ""))) counted = true;

  const available = stated === undefined ? undefined : isAvailable(stated);
  if (stated !== undefined && available === undefined) {
    ledger.warn(
      listing.place,
      `the availability "${tidy(stated).slice(0, 60)}" is not known and was not used`,
      listing.title,
    );
  }
  const soldOut = counted === undefined ? isYes(row.text("sold out") ?? "") : undefined;
  const byStatus = status === undefined || /\d/.test(status) ? undefined : stockWord(status);
  const signs = [available, counted, soldOut === undefined ? undefined : !soldOut, byStatus];
  const isPreorder = available && /order/i.test(stated!);
  listing.inStock = isPreorder || (signs.includes(false) ? false : signs.includes(true) || undefined);
}
