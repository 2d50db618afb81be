import type { Product } from "../product.ts";
import { MEASURES, PLURAL } from "./fields/column-names.ts";
import type { Mapping } from "./fields/columns.ts";
import { followsPrice, isPrivateTag, looksPrivate, namesAPrice, revealsPrivate } from "./fields/privacy.ts";
import { keyOf, plainLine, remembering, splitList } from "./fields/text.ts";
import type { Ledger } from "./ledger.ts";
import type { AttributeValue, Listing } from "./listing.ts";
import type { Field } from "./row.ts";

export const labelOf = remembering((name) => plainLine(name.replaceAll("_", " ")).toLowerCase());
const shortText = remembering(plainLine);
const readTag = remembering((text) => {
  const [, name, value] = /^(\p{L}[\p{L} _-]{1,30}?) ?(?::+|=>?) ?([^:/].*)$/u.exec(text) ?? [];
  return { text, name, value, isPrivate: isPrivateTag(text) };
});

/** Every attribute, option and tag passes through here, which keeps the private ones out. */
export class AttributeGate {
  /** Attributes whose values gave them away, perhaps after earlier rows had been let through. */
  private readonly revealed = new Set<string>();
  /** The columns of bare numbers, by label. */
  private readonly numeric = new Map<string, string>();
  /** Names found inside cells that the merchant has mapped. */
  readonly mappedNames = new Set<string>();

  constructor(
    private readonly mapping: Mapping,
    private readonly ledger: Ledger,
  ) {}

  /** Adds a column's cell. */
  addCell(listing: Listing, { name, label, unit, isMapped }: Field, cell: AttributeValue): void {
    if (typeof cell === "string" && !isMapped && revealsPrivate(cell.trim())) {
      this.revealed.add(label);
      this.ledger.withheld.add(name);
      return;
    }
    const value = typeof cell !== "string" ? cell : PLURAL.test(label) ? splitList(cell) : typed(cell);
    if (value === 0 && MEASURES.test(label)) return;
    if (typeof value === "number" && !unit && !isMapped) this.numeric.set(label, name);
    if (typeof value === "string" && /^https?:\/\/\S+$/.test(value)) return;
    set(listing, label, unit && typeof value === "number" ? `${value} ${unit}` : value);
  }

  /** Adds an attribute whose name comes with the value, as in "material=Cotton". A repeated name makes a list. */
  add(listing: Listing, name: string, values: string[]): void {
    const label = labelOf(name);
    if (values.length === 0 || !this.admits(name)) return;
    const earlier = listing.attributes?.[label];
    if (earlier === undefined && values.length === 1) return set(listing, label, shortText(values[0]!));
    const all = [...new Set([earlier ?? [], values.map(shortText)].flat())];
    set(listing, label, all.length === 1 ? all[0]! : all);
  }

  addOption(listing: Listing, name: string, value: string): void {
    const isPlaceholder = /^default( title)?$/i.test(value);
    if (!isPlaceholder && this.admits(name)) (listing.options ??= {})[labelOf(name)] = shortText(value);
  }

  /** A tag such as "Material: Linen" is an attribute. */
  addTags(listing: Listing, written: string[]): void {
    const tags: string[] = [];
    const labelled = new Map<string, string[]>();
    for (const tag of written) {
      const { text, name, value, isPrivate } = readTag(tag);
      if (isPrivate) this.ledger.withheld.add(`tag "${name ?? tag.split(/[:=]/)[0]}"`);
      else if (!name || !value) tags.push(text);
      else if (!labelled.get(name)?.push(value)) labelled.set(name, [value]);
    }
    for (const [name, values] of labelled) this.add(listing, name, values);
    if (tags.length > 0) set(listing, "tags", [...new Set(tags)]);
  }

  /** Removes the revealed attributes from the products that got them before that. */
  scrub(products: Product[]): void {
    for (const [label, name] of this.numeric) {
      if (MEASURES.test(label) || !followsPrice(besidePrices(products, label))) continue;
      this.revealed.add(label);
      this.ledger.withheld.add(name);
    }
    for (const label of this.revealed) {
      for (const product of products) {
        delete product.attributes?.[label];
        for (const variant of product.variants ?? []) delete variant.options[label];
      }
    }
  }

  withhold(name: string): void {
    this.ledger.withheld.add(plainLine(name));
  }

  private admits(name: string): boolean {
    const mapped = this.mapping.size > 0 ? this.mapping.get(keyOf(name)) : undefined;
    if (mapped) this.mappedNames.add(name);
    const isPrivate = mapped ? mapped === "private" : looksPrivate(name) || namesAPrice(name);
    if (isPrivate) this.withhold(name);
    return !isPrivate && mapped !== "ignore" && labelOf(name) !== "";
  }
}

/** The numbers under a label, each with its product's or variant's price. The first thousand tell enough. */
function besidePrices(products: Product[], label: string): [number, number][] {
  const pairs: [number, number][] = [];
  for (const { attributes, price, variants } of products) {
    const variant = variants?.find(({ options }) => label in options);
    const [value, paid] = variant ? [variant.options[label], variant.price] : [attributes?.[label], price];
    if (value && paid && pairs.push([Number(value), paid]) === 1000) break;
  }
  return pairs;
}

function set(listing: Listing, label: string, value: AttributeValue): void {
  if (value !== "") (listing.attributes ??= {})[label] = value;
}

/** Numbers become numbers, except codes such as "007" and the doubtful "1,299". */
function typed(cell: string): string | number {
  const text = cell.length < 60 ? shortText(cell) : plainLine(cell);
  return /^-?(0|[1-9]\d{0,8})(\.\d+|,(\d{1,2}|\d{4,}))?$|^0,\d+$/.test(text) ? Number(text.replace(",", ".")) : text;
}
