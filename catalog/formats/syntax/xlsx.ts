import readWorkbook from "read-excel-file/node";
import { messageOf, UserError } from "../../errors.ts";
import type { Assembly } from "../assembly.ts";
import { LIMITS } from "../limits.ts";
import type { RowReader } from "../row-reader.ts";
import type { Cell } from "../row.ts";
import { findHeader, isBlank, SAMPLE_ROWS, Table } from "../table.ts";
import { hiddenIn, sheetEntries } from "./xlsx-hidden.ts";

/**
 * Reads what can be seen of the first visible sheet that has a product table. Other sheets, and hidden rows and
 * columns, may hold drafts, costs or suppliers, so they are only reported.
 */
export async function readXlsx(
  archive: Buffer,
  files: Map<string, Buffer>,
  reader: RowReader,
  assembly: Assembly,
): Promise<void> {
  for (const [name, xml] of files) if (name.includes("worksheets/")) checkExtent(xml.toString("latin1"));
  const workbook = await readWorkbook(archive).catch((error: unknown) => {
    throw new UserError(`The workbook cannot be read: ${messageOf(error)}`);
  });
  const entries = sheetEntries(files);
  const sheets = workbook
    .filter(({ sheet }) => !entries.get(sheet)?.isHidden)
    .map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(cellOf)) }))
    .filter(({ rows }) => !rows.every(isBlank))
    .map((sheet) => ({ ...sheet, header: findHeader(sheet.rows, reader.mapping) }));
  const best = Math.max(...sheets.map(({ header }) => Math.floor(header.score)));
  const chosen = sheets.find(({ header }) => header.score >= Math.min(best, 3));
  if (!chosen) throw new UserError("The workbook is empty, or its sheets with data are hidden.");

  const { name, rows, header } = chosen;
  const first = header.index + 1;
  const sample = rows.slice(first, first + SAMPLE_ROWS).filter((cells) => !isBlank(cells));
  const hidden = hiddenIn(entries.get(name)?.xml, rows[header.index]!.length);
  reader.ledger.unit = "row";
  const table = new Table(
    rows[header.index]!.map((cell) => String(cell ?? "")),
    sample,
    `xlsx, sheet "${name}"`,
    reader,
    assembly,
    hidden.columns,
  );
  for (const [index, cells] of rows.entries())
    if (index >= first && !isBlank(cells)) table.add(cells, index + 1, hidden.rows.has(index));
  for (const other of sheets)
    if (other !== chosen) reader.ledger.warn(first, `the sheet "${other.name}" was not read, only "${name}"`);
  for (const [other, { isHidden }] of entries)
    if (isHidden) reader.ledger.warn(first, `the hidden sheet "${other}" was not read`);
}

function cellOf(value: unknown): Cell {
  if (value instanceof Date) return value.toJSON()?.replace("T00:00:00.000Z", "");
  return (value ?? undefined) as Cell;
}

/** One cell in a far corner makes a tiny file stand for billions of empty ones. */
function checkExtent(xml: string): void {
  let [rows, columns] = [0, 1];
  for (const [, letters = "", row] of xml.matchAll(/\sr\s*=\s*["']([A-Z]*)(\d+)/g)) {
    rows = Math.max(rows, Number(row));
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  if (rows * columns > LIMITS.sheetCells || rows > LIMITS.records) {
    throw new UserError(
      `A sheet spans ${rows} rows and ${columns} columns, more than the limit of ${LIMITS.sheetCells.toLocaleString("en")} cells.`,
    );
  }
}
