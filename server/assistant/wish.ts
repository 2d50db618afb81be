import { z } from "zod";
import type { Shelf } from "../../catalog/facets/shelf.ts";
import type { Answer } from "./conversation.ts";
import type { Chip, Notice, Question, Suggestion } from "./turn.ts";

/** One way to meet a keyword: a listing has all these search terms. Weight 1 is the shopper's own word. */
const readingSchema = z.object({ terms: z.array(z.string()), weight: z.number() });
const keywordSchema = z.object({ label: z.string(), readings: z.array(readingSchema) });

const label = z.string();

/** One thing that a shopper typed, in a form that outlives a catalog reload. Each shows as a chip. */
export const wishSchema = z.discriminatedUnion("kind", [
  // Soft. Listings that meet more keywords, and rarer ones, rank higher.
  z.object({ kind: z.literal("words"), label, keywords: z.array(keywordSchema) }),
  // Hard. Rules out a listing that has all the terms of any one phrase.
  z.object({ kind: z.literal("without"), label, phrases: z.array(z.array(z.string())) }),
  // Hard. Inclusive bounds on an amount facet, in its base unit. A product that states no amount cannot be shown to keep it.
  z.object({
    kind: z.literal("limit"),
    label,
    facet: z.string(),
    min: z.number().optional(),
    max: z.number().optional(),
  }),
  // Soft. The nearer to the amount the better.
  z.object({ kind: z.literal("near"), label, facet: z.string(), amount: z.number() }),
  // Soft. Products that resemble another product or a described need, each with a closeness in (0, 1].
  z.object({ kind: z.literal("like"), label, products: z.array(z.object({ id: z.string(), closeness: z.number() })) }),
]);

export const unmetSchema = z.object({
  kind: z.enum(["not-sold", "nothing-matches", "out-of-stock"]),
  want: z.string(),
});

export type Keyword = z.infer<typeof keywordSchema>;
export type Wish = z.infer<typeof wishSchema>;
export type Unmet = z.infer<typeof unmetSchema>;
export type HeldWish = Wish & { chipId: string };

/** What a message is read against. */
export interface Setting {
  shelf: Shelf;
  /** The question on the screen. */
  question: Question | null;
  /** The products on the screen, in order. Costs a pass over the belief. */
  shown(): Promise<Suggestion[]>;
  /** The chips that the notice on the screen offers to relax. Costs the same. */
  relaxable(): Promise<Chip[]>;
  wishes: HeldWish[];
  answers: Answer[];
}

export interface Understanding {
  wishes: Wish[];
  /** Chip ids of earlier wishes and answers that the message takes back or replaces. */
  retracts?: string[];
  /** Options of the question on the screen that the message picks. They count as a tap. */
  optionIds?: string[];
  /** Products that the message turns down. */
  rejects?: string[];
  reply?: string;
  /** With "not-sold", no products are shown unless earlier wishes are in force. The engine itself finds "nothing-matches" and "out-of-stock". */
  notice?: Notice;
  unmet?: Unmet;
}
