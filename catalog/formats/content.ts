import { UserError } from "../errors.ts";
import type { Assembly } from "./assembly.ts";
import { MEGABYTE } from "./limits.ts";
import { Records } from "./records.ts";
import type { RowReader } from "./row-reader.ts";
import { gathered, peek } from "./syntax/chunks.ts";
import { decode } from "./syntax/decode.ts";
import { isJsonLines, readJsonDocument, readRecordLines } from "./syntax/json.ts";

export const CHUNK_BYTES = MEGABYTE / 4;

/** Recognises the syntax by content and reads it. Each parser loads only when it is needed, to start quickly. */
export async function readContent(
  source: AsyncIterable<Uint8Array>,
  reader: RowReader,
  assembly: Assembly,
  wasPacked = false,
): Promise<void> {
  const { head, all: bytes } = await peek(gathered(source, CHUNK_BYTES), 1);
  const signature = head[0]?.toString("latin1", 0, 4) ?? "";
  if (signature === "\xd0\xcf\x11\xe0")
    throw new UserError("This is an old or password-protected Excel file. Save it as xlsx or CSV.");
  if (signature !== "PK\x03\x04" && !signature.startsWith("\x1f\x8b")) return readText(decode(bytes), reader, assembly);
  if (wasPacked) throw new UserError("There is an archive inside the archive. Unpack it first.");

  const { gunzip, unzip } = await import("./syntax/archive.ts");
  if (!signature.startsWith("PK")) return readContent(gunzip(bytes), reader, assembly, true);
  const { archive, files } = await unzip(bytes);
  if (files.has("xl/workbook.xml"))
    return (await import("./syntax/xlsx.ts")).readXlsx(archive, files, reader, assembly);
  const names = [...files.keys()].filter((name) => !/\/$|^__MACOSX|(^|\/)\./.test(name));
  if (names.length !== 1)
    throw new UserError(
      `The zip file must be an xlsx workbook or hold one export, but it holds ${names.length} files.`,
    );
  return readContent(slices(files.get(names[0]!)!), reader, assembly, true);
}

async function* slices(bytes: Buffer): AsyncGenerator<Buffer> {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
}

async function readText(source: AsyncIterable<string>, reader: RowReader, assembly: Assembly): Promise<void> {
  const { head: chunks, all: text } = await peek(source, CHUNK_BYTES);
  const head = chunks.join("");
  const start = head.trimStart().slice(0, 2000);
  if (start === "") throw new UserError("The file is empty.");
  // eslint-disable-next-line no-control-regex -- control characters are what marks binary data
  if (start.startsWith("%PDF") || start.replace(/[^\0-\x08\x0e-\x1a]/g, "").length > start.length / 20) {
    throw new UserError("This is not a product export. CSV, TSV, xlsx, JSON, JSON Lines and XML can be read.");
  }
  if (/^(```|\/\/|#).*[\r\n]+\s*[[{<]/.test(start)) {
    throw new UserError("The first line is a comment or a code fence, which JSON and XML do not allow. Remove it.");
  }

  const records = (syntax: string, unit: string): Records => {
    reader.ledger.unit = unit;
    return new Records(syntax, reader, assembly);
  };
  if (/^<(!doctype html|html|head|script)/i.test(start)) {
    return readJsonDocument((await import("./syntax/html.ts")).jsonLdIn(text), records("web page", "block"));
  }
  if (start.startsWith("<")) return (await import("./syntax/xml.ts")).readXml(text, records("XML", "item"));
  if (!/^(\{|\[\s*([[{\]"]|$))/.test(start))
    return (await import("./syntax/csv.ts")).readCsv(head, text, reader, assembly);
  return isJsonLines(head)
    ? readRecordLines(text, records("JSON Lines", "line"))
    : readJsonDocument(text, records("JSON", "item"));
}
