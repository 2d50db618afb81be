import { readableName } from "../../catalog/facets/attribute-names.ts";
import type { Shelf } from "../../catalog/facets/shelf.ts";
import { capitalise } from "../../catalog/facets/words.ts";
import type { Product, Variant } from "../../catalog/product.ts";
import type { Belief, Ranked } from "./belief/belief.ts";
import type { Obstacle } from "./belief/pool.ts";
import { chipOf, isHard, type Conversation } from "./conversation.ts";
import { MAX_LISTED_VARIANTS, type Notice, type Suggestion } from "./turn.ts";
import { perShelf } from "./memoised.ts";
import type { Unmet } from "./wish.ts";

const MOST_FACTS = 8;
const headings = perShelf(() => new Map<string, string>());

export function suggest(belief: Belief, { probability, place }: Ranked): Suggestion {
  const { product, variant } = belief.shelf.offer(belief.offers[place]!);
  return {
    id: product.id,
    title: product.title,
    ...offerOf(product, variant),
    currency: product.currency,
    variant: variant && { id: variant.id, options: variant.options },
    variants: choicesOf(product),
    facts: factsOf(belief.shelf, { ...product.attributes, ...variant?.options }),
    probability: Math.min(probability, 1),
    reasons: belief.reasonsAt(place),
  };
}

function offerOf(product: Product, variant?: Variant): Omit<Variant, "id" | "options" | "inStock"> {
  const { price, compareAtPrice } = variant?.price === undefined ? product : variant;
  // A cart link that the variants share cannot say which one to add, so the product's page is the better way.
  const sharedCartUrl = hasChoice(product) && product.url ? undefined : product.cartUrl;
  return {
    price,
    compareAtPrice,
    url: variant?.url ?? product.url,
    image: variant?.image ?? product.image,
    cartUrl: variant?.cartUrl ?? sharedCartUrl,
  };
}

function hasChoice({ variants = [] }: Product): boolean {
  return variants.length > 1;
}

function choicesOf(product: Product): Suggestion["variants"] {
  if (!hasChoice(product)) return undefined;
  const inStock = product.variants!.filter((variant) => (variant.inStock ?? product.inStock) !== false);
  if (inStock.length > MAX_LISTED_VARIANTS) return [];
  return inStock.map((variant) => ({ id: variant.id, options: variant.options, ...offerOf(product, variant) }));
}

function factsOf(shelf: Shelf, attributes: NonNullable<Product["attributes"]>): Record<string, string> {
  const spell = (value: unknown): string =>
    value === true
      ? "Yes"
      : value === false
        ? "No"
        : Array.isArray(value)
          ? value.slice(0, 6).join(", ")
          : String(value);
  const facts = Object.entries(attributes).filter(([name]) => shelf.facet(`attribute:${name}`)?.answerable !== 0);
  return Object.fromEntries(
    facts
      .slice(0, MOST_FACTS)
      .map(([name, value]) => [
        headings(shelf).getOrInsertComputed(name, () => capitalise(readableName(name))),
        spell(value).slice(0, 120),
      ]),
  );
}

/** Says what stands between the shopper and what they asked for. */
export function explainObstacle(
  { cause, wishes }: Obstacle,
  conversation: Conversation,
  hasOthers: boolean,
): { notice: Notice; unmet?: Unmet } {
  const labels = (hard: boolean): string[] =>
    conversation.wishes.filter((wish) => isHard(wish) === hard).map(({ label }) => label);
  const want = [...labels(false), ...labels(true)].join(", ");
  const thing = labels(false).length > 0 ? ` for “${labels(false).join(", ")}”` : "";
  const others = hasOthers ? " These come closest." : "";
  if (cause === "rejections")
    return { notice: { kind: "nothing-matches", text: `You have seen all that we have${thing}.${others}` } };
  if (cause === "stock") {
    const notice: Notice = { kind: "out-of-stock", text: `What we have${thing} is out of stock just now.${others}` };
    return { notice, unmet: want ? { kind: "out-of-stock", want } : undefined };
  }
  const blocking = wishes.map(({ label }) => `“${label}”`).join(" and ");
  const text = `Nothing in stock${thing} fits ${blocking}. Shall I relax ${wishes.length > 1 ? "one of them" : "that"}?${others}`;
  return {
    notice: { kind: "nothing-matches", text, relax: wishes.map(chipOf) },
    unmet: { kind: "nothing-matches", want },
  };
}
