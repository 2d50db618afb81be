import { setImmediate } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { ShopperEvent } from "../api/schemas.ts";
import { type Step, stepSchema } from "../assistant/step.ts";
import type { Database, Store } from "./database.ts";
import { columnText } from "./values.ts";

const CACHED_CHARACTERS = 24_000_000;
const DELETED_AT_ONCE = 50;

interface History {
  steps: readonly Step[];
  characters: number;
}

/** Conversations as lists of steps. A write resolves once it is durable. */
export class ConversationStore {
  /** A stored step never changes, so an entry is always a true beginning, whatever other nodes have added. */
  readonly #recent = new LRUCache<string, History>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: (history) => history.characters,
  });
  readonly #db: Database;

  constructor(private readonly store: Store) {
    this.#db = store.db;
  }

  async create(id: string, step: Step, trial: boolean, at = Date.now()): Promise<void> {
    await this.#write(id, [], step, async (trx) => {
      const row = { ...progressAt(step, at), id, started_at: at, opening: typedIn(step), answers: 0, trial: +trial };
      await trx.insertInto("conversations").values(row).execute();
      return true;
    });
  }

  /** Stores the step after `steps`. False if another input got there first, or the conversation is gone. */
  append(id: string, steps: readonly Step[], step: Step, at = Date.now()): Promise<boolean> {
    const all = [...steps, step];
    return this.#write(id, steps, step, async (trx) => {
      const { numUpdatedRows } = await trx
        .updateTable("conversations")
        .set({
          ...progressAt(step, at),
          opening: all.map(typedIn).find(Boolean) ?? "",
          answers: all.filter(({ input }) => input.type === "answer").length,
        })
        .where("id", "=", id)
        .where("turn", "=", step.turn - 1)
        .executeTakeFirst();
      return numUpdatedRows > 0;
    });
  }

  async #write(
    id: string,
    steps: readonly Step[],
    step: Step,
    claimTurn: (trx: Database) => Promise<boolean>,
  ): Promise<boolean> {
    const json = JSON.stringify(step);
    const isStored = await this.#db.transaction().execute(async (trx) => {
      if (!(await claimTurn(trx))) return false;
      await trx.insertInto("turns").values({ conversation_id: id, turn: step.turn, step: json }).execute();
      if (step.unmet) {
        const { kind } = step.unmet;
        const want = columnText(step.unmet.want.toLowerCase().replace(/\s+/g, " ").trim());
        await trx
          .insertInto("demand")
          .columns(["conversation_id", "kind", "want", "at"])
          .expression(
            trx
              .selectFrom("conversations")
              .select(({ val }) => ["id", val(kind).as("kind"), val(want).as("want"), "updated_at"])
              .where("id", "=", id)
              .where("trial", "=", 0),
          )
          .onConflict((conflict) => conflict.doNothing())
          .execute();
      }
      return true;
    });
    if (!isStored) return false;
    await this.store.flushed();
    const characters = steps.length === 0 ? 0 : this.#recent.get(id)?.characters;
    if (characters !== undefined)
      this.#recent.set(id, { steps: [...steps, step], characters: characters + json.length });
    return true;
  }

  async read(id: string): Promise<{ steps: readonly Step[]; trial: boolean } | undefined> {
    const head = await this.#db
      .selectFrom("conversations")
      .select(["turn", "trial"])
      .where("id", "=", id)
      .executeTakeFirst();
    if (!head) return void this.#recent.delete(id);
    let history = this.#recent.get(id) ?? { steps: [], characters: 0 };
    if (history.steps.length <= head.turn) {
      const rows = await this.#db
        .selectFrom("turns")
        .select("step")
        .where("conversation_id", "=", id)
        .where("turn", ">=", history.steps.length)
        .orderBy("turn")
        .execute();
      if (rows.length === 0) return void this.#recent.delete(id);
      history = {
        steps: [...history.steps, ...rows.map(({ step }) => stepSchema.parse(JSON.parse(step)))],
        characters: rows.reduce((sum, { step }) => sum + step.length, history.characters),
      };
      this.#recent.set(id, history);
    }
    return { steps: history.steps, trial: head.trial === 1 };
  }

  /** Notes the first event of each type. False if there is no such conversation. */
  async track(id: string, type: ShopperEvent["type"]): Promise<boolean> {
    const column = type === "click" ? "clicked_after" : "added_after";
    const { numUpdatedRows } = await this.#db
      .updateTable("conversations")
      .set(column, ({ fn }) => fn.coalesce(column, "answers"))
      .where("id", "=", id)
      .executeTakeFirst();
    await this.store.flushed();
    return numUpdatedRows > 0;
  }

  async delete(id: string): Promise<boolean> {
    const { numDeletedRows } = await this.#db.deleteFrom("conversations").where("id", "=", id).executeTakeFirst();
    await this.store.flushed();
    this.#recent.delete(id);
    return numDeletedRows > 0;
  }

  /** Deletes a few at a time, so that shoppers are served in between. */
  async deleteIdleSince(time: number, signal?: AbortSignal): Promise<void> {
    const idle = this.#db
      .selectFrom("conversations")
      .select("id")
      .where("started_at", "<", time)
      .where("updated_at", "<", time)
      .limit(DELETED_AT_ONCE);
    while (!signal?.aborted) {
      const deleted = await this.#db.deleteFrom("conversations").where("id", "in", idle).returning("id").execute();
      for (const { id } of deleted) this.#recent.delete(id);
      if (deleted.length < DELETED_AT_ONCE) return;
      await setImmediate();
    }
  }
}

function progressAt(step: Step, at: number): { turn: number; updated_at: number; open_topic: string | null } {
  return { turn: step.turn, updated_at: at, open_topic: step.question && columnText(step.question.topic) };
}

function typedIn({ input }: Step): string {
  return columnText(input.type === "opening" ? (input.message ?? "") : input.type === "text" ? input.text : "");
}
