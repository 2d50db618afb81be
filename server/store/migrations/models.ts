import type { ColumnDefinitionBuilder } from "kysely";
import type { Migration } from "../migrate.ts";

export interface ModelTables {
  /** `revision` counts the batches of judgements that a question has had. */
  model_questions: { key: string; question: string; revision: number; prepared: 0 | 1 };
  /** `listing` is a hash of the product as it was judged. Rows never change. */
  model_judgements: { question_key: string; listing: string; product_id: string; revision: number; probs: string };
  /** Other results that were paid for, such as a judge's trust or a question's wording. */
  model_notes: { key: string; value: string };
  /** One row for each account: a day of serving, a day of preparing, or a conversation. */
  model_usage: {
    account: string;
    kind: "serving" | "preparing" | "conversation";
    day: string;
    calls: number;
    input_tokens: number;
    output_tokens: number;
    spend_usd: number;
  };
}

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

export const createModelTables: Migration = async ({ schema }) => {
  await schema
    .createTable("model_questions")
    .addColumn("key", "text", (column) => column.primaryKey())
    .addColumn("question", "text", required)
    .addColumn("revision", "integer", required)
    .addColumn("prepared", "integer", required)
    .execute();

  await schema
    .createTable("model_judgements")
    .addColumn("question_key", "text", required)
    .addColumn("listing", "text", required)
    .addColumn("product_id", "text", required)
    .addColumn("revision", "integer", required)
    .addColumn("probs", "text", required)
    .addPrimaryKeyConstraint("model_judgements_key", ["listing", "question_key"])
    .execute();
  await schema.createIndex("model_judgements_by_question").on("model_judgements").column("question_key").execute();

  await schema
    .createTable("model_notes")
    .addColumn("key", "text", (column) => column.primaryKey())
    .addColumn("value", "text", required)
    .execute();

  await schema
    .createTable("model_usage")
    .addColumn("account", "text", required)
    .addColumn("kind", "text", required)
    .addColumn("day", "text", required)
    .addColumn("calls", "bigint", required)
    .addColumn("input_tokens", "bigint", required)
    .addColumn("output_tokens", "bigint", required)
    .addColumn("spend_usd", "double precision", required)
    .addPrimaryKeyConstraint("model_usage_key", ["kind", "account"])
    .execute();
};
