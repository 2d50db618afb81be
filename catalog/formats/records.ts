import type { ZodType } from "zod";
import { type Product, productSchema, variantSchema } from "../product.ts";
import type { Assembly } from "./assembly.ts";
import { ATTRIBUTE_PREFIX } from "./fields/columns.ts";
import { isShown } from "./fields/keywords.ts";
import { safeLink } from "./fields/links.ts";
import { isPrivateTag } from "./fields/privacy.ts";
import { hasHtml, paragraphs, remembering } from "./fields/text.ts";
import type { Listing } from "./listing.ts";
import { isJsonLd, jsonLdProducts } from "./platforms/json-ld.ts";
import { isShopifyProduct, shopifyListing, shopifyProductSchema } from "./platforms/shopify.ts";
import { isStoreProduct, storeListing, type StoreProduct, storeProductSchema } from "./platforms/woocommerce-store.ts";
import { flatten, isObject, type JsonObject } from "./record.ts";
import type { Dialect, RowReader } from "./row-reader.ts";

/** A record with any other field may be a draft or hold a cost, and is read field by field. */
const ownFormat = productSchema.extend({ variants: variantSchema.strict().array().optional() }).strict();

/** Reads the objects of a JSON or XML source, each in the shape of whichever platform wrote it. */
export class Records {
  /** The variations of a live WooCommerce shop, by id. */
  readonly variations = new Map<string, StoreProduct>();
  private readonly useOf: (attribute: string) => string;

  constructor(
    private readonly syntax: string,
    private readonly reader: RowReader,
    private readonly assembly: Assembly,
  ) {
    this.useOf = remembering((attribute) => reader.column(ATTRIBUTE_PREFIX + attribute).use);
  }

  add(record: unknown, place: number, dialect?: Dialect): void {
    const { ledger, gate } = this.reader;
    ledger.countRecord();
    if (!isObject(record)) return ledger.reject(place, "it is not an object");
    if (!dialect && this.addOwn(record, place)) return this.name("Whittle catalog");

    if (isShopifyProduct(record)) {
      this.name("Shopify");
      this.addChecked(shopifyProductSchema, record, place, (product) => shopifyListing(product, place, gate));
    } else if (isStoreProduct(record)) {
      this.name("WooCommerce Store API");
      this.addChecked(storeProductSchema, record, place, (product) =>
        storeListing(product, place, gate, this.variations),
      );
    } else if (isJsonLd(record)) {
      this.name("schema.org");
      const products = jsonLdProducts(record);
      if (products.length === 0) ledger.skip(place, "it is not a product");
      for (const product of products) this.addPlain(product, place);
    } else {
      this.name(dialect?.name ?? "Records");
      this.addPlain(record, place, dialect);
    }
  }

  reject(place: number, reason: string): void {
    this.reader.ledger.countRecord();
    this.reader.ledger.reject(place, reason);
  }

  private name(platform: string): void {
    this.reader.ledger.format ||= `${platform} (${this.syntax})`;
  }

  private addChecked<T>(schema: ZodType<T>, record: JsonObject, place: number, read: (product: T) => Listing): void {
    const { data, error } = schema.safeParse(record);
    if (error) this.reader.ledger.reject(place, `${error.issues[0]!.path.join(".")}: ${error.issues[0]!.message}`);
    else this.assembly.add(read(data));
  }

  private addPlain(record: JsonObject, place: number, dialect?: Dialect): void {
    const listing = this.listingOf(record, place, dialect);
    if (listing) this.assembly.add(listing);
  }

  private listingOf(record: JsonObject, place: number, dialect?: Dialect): Listing | undefined {
    const { names, cells, variants, options } = flatten(record);
    const listing = this.reader.listing(this.reader.layout(names, dialect), cells, place, dialect);
    if (!listing) return undefined;
    if (record.published_at === null || record.publishedAt === null) listing.hidden ||= "it has no date of publication";
    for (const [name, value] of options) this.reader.gate.addOption(listing, name, value);
    if (variants.length > 0)
      listing.variants = variants.flatMap((variant) => this.listingOf(variant, place, dialect) ?? []);
    // In a record, a handle is an address and gathers no variants.
    if (listing.group === record.handle) [listing.id, listing.group] = [listing.id ?? listing.group, undefined];
    for (const variant of listing.variants ?? []) variant.variantImage ??= variant.image;
    return listing;
  }

  /** Takes a record in Whittle's own format as it is, less anything private or unsafe. */
  private addOwn(record: JsonObject, place: number): boolean {
    if (typeof record.id !== "string" || !ownFormat.safeParse(record).success) return false;
    const product = record as Product;
    const { mapping, gate } = this.reader;
    if (
      product.title.trim() === "" ||
      (mapping.size > 0 && Object.keys(record).some((name) => this.reader.column(name).isMapped))
    )
      return false;

    const { attributes = {}, variants = [] } = product;
    for (const name in attributes) {
      const use = this.useOf(name);
      const isPlain =
        use === "attribute" ||
        (use === "state" && isShown(String(attributes[name])) !== false) ||
        (use === "hidden" && attributes[name] === false);
      if (use === "private" || use === "ignore") delete attributes[name];
      else if (!isPlain) return false;
    }
    if (Array.isArray(attributes.tags)) {
      const isPrivate = (tag: unknown): boolean => isPrivateTag(String(tag));
      gate.addTags({ place }, attributes.tags.filter(isPrivate).map(String));
      attributes.tags = attributes.tags.filter((tag) => !isPrivate(tag));
    }
    for (const { options } of variants) {
      for (const name in options) if (/private|ignore/.test(this.useOf(name))) delete options[name];
    }
    for (const offer of [product, ...variants]) {
      for (const field of ["url", "image", "cartUrl"] as const) {
        if (offer[field] === undefined) continue;
        offer[field] = safeLink(offer[field]);
        if (!offer[field]) delete offer[field];
      }
    }
    if (product.description && hasHtml(product.description)) product.description = paragraphs(product.description);
    this.assembly.addProduct(product, place);
    return true;
  }
}
