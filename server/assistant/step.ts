import { z } from "zod";
import { inputSchema, noticeSchema, openingSchema, questionSchema } from "./turn.ts";
import { unmetSchema, wishSchema } from "./wish.ts";

/** What a question's options mean, by names that outlive a catalog reload. */
const planSchema = z.discriminatedUnion("form", [
  // `keys` has the values of each option; the option after them stands for all else. A yes/no question has one.
  z.object({ form: z.literal("choice"), facet: z.string(), subject: z.string(), keys: z.array(z.array(z.string())) }),
  // `edges` divide the options, in the facet's base unit.
  z.object({ form: z.literal("range"), facet: z.string(), subject: z.string(), edges: z.array(z.number()) }),
  z.object({
    form: z.literal("model"),
    subject: z.string(),
    question: z.object({
      key: z.string(),
      text: z.string(),
      topic: z.string(),
      choices: z.array(z.string()),
      revision: z.number(),
      trust: z.number(),
    }),
  }),
]);

export const OPENING_ID = "opening";

/** One stored turn: what came in, what was made of it, and what was asked next. */
export const stepSchema = z.object({
  turn: z.number().int(),
  input: z.union([inputSchema, openingSchema.extend({ id: z.literal(OPENING_ID), type: z.literal("opening") })]),
  wishes: z.array(wishSchema).optional(),
  /** Ids of the inputs and chips that this input takes back. */
  retracts: z.array(z.string()).optional(),
  rejects: z.array(z.object({ id: z.string(), title: z.string() })).optional(),
  /** `askedAt` is the turn whose question was answered. */
  answered: z
    .object({ askedAt: z.number().int(), optionIds: z.array(z.string()), topic: z.string(), unsure: z.boolean() })
    .optional(),
  language: z.string().optional(),
  reply: z.string().optional(),
  notice: noticeSchema.optional(),
  unmet: unmetSchema.optional(),
  question: questionSchema.nullable(),
  plan: planSchema.optional(),
});

export type Plan = z.infer<typeof planSchema>;
export type Step = z.infer<typeof stepSchema>;

/** An input that does not fit the conversation. Nothing is stored. */
export class InputError extends Error {
  constructor(
    readonly code: "stale-question" | "unknown-option" | "unknown-product" | "unknown-turn",
    message: string,
  ) {
    super(message);
  }
}
