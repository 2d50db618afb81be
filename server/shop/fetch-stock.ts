import { on } from "node:events";
import { stat } from "node:fs/promises";
import { messageOf, UserError } from "../../catalog/errors.ts";
import { startWorker } from "../threads.ts";
import { fromPieces, type Piece } from "./pieces.ts";
import type { Delivery, FileFacts, Stock, StockOrder } from "./stock.ts";

export type ThreadReply =
  { done: number; total?: number } | { pieces: Piece[]; file?: FileFacts } | { refused: string };

export interface Watcher {
  signal?: AbortSignal;
  onProgress?(done: number, total?: number): void;
}

export function isUrl(source: string): boolean {
  return /^https?:\/\//i.test(source);
}

/** Changes whenever the file is written, replaced or removed. */
export async function stampOf(path: string): Promise<string> {
  const stats = await stat(path).catch(() => undefined);
  return stats?.isFile() ? [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join() : "no file";
}

/** Reads and indexes a catalog in a thread of its own. */
export async function fetchStock(order: StockOrder, { signal, onProgress }: Watcher = {}): Promise<Delivery> {
  const thread = startWorker(import.meta.url, "stock-thread", {
    workerData: { ...order, progress: !!onProgress },
    // Indexing makes many short-lived objects, and is a tenth quicker with room for them.
    resourceLimits: { maxYoungGenerationSizeMb: 192 },
  });
  try {
    for await (const [reply] of on(thread, "message", { signal }) as AsyncIterable<[ThreadReply]>) {
      if ("refused" in reply) throw new UserError(reply.refused);
      if ("pieces" in reply) return { stock: await fromPieces<Stock>(reply.pieces), file: reply.file };
      onProgress?.(reply.done, reply.total);
    }
    throw new Error("The catalog's thread ended with no reply.");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
    throw new UserError(`The catalog is too large for Node's --max-old-space-size. ${messageOf(error)}`);
  } finally {
    await thread.terminate();
  }
}
