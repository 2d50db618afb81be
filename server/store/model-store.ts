import { sql } from "kysely";
import { z } from "zod";
import type { Usage } from "../models/chat-model.ts";
import type { Database } from "./database.ts";
import type { ModelTables } from "./migrations/models.ts";

const questionSchema = z.object({
  judge: z.string(),
  text: z.string(),
  topic: z.string(),
  choices: z.array(z.string()),
});
const probsSchema = z.array(z.number());

export type KeyedQuestion = z.infer<typeof questionSchema> & { key: string };
export type StoredQuestion = KeyedQuestion & { revision: number; prepared: boolean };

export interface Judgement {
  productId: string;
  listing: string;
  probs: number[];
}

export type Account = Pick<ModelTables["model_usage"], "kind" | "account" | "day">;

export interface Charge extends Usage {
  calls: number;
  spendUsd: number;
}

/** What a language model has said and what it has cost, shared by every node. */
export class ModelStore {
  constructor(private readonly db: Database) {}

  /**
   * Stores one batch as the question's next revision; the first judgement of a listing stands. The question's row stays
   * locked until the batch is in, so whoever reads a revision can also read all that it names.
   */
  async addJudgements({ key, judge, text, topic, choices }: KeyedQuestion, batch: readonly Judgement[]): Promise<void> {
    await this.db.transaction().execute(async (trx) => {
      const { revision } = await trx
        .insertInto("model_questions")
        .values({ key, question: JSON.stringify({ judge, text, topic, choices }), revision: 1, prepared: 0 })
        .onConflict((conflict) => conflict.column("key").doUpdateSet({ revision: sql`model_questions.revision + 1` }))
        .returning("revision")
        .executeTakeFirstOrThrow();
      const rows = batch.map(({ productId, listing, probs }) => ({
        question_key: key,
        listing,
        product_id: JSON.stringify(productId),
        revision,
        probs: JSON.stringify(probs.map((prob) => Number(prob.toFixed(3)))),
      }));
      await trx
        .insertInto("model_judgements")
        .values(rows)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    });
  }

  async judgements(key: string, revision: number): Promise<Judgement[]> {
    const rows = await this.db
      .selectFrom("model_judgements")
      .select(["product_id", "listing", "probs"])
      .where("question_key", "=", key)
      .where("revision", "<=", revision)
      .execute();
    return rows.map((row) => ({
      productId: z.string().parse(JSON.parse(row.product_id)),
      listing: row.listing,
      probs: probsSchema.parse(JSON.parse(row.probs)),
    }));
  }

  /** Which questions have judged each of the listings. */
  async judgedListings(listings: readonly string[]): Promise<{ key: string; listing: string }[]> {
    return this.db
      .selectFrom("model_judgements")
      .select(["question_key as key", "listing"])
      .where("listing", "in", listings)
      .execute();
  }

  async questions(keys: readonly string[]): Promise<StoredQuestion[]> {
    if (keys.length === 0) return [];
    const rows = await this.db
      .selectFrom("model_questions")
      .selectAll()
      .where("key", "in", keys)
      .orderBy("key")
      .execute();
    return rows.map(({ key, question, revision, prepared }) => ({
      ...questionSchema.parse(JSON.parse(question)),
      key,
      revision,
      prepared: prepared === 1,
    }));
  }

  async markPrepared(keys: readonly string[]): Promise<void> {
    await this.db.updateTable("model_questions").set({ prepared: 1 }).where("key", "in", keys).execute();
  }

  async note<T>(key: string, schema: z.ZodType<T>): Promise<T | undefined> {
    const row = await this.db.selectFrom("model_notes").select("value").where("key", "=", key).executeTakeFirst();
    return row && schema.safeParse(JSON.parse(row.value)).data;
  }

  async saveNote(key: string, note: unknown): Promise<void> {
    const value = JSON.stringify(note);
    await this.db
      .insertInto("model_notes")
      .values({ key, value })
      .onConflict((conflict) => conflict.column("key").doUpdateSet({ value }))
      .execute();
  }

  /** Adds to an account, unless that would take its tokens past the cap. One statement, so nodes cannot race past it. */
  async charge(account: Account, charge: Charge, capTokens = Number.MAX_SAFE_INTEGER): Promise<boolean> {
    const room = capTokens - Math.max(0, charge.inputTokens + charge.outputTokens);
    if (room < 0) return false;
    const { calls, inputTokens: input_tokens, outputTokens: output_tokens, spendUsd: spend_usd } = charge;
    const charged = await this.db
      .insertInto("model_usage")
      .values({ ...account, calls, input_tokens, output_tokens, spend_usd })
      .onConflict((conflict) =>
        conflict
          .columns(["kind", "account"])
          .doUpdateSet({
            day: account.day,
            calls: sql`model_usage.calls + excluded.calls`,
            input_tokens: sql`model_usage.input_tokens + excluded.input_tokens`,
            output_tokens: sql`model_usage.output_tokens + excluded.output_tokens`,
            spend_usd: sql`model_usage.spend_usd + excluded.spend_usd`,
          })
          .where(sql`model_usage.input_tokens + model_usage.output_tokens`, "<=", room),
      )
      .returning("account")
      .executeTakeFirst();
    return charged !== undefined;
  }

  /** Serving and preparing together, for each day (UTC) that had a call, oldest first. */
  async usageByDay(sinceDay: string): Promise<(Charge & { day: string })[]> {
    const rows = await this.db
      .selectFrom("model_usage")
      .select(({ fn }) => [
        "day",
        fn.sum("calls").as("calls"),
        fn.sum("input_tokens").as("input"),
        fn.sum("output_tokens").as("output"),
        fn.sum("spend_usd").as("spend"),
      ])
      .where("kind", "<>", "conversation")
      .where("day", ">=", sinceDay)
      .groupBy("day")
      .orderBy("day")
      .execute();
    return rows.map(({ day, calls, input, output, spend }) => ({
      day,
      calls: Number(calls),
      inputTokens: Number(input),
      outputTokens: Number(output),
      spendUsd: Number(spend),
    }));
  }

  /** Forgets the accounts of conversations that were last charged before the day. */
  async prune(beforeDay: string): Promise<void> {
    await this.db.deleteFrom("model_usage").where("kind", "=", "conversation").where("day", "<", beforeDay).execute();
  }
}
