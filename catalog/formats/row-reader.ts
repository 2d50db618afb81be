import { UserError } from "../errors.ts";
import { AttributeGate } from "./attributes.ts";
import { classify, type Column, type Mapping, type Vocabulary } from "./fields/columns.ts";
import { keyOf } from "./fields/text.ts";
import type { Ledger } from "./ledger.ts";
import { LIMITS } from "./limits.ts";
import type { Listing } from "./listing.ts";
import type { Owner, Parts } from "./parts.ts";
import { listingOf } from "./row-listing.ts";
import { type Cell, Layout, Row } from "./row.ts";

/** How one platform's table differs from a plain one. */
export interface Dialect extends Vocabulary {
  name: string;
  /** `keys` are the keys of the header's names; `sample` is the first few rows. */
  recognises(keys: Set<string>, sample: Cell[][]): boolean;
  /** The header in the platform's English. */
  translate?(header: string[], sample: Cell[][]): string[];
  /** Adds the platform's rules to a listing. Returns a reason if the row is no product or variant. */
  refine?(listing: Listing, row: Row, gate: AttributeGate): string | void;
  /** Rows that belong to a product above them go here, and not to `refine`. */
  parts?: Parts;
}

/**
 * Hidden columns of these uses are still read, since they decide what is shown rather than being shown. Without a
 * hidden status column, for one, the drafts would be published.
 */
const KEPT_WHEN_HIDDEN =
  /^(id|sku|group|parent|option .*|published|state|hidden|stock.*|availability|sold out|backorder|currency|on sale|sale (start|end|dates)|platform rule|private|ignore)$/;

/** Turns the named values of a source into listings, and notes in the ledger what each column was used for. */
export class RowReader {
  readonly gate: AttributeGate;
  private readonly columns = new Map<string, Column>();
  private readonly layouts = new Map<string, Layout>();
  /** Platforms name the options on a product's first row only. */
  private readonly optionNames = new Map<string, (string | undefined)[]>();
  /** The products that parts may belong to, by group. Without groups there is only the latest. */
  private readonly owners = new Map<string | undefined, Owner>();

  constructor(
    readonly mapping: Mapping,
    readonly ledger: Ledger,
  ) {
    this.gate = new AttributeGate(mapping, ledger);
  }

  column(name: string, vocabulary?: Vocabulary, meaning?: string, isHidden = false): Column {
    const known = this.columns.get(name);
    if (known && meaning === undefined) return known;
    const column = classify(name, this.mapping, vocabulary, meaning);
    if (isHidden && !column.isMapped && !KEPT_WHEN_HIDDEN.test(column.use)) {
      this.ledger.withheld.add(`${column.name} (a hidden column)`);
      return { ...column, use: "private" };
    }
    this.columns.set(name, column);
    if (column.use === "private") this.ledger.withheld.add(column.name);
    else if (column.name && this.ledger.columns.size < LIMITS.columns) this.ledger.columns.set(column.name, column.use);
    return column;
  }

  /** `hidden` has the indexes of the columns that a spreadsheet hides. */
  layout(names: string[], vocabulary?: Vocabulary, meanings?: string[], hidden?: Set<number>): Layout {
    if (names.length > LIMITS.columns)
      throw new UserError(`There are more columns than the limit of ${LIMITS.columns}.`);
    const signature = names.join("\n");
    let layout = meanings ? undefined : this.layouts.get(signature);
    if (!layout) {
      if (this.layouts.size >= 1000) this.layouts.clear();
      layout = new Layout(
        names.map((name, index) => this.column(name, vocabulary, meanings?.[index], hidden?.has(index))),
        meanings ?? names,
      );
      this.layouts.set(signature, layout);
    }
    return layout;
  }

  /** Gives undefined for a row that the dialect leaves out. */
  listing(layout: Layout, cells: Cell[], place: number, dialect?: Dialect): Listing | undefined {
    const row = new Row(layout, cells);
    const listing = listingOf(row, place, this.gate, this.ledger);
    this.addOptions(listing, row);
    if (dialect?.parts?.isPart(row)) return this.part(listing, row, dialect.parts);
    if (dialect?.parts) this.owners.set(listing.group, { product: listing, row, variants: [] });
    const reason = dialect?.refine?.(listing, row, this.gate);
    if (!reason) return listing;
    this.ledger.skip(place, reason, listing.title);
    return undefined;
  }

  /** A row could not be read, so the parts below it must not go to the product before it. */
  interrupt(): void {
    this.owners.delete(undefined);
  }

  /** A mapping for a column that does not exist is a slip, and could leave a private column in plain sight. */
  checkMapping(wanted: string[]): void {
    const met = [...this.ledger.columns.keys(), ...this.ledger.withheld, ...this.gate.mappedNames];
    const missing = wanted.find((name) => !met.some((other) => keyOf(other) === keyOf(name)));
    if (missing)
      throw new UserError(`There is no column "${missing}". The columns are: ${met.slice(0, 60).join(", ")}.`);
  }

  private part(listing: Listing, row: Row, parts: Parts): Listing | undefined {
    const owner = this.owners.get(listing.group);
    if (!owner?.product.id) return void this.ledger.reject(listing.place, "its product is not above it");
    const reason = parts.attach(listing, row, owner, this.gate);
    if (reason) return void this.ledger.skip(listing.place, reason);
    owner.variants.push(listing);
    return Object.assign(listing, {
      parent: `id:${owner.product.id}`,
      group: undefined,
      title: undefined,
      needsParent: true,
    });
  }

  private addOptions(listing: Listing, row: Row): void {
    const joined = row.text("option values");
    const columns = row.layout.of("option value");
    const values = joined?.split("|") ?? columns.map(({ index }) => row.at(index));
    if (values.every((value) => value === undefined)) return;

    const stated = joined ? row.text("option names")?.split("|") : optionNamesIn(row);
    if (stated) this.optionNames.set(listing.group ?? "", stated);
    const names = stated ?? this.optionNames.get(listing.group ?? "") ?? [];
    for (const [index, value] of values.entries()) {
      if (value?.trim()) this.gate.addOption(listing, names[index]?.trim() || `option ${index + 1}`, value.trim());
    }
    if (!listing.title && !listing.group && !listing.parent) listing.continues = true;
  }
}

/** The name of each option value's column, if the row names any. */
function optionNamesIn(row: Row): (string | undefined)[] | undefined {
  if (!row.column("option name")) return undefined;
  const names = row.layout.of("option name");
  return row.layout.of("option value").map(({ rank }) => row.at(names.find((name) => name.rank === rank)?.index ?? -1));
}
