import type { Column, Use } from "./fields/columns.ts";
import { isPlaceholder } from "./fields/keywords.ts";
import { keyOf } from "./fields/text.ts";
import type { AttributeValue } from "./listing.ts";

/** Text in a CSV file; any attribute value in a spreadsheet, JSON or XML. */
export type Cell = AttributeValue | undefined;

export type Field = Column & { index: number };

/** The columns of a table or a record, with those of each use in order of preference. */
export class Layout {
  readonly columns: Field[];
  private readonly byUse = new Map<Use, Field[]>();
  private readonly byName: Map<string, number>;

  constructor(columns: Column[], meanings: string[]) {
    this.columns = columns.map((column, index) => ({ ...column, index }));
    for (const column of this.columns.toSorted((a, b) => a.rank - b.rank)) {
      if (!this.byUse.get(column.use)?.push(column)) this.byUse.set(column.use, [column]);
    }
    this.byName = new Map(meanings.map((name, index) => [keyOf(name), index]));
  }

  of(use: Use): Field[] {
    return this.byUse.get(use) ?? NONE;
  }

  has(use: Use): boolean {
    return this.byUse.has(use);
  }

  indexOf(key: string): number | undefined {
    return this.byName.get(key);
  }
}

/** A list that a script wrote into a cell: ["a", "b"] or ['a', 'b']. */
const LIST = /^\[(["'].*["'])?\]$/;

const NONE: Field[] = [];

export class Row {
  constructor(
    readonly layout: Layout,
    readonly cells: Cell[],
  ) {}

  /** The cell's text, or undefined if it is empty. */
  at(index: number): string | undefined {
    const cell = this.cells[index];
    if (cell === undefined || cell === "") return undefined;
    const text = (typeof cell === "string" ? cell : [cell].flat().join("|")).trim();
    if (text[0] === "[" && LIST.test(text)) return text.slice(2, -2).replace(/["'], ?["']/g, "|") || undefined;
    return text === "" || isPlaceholder(text) ? undefined : text;
  }

  /** The best column of this use that the row fills in. */
  column(use: Use): Field | undefined {
    for (const column of this.layout.of(use)) if (this.at(column.index) !== undefined) return column;
    return undefined;
  }

  text(use: Use): string | undefined {
    for (const { index } of this.layout.of(use)) {
      const text = this.at(index);
      if (text !== undefined) return text;
    }
    return undefined;
  }

  /** The text under a platform's own column, by the key of its name: "variantinventorytracker". */
  named(key: string): string | undefined {
    const index = this.layout.indexOf(key);
    return index === undefined ? undefined : this.at(index);
  }
}
