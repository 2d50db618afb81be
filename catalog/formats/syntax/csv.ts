import { UserError } from "../../errors.ts";
import type { Assembly } from "../assembly.ts";
import type { Mapping } from "../fields/columns.ts";
import { cutOff } from "../limits.ts";
import type { RowReader } from "../row-reader.ts";
import { findHeader, isBlank, SAMPLE_ROWS, Table } from "../table.ts";
import { RowSplitter } from "./csv-rows.ts";

const SYNTAX_BY_DELIMITER = { ",": "CSV", ";": "CSV with semicolons", "\t": "TSV", "|": "CSV with bars" };
const SNIFFED_CHARACTERS = 131_072;

interface Shape {
  delimiter: keyof typeof SYNTAX_BY_DELIMITER;
  header: string[];
  /** The header and the rows above it. */
  leadingRows: number;
  sample: string[][];
}

/** Reads delimited text. `head` is the start of `text`. */
export async function readCsv(
  head: string,
  text: AsyncIterable<string>,
  reader: RowReader,
  assembly: Assembly,
): Promise<void> {
  const { delimiter, header, leadingRows, sample } = sniff(head.slice(0, SNIFFED_CHARACTERS), reader.mapping);
  const table = new Table(header, sample, SYNTAX_BY_DELIMITER[delimiter], reader, assembly);
  const width = header.findLastIndex((name) => name.trim() !== "") + 1;
  // Some programs leave out the empty cells at the end of a row. Elsewhere a short row has lost a cell.
  const hasFullRows = sample.filter((cells) => cells.length >= width).length >= sample.length / 2;
  let narrowest = width;
  let rows = 0;

  const splitter = new RowSplitter(delimiter, (cells, line, isEnded) => {
    if (++rows <= leadingRows || isBlank(cells)) return;
    if (!isEnded && cells.length < narrowest) throw cutOff(`in the middle of line ${line}`);
    narrowest = Math.min(narrowest, cells.length);

    const mismatch = (): string => `it has ${cells.length} cells where the header has ${width}`;
    if (cells.length < width && hasFullRows) {
      if (cells.length === 1 || table.lacksVisibility(cells.length)) return table.reject(line, mismatch());
      reader.ledger.warn(line, mismatch());
    } else if (cells.length > header.length && !isBlank(cells.slice(header.length))) {
      // Without a line break, the last cell of one row and the first of the next are one. The cells before it are sound.
      const isRunTogether = width > 5 && (cells.length - 1) % (width - 1) === 0 && !table.lacksVisibility(width - 1);
      if (isRunTogether) table.add(cells.slice(0, width - 1), line);
      return table.reject(
        line,
        isRunTogether ? "a second row runs on from the first, without a line break" : mismatch(),
      );
    }
    table.add(cells, line);
  });
  for await (const chunk of text) splitter.write(Buffer.from(chunk));
  splitter.end();
}

/** Tries each delimiter on the first rows, and takes the one that yields the best header. */
function sniff(head: string, mapping: Mapping): Shape {
  const bytes = Buffer.from(`${head}\n`);
  const shapes = (Object.keys(SYNTAX_BY_DELIMITER) as Shape["delimiter"][]).map((delimiter) => {
    const rows: string[][] = [];
    let failure: UserError | undefined;
    try {
      new RowSplitter(delimiter, (cells) => rows.push(cells)).write(bytes);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      failure = error;
    }
    const { index, score } = findHeader(rows, mapping);
    const sample = rows.slice(index + 1, index + 1 + SAMPLE_ROWS).filter((cells) => !isBlank(cells));
    return { delimiter, header: rows[index] ?? [], leadingRows: index + 1, sample, score, failure };
  });
  const best = shapes.reduce((best, shape) => (shape.score > best.score ? shape : best));
  // Without a header, the reason that a delimiter failed is the best clue.
  const failure = best.score < 1 && shapes.find((shape) => shape.failure)?.failure;
  if (failure) throw failure;
  return best;
}
