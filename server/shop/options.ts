import { createHash } from "node:crypto";
import { join } from "node:path";
import type { Product } from "../../catalog/product.ts";
import type { ModelChoice } from "../models/choice.ts";
import { cachePath } from "../paths.ts";
import { IN_MEMORY, isPostgres } from "../store/location.ts";
import { isUrl } from "./fetch-stock.ts";
import type { StockOrder } from "./stock.ts";

export const DEFAULT_REFRESH_MINUTES = 60;

export interface ShopOptions {
  /** A path, a URL, or the products themselves. Without it, what the console chose, or else the demo shop. */
  catalog?: string | Product[];
  columns?: Record<string, string>;
  /** A directory, a postgres:// URL or IN_MEMORY. */
  data: string;
  model: ModelChoice;
  /** How often a catalog at a URL is read again. */
  refreshMinutes?: number;
}

export function refreshMs({ refreshMinutes = DEFAULT_REFRESH_MINUTES }: ShopOptions): number {
  return refreshMinutes * 60_000;
}

/** Where this node keeps what can be made again. */
export function cacheFolder({ data }: ShopOptions): string {
  if (data !== IN_MEMORY && !isPostgres(data)) return join(data, "cache");
  return cachePath("shops", createHash("sha256").update(data).digest("hex").slice(0, 16));
}

export function orderFor(options: ShopOptions, source: string, kind = isUrl(source) ? "url" : "file"): StockOrder {
  const snapshotPath = options.data === IN_MEMORY ? undefined : join(cacheFolder(options), `${kind}.snapshot`);
  return { source, columns: options.columns, snapshotPath, maxAgeMs: refreshMs(options) };
}
