import { type Kysely, sql } from "kysely";
import { UserError } from "../../catalog/errors.ts";
import type { Engine } from "./database.ts";
import { createModelTables } from "./migrations/models.ts";
import { createShopTables } from "./migrations/shop.ts";
import type { Tables } from "./tables.ts";

export type Migration = (db: Kysely<Tables>, engine: Engine) => Promise<void>;

/** A database's version is the number of these that it has had. Append only. */
export const MIGRATIONS: Migration[] = [createShopTables, createModelTables];

const MIGRATION_LOCK = 0x77686974;

/** Brings the schema up to date in one transaction, so that a failure leaves the database as it was. */
export async function migrate(db: Kysely<Tables>, engine: Engine, migrations = MIGRATIONS): Promise<void> {
  await db.transaction().execute(async (trx) => {
    if (engine === "postgres") await sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`.execute(trx);
    await trx.schema.createTable("schema_version").ifNotExists().addColumn("version", "integer").execute();
    const { version } = (await trx.selectFrom("schema_version").selectAll().executeTakeFirst()) ?? { version: 0 };
    if (version === migrations.length) return;
    if (version > migrations.length) {
      throw new UserError(
        `it was made by a newer release of Whittle (schema ${version}; this one knows ${migrations.length}). ` +
          "It has not been changed. Upgrade Whittle, or restore a backup.",
      );
    }
    for (const migration of migrations.slice(version)) await migration(trx, engine);
    await trx.deleteFrom("schema_version").execute();
    await trx.insertInto("schema_version").values({ version: migrations.length }).execute();
  });
}
