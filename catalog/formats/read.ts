import { open } from "node:fs/promises";
import { messageOf, UserError } from "../errors.ts";
import { Assembly, type Catalog } from "./assembly.ts";
import { CHUNK_BYTES, readContent } from "./content.ts";
import { parseMapping } from "./fields/columns.ts";
import { shownAddress } from "./http.ts";
import { Ledger } from "./ledger.ts";
import { LIMITS, megabytes } from "./limits.ts";
import { LiveShop } from "./live.ts";
import { Records } from "./records.ts";
import { RowReader } from "./row-reader.ts";

export type { Catalog };

export interface ReadOptions {
  /** Column name to its use, for columns that cannot be guessed: `{ "Art.": "title" }`. */
  columns?: Record<string, string>;
  /** The moment at which sales are judged. */
  now?: Date;
  /** Bytes of a file, or products of a live shop. The total is not always known. */
  onProgress?: (done: number, total?: number) => void;
  signal?: AbortSignal;
}

/** Reads the products that shoppers may see from a file or a URL. Throws a UserError if the source is unusable. */
export async function readCatalog(source: string, options: ReadOptions = {}): Promise<Catalog> {
  const { reader, assembly } = begin(options);
  const isAddress = /^https?:\/\//i.test(source);
  if (isAddress && !URL.canParse(source)) throw new UserError("The catalog's address is not a valid URL.");

  // Closes whatever is still open when reading stops early.
  const stop = new AbortController();
  const signal = options.signal ? AbortSignal.any([stop.signal, options.signal]) : stop.signal;
  try {
    let catalog: Catalog;
    if (isAddress) {
      catalog = await new LiveShop(reader, assembly, signal, options.onProgress).read(new URL(source));
    } else {
      await readFile(source, signal, options.onProgress, (bytes) => readContent(bytes, reader, assembly));
      catalog = assembly.finish();
    }
    reader.checkMapping(Object.keys(options.columns ?? {}));
    return catalog;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(`Cannot read ${isAddress ? shownAddress(new URL(source)) : source}: ${error.message}`);
  } finally {
    stop.abort();
  }
}

/** Puts a program's own objects through the same rules as a file's records. It may change them. */
export function readObjects(objects: object[], options: ReadOptions = {}): Catalog {
  const { reader, assembly } = begin(options);
  reader.ledger.unit = "item";
  const records = new Records("objects", reader, assembly);
  for (const [index, object] of objects.entries()) records.add(object, index + 1);
  reader.checkMapping(Object.keys(options.columns ?? {}));
  return assembly.finish();
}

function begin({ columns, now = new Date() }: ReadOptions): { reader: RowReader; assembly: Assembly } {
  const reader = new RowReader(parseMapping(columns), new Ledger());
  return { reader, assembly: new Assembly(reader.ledger, reader.gate, now) };
}

async function readFile(
  path: string,
  signal: AbortSignal,
  onProgress: ReadOptions["onProgress"],
  consume: (bytes: AsyncIterable<Buffer>) => Promise<void>,
): Promise<void> {
  const hint = /^www\.|^[\w.-]+\.(com|net|org|shop|store|[a-z]{2}(?<!gz))\/?$/.test(path)
    ? " A shop's address begins with https://."
    : "";
  const file = await open(path).catch((error: NodeJS.ErrnoException) => {
    throw new UserError(error.code === "ENOENT" ? `There is no such file.${hint}` : messageOf(error));
  });
  try {
    const before = await file.stat();
    if (before.isDirectory()) throw new UserError("It is a folder, not a file.");
    async function* chunks(): AsyncGenerator<Buffer> {
      for (let done = 0; ;) {
        signal.throwIfAborted();
        if (Math.max(done, before.size) > LIMITS.sourceBytes)
          throw new UserError(`The file is larger than the limit of ${megabytes(LIMITS.sourceBytes)}.`);
        const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(CHUNK_BYTES), 0, CHUNK_BYTES, null);
        if (bytesRead === 0) return;
        yield buffer.subarray(0, bytesRead);
        onProgress?.((done += bytesRead), before.size || undefined);
      }
    }
    await consume(chunks());
    const after = await file.stat();
    if (before.isFile() && (after.size !== before.size || after.mtimeMs !== before.mtimeMs)) {
      throw new UserError("The file changed while it was being read, so it is still being written.");
    }
  } finally {
    await file.close();
  }
}
