import { basename } from "node:path";
import { demoProducts } from "../../catalog/demo/shop.ts";
import { readCatalog } from "../../catalog/formats/read.ts";
import { seeded } from "../../server/inquiry/random.ts";
import { type FindingSet, makeShortlistTasks, makeTasks, readSet } from "./tasks.ts";

const MADE_TASKS = 150;

export interface SetChoice {
  /** Paths of finding sets. Without them, tasks are made for the catalog, or else for the demo shop. */
  set?: string[];
  catalog?: string;
  column?: Record<string, string>;
  tenProducts?: boolean;
  /** How many tasks to make. */
  limit?: number;
  seed: number;
}

export async function loadSets({
  set,
  catalog,
  column,
  tenProducts,
  limit = MADE_TASKS,
  seed,
}: SetChoice): Promise<FindingSet[]> {
  if (set) return Promise.all(set.map((path) => readSet(path, tenProducts ? "ten-product-tasks" : "tasks")));
  const products = catalog ? (await readCatalog(catalog, { columns: column })).products : demoProducts();
  const tasks = (tenProducts ? makeShortlistTasks : makeTasks)(products, limit, seeded(seed, "tasks"));
  // An address may hold a password or a token, which must not reach a report.
  return [{ name: catalog ? basename(catalog.replace(/\/\/[^/]*@|\?.*/g, "/")) : "the demo shop", products, tasks }];
}
