import { access, constants, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Kysely } from "kysely";
import type { Pool } from "pg";
import { messageOf, UserError } from "../../catalog/errors.ts";
import { describeLocation, IN_MEMORY, isPostgres } from "./location.ts";
import { migrate } from "./migrate.ts";
import type { Tables } from "./tables.ts";

export { IN_MEMORY };

export type Engine = "sqlite" | "postgres";
export type Database = Kysely<Tables>;

export interface Store {
  engine: Engine;
  db: Database;
  /** For reads that may be slow. They hold up no shopper. */
  reports: Database;
  /** PostgreSQL's connections, for the libraries that take them. */
  pool?: Pool;
  /** Resolves once all that has been committed would survive a power cut. */
  flushed(): Promise<void>;
  close(): Promise<void>;
}

/** Opens and migrates the database in a directory, at a postgres:// URL, or IN_MEMORY. */
export async function openStore(location: string): Promise<Store> {
  let store: Store | undefined;
  try {
    store = await connectTo(location);
    await migrate(store.db, store.engine);
    return store;
  } catch (error) {
    await store?.close();
    const cause = error instanceof AggregateError ? error.errors[0] : error;
    throw new UserError(`Cannot use the database at ${describeLocation(location)}: ${messageOf(cause)}`);
  }
}

export function databaseFile(directory: string): string {
  return join(directory, "whittle.db");
}

async function connectTo(location: string): Promise<Store> {
  if (isPostgres(location)) return (await import("./postgres.ts")).openPostgres(location);
  const { openSqlite } = await import("./sqlite.ts");
  if (location === IN_MEMORY) return openSqlite(IN_MEMORY);
  await mkdir(location, { recursive: true, mode: 0o700 });
  // Made here so that only its owner can read it.
  await writeFile(databaseFile(location), "", { flag: "wx", mode: 0o600 }).catch((error) => {
    if (error.code !== "EEXIST") throw error;
  });
  // SQLite would open a read-only file, and leave read-only files of its own beside it.
  await access(databaseFile(location), constants.W_OK);
  return openSqlite(databaseFile(location));
}
