import type { Compilable, QueryResult } from "kysely";
import type { Database } from "./database.ts";

export type Prepared<Args, Row> = (db: Database, args: Args) => Promise<QueryResult<Row>>;

/**
 * Builds a query once, for the path of a turn, where building would cost more than running.
 * `build` is given each argument's name in place of its value, and must use no other value.
 */
export function prepare<Args extends object, Row>(build: (args: Args) => Compilable<Row>): Prepared<Args, Row> {
  const compiled = build(new Proxy({} as Args, { get: (_, name) => name })).compile();
  const names = compiled.parameters as (keyof Args)[];
  return (db, args) => db.executeQuery({ ...compiled, parameters: names.map((name) => args[name]) });
}
