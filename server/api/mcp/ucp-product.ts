import type { Product, Variant } from "../../../catalog/product.ts";

/** ISO 4217's code for "no currency", for a catalog that states none. */
const NO_CURRENCY = "XXX";
// From ISO 4217. Intl gives the digits that people write, which differ for some currencies.
const NO_MINOR_UNIT = new Set("BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF".split(" "));
const THOUSANDTHS = new Set("BHD IQD JOD KWD LYD OMR TND".split(" "));

export interface Money {
  amount: number;
  currency: string;
}

export function minorUnitsIn(currency = NO_CURRENCY): number {
  return NO_MINOR_UNIT.has(currency) ? 1 : THOUSANDTHS.has(currency) ? 1000 : 100;
}

function moneyOf(price: number | undefined, currency = NO_CURRENCY): Money | undefined {
  return price === undefined ? undefined : { amount: Math.round(price * minorUnitsIn(currency)), currency };
}

/** Each variant with what it takes from its product. A product that has none is its own one variant. */
export function variantsOf(product: Product): Variant[] {
  const { id, price, compareAtPrice, inStock, url, image, cartUrl } = product;
  const variants = product.variants?.length ? product.variants : [{ id, options: {} }];
  return variants.map((variant) => ({ price, compareAtPrice, inStock, url, image, cartUrl, ...variant }));
}

export function isAvailable(variant: Variant): boolean {
  return variant.inStock !== false;
}

export function availableFirst(variants: Variant[]): Variant[] {
  return variants.toSorted((a, b) => +isAvailable(b) - +isAvailable(a));
}

/** A price that the catalog lacks is left out, although the protocol asks for one: any figure would be false. */
export function ucpProduct(product: Product, variants: object[]): object {
  const all = variantsOf(product);
  const prices = all.flatMap(({ price }) => price ?? []).sort((a, b) => a - b);
  return {
    id: product.id,
    title: product.title,
    description: { plain: product.description ?? product.title },
    ...linksOf(product),
    categories: product.category ? [{ value: product.category, taxonomy: "merchant" }] : undefined,
    price_range:
      prices.length > 0
        ? { min: moneyOf(prices[0], product.currency), max: moneyOf(prices.at(-1), product.currency) }
        : undefined,
    options: [...optionsOf(all)].map(([name, labels]) => ({ name, values: [...labels].map((label) => ({ label })) })),
    variants,
    metadata: product.attributes,
  };
}

export function ucpVariant(product: Product, variant: Variant): object {
  const title = Object.values(variant.options).join(" / ") || product.title;
  return {
    id: variant.id,
    title,
    description: { plain: title },
    ...linksOf(variant),
    price: moneyOf(variant.price, product.currency),
    list_price: moneyOf(variant.compareAtPrice, product.currency),
    availability: { available: isAvailable(variant) },
    options: Object.entries(variant.options).map(([name, label]) => ({ name, label })),
  };
}

/** The labels of each option, in the catalog's order. */
export function optionsOf(variants: Variant[]): Map<string, Set<string>> {
  const options = new Map<string, Set<string>>();
  for (const [name, label] of variants.flatMap((variant) => Object.entries(variant.options))) {
    options.getOrInsert(name, new Set()).add(label);
  }
  return options;
}

/** An agent has no page to resolve a relative link against. */
function linksOf({ url, image }: { url?: string; image?: string }): object {
  const isAbsolute = (link = ""): boolean => /^https?:\/\//i.test(link);
  return {
    url: isAbsolute(url) ? url : undefined,
    media: isAbsolute(image) ? [{ type: "image", url: image }] : undefined,
  };
}
