import { type FileHandle, open, stat } from "node:fs/promises";
import { CompiledQuery, type DatabaseConnection, type Driver, Kysely, sql, SqliteDialect, SqliteDriver } from "kysely";
import { type Database, IN_MEMORY, type Store } from "./database.ts";
import { connect } from "./sqlite-connection.ts";
import { ReaderDriver } from "./sqlite-reader.ts";

const LOOK_EVERY_MS = 200;

export function openSqlite(file: string): Store {
  const config = { database: connect(file) };
  const withDriver = (driver: Driver): Database =>
    new Kysely({ dialect: Object.assign(new SqliteDialect(config), { createDriver: () => driver }) });
  const db = withDriver(new WriterDriver(config));
  if (file === IN_MEMORY) {
    return { engine: "sqlite", db, reports: db, flushed: async () => {}, close: () => db.destroy() };
  }
  const reports = withDriver(new ReaderDriver(file));
  const log = new WriteAheadLog(`${file}-wal`);
  return {
    engine: "sqlite",
    db,
    reports,
    flushed: () => log.flush(),
    async close() {
      await reports.destroy();
      await log.close();
      // Leaves everything in the one file, for whoever copies it. If that fails, the log still has it.
      await sql`pragma wal_checkpoint(truncate)`.execute(db).catch(() => {});
      await db.destroy();
    },
  };
}

/** Takes the write lock as a transaction begins, the only time at which SQLite will wait for another process. */
class WriterDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  }
}

/**
 * Group commit. `synchronous = full` would sync the log in every commit, with the event loop waiting on the disk.
 * This syncs it off the loop, once for all the commits that came in during the sync before.
 */
class WriteAheadLog {
  #file?: FileHandle;
  #running: Promise<unknown> = Promise.resolve();
  #next?: Promise<void>;
  #seenAt = 0;

  constructor(private readonly path: string) {}

  flush(): Promise<void> {
    if (this.#next) return this.#next;
    this.#next = this.#running.then(async () => {
      this.#next = undefined;
      this.#file ??= await open(this.path, "r+");
      await this.#file.datasync();
      if (Date.now() - this.#seenAt >= LOOK_EVERY_MS) await this.#checkInPlace(this.#file);
    });
    this.#running = this.#next.catch(() => {});
    return this.#next;
  }

  /** Writes to a file that has been deleted go on succeeding, and are gone at the next start. */
  async #checkInPlace(file: FileHandle): Promise<void> {
    const [held, named] = await Promise.all([file.stat(), stat(this.path)]);
    if (held.ino !== named.ino) throw Object.assign(new Error(`${this.path} has been replaced.`), { code: "ESTALE" });
    this.#seenAt = Date.now();
  }

  async close(): Promise<void> {
    await this.#running;
    await this.#file?.close();
  }
}
