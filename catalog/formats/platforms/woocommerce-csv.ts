import type { AttributeGate } from "../attributes.ts";
import { isYes, numberIn } from "../fields/keywords.ts";
import { keyOf, splitList, wordsOf } from "../fields/text.ts";
import type { Listing } from "../listing.ts";
import { categoryPath, descriptionOf } from "../row-listing.ts";
import type { Dialect } from "../row-reader.ts";
import type { Cell, Row } from "../row.ts";

const PRODUCT_TYPE = /^(simple|variable|variation|grouped|external)(, ?(downloadable|virtual))*$/i;

export const wooCommerceCsv: Dialect = {
  name: "WooCommerce",
  recognises: (keys, sample) =>
    keys.has("visibilityincatalog") ||
    (keys.has("regularprice") && keys.has("attribute1name")) ||
    (!keys.has("producttype") && (keys.has("id") || keys.has("regularprice")) && typeColumn(sample) >= 0),
  isClosed: true,
  names: [
    [/^(type$|attribute \d)/, "platform rule"],
    [/^download (limit|expiry)/, "ignore"],
    [/^(weight|length|width|height) /, "attribute"],
  ],
  translate,
  refine(listing, row, gate) {
    const type = keyOf(row.named("type") ?? "simple");
    const isVariation = type.includes("variation");
    if (numberIn(row.named("published") ?? "") === 2) listing.hidden = "it is pending review";
    if (listing.hidden) return undefined;

    listing.needsParent = isVariation;
    const [summary, description] = [row.text("summary"), row.text("description")];
    if (summary?.includes("\\n") || description?.includes("\\n")) {
      listing.description = descriptionOf(summary?.replaceAll("\\n", "\n"), description?.replaceAll("\\n", "\n"));
    }
    listing.category = categoryPath(
      splitList(row.text("category")?.replaceAll("&gt;", ">").replaceAll("&amp;", "&") ?? "").join("|"),
    );
    if (listing.id && !isVariation) listing.url ??= `/?p=${encodeURIComponent(listing.id)}`;
    if (listing.id && /simple|variation/.test(type)) listing.cartUrl = wooCartPath(listing.id);
    addAttributes(listing, row, gate, type);
    return undefined;
  },
};

export function wooCartPath(id: string): string {
  return `/?add-to-cart=${encodeURIComponent(id)}`;
}

function addAttributes(listing: Listing, row: Row, gate: AttributeGate, type: string): void {
  for (let n = 1; row.layout.indexOf(`attribute${n}name`) !== undefined; n++) {
    const name = row.named(`attribute${n}name`);
    const values = row.named(`attribute${n}values`);
    if (!name) continue;
    if (type.includes("variation")) {
      if (values) gate.addOption(listing, name, values.replaceAll("\\,", ","));
      // The shopper must still choose a value on the product's page.
      else listing.cartUrl = undefined;
    } else if (isYes(row.named(`attribute${n}visible`) ?? "") !== false)
      gate.add(listing, name, splitList(values ?? ""));
    else if (!type.includes("variable")) gate.withhold(name);
  }
}

/** The values of `Type` stay English in every language. */
function typeColumn(sample: Cell[][]): number {
  return (sample[0] ?? []).findIndex(
    (_, index) => sample.filter((row) => PRODUCT_TYPE.test(String(row[index]).trim())).length > sample.length / 2,
  );
}

const BEFORE_TAX_STATUS = [
  "Name",
  "Published",
  "Is featured?",
  "Visibility in catalog",
  "Short description",
  "Description",
  "Date sale price starts",
  "Date sale price ends",
];
const FROM_WEIGHT =
  "Weight,Length,Width,Height,Allow customer reviews?,Purchase note,Sale price,Regular price,Categories,Tags,Shipping class,Images,Download limit,Download expiry days,Parent,Grouped products,Upsells,Cross-sells,External URL,Button text,Position".split(
    ",",
  );

/**
 * Headers follow the language of the shop's admin, but a full export always has the same order. So columns are known
 * by their distance from two that any language gives away: the tax status, and the weight with its three lengths.
 */
function translate(header: string[], sample: Cell[][]): string[] {
  const english = header.map(translateAttribute(header));
  const type = typeColumn(sample);
  if (type >= 0) english[type] = "Type";
  if (header.some((name) => keyOf(name) === "regularprice")) return english;

  const unitAt = (index: number): string | undefined =>
    /\((\p{L}{1,4})\)\s*$/u.exec(header[index]?.normalize("NFKC") ?? "")?.[1];
  const weight = header.findIndex((_, index) => [0, 1, 2, 3].every((step) => unitAt(index + step)));
  const tax = header.findIndex((_, index) => sample.some((row) => row[index] === "taxable"));
  const first = tax - BEFORE_TAX_STATUS.length;
  const isFullExport =
    type === 1 && first >= 3 && first <= 4 && weight - tax >= 6 && header.length >= weight + FROM_WEIGHT.length;
  if (!isFullExport) return english;

  english.splice(0, 3, "ID", "Type", "SKU");
  english.splice(
    first,
    BEFORE_TAX_STATUS.length + 4,
    ...BEFORE_TAX_STATUS,
    "Tax status",
    "Tax class",
    "In stock?",
    "Stock",
  );
  english[weight - 2] = "Backorders allowed?";
  for (const [step, name] of FROM_WEIGHT.entries())
    english[weight + step] = step < 4 ? `${name} (${unitAt(weight + step)})` : name;
  return english;
}

const ATTRIBUTE_PARTS = Object.entries({
  "value(s)": /valu|valeur|valor|wert|waarde|varde|verdi|wartos|hodnot|deger|значен|値|值/,
  visible: /visib|visiv|sichtbar|zichtbaar|synlig|widocz|viditel|gorun|видим|表示|可见/,
  name: /name|\bnom|naam|namn|navn|nazwa|nazev|ismi|имя|назв|名/,
});

/** "Nom de l’attribut 2" is "Attribute 2 name". In other languages, a number's columns come as name, values, visible. */
function translateAttribute(header: string[]): (name: string, index: number) => string {
  const numbers = header.map((name) => (name.includes(":") ? undefined : /\d+/.exec(name)?.[0]));
  return (name, index) => {
    const number = numbers[index];
    if (!number) return name;
    const words = wordsOf(name);
    const isNamed = /att?ribu|atrybut|eigenschaft|eigenschap|атрибут|属性/.test(words);
    const start = numbers.indexOf(number);
    const isInRun = numbers[start + 3] === number && !/^download/.test(words);
    const part = isNamed
      ? ATTRIBUTE_PARTS.find(([, pattern]) => pattern.test(words))?.[0]
      : isInRun && ["name", "value(s)", "visible"][index - start];
    return part ? `Attribute ${number} ${part}` : name;
  };
}
