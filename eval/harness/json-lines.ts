import { readFile } from "node:fs/promises";
import type { z } from "zod";
import { messageOf, UserError } from "../../catalog/errors.ts";

/** Reads one JSON value from each line that is not blank. Any fault is a UserError that names its line. */
export async function readJsonLines<Row>(path: string, schema: z.ZodType<Row>): Promise<Row[]> {
  const bytes = await readFile(path).catch((error: unknown) => {
    throw new UserError(`Cannot read ${path}: ${messageOf(error)}`);
  });
  const lines = decodeUtf8(bytes, path).split(/\r\n?|\n/);
  const rows = lines.flatMap((line, index) =>
    line.trim() ? [parseLine(line, schema, `${path}, line ${index + 1}`)] : [],
  );
  if (rows.length === 0) throw new UserError(`${path} is empty.`);
  return rows;
}

function decodeUtf8(bytes: Uint8Array, path: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new UserError(`${path} is not UTF-8 text. Save it as UTF-8.`);
  }
}

function parseLine<Row>(line: string, schema: z.ZodType<Row>, place: string): Row {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch (error) {
    throw new UserError(`${place}: expected one whole JSON value on each line (${messageOf(error)}).`);
  }
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0]!;
  throw new UserError(`${place}: ${path.length > 0 ? `"${path.join(".")}": ` : ""}${message}.`);
}
