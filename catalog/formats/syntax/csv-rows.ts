import { UserError } from "../../errors.ts";
import { LIMITS, tooLong } from "../limits.ts";

const [LF, CR, SPACE, QUOTE, BACKSLASH] = Buffer.from('\n\r "\\');

/**
 * Splits UTF-8 into rows of cells. Beyond RFC 4180 it allows any line end, spaces around quotes, and quotes in an
 * unquoted cell. It is several times as fast as csv-parse, against which the tests check it.
 */
export class RowSplitter {
  private readonly delimiter: number;
  private bytes: Buffer = Buffer.alloc(0);
  private at = 0;
  private line = 1;
  private breaksInRow = 0;

  constructor(
    delimiter: string,
    /** `isEnded` is false for a last row that has no line break after it. */
    private readonly onRow: (cells: string[], line: number, isEnded: boolean) => void,
  ) {
    this.delimiter = delimiter.charCodeAt(0);
  }

  write(chunk: Buffer, isLast = false): void {
    this.bytes = this.at < this.bytes.length ? Buffer.concat([this.bytes.subarray(this.at), chunk]) : chunk;
    this.at = 0;
    while (this.at < this.bytes.length) {
      const start = this.at;
      const cells = this.row(isLast);
      if ((cells ? this.at : this.bytes.length) - start > LIMITS.recordBytes)
        throw tooLong(`The row at line ${this.line}`);
      if (!cells) {
        this.at = start;
        return;
      }
      this.onRow(cells, this.line, this.at <= this.bytes.length);
      this.line += this.breaksInRow + 1;
    }
  }

  end(): void {
    this.write(Buffer.alloc(0), true);
  }

  /** Undefined if the row may go on in the next chunk. */
  private row(isLast: boolean): string[] | undefined {
    const { bytes } = this;
    const cells: string[] = [];
    this.breaksInRow = 0;
    for (;;) {
      const cell = bytes[this.afterSpaces(this.at)] === QUOTE ? this.quotedCell(isLast) : this.plainCell();
      if (cell === undefined) return undefined;
      if (cells.push(cell) > LIMITS.columns) {
        throw new UserError(`Line ${this.line} has more columns than the limit of ${LIMITS.columns}.`);
      }
      const stop = bytes[this.at++];
      if (stop === this.delimiter) continue;
      if (!isLast && stop !== LF && this.at >= bytes.length) return undefined;
      if (stop === CR && bytes[this.at] === LF) this.at++;
      return cells;
    }
  }

  private plainCell(): string {
    const { bytes, delimiter, at: start } = this;
    let end = start;
    while (end < bytes.length && bytes[end] !== delimiter && bytes[end] !== LF && bytes[end] !== CR) end++;
    this.at = end;
    return end === start ? "" : bytes.toString("utf8", start, end);
  }

  private quotedCell(isLast: boolean): string | undefined {
    const { bytes } = this;
    const start = this.afterSpaces(this.at) + 1;
    let hasDoubled = false;
    let breaks = 0;
    for (let at = start; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === LF || (byte === CR && bytes[at + 1] !== LF)) breaks++;
      if (byte !== QUOTE) continue;
      if (bytes[at + 1] === QUOTE) {
        hasDoubled = true;
        at++;
        continue;
      }
      const end = this.afterSpaces(at + 1);
      if (end === bytes.length || bytes[end] === this.delimiter || bytes[end] === LF || bytes[end] === CR) {
        this.at = end;
        this.breaksInRow += breaks;
        const text = bytes.toString("utf8", start, at);
        return hasDoubled ? text.replaceAll('""', '"') : text;
      }
      // PHP does not double a quote that follows a backslash.
      if (bytes[at - 1] === BACKSLASH) continue;
      // The cell only begins with a quotation: "Best" shoe.
      if (breaks === 0) return this.plainCell();
      throw new UserError(`A quote that opens on line ${this.line} takes in the rows below it. Close it or double it.`);
    }
    if (isLast) throw new UserError(`A quote in the row at line ${this.line} is never closed, or the file is cut off.`);
    return undefined;
  }

  private afterSpaces(at: number): number {
    while (this.bytes[at] === SPACE) at++;
    return at;
  }
}
