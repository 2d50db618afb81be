import { existsSync } from "node:fs";
import { copyFile, type DisposableTempDir, mkdtempDisposable, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { type Kysely, sql } from "kysely";
import { messageOf, UserError } from "../../catalog/errors.ts";
import { type Database, databaseFile, type Engine, openStore, type Store } from "./database.ts";
import { describeLocation, isPostgres } from "./location.ts";

// A backup is an SQLite file, whichever database it came from, so that it also moves a shop between the two.

type Row = Record<string, unknown>;

const ROWS_AT_ONCE = 100;

/** Writes the shop as it is at one moment. The shop may be serving meanwhile. */
export async function backUp(location: string, file: string): Promise<void> {
  if (!isPostgres(location) && !existsSync(databaseFile(location))) {
    throw new UserError(`There is no database in ${location}. Name its directory with --data.`);
  }
  if (existsSync(file)) throw new UserError(`${file} exists already.`);
  const draft = `${file}.partial`;
  try {
    await writeFile(draft, "", { mode: 0o600 });
    if (isPostgres(location)) {
      await using scratch = await scratchFolder();
      await copyStore(location, scratch.path);
      compact(databaseFile(scratch.path), draft);
    } else compact(databaseFile(location), draft);
    await writeFile(draft, "", { flag: "a", flush: true });
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true });
    if (error instanceof UserError) throw error;
    throw new UserError(`Cannot back up ${describeLocation(location)} to ${file}: ${messageOf(error)}`);
  }
}

/** Fills a database that has not been used yet. An older backup is migrated on the way, and is itself left as it is. */
export async function restore(file: string, location: string): Promise<void> {
  if (!existsSync(file)) throw new UserError(`There is no file ${file}.`);
  await using scratch = await scratchFolder();
  try {
    await copyFile(file, databaseFile(scratch.path));
    checkBackup(databaseFile(scratch.path));
  } catch (error) {
    throw new UserError(`${file} is damaged, or is not a backup of Whittle: ${messageOf(error)}`);
  }
  await copyStore(scratch.path, location);
}

function checkBackup(file: string): void {
  using database = new DatabaseSync(file);
  database.prepare("select version from schema_version").get();
  const { quick_check: verdict } = database.prepare("pragma quick_check(1)").get()!;
  if (verdict !== "ok") throw new Error(String(verdict).split("\n").at(-1));
}

function compact(from: string, to: string): void {
  using database = new DatabaseSync(from, { timeout: 2000 });
  database.prepare("vacuum into ?").run(to);
}

function scratchFolder(): Promise<DisposableTempDir> {
  return mkdtempDisposable(join(tmpdir(), "whittle-"));
}

async function copyStore(fromLocation: string, toLocation: string): Promise<void> {
  const from = await openStore(fromLocation);
  let to: Store | undefined;
  try {
    to = await openStore(toLocation);
    const tables = await tablesOf((from.engine === "sqlite" ? from : to).db);
    await to.db.transaction().execute(async (target) => {
      const isUsed =
        (await target.selectFrom("settings").selectAll().where("revision", ">", 0).executeTakeFirst()) ??
        (await target.selectFrom("conversations").select("id").limit(1).executeTakeFirst());
      if (isUsed) throw new UserError(`${describeLocation(toLocation)} holds a shop already. Restore into a new one.`);
      await from.db
        .transaction()
        .setIsolationLevel("repeatable read")
        .execute(async (source) => {
          for (const table of tables)
            await copyTable(table, source, from.engine, target as unknown as Kysely<Record<string, Row>>);
        });
    });
    await to.flushed();
  } finally {
    await Promise.all([from.close(), to?.close()]);
  }
}

/** Conversations come first, because other rows refer to them. */
async function tablesOf(sqlite: Database): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`
    select name from sqlite_master where type = 'table' order by name != 'conversations'`.execute(sqlite);
  return rows.map(({ name }) => name);
}

async function copyTable(
  table: string,
  source: Database,
  engine: Engine,
  target: Kysely<Record<string, Row>>,
): Promise<void> {
  await target.deleteFrom(table).execute();
  for await (const rows of pagesOf(table, source, engine)) await target.insertInto(table).values(rows).execute();
}

async function* pagesOf(table: string, db: Database, engine: Engine): AsyncGenerator<Row[]> {
  const [name, size] = [sql.table(table), sql.lit(ROWS_AT_ONCE)];
  if (engine === "postgres") await sql`declare ${name} cursor for select * from ${name}`.execute(db);
  for (let after: unknown = 0; ;) {
    const { rows } = await (
      engine === "postgres"
        ? sql<Row>`fetch ${size} from ${name}`
        : sql<Row>`select rowid as _place, * from ${name} where rowid > ${after} order by rowid limit ${size}`
    ).execute(db);
    if (rows.length === 0) return;
    after = rows.at(-1)!._place;
    for (const row of rows) delete row._place;
    yield rows;
  }
}
