import type { Product } from "../../../catalog/product.ts";
import type { Option } from "../../../server/assistant/turn.ts";
import { entropyBits } from "../../../server/inquiry/information.ts";
import { fieldsOf, isBookkeeping } from "../listing.ts";
import type { Asked } from "../shoppers/shopper.ts";
import { NOT_SURE, type Policy, SHOWN } from "./policy.ts";
import { bestMatches, type Search, standingOf } from "./search.ts";

const CHOICES = 6;
const OTHER: Option = { id: "other", label: "Something else", kind: "other" };

/** The export's own fields, with each level of the category as one more. */
type Facets = Map<string, string[]>;

interface Filter {
  facet: string;
  question: Asked;
  /** The options under which a product with these values is listed. */
  optionsFor(values: string[]): Option[];
}

/** The quiz of a well-kept shop: search, then always the facet of highest entropy, each answer a hard filter. */
export function filterQuiz(search: Search, products: Product[]): Policy {
  const facets = new Map(products.map((product) => [product, facetsOf(product)]));
  return (opening) => {
    let hits = search(opening);
    let filter: Filter | undefined;
    const spent = new Set<string>();
    return {
      standing: () => standingOf(hits),
      ask() {
        const pool = bestMatches(hits).map(({ product }) => facets.get(product)!);
        // Once the best matches fit on the screen, another filter could only lose the product.
        filter = pool.length > SHOWN ? bestFilter(pool, spent) : undefined;
        return filter?.question;
      },
      hear(option) {
        const { facet, optionsFor } = filter!;
        if (option.kind !== "other") spent.add(facet);
        const kept = hits.filter(({ product }) => optionsFor(facets.get(product)!.get(facet) ?? []).includes(option));
        if (kept.length > 0) hits = kept;
        else spent.add(facet);
      },
    };
  };
}

function facetsOf(product: Product): Facets {
  const facets = new Map([...fieldsOf(product)].filter(([name]) => !isBookkeeping(name)));
  facets.get("category")?.forEach((level, depth) => facets.set(`category>${depth}`, [level]));
  facets.delete("category");
  return facets;
}

function bestFilter(pool: Facets[], spent: Set<string>): Filter | undefined {
  let [best, bestBits]: [Filter | undefined, number] = [undefined, 0];
  for (const facet of new Set(pool.flatMap((facets) => [...facets.keys()]))) {
    if (spent.has(facet)) continue;
    const valuesByProduct = pool.map((facets) => facets.get(facet) ?? []);
    const filter = rangeFilter(facet, valuesByProduct.flat()) ?? valueFilter(facet, valuesByProduct.flat());
    const groups = Map.groupBy(valuesByProduct, (values) => filter.optionsFor(values)[0]);
    const bits = entropyBits([...groups.values()].map((group) => group.length / pool.length));
    if (bits > bestBits) [best, bestBits] = [filter, bits];
  }
  return best;
}

function valueFilter(facet: string, values: string[]): Filter {
  const commonest = [...Map.groupBy(values, (value) => value)].sort(([, a], [, b]) => b.length - a.length);
  const options = commonest
    .slice(0, CHOICES - 1)
    .map(([label], index): Option => ({ id: `${index}`, label, kind: "value" }));
  return filterOf(facet, options, undefined, ({ label }, value) => label === value);
}

/** Ranges of equal size, for prices and for any other facet of many amounts in one unit. */
function rangeFilter(facet: string, values: string[]): Filter | undefined {
  const units = new Set(values.map((value) => /^\d+(?:\.\d+)? ?(\D{0,4})$/.exec(value)?.[1]));
  if (units.size > 1 || units.has(undefined) || (facet !== "price" && new Set(values).size < CHOICES)) return undefined;
  const [unit] = units;
  const amounts = values.map(Number.parseFloat).sort((a, b) => a - b);
  const quantiles = Array.from(
    { length: CHOICES - 2 },
    (_, index) => amounts[Math.floor(((index + 1) * amounts.length) / (CHOICES - 1))]!,
  );
  const cuts = [...new Set(quantiles)].filter((cut) => cut > amounts[0]!);
  const options = [undefined, ...cuts].map((min, index): Option => {
    const max = cuts[index];
    const label = max === undefined ? `${min ?? 0}${unit} or more` : `${min ?? 0} to ${max}${unit}`;
    return { id: `${index}`, label, kind: "range", min, max };
  });
  return filterOf(facet, options, unit || undefined, ({ min = 0, max = Infinity }, value) => {
    const amount = Number.parseFloat(value);
    return min <= amount && amount < max;
  });
}

function filterOf(
  facet: string,
  options: Option[],
  unit: string | undefined,
  holds: (option: Option, value: string) => boolean,
): Filter {
  const topic = facet.replace(/>\d+$/, "");
  return {
    facet,
    question: { text: `Which ${topic}?`, topic, unit, options: [...options, OTHER, NOT_SURE] },
    optionsFor(values) {
      const listed = options.filter((option) => values.some((value) => holds(option, value)));
      return listed.length > 0 ? listed : [OTHER];
    },
  };
}
