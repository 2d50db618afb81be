import { createReadStream } from "node:fs";
import { setImmediate } from "node:timers/promises";
import type { Database } from "./database.ts";

const PART_BYTES = 1 << 20;
/** Long enough for any node that is still storing or fetching the file. */
const GRACE_MS = 10 * 60_000;

/** Copies a catalog file into the database, where other nodes and backups find it. */
export async function storeCatalogFile(db: Database, digest: string, path: string): Promise<void> {
  let part = 0;
  for await (const bytes of createReadStream(path, { highWaterMark: PART_BYTES })) {
    const stored_at = Date.now();
    await db
      .insertInto("catalog_parts")
      .values({ digest, part: part++, bytes, stored_at })
      .onConflict((conflict) => conflict.columns(["digest", "part"]).doUpdateSet({ stored_at }))
      .execute();
  }
}

export async function* readCatalogFile(db: Database, digest: string): AsyncGenerator<Uint8Array> {
  const parts = db.selectFrom("catalog_parts").select("bytes").where("digest", "=", digest);
  for (let part = 0; ; part++) {
    const row = await parts.where("part", "=", part).executeTakeFirst();
    if (!row) return;
    yield row.bytes;
  }
}

/** One part a statement, so that shoppers are served in between. */
export async function deleteCatalogFilesBut(db: Database, digest: string, now = Date.now()): Promise<void> {
  const old = await db
    .selectFrom("catalog_parts")
    .select(["digest", "part", "stored_at"])
    .where("digest", "!=", digest)
    .where("stored_at", "<", now - GRACE_MS)
    .execute();
  for (const key of old) {
    await db
      .deleteFrom("catalog_parts")
      .where(({ and }) => and(key))
      .execute();
    await setImmediate();
  }
}
