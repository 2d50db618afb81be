import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Kysely } from "kysely";
import type { Pool } from "pg";
import { messageOf, UserError } from "../../catalog/errors.ts";
import { describeLocation, isPostgres } from "./location.ts";
import { migrate } from "./migrate.ts";
import type { Tables } from "./tables.ts";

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

export const IN_MEMORY = ":memory:";

/** Opens and migrates the database in a directory, at a postgres:// URL, or IN_MEMORY. */
export async function openStore(location: string): Promise<Store> {
  return migrated(describeLocation(location), async () => {
    if (isPostgres(location)) return (await import("./postgres.ts")).openPostgres(location);
    const { openSqlite } = await import("./sqlite.ts");
    if (location === IN_MEMORY) return openSqlite(IN_MEMORY);
    await mkdir(location, { recursive: true, mode: 0o700 });
    return openSqlite(join(location, "whittle.db"));
  });
}

export async function migrated(name: string, open: () => Promise<Store>): Promise<Store> {
  let store: Store | undefined;
  try {
    store = await open();
    await migrate(store.db, store.engine);
    return store;
  } catch (error) {
    await store?.close();
    const cause = error instanceof AggregateError ? error.errors[0] : error;
    throw new UserError(`Cannot use the database at ${name}: ${messageOf(cause)}`);
  }
}
