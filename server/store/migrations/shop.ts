import { type ColumnDefinitionBuilder, sql } from "kysely";
import type { Migration } from "../migrate.ts";

type Refine = (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder;

const key: Refine = (column) => column.primaryKey();
const required: Refine = (column) => column.notNull();
const ownedByConversation: Refine = (column) => column.notNull().references("conversations.id").onDelete("cascade");

export const createShopTables: Migration = async (db, engine) => {
  const { schema } = db;
  await schema
    .createTable("conversations")
    .addColumn("id", "text", key)
    .addColumn("started_at", "bigint", required)
    .addColumn("updated_at", "bigint", required)
    .addColumn("turn", "integer", required)
    .addColumn("opening", "text", required)
    .addColumn("answers", "integer", required)
    .addColumn("open_topic", "text")
    .addColumn("clicked_after", "integer")
    .addColumn("added_after", "integer")
    .addColumn("trial", "integer", required)
    .execute();
  await schema.createIndex("conversations_by_start").on("conversations").columns(["started_at", "id"]).execute();

  await schema
    .createTable("turns")
    .addColumn("conversation_id", "text", ownedByConversation)
    .addColumn("turn", "integer", required)
    .addColumn("step", "text", required)
    .addPrimaryKeyConstraint("turns_key", ["conversation_id", "turn"])
    .execute();

  await schema
    .createTable("demand")
    .addColumn("conversation_id", "text", ownedByConversation)
    .addColumn("kind", "text", required)
    .addColumn("want", "text", required)
    .addColumn("at", "bigint", required)
    .addPrimaryKeyConstraint("demand_key", ["conversation_id", "kind", "want"])
    .execute();

  await schema
    .createTable("topic_counts")
    .addColumn("day", "text", required)
    .addColumn("topic", "text", required)
    .addColumn("text", "text", required)
    .addColumn("asked", "integer", required)
    .addColumn("answered", "integer", required)
    .addColumn("unsure", "integer", required)
    .addColumn("gain_bits", "double precision", required)
    .addPrimaryKeyConstraint("topic_counts_key", ["day", "topic"])
    .execute();

  await schema
    .createTable("settings")
    .addColumn("revision", "integer", required)
    .addColumn("value", "text", required)
    .execute();
  await db.insertInto("settings").values({ revision: 0, value: "{}" }).execute();

  await schema
    .createTable("catalog_parts")
    .addColumn("digest", "text", required)
    .addColumn("part", "integer", required)
    .addColumn("stored_at", "bigint", required)
    .addColumn("bytes", engine === "postgres" ? "bytea" : "blob", required)
    .addPrimaryKeyConstraint("catalog_parts_key", ["digest", "part"])
    .execute();

  if (engine !== "postgres") return;
  // What passes between nodes. rate-limiter-flexible and the Socket.IO adapter lay down these two layouts.
  await schema
    .createTable("rate_limits")
    .addColumn("key", "varchar(255)", key)
    .addColumn("points", "integer", (column) => column.notNull().defaultTo(0))
    .addColumn("expire", "bigint")
    .execute();
  await schema
    .createTable("socket_io_attachments")
    .addColumn("id", "bigserial", key)
    .addColumn("created_at", "timestamptz", (column) => column.defaultTo(sql`now()`))
    .addColumn("payload", "bytea")
    .execute();
};
