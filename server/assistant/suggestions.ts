import { readableName } from "../../catalog/facets/attribute-names.ts";
import { entryOf } from "../../catalog/facets/lists.ts";
import type { Shelf } from "../../catalog/facets/shelf.ts";
import { capitalise } from "../../catalog/facets/words.ts";
import type { Product } from "../../catalog/product.ts";
import type { Belief, Ranked } from "./belief/belief.ts";
import type { Obstacle } from "./belief/pool.ts";
import { chipOf, isHard, type Conversation } from "./conversation.ts";
import type { Notice, Suggestion } from "./turn.ts";
import { perShelf } from "./understand/memoised.ts";
import type { Unmet } from "./wish.ts";

const MOST_FACTS = 8;
const headings = perShelf(() => new Map<string, string>());

export function suggest(belief: Belief, { probability, place }: Ranked): Suggestion {
  const { product, variant } = belief.shelf.offer(belief.offers[place]!);
  const priced = variant?.price === undefined ? product : variant;
  return {
    id: product.id,
    title: product.title,
    price: priced.price,
    compareAtPrice: priced.compareAtPrice,
    currency: product.currency,
    url: variant?.url ?? product.url,
    image: variant?.image ?? product.image,
    cartUrl: variant?.cartUrl ?? product.cartUrl,
    variant: variant && { id: variant.id, options: variant.options },
    facts: factsOf(belief.shelf, { ...product.attributes, ...variant?.options }),
    probability: Math.min(probability, 1),
    reasons: belief.reasonsAt(place),
  };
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
        entryOf(headings(shelf), name, () => capitalise(readableName(name))),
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
