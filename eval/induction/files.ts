import { createReadStream, existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { z } from "zod";
import { messageOf, UserError } from "../../catalog/errors.ts";
import { decode } from "../../catalog/formats/syntax/decode.ts";
import { cachePath } from "../../server/paths.ts";
import type { Json } from "../sandbox/sandbox.ts";

const DOWNLOAD_TIMEOUT_MS = 60_000;

export async function readText(path: string): Promise<string> {
  try {
    return await text(decode(createReadStream(path)));
  } catch (error) {
    throw new UserError(`Cannot read ${path}: ${messageOf(error)}`);
  }
}

/** The rows of a CSV file, without empty ones or a title. The separator is the one that divides the most rows. */
export async function readTable(path: string): Promise<string[][]> {
  const content = (await readText(path)).replace(/^sep=.\r?\n/, "");
  const options = {
    relax_column_count: true,
    relax_quotes: true,
    trim: true,
    skip_records_with_empty_values: true,
    record_delimiter: ["\r\n", "\n", "\r"],
  };
  const divided = (delimiter: string): number =>
    parse(content, { ...options, delimiter, to: 50, skip_records_with_error: true }).filter((row) => row.length > 1)
      .length;
  const delimiter = ["\t", ";", "|", ","].reduce((best, other) => (divided(other) > divided(best) ? other : best));
  try {
    const rows = parse(content, { ...options, delimiter });
    return rows.slice(
      Math.max(
        0,
        rows.findIndex((row) => row.filter(Boolean).length > 1),
      ),
    );
  } catch (error) {
    throw new UserError(`${path}: ${messageOf(error)}`);
  }
}

/** A number in a table's cell, which may have a decimal comma or be a percentage. */
export const figureSchema = z
  .string()
  .min(1)
  .transform((cell) => Number(cell.replace(",", ".").replace(/\s*%$/, "e-2")));

export function jsonOrText(content: string): Json {
  try {
    return JSON.parse(content) as Json;
  } catch {
    return content;
  }
}

/** The path of a local copy of "owner/repository/commit/path" on GitHub, which is downloaded on first use. */
export async function upstreamFile(name: string, host = "https://raw.githubusercontent.com"): Promise<string> {
  const path = cachePath("datasets", name);
  if (existsSync(path)) return path;
  const url = `${host}/${encodeURI(name)}`;
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
    if (!response.ok) throw new Error(`status ${response.status}`);
    const [bytes, draft] = [await response.arrayBuffer(), `${path}.${process.pid}.part`];
    await mkdir(dirname(path), { recursive: true });
    await writeFile(draft, new Uint8Array(bytes));
    await rename(draft, path);
  } catch (error) {
    throw new UserError(`Cannot download ${url} (${messageOf(error)}). Pass a local copy with --file.`);
  }
  return path;
}
