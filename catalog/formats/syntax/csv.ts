import { Readable } from "node:stream";
import { finished, pipeline } from "node:stream/promises";
import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseAll } from "csv-parse/sync";
import { UserError } from "../../errors.ts";
import type { Assembly } from "../assembly.ts";
import type { Mapping } from "../fields/columns.ts";
import { cutOff, LIMITS, tooLong } from "../limits.ts";
import type { RowReader } from "../row-reader.ts";
import { findHeader, isBlank, SAMPLE_ROWS, Table } from "../table.ts";

const SYNTAX_BY_DELIMITER = { ",": "CSV", ";": "CSV with semicolons", "\t": "TSV", "|": "CSV with bars" };
const LENIENT: Options = { relax_quotes: true, relax_column_count: true, record_delimiter: ["\r\n", "\n", "\r"] };
const SNIFFED_CHARACTERS = 131_072;

interface Shape {
  delimiter: keyof typeof SYNTAX_BY_DELIMITER;
  header: string[];
  sample: string[][];
  /** The text above the header. */
  preamble: string;
}

/** Reads delimited text. `head` is the start of `text`. */
export async function readCsv(
  head: string,
  text: AsyncIterable<string>,
  reader: RowReader,
  assembly: Assembly,
): Promise<void> {
  const { delimiter, header, sample, preamble } = sniff(head.slice(0, SNIFFED_CHARACTERS), reader.mapping);
  const table = new Table(header, sample, SYNTAX_BY_DELIMITER[delimiter], reader, assembly);
  const width = header.findLastIndex((name) => name.trim() !== "") + 1;

  let endsWithLineBreak = false;
  let sinceRow = 0;
  async function* fromHeader(): AsyncGenerator<string> {
    let toSkip = preamble.length;
    for await (const chunk of text) {
      // The parser's own limit counts no delimiters.
      if (sinceRow > LIMITS.recordBytes) throw tooLong(`The row at line ${nextLine}`);
      sinceRow += chunk.length;
      if (chunk.length > toSkip) yield chunk.slice(toSkip);
      toSkip = Math.max(0, toSkip - chunk.length);
      if (chunk) endsWithLineBreak = /[\r\n]/.test(chunk.at(-1)!);
    }
  }

  // Trimming is slow, and matters to the parser only where spaces stand outside the quotes.
  const trim =
    header.some((name) => name !== name.trim()) &&
    sample.some((row) => row.some((cell) => /^\s+"|^".*"\s+$/s.test(cell)));
  const parser = parse({ ...LENIENT, delimiter, trim, max_record_size: LIMITS.recordBytes });
  const headerLine = lineBreaksIn(preamble) + 1;
  let nextLine = headerLine;
  // Some programs leave out the empty cells at the end of a row. Elsewhere a short row has lost a cell.
  const hasFullRows = sample.filter((cells) => cells.length >= width).length >= sample.length / 2;
  let narrowest = width;
  let cutLine: number | undefined;

  function onRow(cells: string[]): void {
    const line = nextLine++;
    sinceRow = 0;
    let swallowsRows = false;
    for (const cell of cells) {
      const breaks = lineBreaksIn(cell);
      nextLine += breaks;
      if (breaks > 0 && cell.startsWith('"') && width > 2)
        swallowsRows ||= cell.split(delimiter).length > breaks * (width - 1);
    }
    if (line === headerLine || isBlank(cells)) return;
    if (swallowsRows)
      throw new UserError(`A quote that opens on line ${line} takes in the rows below it. Close it or double it.`);

    cutLine = cells.length < narrowest ? line : undefined;
    narrowest = Math.min(narrowest, cells.length);
    addRow(cells, line);
  }

  function addRow(cells: string[], line: number): void {
    const mismatch = `it has ${cells.length} cells where the header has ${width}`;
    if (cells.length < width && hasFullRows) {
      if (table.lacksVisibility(cells.length)) return table.reject(line, mismatch);
      if (cells.length > 1) reader.ledger.warn(line, mismatch);
    } else if (cells.length > header.length && !isBlank(cells.slice(header.length))) {
      // Without a line break, the last cell of one row and the first of the next are one. The cells before it are sound.
      const isRunTogether = width > 5 && (cells.length - 1) % (width - 1) === 0 && !table.lacksVisibility(width - 1);
      if (isRunTogether) table.add(cells.slice(0, width - 1), line);
      return table.reject(line, isRunTogether ? "a second row runs on from the first, without a line break" : mismatch);
    }
    table.add(cells, line);
  }

  parser.on("data", (cells: string[]) => {
    try {
      if (!parser.destroyed) onRow(cells);
    } catch (error) {
      parser.destroy(error as Error);
    }
  });
  try {
    await pipeline(Readable.from(fromHeader(), { highWaterMark: 1 }), parser);
    await finished(parser);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (error.code === "CSV_MAX_RECORD_SIZE") throw tooLong(`The row at line ${nextLine}`);
    if (error.code === "CSV_QUOTE_NOT_CLOSED") {
      throw new UserError(`A quote in the row at line ${nextLine} is never closed, or the file is cut off.`);
    }
    throw new UserError(`The row at line ${nextLine} has text after a closing quote.`);
  }
  if (cutLine && !endsWithLineBreak) throw cutOff(`in the middle of line ${cutLine}`);
}

/** Tries each delimiter on the first rows, and takes the one that yields the best header. */
function sniff(head: string, mapping: Mapping): Shape {
  const bytes = Buffer.from(head);
  const shapes = (Object.keys(SYNTAX_BY_DELIMITER) as Shape["delimiter"][]).map((delimiter) => {
    const options = { ...LENIENT, delimiter, info: true, to: 2 * SAMPLE_ROWS, skip_records_with_error: true };
    const parsed = parseAll(bytes, options) as unknown as { record: string[]; info: { bytes: number } }[];
    const rows = parsed.map(({ record }) => record);
    const { index, score } = findHeader(rows, mapping);
    const preamble = bytes.toString("utf8", 0, parsed[index - 1]?.info.bytes ?? 0);
    const sample = rows.slice(index + 1).filter((cells) => !isBlank(cells));
    return { delimiter, header: rows[index] ?? [], sample, preamble, score };
  });
  return shapes.reduce((best, shape) => (shape.score > best.score ? shape : best));
}

function lineBreaksIn(text: string): number {
  return text.length > 0 && (text.includes("\n") || text.includes("\r")) ? text.match(/\r\n?|\n/g)!.length : 0;
}
