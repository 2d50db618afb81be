import { type Selectable, sql } from "kysely";
import type { ConversationPage, ConversationSummary, Demand, Page, Results } from "../api/admin-schemas.ts";
import type { Database } from "./database.ts";
import { ModelStore } from "./model-store.ts";
import type { Tables } from "./tables.ts";
import { topicCountsSince } from "./topic-counts.ts";
import { DAY_MS, dayOf } from "./values.ts";

/** The start of the period that takes in today and the days before it. */
function periodStart(days: number, now = Date.now()): number {
  return (Math.floor(now / DAY_MS) - days + 1) * DAY_MS;
}

export async function resultsOf(db: Database, days: number): Promise<Results> {
  const start = periodStart(days);
  const groups = await db
    .selectFrom("conversations")
    .select(({ fn }) => [
      sql<number>`started_at / ${sql.lit(DAY_MS)}`.as("day"),
      "clicked_after",
      "added_after",
      sql<string | null>`case when clicked_after is null and added_after is null then open_topic end`.as("left_at"),
      fn.countAll<number>().as("count"),
    ])
    .where("started_at", ">=", start)
    .where("trial", "=", 0)
    .groupBy(["day", "clicked_after", "added_after", "left_at"])
    .execute();

  const usage = await new ModelStore(db).usageByDay(dayOf(start));
  const usageByDay = new Map(usage.map((used) => [used.day, used]));
  const daily = Array.from({ length: days }, (_, place) => {
    const day = dayOf(start + place * DAY_MS);
    const { inputTokens = 0, outputTokens = 0, spendUsd = 0 } = usageByDay.get(day) ?? {};
    return { day, conversations: 0, clicked: 0, addedToCart: 0, modelTokens: inputTokens + outputTokens, spendUsd };
  });
  const questionsUntil: Results["questionsUntil"] = [];
  const left = new Map<string, number>();
  for (const { day, clicked_after, added_after, left_at, count } of groups) {
    const ofDay = daily[day - start / DAY_MS];
    if (!ofDay) continue;
    ofDay.conversations += count;
    if (left_at !== null) left.set(left_at, (left.get(left_at) ?? 0) + count);
    for (const [event, questions] of [
      ["clicked", clicked_after],
      ["addedToCart", added_after],
    ] as const) {
      if (questions === null) continue;
      while (questionsUntil.length <= questions) {
        questionsUntil.push({ questions: questionsUntil.length, clicked: 0, addedToCart: 0 });
      }
      ofDay[event] += count;
      questionsUntil[questions]![event] += count;
    }
  }

  const total = (field: keyof Results["totals"]): number => daily.reduce((sum, day) => sum + day[field], 0);
  return {
    totals: {
      conversations: total("conversations"),
      clicked: total("clicked"),
      addedToCart: total("addedToCart"),
      modelTokens: total("modelTokens"),
      spendUsd: total("spendUsd"),
    },
    daily,
    dropOff: [...(await topicCountsSince(db, start))]
      .map(([topic, { asked }]) => ({ topic, asked, left: Math.min(asked, left.get(topic) ?? 0) }))
      .filter(({ asked }) => asked > 0)
      .sort((a, b) => b.left - a.left || b.asked - a.asked),
    questionsUntil,
  };
}

export async function demandOf(db: Database, days: number, limit: number): Promise<Demand[]> {
  const rows = await db
    .selectFrom("demand")
    .select(({ fn }) => ["want", "kind", fn.countAll<number>().as("conversations"), fn.max("at").as("last")])
    .where("at", ">=", periodStart(days))
    .groupBy(["want", "kind"])
    .orderBy("conversations", "desc")
    .orderBy("last", "desc")
    .limit(limit)
    .execute();
  return rows.map(({ last, ...row }) => ({ ...row, lastAt: new Date(last).toISOString() }));
}

export async function conversationPage(db: Database, { limit, cursor }: Page): Promise<ConversationPage> {
  let query = db.selectFrom("conversations").selectAll().orderBy("started_at", "desc").orderBy("id", "desc");
  if (cursor) {
    const [time, id] = cursor.split(".");
    query = query.where(sql`(started_at, id)`, "<", sql`(${Number(time)}, ${id})`);
  }
  const rows = await query.limit(limit + 1).execute();
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { conversations: rows.slice(0, limit).map(summarize), next: last && `${last.started_at}.${last.id}` };
}

export async function conversationSummary(db: Database, id: string): Promise<ConversationSummary | undefined> {
  const row = await db.selectFrom("conversations").selectAll().where("id", "=", id).executeTakeFirst();
  return row && summarize(row);
}

function summarize(row: Selectable<Tables["conversations"]>): ConversationSummary {
  return {
    id: row.id,
    startedAt: new Date(row.started_at).toISOString(),
    updatedAt: new Date(row.updated_at).toISOString(),
    opening: row.opening,
    turns: row.turn,
    outcome: row.added_after !== null ? "add-to-cart" : row.clicked_after !== null ? "click" : null,
  };
}
