import { json } from "node:stream/consumers";
import { z } from "zod";
import { UserError } from "../errors.ts";
import type { Assembly, Catalog } from "./assembly.ts";
import { readContent } from "./content.ts";
import { currencyIn } from "./fields/money.ts";
import { get, type Reply } from "./http.ts";
import { MEGABYTE } from "./limits.ts";
import { storeProductSchema } from "./platforms/woocommerce-store.ts";
import { isObject } from "./record.ts";
import { Records } from "./records.ts";
import type { RowReader } from "./row-reader.ts";
import { checkDepth } from "./syntax/json.ts";

const SHOPIFY_PATH = /\/products\.json$/;
const STORE_API_PATH = /\/wc\/store(\/v1)?\/products\/?$/;
const PAGE_BYTES = 64 * MEGABYTE;

const shopifyPage = z.object({ products: z.array(z.unknown()) }).transform(({ products }) => products);
const storePage = z.array(z.unknown());

/** Reads a feed's address, a shop's product API, or a shop's home page, behind which it looks for that API. */
export class LiveShop {
  private count = 0;
  private currency?: string;

  constructor(
    private readonly reader: RowReader,
    private readonly assembly: Assembly,
    private readonly signal: AbortSignal,
    private readonly onProgress?: (done: number, total?: number) => void,
  ) {}

  async read(url: URL): Promise<Catalog> {
    if (SHOPIFY_PATH.test(url.pathname)) {
      if (!(await this.readShopify(url))) await this.readFeed(await get(url, this.signal));
    } else if (STORE_API_PATH.test(url.pathname)) {
      if (!(await this.readStoreApi(url))) await this.readFeed(await get(url, this.signal));
    } else {
      await this.readUnknown(url);
    }
    return this.withShopDetails(this.assembly.finish(), url);
  }

  private async readUnknown(url: URL): Promise<void> {
    const reply = await get(url, this.signal);
    const { ok, status, headers } = reply.response;
    const isPage = /html/.test(headers.get("content-type") ?? "");
    const isHome = url.pathname === "/" && !url.search;
    if (ok && !isPage && !isHome) return this.readFeed(reply);
    reply.discard();

    const base = new URL(url.pathname.replace(/\/?$/, "/"), url);
    if (isHome || ok || !/\.\w+$/.test(url.pathname)) {
      if (await this.readShopify(new URL("products.json", base))) return;
      if (await this.readStoreApi(new URL("wp-json/wc/store/v1/products", base))) return;
      // WordPress without pretty permalinks.
      if (await this.readStoreApi(new URL("?rest_route=/wc/store/v1/products", base))) return;
    }
    if (!ok) throw new UserError(`The server answered ${status}.`);
    // Scripts often serve a feed as text/html. A home page's few featured products are not the catalog.
    if (!isHome || !isPage) return this.readFeed(await get(url, this.signal));
    throw new UserError(
      "There is neither Shopify's products.json nor WooCommerce's Store API here. Give the address of a product feed, or an exported file.",
    );
  }

  private async readFeed(reply: Reply): Promise<void> {
    const { ok, status, headers } = reply.response;
    if (!ok) throw new UserError(`The server answered ${status}.`);
    const total = headers.has("content-encoding") ? undefined : Number(headers.get("content-length")) || undefined;
    const { onProgress } = this;
    async function* counted(): AsyncGenerator<Uint8Array> {
      let done = 0;
      for await (const chunk of reply.body()) {
        yield chunk;
        onProgress?.((done += chunk.length), total);
      }
    }
    await readContent(counted(), this.reader, this.assembly);
  }

  private async readShopify(url: URL): Promise<boolean> {
    const records = this.records();
    if (!(await this.eachItem(url, { limit: "250" }, shopifyPage, (item) => records.add(item, ++this.count))))
      return false;
    // products.json names no currency, but the empty cart does. The catalog is of use without it.
    const cart = await get(new URL("/cart.js", url), this.signal)
      .then(jsonOf)
      .catch(() => this.signal.throwIfAborted());
    if (isObject(cart) && typeof cart.currency === "string") this.currency = currencyIn(cart.currency);
    return true;
  }

  private async readStoreApi(url: URL): Promise<boolean> {
    // In order of id, a product that is added meanwhile does not shift the pages.
    const query = { per_page: "100", orderby: "id", order: "asc" };
    const products: unknown[] = [];
    if (
      !(await this.eachItem(url, { ...query, catalog_visibility: "catalog" }, storePage, (item) => products.push(item)))
    )
      return false;

    const records = this.records();
    if (
      products.some(
        (product) => isObject(product) && Array.isArray(product.variations) && product.variations.length > 0,
      )
    ) {
      await this.eachItem(url, { ...query, type: "variation" }, storePage, (item) => {
        const variation = storeProductSchema.safeParse(item).data;
        if (variation) records.variations.set(variation.id, variation);
      });
    }
    for (const product of products) records.add(product, ++this.count);
    return true;
  }

  private records(): Records {
    return new Records("live", this.reader, this.assembly);
  }

  /** Returns false if the first page is not of this API. A later page that fails must not leave a partial catalog. */
  private async eachItem(
    url: URL,
    query: Record<string, string>,
    schema: z.ZodType<unknown[]>,
    take: (item: unknown) => void,
  ): Promise<boolean> {
    const seen = new Set<unknown>();
    for (let page = 1; ; page++) {
      const address = new URL(url);
      for (const [name, value] of Object.entries({ ...query, page: String(page) }))
        address.searchParams.set(name, value);
      const reply = await get(address, this.signal);
      const items = schema.safeParse(await jsonOf(reply)).data;
      if (!items && page === 1) return false;
      if (!items)
        throw new UserError(`Page ${page} is not a list of products; the server answered ${reply.response.status}.`);
      this.reader.ledger.unit = "item";

      const before = seen.size;
      for (const item of items) {
        const key = isObject(item) ? (item.id ?? JSON.stringify(item)) : item;
        if (seen.size < seen.add(key).size) take(item);
      }
      const { headers } = reply.response;
      this.onProgress?.(seen.size, Number(headers.get("x-wp-total")) || undefined);
      // A saved copy on a plain web server gives the same items for every page.
      if (seen.size === before || page >= Number(headers.get("x-wp-totalpages") ?? Infinity)) return true;
    }
  }

  /** Links must lead to the shop, wherever the assistant runs. */
  private withShopDetails(catalog: Catalog, url: URL): Catalog {
    const base = url.origin + url.pathname.replace(/wp-json\/.*/, "");
    for (const product of catalog.products) {
      if (this.currency) product.currency ??= this.currency;
      for (const offer of [product, ...(product.variants ?? [])]) {
        for (const field of ["url", "image", "cartUrl"] as const) {
          // WordPress may live in a folder, and its cart with it.
          const link = offer[field]?.replace(/^\/(?=\?)/, "");
          if (link && !/^https?:/i.test(link) && URL.canParse(link, base)) offer[field] = new URL(link, base).href;
        }
      }
    }
    return catalog;
  }
}

/** Undefined unless the reply is a success that holds JSON. */
async function jsonOf(reply: Reply): Promise<unknown> {
  if (!reply.response.ok) return reply.discard();
  try {
    const value = await json(reply.body(PAGE_BYTES));
    checkDepth(value, "The reply");
    return value;
  } catch (error) {
    if ((error as Error).name === "SyntaxError") return undefined;
    throw error;
  }
}
