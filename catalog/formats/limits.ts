import { UserError } from "../errors.ts";

export const MEGABYTE = 2 ** 20;

export const LIMITS = {
  /** A file or download, after unpacking. */
  sourceBytes: 2048 * MEGABYTE,
  /** A zip or xlsx file after unpacking, since it is held in memory whole. */
  archiveBytes: 256 * MEGABYTE,
  /** How many times larger than its packed form a file may be. Real exports reach about 50. */
  expansion: 300,
  /** A row, line, item or field. */
  recordBytes: 4 * MEGABYTE,
  /** JSON that is not in a list of products, and so cannot be streamed. */
  unlistedJsonBytes: 64 * MEGABYTE,
  nesting: 64,
  /** Tags that are never closed count too, and the parser slows down with each. */
  htmlNesting: 1000,
  columns: 5000,
  /** Counting the empty cells between the filled ones. */
  sheetCells: 30_000_000,
  /** Rows, lines or items. */
  records: 5_000_000,
};

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / MEGABYTE)} MB`;
}

export function tooLong(place: string): UserError {
  return new UserError(`${place} is longer than the limit of ${megabytes(LIMITS.recordBytes)}.`);
}

export function tooDeep(place: string): UserError {
  return new UserError(`${place} is nested deeper than the limit of ${LIMITS.nesting} levels.`);
}

export function cutOff(where: string): UserError {
  return new UserError(`The file ends ${where}, so it is cut off or still being written.`);
}
