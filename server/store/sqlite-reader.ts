import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import { type CompiledQuery, type DatabaseConnection, DummyDriver, type QueryResult } from "kysely";
import pLimit from "p-limit";
import { startWorker } from "../threads.ts";

/** Runs selects one at a time in a thread, which starts with the first of them. */
export class ReaderDriver extends DummyDriver implements DatabaseConnection {
  #thread?: Worker;
  readonly #inTurn = pLimit(1);

  constructor(private readonly file: string) {
    super();
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    return this;
  }

  executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    return this.#inTurn(async () => {
      this.#thread ??= startWorker(import.meta.url, "sqlite-reader-thread", { workerData: this.file });
      // Only a listener that awaits a reply keeps the process alive.
      this.#thread.unref();
      this.#thread.postMessage({ sql, parameters });
      try {
        const [rows] = await once(this.#thread, "message");
        return { rows };
      } catch (error) {
        this.#thread = undefined;
        throw error;
      }
    });
  }

  streamQuery(): never {
    throw new Error("Reports are not streamed.");
  }

  override async destroy(): Promise<void> {
    await this.#inTurn(() => this.#thread?.terminate());
  }
}
