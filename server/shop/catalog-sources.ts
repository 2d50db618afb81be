import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { UserError } from "../../catalog/errors.ts";
import type { Product } from "../../catalog/product.ts";
import type { CatalogStatus } from "../api/admin-schemas.ts";
import { readCatalogFile, storeCatalogFile } from "../store/catalog-files.ts";
import type { Database } from "../store/database.ts";
import { describeLocation } from "../store/location.ts";
import type { SharedCatalog } from "../store/settings-store.ts";
import { DAY_MS } from "../store/values.ts";
import { fetchStock, isUrl } from "./fetch-stock.ts";
import { cacheFolder, orderFor, type ShopOptions } from "./options.ts";
import type { Delivery, StockOrder } from "./stock.ts";

export type Source =
  | SharedCatalog["source"]
  | { kind: "file"; path: string }
  | { kind: "products"; products: Product[] }
  | { kind: "demo" };

export function sourceOf(catalog: ShopOptions["catalog"]): Source {
  if (catalog === undefined) return { kind: "demo" };
  if (typeof catalog !== "string") return { kind: "products", products: catalog };
  return isUrl(catalog) ? { kind: "url", url: catalog } : { kind: "file", path: catalog };
}

export function describeSource(source: Source): CatalogStatus["source"] {
  switch (source.kind) {
    case "demo":
      return { kind: "demo", name: "the demo shop" };
    case "products":
      return { kind: "upload", name: "a program" };
    case "file":
      return { kind: "file", name: source.path };
    case "url":
      return { kind: "url", name: describeLocation(source.url) };
    case "upload":
      return { kind: "upload", name: source.name };
  }
}

/** Removes the uploads and unfinished snapshots that a crash left in the cache. */
export async function deleteLeftovers(folder: string, now: number): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const stats = /^upload-|\.snapshot\./.test(name) && (await stat(join(folder, name)).catch(() => undefined));
    if (stats && now - stats.mtimeMs > DAY_MS) await rm(join(folder, name), { force: true });
  }
}

async function stockOf(products: Product[], columns?: ShopOptions["columns"]): Promise<Delivery> {
  const { readObjects } = await import("../../catalog/formats/read.ts");
  const { makeStock } = await import("./make-stock.ts");
  return { stock: makeStock(readObjects(products, { columns })) };
}

/** Turns each kind of source into stock. */
export class SourceReader {
  isReading = false;

  constructor(
    private readonly options: ShopOptions,
    private readonly db: Database,
    private readonly signal: AbortSignal,
  ) {}

  /** `maxAgeMs` is how old a copy of a live shop will do. */
  async read(source: Source, maxAgeMs = 0): Promise<Delivery> {
    const { options } = this;
    switch (source.kind) {
      case "demo":
        return stockOf((await import("../../catalog/demo/shop.ts")).demoProducts());
      case "products":
        return stockOf(source.products, options.columns);
      case "file":
        return this.#fetch(orderFor(options, source.path));
      case "url":
        return this.#fetch({ ...orderFor(options, source.url), maxAgeMs });
      case "upload":
        return this.#withFile(source.name, readCatalogFile(this.db, source.digest), async (delivery) => delivery);
    }
  }

  /** The live shop as it was last read, without asking it again. */
  lastCopyOf(url: string): Promise<Delivery | undefined> {
    const order = { ...orderFor(this.options, url), maxAgeMs: Infinity, snapshotOnly: true };
    return this.#fetch(order).catch(() => undefined);
  }

  /** Reads an upload and, if it is a catalog, keeps it in the database. */
  receive(name: string, bytes: AsyncIterable<Uint8Array>): Promise<Delivery> {
    return this.#withFile(name, bytes, async (delivery, path) => {
      await storeCatalogFile(this.db, delivery.file!.digest, path);
      return delivery;
    });
  }

  #fetch(order: StockOrder): Promise<Delivery> {
    this.isReading = true;
    return fetchStock(order, { signal: this.signal }).finally(() => (this.isReading = false));
  }

  async #withFile(
    name: string,
    bytes: AsyncIterable<Uint8Array>,
    use: (delivery: Delivery, path: string) => Promise<Delivery>,
  ): Promise<Delivery> {
    const folder = cacheFolder(this.options);
    const id = `upload-${randomUUID()}`;
    const path = join(folder, id);
    try {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      await pipeline(bytes, createWriteStream(path), { signal: this.signal });
      return await use(await this.#fetch(orderFor(this.options, path, "upload")), path);
    } catch (error) {
      if (error instanceof UserError) error.message = error.message.replaceAll(path, id).replaceAll(id, () => name);
      throw error;
    } finally {
      await rm(path, { force: true });
    }
  }
}
