import { basename } from "node:path";
import { z } from "zod";
import { UserError } from "../../catalog/errors.ts";
import { readCatalog } from "../../catalog/formats/read.ts";
import type { Product } from "../../catalog/product.ts";
import { pick, type Random, shuffled } from "../../server/inquiry/random.ts";
import { MAX_MESSAGE_LENGTH, MAX_PRODUCT_IDS } from "../../server/assistant/turn.ts";
import { readJsonLines } from "../harness/json-lines.ts";

const BRAND_KNOWN_RATE = 0.3;
const SHORTLIST = 10;

const id = z.union([z.string().min(1), z.int().transform(String)], "expected a name or a whole number");
const taskSchema = z
  .object({
    id,
    target: id,
    opening: z.string().max(MAX_MESSAGE_LENGTH).optional(),
    knowsBrand: z.boolean().default(false),
    productIds: z.array(id).min(1).max(MAX_PRODUCT_IDS).optional(),
  })
  .refine((task) => task.opening !== undefined || task.productIds, 'a task needs an "opening" or "productIds"');

/** One shopper's errand. With `productIds`, the target is known to be one of those. */
export type Task = z.infer<typeof taskSchema>;

export interface FindingSet {
  name: string;
  products: Product[];
  tasks: Task[];
}

/** Reads NAME.catalog.jsonl with NAME.KIND.jsonl. `path` is NAME or either file. */
export async function readSet(path: string, usualKind = "tasks"): Promise<FindingSet> {
  const [, stem = path, part = "catalog"] = /^(.+)\.([\w-]+)\.jsonl$/.exec(path) ?? [];
  const kind = part === "catalog" ? usualKind : part;
  const tasksPath = `${stem}.${kind}.jsonl`;
  const tasks = await readJsonLines(tasksPath, taskSchema);
  const { products } = await readCatalog(`${stem}.catalog.jsonl`);
  const productIds = new Set(products.map((product) => product.id));
  const taskIds = new Set<string>();
  for (const task of tasks) {
    const fault = (what: string): UserError => new UserError(`${tasksPath}: task "${task.id}" ${what}.`);
    if (taskIds.has(task.id)) throw fault("appears twice");
    if (!productIds.has(task.target)) throw fault(`wants product "${task.target}", which is not in the catalog`);
    if (task.productIds?.includes(task.target) === false) throw fault("leaves its target out of productIds");
    const stranger = task.productIds?.find((productId) => !productIds.has(productId));
    if (stranger) throw fault(`lists product "${stranger}", which is not in the catalog`);
    taskIds.add(task.id);
  }
  return { name: basename(kind === "tasks" ? stem : `${stem}.${kind}`), products, tasks };
}

/** Shoppers who want a product in stock and open by naming its kind. A small catalog is gone through several times. */
export function makeTasks(products: Product[], count: number, random: Random): Task[] {
  const targets = shuffled(products.filter(isInStock), random);
  if (targets.length === 0) throw new UserError("No product is in stock, so there is nothing to look for.");
  return Array.from({ length: count }, (_, index) => {
    const target = targets[index % targets.length]!;
    return {
      id: String(index + 1),
      target: target.id,
      opening: kindOf(target),
      knowsBrand: random() < BRAND_KNOWN_RATE,
    };
  });
}

/** Tasks as the published protocol draws them: ten products of one kind, one of them the target, and no opening. */
export function makeShortlistTasks(products: Product[], count: number, random: Random): Task[] {
  const kinds = [...Map.groupBy(products.filter(isInStock), kindOf).values()].filter(
    (kind) => kind.length >= SHORTLIST,
  );
  if (kinds.length === 0) throw new UserError("The catalog has no ten products of one kind in stock.");
  return Array.from({ length: count }, (_, index) => {
    const productIds = shuffled(pick(kinds, random), random)
      .slice(0, SHORTLIST)
      .map((product) => product.id);
    return { id: String(index + 1), productIds, target: pick(productIds, random), knowsBrand: false };
  });
}

/** The last level of the category, or else the noun that ends the title's first clause. */
function kindOf({ category, title }: Product): string {
  const leaf = category?.split(">").at(-1)!.trim();
  const clause = title.split(/ [-–|] |[,(]| (?:with|for|in) /i)[0]!;
  return (leaf || (clause.match(/\p{L}[\p{L}'-]{2,}/gu)?.at(-1) ?? title)).toLowerCase().slice(0, MAX_MESSAGE_LENGTH);
}

export function isInStock(offer: { inStock?: boolean }): boolean {
  return offer.inStock !== false;
}
