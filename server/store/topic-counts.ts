import { sql } from "kysely";
import type { Step } from "../assistant/step.ts";
import type { Database, Store } from "./database.ts";
import { columnText, dayOf } from "./values.ts";

export interface TopicCount {
  /** One of the wordings in which it was asked. */
  text: string;
  asked: number;
  answered: number;
  unsure: number;
  /** Summed over the times it was asked. */
  gain_bits: number;
}

const ROWS_AT_ONCE = 200;

/** How each topic has fared. Counts gather in memory and are saved together, to keep them out of a turn's time. */
export class TopicCounts {
  /** The stored sums as of the last `load`, and what this node has counted since. */
  totals = new Map<string, TopicCount>();
  #unsaved = new Map<string, TopicCount>();

  constructor(private readonly store: Store) {}

  count({ question, answered }: Step): void {
    for (const counts of [this.totals, this.#unsaved]) {
      if (question) add(counts, question.topic, { text: question.text, asked: 1, gain_bits: question.gainBits });
      if (answered) add(counts, answered.topic, { answered: 1, unsure: +answered.unsure });
    }
  }

  async save(now = Date.now()): Promise<void> {
    // In one order on every node, so that two nodes cannot deadlock.
    const entries = [...this.#unsaved].sort(([a], [b]) => (a < b ? -1 : 1));
    this.#unsaved = new Map();
    try {
      for (; entries.length > 0; entries.splice(0, ROWS_AT_ONCE)) {
        await this.store.db
          .insertInto("topic_counts")
          .values(entries.slice(0, ROWS_AT_ONCE).map(([topic, count]) => ({ day: dayOf(now), topic, ...count })))
          .onConflict((conflict) =>
            conflict.columns(["day", "topic"]).doUpdateSet({
              asked: sql`topic_counts.asked + excluded.asked`,
              answered: sql`topic_counts.answered + excluded.answered`,
              unsure: sql`topic_counts.unsure + excluded.unsure`,
              gain_bits: sql`topic_counts.gain_bits + excluded.gain_bits`,
            }),
          )
          .execute();
      }
    } finally {
      for (const [topic, count] of entries) add(this.#unsaved, topic, count);
    }
  }

  async load(db: Database = this.store.reports): Promise<void> {
    await this.save();
    this.totals = await topicCountsSince(db, 0);
  }

  async deleteBefore(time: number): Promise<void> {
    await this.store.db.deleteFrom("topic_counts").where("day", "<", dayOf(time)).execute();
  }
}

export async function topicCountsSince(db: Database, time: number): Promise<Map<string, TopicCount>> {
  const rows = await db
    .selectFrom("topic_counts")
    .select(({ fn }) => [
      "topic",
      fn.max("text").as("text"),
      fn.sum<number>("asked").as("asked"),
      fn.sum<number>("answered").as("answered"),
      fn.sum<number>("unsure").as("unsure"),
      fn.sum<number>("gain_bits").as("gain_bits"),
    ])
    .where("day", ">=", dayOf(time))
    .groupBy("topic")
    .execute();
  return new Map(rows.map(({ topic, ...count }) => [topic, count]));
}

function add(counts: Map<string, TopicCount>, topic: string, more: Partial<TopicCount>): void {
  const key = columnText(topic);
  const count = counts.get(key) ?? { text: "", asked: 0, answered: 0, unsure: 0, gain_bits: 0 };
  count.text ||= columnText(more.text ?? "");
  for (const field of ["asked", "answered", "unsure", "gain_bits"] as const) count[field] += more[field] ?? 0;
  counts.set(key, count);
}
