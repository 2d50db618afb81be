import { z } from "zod";
import { inputSchema, openingSchema, type Turn } from "../assistant/turn.ts";

export const PROBLEM_STATUS = {
  "bad-request": 400,
  "unknown-option": 400,
  "unknown-product": 400,
  "unknown-turn": 400,
  unauthorized: 401,
  "origin-not-allowed": 403,
  "not-found": 404,
  "unknown-conversation": 404,
  "method-not-allowed": 405,
  "stale-question": 409,
  "too-many-turns": 409,
  "too-large": 413,
  "bad-catalog": 422,
  "rate-limited": 429,
  internal: 500,
  unavailable: 503,
} as const;

export type ProblemCode = keyof typeof PROBLEM_STATUS;

/** An error as RFC 9457 has it. Only "rate-limited" and "unavailable" are worth sending again. */
export const problemSchema = z.object({
  title: z.string(),
  status: z.number().int(),
  code: z.enum(Object.keys(PROBLEM_STATUS) as ProblemCode[]),
  detail: z.string().describe("The cause, in a sentence."),
  retryAfterSeconds: z.number().optional(),
});

export const widgetSettingsSchema = z.object({
  title: z.string().trim().max(60).describe("The assistant's name. Empty for the widget's own."),
  greeting: z.string().trim().max(300).describe("Empty for the widget's own."),
  accentColor: z.string().regex(/^#[0-9a-f]{6}$/i, "Expected a colour such as #1f6f5c"),
  theme: z.enum(["auto", "light", "dark"]),
  language: z.string().regex(/^(auto|[a-z]{2,3}(-[a-z0-9]{2,8}){0,3})$/i, 'Expected "auto" or a tag such as de'),
});

export const publicSettingsSchema = widgetSettingsSchema.extend({
  examples: z.array(z.string()).describe("Things that this shop sells, to offer as a first message."),
  shopUrl: z.string().optional().describe("The first allowed origin, against which relative product links resolve."),
  products: z.number().int(),
});

export const startSchema = openingSchema.extend({
  trial: z.boolean().optional().describe("Keeps the conversation out of the merchant's results."),
});

export const shopperEventSchema = z.object({
  type: z.enum(["click", "add-to-cart"]),
  productId: z.string().min(1).max(200),
});

export const conversationRefSchema = z.object({ conversationId: z.string().min(1).max(200) });
export const socketInputSchema = conversationRefSchema.extend({ input: inputSchema });
export const socketEventSchema = conversationRefSchema.extend({ event: shopperEventSchema });

export const healthSchema = z.object({
  preparing: z.boolean().describe("The catalog is still being embedded. Shoppers are served meanwhile."),
  products: z.number().int(),
});

export type Problem = z.infer<typeof problemSchema>;
export type WidgetSettings = z.infer<typeof widgetSettingsSchema>;
export type PublicSettings = z.infer<typeof publicSettingsSchema>;
export type Start = z.infer<typeof startSchema>;
export type ShopperEvent = z.infer<typeof shopperEventSchema>;

export type Ack<T> = { ok: true; value: T } | { ok: false; problem: Problem };

export interface ClientEvents {
  open(opening: Start, ack: (reply: Ack<Turn>) => void): void;
  /** Safe to send again: an input id is stored once. */
  input(message: z.infer<typeof socketInputSchema>, ack: (reply: Ack<Turn>) => void): void;
  resume(message: z.infer<typeof conversationRefSchema>, ack: (reply: Ack<Turn>) => void): void;
  track(message: z.infer<typeof socketEventSchema>, ack: (reply: Ack<null>) => void): void;
}

export interface ServerEvents {
  /** Another tab or program moved on the conversation that this socket last opened, resumed or answered. */
  turn(turn: Turn): void;
}
