import { tally } from "./lists.ts";
import type { Token } from "./tokens.ts";

/** How often each neighbour stands just before (negative keys) or just after a word. */
export type Context = Map<number, number>;

const [EDGE, NUMBER] = [1, 2];

function neighbourKey(token: Token | undefined): number {
  if (!token || token.role === "break") return EDGE;
  return token.role === "amount" || token.role === "code" ? NUMBER : token.id + 3;
}

export function noteContext(context: Context, tokens: Token[], place: number): void {
  tally(context, -neighbourKey(tokens[place - 1]));
  tally(context, neighbourKey(tokens[place + 1]));
}

const norms = new WeakMap<Context, number>();

function norm(context: Context): number {
  return norms.getOrInsertComputed(context, () => Math.sqrt(context.values().reduce((a, b) => a + b, 0)));
}

/** How far two finished contexts show words that fill the same slot, from 0 to 1. Square roots keep one neighbour from ruling. */
export function cosine(a: Context, b: Context): number {
  if (a.size > b.size) return cosine(b, a);
  let shared = 0;
  for (const [neighbour, count] of a) shared += Math.sqrt(count * (b.get(neighbour) ?? 0));
  return shared === 0 ? 0 : shared / (norm(a) * norm(b));
}
