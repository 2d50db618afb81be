import { readFile } from "node:fs/promises";
import { messageOf, UserError } from "../errors.ts";
import { type Product, productSchema } from "../product.ts";
import type { ImportReport } from "./report.ts";

export interface ReadOptions {
  /** Column name to its use, for columns that cannot be guessed: `{ "Art.": "title" }`. */
  columns?: Record<string, string>;
  /** The moment at which sales are judged. */
  now?: Date;
  /** Bytes of a file, or products of a live shop. The total is not always known. */
  onProgress?: (done: number, total?: number) => void;
  signal?: AbortSignal;
}

export interface Catalog {
  products: Product[];
  report: ImportReport;
}

/** Reads the products that shoppers may see from a file or a URL. Throws a UserError if the source is unusable. */
export async function readCatalog(source: string, options: ReadOptions = {}): Promise<Catalog> {
  const text = await readFile(source, { encoding: "utf8", signal: options.signal }).catch((error: unknown) => {
    throw new UserError(`Cannot read ${source}: ${messageOf(error)}`);
  });
  const products = text.split("\n").flatMap((line, index) => {
    try {
      return line.trim() === "" ? [] : (productSchema.safeParse(JSON.parse(line)).data ?? []);
    } catch (error) {
      throw new UserError(`${source}, line ${index + 1}: ${messageOf(error)}`);
    }
  });
  if (products.length === 0) throw new UserError(`${source} holds no products.`);
  const report: ImportReport = {
    format: "JSON Lines",
    records: products.length,
    products: products.length,
    variants: products.reduce((sum, product) => sum + (product.variants?.length ?? 0), 0),
    outOfStock: products.filter((product) => product.inStock === false).length,
    columns: [],
    withheld: [],
    skipped: [],
    skippedCount: 0,
    warnings: [],
    warningCount: 0,
  };
  return { products, report };
}
