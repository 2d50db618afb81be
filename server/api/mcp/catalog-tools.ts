import { z } from "zod";
import { bisect } from "../../../catalog/facets/lists.ts";
import type { Product, Variant } from "../../../catalog/product.ts";
import { MAX_MESSAGE_LENGTH } from "../../assistant/turn.ts";
import type { Edition } from "../../shop/live-catalog.ts";
import { searchCatalog } from "../../shop/search.ts";
import { type Tool, tool } from "./tool.ts";
import {
  availableFirst,
  isAvailable,
  minorUnitsIn,
  optionsOf,
  ucpProduct,
  ucpVariant,
  variantsOf,
} from "./ucp-product.ts";
import { ucpEnvelope } from "./ucp-profile.ts";

const MAX_PAGE = 50;
const MAX_IDS = 100;

const name = z.string().min(1).max(200);
const minorUnits = z.number().int().nonnegative().optional();
const filtersSchema = z.object({
  categories: z.array(name).max(50).optional().describe('Any of these: a name, or a path such as "Shoes > Running".'),
  price: z.object({ min: minorUnits, max: minorUnits }).optional().describe("In minor units, such as cents."),
});
const selectionSchema = z.object({ name, label: name });

type Selection = z.infer<typeof selectionSchema>;

/** Agents name their profile in `meta`. Whittle offers all of them the same, so it never fetches one. */
function withMeta<Catalog>(catalog: z.ZodType<Catalog>): z.ZodType<{ catalog: Catalog }> {
  return z.object({ meta: z.looseObject({}).optional(), catalog });
}

const search = tool({
  name: "search_catalog",
  description: "Search the products in stock by words, category and price, best first.",
  readOnly: true,
  input: withMeta(
    z
      .object({
        query: z.string().trim().max(MAX_MESSAGE_LENGTH).optional(),
        filters: filtersSchema.optional(),
        context: z.looseObject({}).optional(),
        pagination: z
          .object({
            cursor: z
              .string()
              .regex(/^\d{1,9}$/)
              .optional(),
            limit: z.number().int().min(1).optional(),
          })
          .optional(),
      })
      .refine(({ query, filters }) => query || filters, "Give a query, filters or both"),
  ),
  async run({ catalog }, { catalog: { query, filters, pagination } }) {
    const edition = catalog.current;
    const { shelf } = edition;
    const inMajorUnits = (amount?: number): number | undefined => amount && amount / minorUnitsIn(shelf.index.currency);
    const start = Number(pagination?.cursor ?? 0);
    const end = start + Math.min(pagination?.limit ?? 10, MAX_PAGE);
    const price = { min: inMajorUnits(filters?.price?.min), max: inMajorUnits(filters?.price?.max) };
    const { offers, total } = await searchCatalog(edition, { query, categories: filters?.categories, price }, end);
    return {
      ucp: ucpEnvelope("search"),
      products: offers.slice(start).map((offer) => {
        const { product, variant } = shelf.offer(offer);
        const best = variantsOf(product).find(({ id }) => id === (variant ?? product).id)!;
        return ucpProduct(product, [ucpVariant(product, best)]);
      }),
      pagination: { has_next_page: end < total, cursor: end < total ? String(end) : undefined, total_count: total },
    };
  },
});

const lookup = tool({
  name: "lookup_catalog",
  description: "Fetch products by product id or variant id. Unknown ids are left out.",
  readOnly: true,
  input: withMeta(z.object({ ids: z.array(name).min(1).max(MAX_IDS) })),
  run({ catalog }, { catalog: { ids } }) {
    const found = new Map<string, { product: Product; inputs: Map<string, object[]> }>();
    const messages: object[] = [];
    for (const id of new Set(ids)) {
      const { product, exact } = resolve(catalog.current, id);
      if (!product) {
        messages.push({ type: "info", code: "not_found", content: id });
        continue;
      }
      const entry = found.get(product.id) ?? { product, inputs: new Map<string, object[]>() };
      const variant = exact ?? availableFirst(variantsOf(product))[0]!;
      entry.inputs.set(variant.id, [
        ...(entry.inputs.get(variant.id) ?? []),
        { id, match: exact ? "exact" : "featured" },
      ]);
      found.set(product.id, entry);
    }
    const products = [...found.values()].map(({ product, inputs }) => {
      const named = variantsOf(product).filter(({ id }) => inputs.has(id));
      return ucpProduct(
        product,
        named.map((variant) => ({ ...ucpVariant(product, variant), inputs: inputs.get(variant.id) })),
      );
    });
    return { ucp: ucpEnvelope("lookup"), products, messages };
  },
});

const detail = tool({
  name: "get_product",
  description: "One product in full, with the variants that fit the selected options and the choices left open.",
  readOnly: true,
  input: withMeta(
    z.object({
      id: name,
      selected: z.array(selectionSchema).max(20).optional(),
      preferences: z.array(name).max(20).optional().describe("Option names, the one to give up last first."),
    }),
  ),
  run({ catalog }, { catalog: { id, selected: wanted = [], preferences = [] } }) {
    const { product, exact } = resolve(catalog.current, id);
    if (!product) {
      const message = {
        type: "error",
        code: "not_found",
        content: `No product has the id ${id}.`,
        severity: "unrecoverable",
      };
      return { ucp: ucpEnvelope("lookup", "error"), messages: [message] };
    }
    const variants = availableFirst(variantsOf(product));
    const selected =
      exact || wanted.length === 0 ? selectionsOf(exact ?? variants[0]!) : relax(wanted, preferences, variants);
    const fitting = variants
      .filter((variant) => fits(variant, selected))
      .sort((a, b) => +(b.id === id) - +(a.id === id));
    const options = [...optionsOf(variantsOf(product))].map(([name, labels]) => ({
      name,
      values: [...labels].map((label) => {
        const choice = [...selected.filter((other) => !same(other.name, name)), { name, label }];
        const having = variants.filter((variant) => fits(variant, choice));
        return { label, exists: having.length > 0, available: having.some(isAvailable) };
      }),
    }));
    const shown = fitting.map((variant) => ucpVariant(product, variant));
    return { ucp: ucpEnvelope("lookup"), product: { ...ucpProduct(product, shown), selected, options } };
  },
});

export const CATALOG_TOOLS: Tool[] = [search, lookup, detail];

function resolve({ shelf, stock }: Edition, id: string): { product?: Product; exact?: Variant } {
  const product = shelf.find(id);
  if (product) return { product };
  const { ids, products } = stock.variants;
  const place = bisect(0, ids.length, (other) => ids[other]! < id);
  if (ids[place] !== id) return {};
  const owner = shelf.product(products[place]!);
  return { product: owner, exact: variantsOf(owner).find((variant) => variant.id === id) };
}

function same(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

function selectionsOf(variant: Variant): Selection[] {
  return Object.entries(variant.options).map(([name, label]) => ({ name, label }));
}

function fits(variant: Variant, selected: Selection[]): boolean {
  const own = selectionsOf(variant);
  return selected.every(({ name, label }) => own.some((other) => same(other.name, name) && same(other.label, label)));
}

/** Keeps each selection, in order of preference, that some variant has together with those already kept. */
function relax(wanted: Selection[], preferences: string[], variants: Variant[]): Selection[] {
  const rankOf = ({ name }: Selection): number => [...preferences, name].findIndex((other) => same(other, name));
  const kept: Selection[] = [];
  for (const selection of wanted.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    if (variants.some((variant) => fits(variant, [...kept, selection]))) kept.push(selection);
  }
  return wanted.filter((selection) => kept.includes(selection));
}
