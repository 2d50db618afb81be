import { once } from "node:events";
import { request, type IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { sum } from "../../catalog/facets/lists.ts";
import { turnSchema, type Input, type Turn } from "../../server/assistant/turn.ts";
import { pick, type Random } from "../../server/inquiry/random.ts";
import { resultsSchema, type Search } from "./peers.ts";

export interface Latency {
  count: number;
  meanMs: number;
  p50Ms: number;
  p99Ms: number;
}

/** Sends one request and records how long its whole reply took. */
type Call = (path: string, body?: object) => Promise<unknown>;
/** One shopper's visit, from an opening message on. */
export type Visit = (call: Call, opening: string, random: Random) => Promise<void>;

export const STEPS_IN_A_VISIT = 8;
const WARM_UP_SHARE = 0.25;

export function latencyOf(timesMs: readonly number[]): Latency {
  const sorted = timesMs.toSorted((a, b) => a - b);
  const at = (quantile: number): number => sorted[Math.ceil(quantile * sorted.length) - 1] ?? NaN;
  return { count: sorted.length, meanMs: sum(sorted) / sorted.length, p50Ms: at(0.5), p99Ms: at(0.99) };
}

/** Times visits one request at a time, until the openings or the seconds run out. The first quarter only warms up. */
export async function timeVisits(
  url: string,
  visit: Visit,
  openings: readonly string[],
  seconds: number,
  random: Random,
): Promise<Latency> {
  const timesMs: number[] = [];
  const start = performance.now();
  for (const [number, opening] of openings.entries()) {
    const spent = Math.max(number / openings.length, (performance.now() - start) / (seconds * 1000));
    if (spent >= 1 && timesMs.length > 0) break;
    const call: Call = async (path, body) => {
      const sent = performance.now();
      const method = body ? "POST" : "GET";
      const outgoing = request(url + path, { method, headers: { "content-type": "application/json" } }).end(
        body && JSON.stringify(body),
      );
      const [response] = (await once(outgoing, "response")) as [IncomingMessage];
      const reply = await text(response);
      if (spent >= WARM_UP_SHARE) timesMs.push(performance.now() - sent);
      if (response.statusCode! >= 300)
        throw new Error(`${method} ${path} gave ${response.statusCode}: ${reply.slice(0, 200)}`);
      return JSON.parse(reply);
    };
    await visit(call, opening, random);
  }
  return latencyOf(timesMs);
}

/** A tap on one of the named options. */
export function tapOn({ question, turn }: Pick<Turn, "question" | "turn">, random: Random): Input {
  const option = pick(
    question!.options.filter(({ kind }) => kind !== "unsure" && kind !== "other"),
    random,
  );
  return { id: `tap-${turn}`, type: "answer", questionId: question!.id, optionIds: [option.id] };
}

/** An opening message, then taps. */
export const tapping: Visit = async (call, message, random) => {
  let turn = turnSchema.parse(await call("/api/conversations", { message }));
  while (turn.question && turn.turn < STEPS_IN_A_VISIT - 1)
    turn = turnSchema.parse(await call(`/api/conversations/${turn.conversationId}/turns`, tapOn(turn, random)));
};

/** An opening message, then typed wishes, an undo and a reload. */
export const typing: Visit = async (call, message, random) => {
  const path = `/api/conversations/${turnSchema.parse(await call("/api/conversations", { message })).conversationId}`;
  const texts = [
    `under ${Math.ceil(random() * 40) * 50}`,
    pick(["black", "white please", "something small"], random),
    "no plastic",
    "cheaper",
  ];
  for (const text of texts) await call(`${path}/turns`, { id: text, type: "text", text });
  await call(`${path}/turns`, { id: "undo", type: "undo" });
  await call(path);
};

/** A search, then the same search filtered by one of the facet values that it counted. */
export const filtering: Visit = async (call, query, random) => {
  const { facets } = resultsSchema.parse(await call("/search", { query } satisfies Search));
  const filters = Object.entries(facets).flatMap(([name, counts]) =>
    counts.filter(([, count]) => count > 0).map(([value]): Search["filter"] => [name, value]),
  );
  for (let step = 1; step < STEPS_IN_A_VISIT && filters.length > 0; step++)
    await call("/search", { query, filter: pick(filters, random) } satisfies Search);
};
