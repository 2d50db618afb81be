import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { UserError } from "../../catalog/errors.ts";
import { INDEX_VERSION } from "../../catalog/facets/catalog-index.ts";
import { isUrl, stampOf, type ThreadReply } from "./fetch-stock.ts";
import { type Piece, toPieces } from "./pieces.ts";
import { readSnapshot, writeSnapshot } from "./snapshot.ts";
import type { FileFacts, StockOrder } from "./stock.ts";

const order = workerData as StockOrder;
const reply = (message: ThreadReply): void =>
  parentPort!.postMessage(message, "pieces" in message ? [...new Set(message.pieces.map(({ bytes }) => bytes))] : []);

async function inspectFile(path: string): Promise<FileFacts | undefined> {
  // Whatever is wrong with the path, the reader will say it best.
  if (!(await stat(path).catch(() => undefined))?.isFile()) return undefined;
  const stamp = await stampOf(path);
  const hash = createHash("sha256");
  let endsInNewline = false;
  try {
    for await (const bytes of createReadStream(path, { highWaterMark: 1 << 20 }) as AsyncIterable<Buffer>) {
      hash.update(bytes);
      endsInNewline = bytes.at(-1) === 0x0a;
    }
  } catch {
    return undefined;
  }
  return { digest: hash.digest("hex"), stamp, endsInNewline };
}

/** A snapshot is good only for the code that made it: any fix to a reader may change what a file means. */
async function snapshotKey(content: string): Promise<string> {
  const hash = createHash("sha256").update(JSON.stringify([INDEX_VERSION, content, order.columns]));
  for (const folder of ["../../catalog", "../assistant", "."].map((name) => join(import.meta.dirname, name))) {
    const names = (await readdir(folder, { recursive: true })).filter((name) => /\.[jt]s$/.test(name)).sort();
    for (const code of await Promise.all(names.map((name) => readFile(join(folder, name))))) hash.update(code);
  }
  return hash.digest("hex");
}

async function read(): Promise<{ pieces: Piece[]; expiresAt?: number }> {
  const [{ readCatalog }, { makeStock }] = await Promise.all([
    import("../../catalog/formats/read.ts"),
    import("./make-stock.ts"),
  ]);
  const onProgress = order.progress ? (done: number, total?: number): void => reply({ done, total }) : undefined;
  const stock = makeStock(await readCatalog(order.source, { columns: order.columns, onProgress }));
  const { pricesChangeAt } = stock.report;
  return { pieces: toPieces(stock), expiresAt: pricesChangeAt ? Date.parse(pricesChangeAt) : undefined };
}

async function fill({ source, snapshotPath, maxAgeMs = 0 }: StockOrder): Promise<ThreadReply> {
  const file = isUrl(source) ? undefined : await inspectFile(source);
  const content = isUrl(source) ? source : file?.digest;
  const snapshot = snapshotPath && content ? { path: snapshotPath, key: await snapshotKey(content) } : undefined;
  const kept = snapshot && (await readSnapshot(snapshot.path, snapshot.key, file ? Infinity : maxAgeMs));
  if (kept) return { pieces: kept, file };
  if (order.snapshotOnly) return { refused: "There is no snapshot." };

  const { pieces, expiresAt } = await read();
  if (file && file.stamp !== (await stampOf(source))) throw new UserError(`${source} changed while it was being read.`);
  // Without a snapshot the next start is slower, and no more.
  if (snapshot) await writeSnapshot(snapshot.path, snapshot.key, pieces, expiresAt).catch(() => {});
  return { pieces, file };
}

try {
  reply(await fill(order));
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  reply({ refused: error.message });
}
