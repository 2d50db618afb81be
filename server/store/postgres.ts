import type { Socket } from "node:net";
import { Kysely, PostgresDialect } from "kysely";
import pg from "pg";
import type { Database, Store } from "./database.ts";

const CONNECT_TIMEOUT_MS = 5000;
const PATIENCE_MS = 10_000;
const REPORT_PATIENCE_MS = 120_000;

// Counts and times fit a double, and SQLite gives them as numbers too.
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.NUMERIC, Number);

export function openPostgres(url: string): Store {
  const connect = (patienceMs: number, config: pg.PoolConfig): { pool: pg.Pool; db: Database } => {
    const pool = new pg.Pool({
      connectionString: url,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      keepAlive: true,
      types,
      ...config,
    });
    // A lost connection fails its query, or is replaced if idle. Unheard, its event would also end the process.
    pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
    hangUpWhenSilent(pool, patienceMs);
    return { pool, db: new Kysely({ dialect: new PostgresDialect({ pool }) }) };
  };
  // A node that hangs in a transaction must not keep its conversation locked for the others.
  const { pool, db } = connect(PATIENCE_MS, { max: 12, idle_in_transaction_session_timeout: PATIENCE_MS });
  const reports = connect(REPORT_PATIENCE_MS, { max: 2 }).db;
  return {
    engine: "postgres",
    db,
    reports,
    pool,
    flushed: async () => {},
    close: async () => void (await Promise.all([db.destroy(), reports.destroy()])),
  };
}

/** pg's own query_timeout would put the connection back in the pool, perhaps with half a transaction open on it. */
function hangUpWhenSilent(pool: pg.Pool, patienceMs: number): void {
  const socketOf = (client: pg.PoolClient): Socket => (client as unknown as pg.Client).connection.stream as Socket;
  pool
    .on("connect", (client) => socketOf(client).on("timeout", () => socketOf(client).destroy()))
    .on("acquire", (client) => socketOf(client).setTimeout(patienceMs))
    .on("release", (_, client) => socketOf(client).setTimeout(0));
}
