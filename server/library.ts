import { randomUUID } from "node:crypto";
import { z } from "zod";
import { type Product, productSchema, variantSchema } from "../catalog/product.ts";
import { type Input, inputSchema, type Opening, openingSchema, type Turn } from "./assistant/turn.ts";
import { modelChoiceSchema } from "./models/choice.ts";
import { WARNINGS } from "./shop/log.ts";
import { checked } from "./shop/refusal.ts";
import { Shop } from "./shop/shop.ts";
import { IN_MEMORY } from "./store/location.ts";

export { UserError } from "../catalog/errors.ts";
export type { Product, Variant } from "../catalog/product.ts";
export type * from "./assistant/turn.ts";
export { Refusal } from "./shop/refusal.ts";

export interface WhittleOptions {
  /** The products themselves, or the path or URL of anything that `whittle serve` can read. */
  catalog: Product[] | string;
  /** As `--column`: `{ "Art.": "title", vendor: "attribute" }`. */
  columns?: Record<string, string>;
  /** "embedded" by default. */
  model?: "embedded" | "none" | `openai:${string}`;
  /** A directory or a postgres:// URL. By default conversations are kept in memory. */
  data?: string;
}

type WithOptionalId<Each> = Each extends Input ? Omit<Each, "id"> & { id?: string } : never;

/** Each method rejects with a Refusal, whose `code` is that of the HTTP API, if the request cannot be met. */
export interface Whittle {
  start(opening?: Opening | string): Promise<Turn>;
  /** An input that is sent again with the same id changes nothing. */
  send(conversationId: string, input: WithOptionalId<Input>): Promise<Turn>;
  get(conversationId: string): Promise<Turn>;
  /** Resolves when the models have finished with the catalog. Conversations work before then, by words alone. */
  ready(): Promise<void>;
  close(): Promise<void>;
}

const productsSchema = z
  // Other fields are kept, since one of them may say that the product is a draft.
  .array(productSchema.extend({ variants: variantSchema.loose().array().optional() }).loose())
  .min(1)
  .superRefine((products, context) => {
    const ids = new Set<string>();
    const twice = products.find(({ id }) => ids.has(id) || !ids.add(id));
    if (twice) context.addIssue(`Two products have the id ${twice.id}`);
  });

/** Runs the assistant inside this program, with no server. */
export async function createWhittle(options: WhittleOptions): Promise<Whittle> {
  const schema = z.strictObject({
    catalog: typeof options?.catalog === "string" ? z.string() : productsSchema,
    columns: z.record(z.string(), z.string()).optional(),
    model: modelChoiceSchema.prefault("embedded"),
    data: z.string().default(IN_MEMORY),
  });
  const shop = await Shop.open(checked(schema, options), WARNINGS);
  const { conversations, catalog } = shop;
  return {
    start: async (opening = {}) =>
      conversations.open(checked(openingSchema, typeof opening === "string" ? { message: opening } : opening)),
    send: async (id, input) => conversations.send(id, checked(inputSchema, { ...input, id: input.id ?? randomUUID() })),
    get: (id) => conversations.view(id),
    ready: async () => void (await catalog.current.ready),
    close: () => shop.close(),
  };
}
