import { DatabaseSync, type SQLInputValue, type StatementSync } from "node:sqlite";
import type { SqliteDatabase, SqliteStatement } from "kysely";
import { LRUCache } from "lru-cache";

/** Opens a database file as Kysely wants it, and keeps its statements prepared. */
export function connect(file: string): SqliteDatabase {
  const database = new DatabaseSync(file, { timeout: 2000 });
  database.exec(`
    pragma journal_mode = wal;
    pragma synchronous = normal;
    pragma journal_size_limit = 67108864;
    pragma secure_delete = on;
  `);
  const statements = new LRUCache<string, SqliteStatement>({
    max: 200,
    memoMethod: (sql) => forKysely(database.prepare(sql)),
  });
  return {
    prepare: (sql) => statements.memo(sql),
    get inTransaction() {
      return database.isTransaction;
    },
    close: () => database.close(),
  };
}

function forKysely(statement: StatementSync): SqliteStatement {
  return {
    reader: statement.columns().length > 0,
    all: (parameters) => statement.all(...(parameters as SQLInputValue[])),
    run: (parameters) => statement.run(...(parameters as SQLInputValue[])),
    iterate: (parameters) => statement.iterate(...(parameters as SQLInputValue[])),
  };
}
