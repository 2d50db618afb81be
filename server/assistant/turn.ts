import { z } from "zod";

export const MAX_MESSAGE_LENGTH = 2000;
export const MAX_PRODUCT_IDS = 1000;
export const MAX_LISTED_VARIANTS = 100;

const id = z.string().min(1).max(200);
const message = z.string().max(MAX_MESSAGE_LENGTH);

export const openingSchema = z.object({
  message: message.optional(),
  productIds: z.array(id).min(1).max(MAX_PRODUCT_IDS).optional().describe("Limits the search to these products."),
});

export const inputSchema = z.discriminatedUnion("type", [
  z.object({
    id,
    type: z.literal("answer"),
    questionId: id,
    optionIds: z.array(id).min(1).max(7),
    replaces: id.optional().describe("The turnId of an earlier answer to this question, to change that answer."),
  }),
  z.object({ id, type: z.literal("text"), text: message.trim().min(1) }),
  z.object({
    id,
    type: z.literal("undo"),
    turnId: id.optional().describe("The id of an earlier input, or of a chip. By default the last input in force."),
  }),
  z.object({ id, type: z.literal("reject"), productId: id }),
]);

export const optionSchema = z.object({
  id: z.string(),
  label: z.string(),
  covers: z.array(z.string()).optional().describe("Catalog words that the label stands for."),
  kind: z.enum(["value", "range", "yes", "no", "other", "unsure"]),
  min: z.number().optional(),
  max: z.number().optional().describe("A range is min <= x < max."),
});

export const questionSchema = z.object({
  id: z.string(),
  text: z.string(),
  topic: z.string(),
  unit: z.string().optional(),
  options: z.array(optionSchema),
  gainBits: z.number().describe("The expected information gain."),
  why: z.string().describe("Why this question, in a shopper's words."),
});

export const reasonSchema = z.object({
  text: z.string(),
  status: z.enum(["meets", "misses", "unknown"]),
});

const offerFields = {
  price: z.number().optional(),
  compareAtPrice: z.number().optional(),
  url: z.string().optional(),
  image: z.string().optional(),
  cartUrl: z.string().optional(),
};
const variantFields = { id: z.string(), options: z.record(z.string(), z.string()) };

/** A product as its best variant in stock presents it. */
export const suggestionSchema = z.object({
  id: z.string(),
  title: z.string(),
  ...offerFields,
  currency: z.string().optional(),
  variant: z.object(variantFields).optional().describe("The variant that fits best. The shopper has not chosen it."),
  variants: z
    .array(z.object({ ...variantFields, ...offerFields }))
    .optional()
    .describe(
      `Only where the shopper must choose before buying: the variants in stock, or none if there are over ${MAX_LISTED_VARIANTS}.`,
    ),
  facts: z.record(z.string(), z.string()).describe("The main attributes, for comparing products."),
  probability: z.number(),
  reasons: z.array(reasonSchema),
});

/** One thing that the assistant understood. An undo with this id as its turnId removes it. */
export const chipSchema = z.object({ id: z.string(), label: z.string(), hard: z.boolean() });

export const noticeSchema = z.object({
  kind: z.enum(["not-sold", "nothing-matches", "out-of-stock", "not-understood"]),
  text: z.string(),
  relax: z.array(chipSchema).optional().describe("Chips whose removal would let products through."),
});

export const exchangeSchema = z.object({
  turnId: z.string(),
  type: z.enum(["text", "answer", "reject"]),
  said: z.string().describe("The shopper's text, the labels tapped, or the title turned down."),
  question: questionSchema.optional().describe("The question that an answer answered."),
  optionIds: z.array(z.string()).optional(),
  reply: z.string().optional(),
});

export const turnSchema = z.object({
  conversationId: z.string(),
  turn: z.number().int().describe("0 at the opening; rises by one with each stored input."),
  question: questionSchema.nullable(),
  products: z.array(suggestionSchema),
  notice: noticeSchema.optional(),
  reply: z.string().optional().describe("The answer to something that the shopper asked."),
  chips: z.array(chipSchema),
  field: z.object({
    total: z.number().int().describe("Products in stock."),
    likely: z.number().int().describe("How many are still in the running: 2 to the power of the belief's entropy."),
  }),
  history: z.array(exchangeSchema).describe("The inputs in force, oldest first."),
});

/** One turn as the merchant replays it. */
export const replayedTurnSchema = z.object({
  turn: turnSchema,
  entropyBits: z.number(),
  candidates: z.array(questionSchema).describe("The questions that competed, best first."),
});

export type Opening = z.infer<typeof openingSchema>;
export type Input = z.infer<typeof inputSchema>;
export type Option = z.infer<typeof optionSchema>;
export type Question = z.infer<typeof questionSchema>;
export type Reason = z.infer<typeof reasonSchema>;
export type Suggestion = z.infer<typeof suggestionSchema>;
export type Chip = z.infer<typeof chipSchema>;
export type Notice = z.infer<typeof noticeSchema>;
export type Exchange = z.infer<typeof exchangeSchema>;
export type Turn = z.infer<typeof turnSchema>;
export type ReplayedTurn = z.infer<typeof replayedTurnSchema>;
