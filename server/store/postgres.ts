import { Kysely, PostgresDialect } from "kysely";
import pg from "pg";
import type { Database, Store } from "./database.ts";

const CONNECT_TIMEOUT_MS = 5000;

// Counts and times fit a double, and SQLite gives them as numbers too.
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.NUMERIC, Number);

export function openPostgres(url: string): Store {
  const connect = (config: pg.PoolConfig): { pool: pg.Pool; db: Database } => {
    const pool = new pg.Pool({
      connectionString: url,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      keepAlive: true,
      types,
      ...config,
    });
    // A lost connection fails its query, or is replaced if idle. Unheard, its event would also end the process.
    pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
    return { pool, db: new Kysely({ dialect: new PostgresDialect({ pool }) }) };
  };
  // A node that hangs in a transaction must not keep its conversation locked for the others.
  const { pool, db } = connect({ max: 12, query_timeout: 15_000, idle_in_transaction_session_timeout: 15_000 });
  const reports = connect({ max: 2, query_timeout: 120_000 }).db;
  return {
    engine: "postgres",
    db,
    reports,
    pool,
    flushed: async () => {},
    close: async () => void (await Promise.all([db.destroy(), reports.destroy()])),
  };
}
