import { setImmediate } from "node:timers/promises";
import type { QueryResult } from "kysely";
import { LRUCache } from "lru-cache";
import { sum } from "../../catalog/facets/lists.ts";
import type { ShopperEvent } from "../api/schemas.ts";
import { type Step, stepSchema } from "../assistant/step.ts";
import type { Unmet } from "../assistant/wish.ts";
import type { Database, Store } from "./database.ts";
import { prepare, type Prepared } from "./prepared.ts";
import type { Tables } from "./tables.ts";
import { columnText } from "./values.ts";

const CACHED_CHARACTERS = 24_000_000;
const DELETED_AT_ONCE = 50;

export interface StoredConversation {
  steps: readonly Step[];
  trial: boolean;
}

/** Steps stay as JSON: as objects, a crowd's would make every full garbage collection long enough to be felt. */
interface History {
  steps: readonly string[];
  trial: boolean;
}

/** The columns of a conversation that follow from its steps. */
type Progress = Omit<Tables["conversations"], "started_at" | "clicked_after" | "added_after" | "trial">;

interface Statements {
  head: Prepared<{ id: string }, { turn: number; trial: number }>;
  stepsFrom: Prepared<{ id: string; turn: number }, { step: string }>;
  begin: Prepared<Progress & { trial: number }, unknown>;
  advance: Prepared<Progress & { previous: number }, unknown>;
  addStep: Prepared<Tables["turns"], unknown>;
}

function prepareStatements(db: Database): Statements {
  const progress = ({ turn, updated_at, opening, answers, open_topic }: Progress): Omit<Progress, "id"> => ({
    turn,
    updated_at,
    opening,
    answers,
    open_topic,
  });
  return {
    head: prepare(({ id }) => db.selectFrom("conversations").select(["turn", "trial"]).where("id", "=", id)),
    stepsFrom: prepare(({ id, turn }) =>
      db.selectFrom("turns").select("step").where("conversation_id", "=", id).where("turn", ">=", turn).orderBy("turn"),
    ),
    begin: prepare((row) =>
      db
        .insertInto("conversations")
        .values({ ...progress(row), id: row.id, started_at: row.updated_at, trial: row.trial }),
    ),
    advance: prepare((row) =>
      db.updateTable("conversations").set(progress(row)).where("id", "=", row.id).where("turn", "=", row.previous),
    ),
    addStep: prepare(({ conversation_id, turn, step }) =>
      db.insertInto("turns").values({ conversation_id, turn, step }),
    ),
  };
}

/** Conversations as lists of steps. A write resolves once it is durable. */
export class ConversationStore {
  /** A stored step never changes, so an entry is always a true beginning, whatever other nodes have added. */
  readonly #recent = new LRUCache<string, History>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: ({ steps }) => sum(steps.map(({ length }) => length)),
  });
  readonly #db: Database;
  readonly #run: Statements;

  constructor(private readonly store: Store) {
    this.#db = store.db;
    this.#run = prepareStatements(store.db);
  }

  async create(id: string, step: Step, trial: boolean, at = Date.now()): Promise<void> {
    const begin = (trx: Database): Promise<QueryResult<unknown>> =>
      this.#run.begin(trx, { ...progressOf(id, [step], at), trial: +trial });
    await this.#write(id, [step], begin, { steps: [], trial });
  }

  /** Stores the step after `before`. False if another input got there first, or the conversation is gone. */
  append(id: string, before: readonly Step[], step: Step, at = Date.now()): Promise<boolean> {
    const steps = [...before, step];
    return this.#write(id, steps, (trx) =>
      this.#run.advance(trx, { ...progressOf(id, steps, at), previous: step.turn - 1 }),
    );
  }

  async #write(
    id: string,
    steps: Step[],
    claimTurn: (trx: Database) => Promise<QueryResult<unknown>>,
    earlier = this.#recent.get(id),
  ): Promise<boolean> {
    const step = steps.at(-1)!;
    const json = JSON.stringify(step);
    const isStored = await this.#db.transaction().execute(async (trx) => {
      if (!(await claimTurn(trx)).numAffectedRows) return false;
      await this.#run.addStep(trx, { conversation_id: id, turn: step.turn, step: json });
      if (step.unmet) await addDemand(trx, id, step.unmet);
      return true;
    });
    if (!isStored) return false;
    await this.store.flushed();
    if (earlier?.steps.length === step.turn) this.#recent.set(id, { ...earlier, steps: [...earlier.steps, json] });
    return true;
  }

  /** The conversation as this node last saw it, with no query. `append` fails if it has moved since. */
  lastSeen(id: string): StoredConversation | undefined {
    const history = this.#recent.get(id);
    return history && parsed(history);
  }

  async read(id: string): Promise<StoredConversation | undefined> {
    const [head] = (await this.#run.head(this.#db, { id })).rows;
    if (!head) return void this.#recent.delete(id);
    let history = this.#recent.get(id) ?? { steps: [], trial: head.trial === 1 };
    if (history.steps.length <= head.turn) {
      const { rows } = await this.#run.stepsFrom(this.#db, { id, turn: history.steps.length });
      if (rows.length === 0) return void this.#recent.delete(id);
      const checked = rows.map(({ step }) => JSON.stringify(stepSchema.parse(JSON.parse(step))));
      history = { ...history, steps: [...history.steps, ...checked] };
      this.#recent.set(id, history);
    }
    return parsed(history);
  }

  /** For a step that was stored by a write whose last part may have failed. */
  flushed(): Promise<void> {
    return this.store.flushed();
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

function parsed({ steps, trial }: History): StoredConversation {
  return { steps: steps.map((json) => JSON.parse(json) as Step), trial };
}

function progressOf(id: string, steps: Step[], at: number): Progress {
  const { turn, question } = steps.at(-1)!;
  return {
    id,
    turn,
    updated_at: at,
    opening: steps.map(typedIn).find(Boolean) ?? "",
    answers: steps.filter(({ answered }) => answered).length,
    open_topic: question && columnText(question.topic),
  };
}

/** A conversation counts once for each want, and a merchant's trial not at all. */
async function addDemand(db: Database, id: string, { kind, want }: Unmet): Promise<void> {
  const wording = columnText(want.toLowerCase().replace(/\s+/g, " ").trim());
  await db
    .insertInto("demand")
    .columns(["conversation_id", "kind", "want", "at"])
    .expression(
      db
        .selectFrom("conversations")
        .select(({ val }) => ["id", val(kind).as("kind"), val(wording).as("want"), "updated_at"])
        .where("id", "=", id)
        .where("trial", "=", 0),
    )
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

function typedIn({ input }: Step): string {
  return columnText(input.type === "opening" ? (input.message ?? "") : input.type === "text" ? input.text : "");
}
