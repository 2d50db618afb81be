import type { Facet } from "../../../catalog/facets/catalog-index.ts";
import type { Dimension } from "../../../catalog/facets/quantities.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { perShelf } from "../memoised.ts";
import { termsOfPhrase } from "./vocabulary.ts";

/** Everyday words for what listings call otherwise. */
const TOPIC_WORDS: [RegExp, string][] = [
  [/\bram\b/, "memory"],
  [/\b(?:ssd|hdd|disk|drive|space)\b/, "storage"],
  [/\b(?:display|monitor)\b/, "screen"],
  [/\b(?:cpu|chip)\b/, "processor"],
  [/\b(?:gpu|video card)\b/, "graphics"],
  [/\bos\b/, "operating system"],
  [/\b(?:weighs?|weighing|heav(?:y|ier|iest)|light(?:er|est))\b/, "weight"],
  [/\b(?:tall|high)(?:er|est)?\b/, "height"],
  [/\bwide(?:r|st)?\b/, "width"],
  [/\blong(?:er|est)?\b/, "length"],
  [/\bdeep(?:er|est)?\b/, "depth"],
  [/\bbright(?:er|est)?\b/, "brightness"],
  [/\bholds?\b/, "capacity volume"],
  [/\b(?:stars?|rated|reviews?|reviewed|points|scored?)\b/, "rating"],
  [/\b(?:people|persons?)\b/, "sleeps seats serves"],
  [/\b(?:made (?:of|from|out)|fabric)\b/, "material"],
  [/\b(?:who makes|made by|maker|manufacturer)\b/, "brand"],
  [/\b(?:where|country)\b/, "origin"],
  [/\bcolou?r/, "colour color"],
  [/\b(?:smells?|fragrance)\b/, "scent"],
  [/\b(?:tastes?|flavou?rs?)\b/, "flavour flavor"],
  [/\b(?:budget|costs?|spend|money|expensive|cheap(?:er|est)?)\b/, "price"],
];

/** How many of a topic's words the text has, in the listings' words or in everyday ones. */
export function topicCues(text: string): (topic: string) => number {
  const everyday = TOPIC_WORDS.filter(([words]) => words.test(text)).map(([, topic]) => topic);
  const terms = new Set(termsOfPhrase([text, ...everyday].join(" ")));
  return (topic) =>
    termsOfPhrase(topic).filter((term) => terms.has(term) && !/^(?:for|number|.{1,2})$/.test(term)).length;
}

/** The amount facets other than price that the words name. */
export const amountFacetsNamed = perShelf((shelf, words): Facet[] => {
  const cues = topicCues(words);
  return shelf.facets.filter(({ form, source, topic }) => form === "amount" && source !== "price" && cues(topic) > 0);
});

/** The offer's amount, in the facet's base unit. */
export function amountAt(shelf: Shelf, offer: number, facet: Facet): number | undefined {
  const [value] = shelf.valuesAt(offer, facet);
  return value === undefined ? undefined : shelf.index.valueAmounts[value];
}

/** The amounts that the offers state, ascending. */
export function amountsAmong(shelf: Shelf, offers: readonly number[], facet: Facet): number[] {
  return offers.flatMap((offer) => amountAt(shelf, offer, facet) ?? []).sort((a, b) => a - b);
}

/**
 * The facet that an amount is about: the one that the words name, or else the one that most of the offers state
 * and in which the amount is most at home. 16 GB is memory and 512 GB is storage.
 */
export function facetFor(
  shelf: Shelf,
  about: { dimension?: Dimension; words: string; amount?: number },
  offers: () => readonly number[],
): Facet | undefined {
  const cues = topicCues(about.words);
  const { dimension } = about;
  const candidates = dimension
    ? shelf.facets.filter((facet) => facet.dimension === dimension)
    : amountFacetsNamed(shelf, about.words);
  if (candidates.length < 2) return candidates[0];
  const sample = offers();
  const fit = (facet: Facet): number => {
    const amounts = amountsAmong(shelf, sample, facet);
    if (amounts.length === 0) return -Infinity;
    const median = amounts[amounts.length >> 1]!;
    const strangeness = about.amount ? Math.abs(Math.log(about.amount / median)) : 0;
    const isNamed = facet.source === "attribute" && cues(facet.topic) > 0;
    return (
      4 * Number(isNamed) + amounts.length / sample.length + (facet.source === "attribute" ? 0.3 : 0) - strangeness / 4
    );
  };
  return candidates
    .map((facet) => ({ facet, fit: fit(facet) }))
    .reduce((best, next) => (next.fit > best.fit ? next : best)).facet;
}
