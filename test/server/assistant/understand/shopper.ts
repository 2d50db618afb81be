import { readFileSync } from "node:fs";
import { buildIndex } from "../../../../catalog/facets/build.ts";
import { Shelf } from "../../../../catalog/facets/shelf.ts";
import type { Product } from "../../../../catalog/product.ts";
import { Assistant } from "../../../../server/assistant/assistant.ts";
import type { Meaning } from "../../../../server/models/embedding/meaning.ts";
import type { Turn } from "../../../../server/assistant/turn.ts";
import { sharedPath } from "../../../support/needs.ts";

export function readShared(file: string) {
  const lines = readFileSync(sharedPath("data", "finding", file), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line));
}

export const sharedProducts = (name: string): Product[] =>
  readShared(`${name}.catalog.jsonl`).filter(({ title }) => title);

/** Builds the shop when a test first asks for it. */
export function shopOf(products: () => Product[], meaningOf?: (shelf: Shelf) => Promise<Meaning>) {
  let assistant: Promise<Assistant> | undefined;
  const open = async () => {
    const shelf = new Shelf(buildIndex(products()));
    return new Assistant(shelf, { meaning: await meaningOf?.(shelf) });
  };
  return () => (assistant ??= open());
}

/** Types the messages, which ">>" separates. "tap:Blue" taps that option instead. Returns every turn. */
export async function converse(assistant: Assistant, script: string) {
  const [message, ...rest] = script.split(">>").map((text) => text.trim());
  const outcomes = [await assistant.open("c", { message })];
  for (const text of rest) {
    const { question } = outcomes.at(-1)!.turn;
    const id = `input-${outcomes.length}`;
    const tapped = question?.options.find(({ label }) => `tap:${label}` === text);
    if (text.startsWith("tap:")) expect(tapped).toBeDefined();
    const input = tapped
      ? { id, type: "answer" as const, questionId: question!.id, optionIds: [tapped.id] }
      : { id, type: "text" as const, text };
    const steps = JSON.parse(JSON.stringify(outcomes.map(({ step }) => step)));
    outcomes.push(await assistant.respond("c", steps, input));
  }
  return outcomes.map(({ turn }) => turn);
}

/** What must hold after a script's last message. Unless `notice` says otherwise, there is none, and products show. */
export interface Outcome {
  /** Every chip's label, in any order or case. A hard one starts with "!". */
  chips?: string[];
  /** Each of the first three listings matches all of these. */
  top?: RegExp | RegExp[];
  /** No listing on the screen matches. */
  never?: RegExp;
  /** Every price on the screen is within these bounds. */
  price?: [number, number];
  notice?: string;
  says?: RegExp;
  also?: (now: Turn, before: Turn) => void;
}

export function testScripts(shop: () => Promise<Assistant>, table: Record<string, Outcome>) {
  test.each(Object.entries(table))("%s", async (script, outcome) => {
    const assistant = await shop();
    const turns = await converse(assistant, script);
    const turn = turns.at(-1)!;
    const listings = turn.products.map(({ id, variant }) => {
      const { title, category, description, attributes } = assistant.shelf.find(id)!;
      return JSON.stringify([title, category, attributes, variant?.options, description]);
    });

    expect(turn.notice?.kind).toBe(outcome.notice);
    if (!outcome.notice || outcome.top) expect(listings.length).toBeGreaterThan(0);
    if (outcome.notice === "not-sold" && turns.length === 1) expect(listings).toEqual([]);
    const inAnyOrder = (labels: string[]) => labels.map((label) => label.toLowerCase()).sort();
    if (outcome.chips)
      expect(inAnyOrder(turn.chips.map(({ label, hard }) => (hard ? "!" : "") + label))).toEqual(
        inAnyOrder(outcome.chips),
      );
    for (const wanted of [outcome.top ?? []].flat())
      for (const listing of listings.slice(0, 3)) expect(listing).toMatch(wanted);
    if (outcome.never) for (const listing of listings) expect(listing).not.toMatch(outcome.never);
    for (const { price } of outcome.price ? turn.products : []) {
      expect(price).toBeGreaterThanOrEqual(outcome.price![0]);
      expect(price).toBeLessThanOrEqual(outcome.price![1]);
    }
    if (outcome.says) expect(`${turn.reply ?? ""}${turn.notice?.text ?? ""}`).toMatch(outcome.says);
    outcome.also?.(turn, turns.at(-2)!);
  });
}

/** The same outcome for each of several phrasings. */
export const each = (scripts: string[], outcome: Outcome) =>
  Object.fromEntries(scripts.map((script) => [script, outcome]));
