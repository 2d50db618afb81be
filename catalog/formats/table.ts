import { hash } from "node:crypto";
import { UserError } from "../errors.ts";
import type { Assembly } from "./assembly.ts";
import { SIZES, VARYING } from "./fields/column-names.ts";
import { headerScore, type Mapping } from "./fields/columns.ts";
import { isYes } from "./fields/keywords.ts";
import { keyOf, tidy } from "./fields/text.ts";
import { HIDDEN_ROW, type Listing } from "./listing.ts";
import { bigCommerceCsv } from "./platforms/bigcommerce.ts";
import { googleFeed } from "./platforms/google.ts";
import { magentoCsv } from "./platforms/magento.ts";
import { shopifyCsv } from "./platforms/shopify.ts";
import { squarespaceCsv } from "./platforms/squarespace.ts";
import { wixCsv } from "./platforms/wix.ts";
import { wooCommerceCsv } from "./platforms/woocommerce-csv.ts";
import type { Dialect, RowReader } from "./row-reader.ts";
import { type Cell, type Field, type Layout, Row } from "./row.ts";

/** How many rows are searched for the header, and then sampled to recognise the platform. */
export const SAMPLE_ROWS = 50;

const TOTALS = /^((grand |sub ?)?totals?|sum|summe|gesamt|totale|totaal|итого|всего|合計|合计):?$/i;

const plainTable: Dialect = { name: "Table", recognises: () => true };
const DIALECTS = [
  wixCsv,
  bigCommerceCsv,
  shopifyCsv,
  wooCommerceCsv,
  magentoCsv,
  squarespaceCsv,
  googleFeed,
  plainTable,
];

/** The row that names the most kinds of column, and of those the widest. A title or notes may stand above it. */
export function findHeader(rows: Cell[][], mapping: Mapping): { index: number; score: number } {
  let best = { index: 0, score: -1 };
  for (const [index, cells] of rows.slice(0, SAMPLE_ROWS).entries()) {
    const names = cells.filter((cell) => typeof cell === "string" && cell.trim() !== "") as string[];
    const kinds = headerScore(names, mapping);
    const score = kinds + names.length / (names.length + 1);
    if (score > best.score && (kinds > Math.floor(best.score) || best.score < 2)) best = { index, score };
  }
  return best;
}

export function isBlank(cells: Cell[]): boolean {
  return cells.every((cell) => cell === undefined || (typeof cell === "string" && cell.trim() === ""));
}

/** Reads the rows under a header in the dialect of whichever platform wrote them. */
export class Table {
  private readonly dialect: Dialect;
  private readonly layout: Layout;
  private readonly ticked: Field[] = [];
  private readonly listsVariants: boolean = false;

  constructor(
    private readonly header: string[],
    sample: Cell[][],
    syntax: string,
    private readonly reader: RowReader,
    private readonly assembly: Assembly,
    hiddenColumns?: Set<number>,
  ) {
    const keys = new Set(header.map(keyOf));
    this.dialect = DIALECTS.find((dialect) => dialect.recognises(keys, sample))!;
    reader.ledger.format = `${this.dialect.name} (${syntax})`;
    const meanings = this.dialect.translate?.(header, sample) ?? header;
    this.layout = reader.layout(header, this.dialect, meanings, hiddenColumns);
    if (this.dialect === plainTable) {
      this.layout = reader.layout(header, this.dialect, asStockList(header, this.layout, sample), hiddenColumns);
      this.ticked = tickedColumns(this.layout, sample);
      this.listsVariants = this.layout.of("attribute").some(({ label }) => SIZES.test(label));
    }
    if (!this.layout.has("title")) {
      const names = header
        .map((name, index) => tidy(name).slice(0, 40) + (name && hiddenColumns?.has(index) ? " (hidden)" : ""))
        .filter(Boolean)
        .slice(0, 30);
      throw new UserError(
        `No column holds the products' titles. Name one with --column "NAME=title". The columns are: ${names.join(", ")}.`,
      );
    }
  }

  /** Whether a row that stops after `width` cells lacks a column that could have hidden it. */
  lacksVisibility(width: number): boolean {
    return [...this.layout.of("published"), ...this.layout.of("hidden")].some(({ index }) => index >= width);
  }

  add(cells: Cell[], place: number, isHidden = false): void {
    const { ledger } = this.reader;
    ledger.countRecord();
    if (cells.every((cell, index) => cell === this.header[index])) return ledger.skip(place, "it repeats the header");
    const listing = this.reader.listing(this.layout, cells, place, this.dialect);
    if (!listing) return;
    const unticked = this.ticked.find(({ index }) => isBlank([cells[index]]));
    if (unticked && listing.title && !listing.group && !listing.parent)
      listing.hidden ||= `${unticked.name} is empty, where other rows are ticked`;
    if (isHidden) listing.hidden ||= HIDDEN_ROW;
    if (this.listsVariants && !listing.id && !listing.hidden) listing.likeness = likenessOf(listing);
    const isTotals = !listing.category && !listing.description && TOTALS.test(listing.title ?? listing.group ?? "");
    if (isTotals) ledger.skip(place, "it is a row of totals");
    else this.assembly.add(listing);
  }

  reject(place: number, reason: string): void {
    this.reader.ledger.countRecord();
    this.reader.ledger.reject(place, reason);
    this.reader.interrupt();
    this.assembly.interrupt();
  }
}

/** The columns in which a person has ticked the products to show, and left the others empty. */
function tickedColumns(layout: Layout, sample: Cell[][]): Field[] {
  return layout.of("published").filter(({ index }) => {
    const marks = sample.flatMap((cells) => new Row(layout, cells).at(index) ?? []);
    return marks.length > 0 && marks.every((mark) => isYes(mark));
  });
}

/** All that a row says of its product but size, colour and weight. */
function likenessOf({ title, category, description, attributes = {} }: Listing): string {
  const shared = Object.entries(attributes).filter(([label]) => !SIZES.test(label) && !VARYING.test(label));
  return hash("sha1", JSON.stringify([title, category, description, shared]));
}

/** Stock lists name a product under "Description", with its code under "Item" or with no other name at all. */
function asStockList(header: string[], layout: Layout, sample: Cell[][]): string[] {
  const [title, described] = [layout.of("title")[0], layout.of("description")[0]];
  if (!described || title?.isMapped) return header;
  if (!title) return header.with(described.index, "title");
  const holdsCodes =
    /^(item|product|article|artikel)$/.test(title.label) &&
    sample.every((cells) => /^\S*\d\S*$/.test(String(cells[title.index]).trim()));
  return holdsCodes ? header.with(described.index, "title").with(title.index, "sku") : header;
}
