import type { SqliteDatabase, SqliteStatement } from "kysely";
import Libsql from "libsql";
import { LRUCache } from "lru-cache";

/** Opens a database file as Kysely wants it, and keeps its statements prepared. */
export function connect(file: string): SqliteDatabase {
  const database = new Libsql(file);
  database.exec(`
    pragma busy_timeout = 2000;
    pragma journal_mode = wal;
    pragma synchronous = normal;
    pragma journal_size_limit = 67108864;
    pragma foreign_keys = on;
    pragma secure_delete = on;
  `);
  const statements = new LRUCache<string, SqliteStatement>({
    max: 200,
    memoMethod: (sql) => database.prepare(sql) as unknown as SqliteStatement,
  });
  return {
    prepare: (sql) => statements.memo(sql),
    get inTransaction() {
      return database.inTransaction;
    },
    close() {
      statements.clear();
      database.close();
    },
  };
}
