import type { Product } from "../product.ts";

export type Attributes = NonNullable<Product["attributes"]>;
export type AttributeValue = Attributes[string];

/** A price as the source gives it. Text is read last, once the whole source has shown its decimal mark. */
export type WrittenPrice = string | number;

export interface Sale {
  price?: WrittenPrice;
  amountOff?: WrittenPrice;
  percentOff?: number;
  start?: string;
  end?: string;
}

/** Why a row that a spreadsheet hides is left out. Unlike a status, it says nothing of the rows around it. */
export const HIDDEN_ROW = "the row is hidden or filtered out in the sheet";

/** One record of any source: a product, a variant, or both at once. Listings are assembled into products. */
export interface Listing {
  place: number;
  id?: string;
  sku?: string;

  /** Listings with the same group are the variants of one product. */
  group?: string;
  /** In a table without ids or groups, so are those with the same likeness. */
  likeness?: string;
  /** The id or SKU of the listing of which this is a variant. */
  parent?: string;
  /** The SKUs of this listing's variants, with their options. */
  children?: Map<string, Record<string, string>>;
  /** Variants that the source nests inside the record. */
  variants?: Listing[];
  /** It is a variant of the listing above. */
  continues?: boolean;
  /** It is never shown without a parent. */
  needsParent?: boolean;
  /** It changes the earlier listing that has its SKU. */
  amends?: boolean;

  /** Why shoppers may not see it; false if the source says that they may. */
  hidden?: string | false;
  title?: string;
  description?: string;
  category?: string;
  attributes?: Attributes;
  options?: Record<string, string>;
  popularity?: number;

  price?: WrittenPrice;
  compareAtPrice?: WrittenPrice;
  sale?: Sale;
  /** What a variant costs more than the price that it took from its product: "5", "-2.50", "10%". */
  surcharges?: string[];
  currency?: string;
  inStock?: boolean;
  url?: string;
  cartUrl?: string;
  image?: string;
  variantImage?: string;
}
