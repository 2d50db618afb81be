import { posix } from "node:path";
import { Parser } from "htmlparser2";

type Tag = Record<string, string | undefined>;

export interface SheetEntry {
  isHidden: boolean;
  xml?: Buffer;
}

/** A workbook's sheets by name. The library that reads the cells does not tell what is hidden. */
export function sheetEntries(files: Map<string, Buffer>): Map<string | undefined, SheetEntry> {
  const targets = new Map(
    tagsIn(files.get("xl/_rels/workbook.xml.rels"), "Relationship").map(({ Id, Target }) => [Id, Target]),
  );
  return new Map(
    tagsIn(files.get("xl/workbook.xml"), "sheet").map(({ name, state = "", id }) => {
      const path = posix.resolve("/xl", targets.get(id) ?? "").slice(1);
      return [name, { isHidden: /hidden/i.test(state), xml: files.get(path) }];
    }),
  );
}

/** The indexes, from 0, of a sheet's hidden rows and of the hidden ones among its first `width` columns. */
export function hiddenIn(xml: Buffer | undefined, width: number): { rows: Set<number>; columns: Set<number> } {
  const [rows, columns] = [new Set<number>(), new Set<number>()];
  let row = 0;
  // A pattern finds these few tags much sooner than a second parse of every cell would.
  for (const [tag, name] of (xml?.toString("latin1") ?? "").matchAll(/<(?:\w+:)?(row|col)\b[^<>]*>/g)) {
    const number = (attribute: string): number =>
      Number(new RegExp(`\\s${attribute}\\s*=\\s*["'](\\d+)`).exec(tag)?.[1]);
    const isHidden = /\s(hidden\s*=\s*["'](1|true)|(width|ht)\s*=\s*["']0(\.0*)?)["']/.test(tag);
    if (name === "row") {
      row = number("r") || row + 1;
      if (isHidden) rows.add(row - 1);
    } else if (isHidden) {
      const last = Math.min(number("max"), width);
      for (let column = number("min"); column <= last; column++) columns.add(column - 1);
    }
  }
  return { rows, columns };
}

function tagsIn(xml: Buffer | undefined, wanted: string): Tag[] {
  const tags: Tag[] = [];
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  const onopentag = (name: string, attributes: Tag): void => {
    if (local(name) !== wanted) return;
    tags.push(Object.fromEntries(Object.entries(attributes).map(([key, value]) => [local(key), value])));
  };
  new Parser({ onopentag }, { xmlMode: true }).end(xml?.toString());
  return tags;
}
