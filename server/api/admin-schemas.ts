import { z } from "zod";
import { importReportSchema } from "../../catalog/formats/report.ts";
import { replayedTurnSchema } from "../assistant/turn.ts";
import { shopperEventSchema, widgetSettingsSchema } from "./schemas.ts";

const count = z.number().int();
const time = z.iso.datetime();
const webAddress = z.url({ protocol: /^https?$/, error: "Expected an address such as https://shop.example" }).max(2000);

export const originSchema = webAddress.transform((address) => new URL(address).origin);

export const settingsSchema = z.object({
  widget: widgetSettingsSchema,
  allowedOrigins: z.array(originSchema).max(100).describe("The sites that may show the widget, besides Whittle's own."),
  retentionDays: count.min(1).max(3650).describe("A conversation is deleted this long after its last turn."),
});

export const settingsChangeSchema = z
  .strictObject({ ...settingsSchema.shape, widget: widgetSettingsSchema.partial().strict() })
  .partial();

export const catalogStatusSchema = z.object({
  source: z.object({ kind: z.enum(["demo", "file", "url", "upload"]), name: z.string() }),
  products: count,
  loadedAt: time,
  loading: z.boolean(),
  failure: z
    .object({ at: time, message: z.string() })
    .optional()
    .describe("Why the last update was refused. The catalog before it is still serving."),
  report: importReportSchema,
  lookalikes: z
    .array(z.array(z.object({ id: z.string(), title: z.string() })))
    .describe("Groups of products that no question tells apart."),
  model: z.string().describe("The value of --model."),
  modelFailure: z.string().optional().describe("Why the language model's last call failed."),
});

export const catalogUploadSchema = z.object({ name: z.string().min(1).max(200).default("upload") });
export const catalogAddressSchema = z.object({ url: webAddress });

export const questionChangeSchema = z.strictObject({
  topic: z.string().min(1).max(200),
  hidden: z.boolean(),
  customText: z.string().trim().min(1).max(200).nullable().describe("The merchant's wording; null for Whittle's."),
});

export const questionStatsSchema = questionChangeSchema.extend({
  text: z.string().describe("Whittle's wording."),
  choices: z.array(z.string()).describe("A sample of its choices."),
  asked: count,
  answered: count.describe('"Not sure" included.'),
  meanGainBits: z.number().nullable(),
  unsureRate: z.number().nullable(),
});

export const periodSchema = z.object({ days: z.coerce.number().int().min(1).max(3650).default(30) });

const talliesSchema = z.object({
  conversations: count,
  clicked: count.describe("Conversations with a click."),
  addedToCart: count.describe("Conversations with an add to cart."),
  modelTokens: count,
  spendUsd: z.number().describe("0 unless the model's prices have been set."),
});

export const resultsSchema = z.object({
  totals: talliesSchema,
  daily: z.array(talliesSchema.extend({ day: z.iso.date() })).describe("Every day of the period (UTC), oldest first."),
  dropOff: z
    .array(z.object({ topic: z.string(), asked: count, left: count }))
    .describe("`left` counts the conversations that ended at this question with no click or add to cart."),
  questionsUntil: z
    .array(z.object({ questions: count, clicked: count, addedToCart: count }))
    .describe("Conversations by the number of questions answered before the first click and first add to cart."),
});

export const demandSchema = z.object({
  want: z.string(),
  kind: z.enum(["not-sold", "nothing-matches", "out-of-stock"]),
  conversations: count,
  lastAt: time,
});

export const pageSchema = z.object({
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: z
    .string()
    .regex(/^\d{1,15}\.[\w-]{1,64}$/, "Expected the `next` of an earlier page")
    .optional(),
});

const conversationSummarySchema = z.object({
  id: z.string(),
  startedAt: time,
  updatedAt: time,
  opening: z.string().describe("The first thing that the shopper typed, if anything."),
  turns: count,
  outcome: shopperEventSchema.shape.type.nullable(),
});

export const conversationPageSchema = z.object({
  conversations: z.array(conversationSummarySchema).describe("Newest first."),
  next: z.string().optional().describe("The cursor of the next page."),
});

export const replaySchema = z.object({ conversation: conversationSummarySchema, turns: z.array(replayedTurnSchema) });

export type Settings = z.infer<typeof settingsSchema>;
export type SettingsChange = z.infer<typeof settingsChangeSchema>;
export type CatalogStatus = z.infer<typeof catalogStatusSchema>;
export type QuestionChange = z.infer<typeof questionChangeSchema>;
export type QuestionStats = z.infer<typeof questionStatsSchema>;
export type Results = z.infer<typeof resultsSchema>;
export type Demand = z.infer<typeof demandSchema>;
export type Page = z.infer<typeof pageSchema>;
export type ConversationSummary = z.infer<typeof conversationSummarySchema>;
export type ConversationPage = z.infer<typeof conversationPageSchema>;
export type Replay = z.infer<typeof replaySchema>;
