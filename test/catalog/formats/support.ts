import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { readCatalog, type ReadOptions } from "../../../catalog/formats/read.ts";

export const NOW = new Date("2027-03-10T12:00:00Z");

const folder = mkdtempSync(join(tmpdir(), "whittle-formats-"));
let files = 0;
afterAll(() => rmSync(folder, { recursive: true }));

/** The file has no extension, so only its content can tell its format. */
export function saved(content: string | Uint8Array | object) {
  const path = join(folder, `catalog-${files++}`);
  writeFileSync(path, typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content));
  return path;
}

export const read = (content: string | Uint8Array | object, options: ReadOptions = {}) =>
  readCatalog(saved(content), { now: NOW, ...options });

export const productsOf = async (...args: Parameters<typeof read>) => (await read(...args)).products;

export const lines = (...rows: (string | object)[]) =>
  rows.map((row) => `${typeof row === "string" ? row : JSON.stringify(row)}\n`).join("");

/** A sheet whose name begins with "_" is hidden. `hidden` numbers rows, and ranges of columns, from 1. */
export function workbook(
  sheets: Record<string, (string | number)[][] | string>,
  hidden: { rows?: number[]; columns?: [number, number][] } = {},
) {
  const columns = (hidden.columns ?? []).map(([min, max]) => `<col min="${min}" max="${max}" hidden="1"/>`).join("");
  const names = Object.keys(sheets);
  const cell = (value: string | number, column: number, row: number) => {
    const at = `r="${String.fromCharCode(65 + column)}${row + 1}"`;
    return typeof value === "number"
      ? `<c ${at}><v>${value}</v></c>`
      : `<c ${at} t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  const rowsXml = (rows: (string | number)[][]) =>
    rows
      .map(
        (cells, row) =>
          `<row r="${row + 1}" hidden="${!!hidden.rows?.includes(row + 1)}">${cells.map((value, column) => cell(value, column, row)).join("")}</row>`,
      )
      .join("");
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="${type}"><sheets>${names.map((name, i) => `<sheet name="${name}" sheetId="${i + 1}" state="${name.startsWith("_") ? "hidden" : "visible"}" r:id="r${i}"/>`).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${names.map((_, i) => `<Relationship Id="r${i}" Type="${type}/worksheet" Target="worksheets/sheet${i}.xml"/>`).join("")}</Relationships>`,
    ...Object.fromEntries(
      Object.values(sheets).map((rows, i) => [
        `xl/worksheets/sheet${i}.xml`,
        `<worksheet><cols>${columns}</cols><sheetData>${typeof rows === "string" ? rows : rowsXml(rows)}</sheetData></worksheet>`,
      ]),
    ),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
