import type { Facet } from "../../../catalog/facets/catalog-index.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { capitalise } from "../../../catalog/facets/words.ts";
import type { Suggestion } from "../turn.ts";
import { amountAt, amountsAmong, facetFor } from "./amounts.ts";
import { keywordsOf, type Hearing } from "./hearing.ts";
import { leaningIn, PRICE, type Leaning } from "./leanings.ts";
import { HAIR, labelFor, setAmount } from "./limit-wishes.ts";
import { referenceIn } from "./references.ts";
import { formatMoney, shortened } from "./wording.ts";

/** "Cheap" is this far along the prices of the product's kind, from either end. */
const RATHER = 0.12;

/** Call once the product is known: a cheap tent costs more than a dear mug. */
export async function wishForLeaning(leaning: Leaning, hearing: Hearing): Promise<void> {
  const { shelf } = hearing;
  const { direction, degree, words } = leaning;
  const isNewProduct = keywordsOf(hearing.held).length === 0 && hearing.subject() !== undefined;
  const shown = degree === "than" && !isNewProduct ? await hearing.shown() : [];
  const yardstick = referenceIn(leaning.after, shown)?.products[0] ?? shown[0];
  const offers = yardstick ? [offerOf(yardstick, shelf)] : hearing.sampleOffers(degree === "most" ? 120 : 40);
  const facet = facetOf(leaning, offers, shelf);
  const amounts = facet ? amountsAmong(shelf, offers, facet) : [];
  if (!facet || amounts.length === 0) {
    const what = leaning.scale === PRICE ? "prices" : "figures for that";
    return hearing.say(`The listings don't give ${what}, so I can't go by “${words}”.`);
  }

  if (yardstick) {
    // Asking for bigger than what "under 25 litres" found takes that limit back, but a budget outlasts "cheaper".
    const isBudget = facet.name === "price" && direction < 0;
    hearing.retract((wish) => "facet" in wish && wish.facet === facet.name && !isBudget);
    const label = labelFor(facet, `${direction < 0 ? "under" : "over"} ${statedAmount(offers[0]!, facet, shelf)}`);
    const bound = amounts[0]! * (1 + direction * HAIR);
    return setAmount({ kind: "limit", label, facet: facet.name, [direction < 0 ? "max" : "min"]: bound }, hearing);
  }
  const fromEnd = Math.round((degree === "most" ? 0 : RATHER) * (amounts.length - 1));
  const amount = amounts.at(direction < 0 ? fromEnd : -1 - fromEnd)!;
  hearing.retract((wish) => wish.kind === "near" && wish.facet === facet.name);
  hearing.wishes.push({ kind: "near", label: words, facet: facet.name, amount });
}

/** Answers "which is the lightest?", or undefined if that is not what is asked. */
export function extremeAmong(question: string, shown: Suggestion[], shelf: Shelf): string | undefined {
  const leaning = leaningIn(question);
  if (!leaning || leaning.degree === "rather") return undefined;
  const offers = shown.map((one) => offerOf(one, shelf));
  const facet = facetOf(leaning, offers, shelf);
  const [best, next] = shown
    .map(({ title }, i) => ({ title, offer: offers[i]!, amount: (facet && amountAt(shelf, offers[i]!, facet)) ?? NaN }))
    .filter(({ amount }) => !Number.isNaN(amount))
    .sort((a, b) => leaning.direction * (b.amount - a.amount));
  if (!facet || !best || !next) return "The listings don't say.";
  const tie = best.amount === next.amount ? `, level with ${shortened(next.title)}` : "";
  return `${capitalise(leaning.words)}: ${shortened(best.title)} (${statedAmount(best.offer, facet, shelf)})${tie}.`;
}

/** The facet that the next word names ("bigger screen"), or else the first of the scale's that the offers state. */
function facetOf({ scale, words, after }: Leaning, offers: number[], shelf: Shelf): Facet | undefined {
  if (scale === PRICE) return shelf.facet("price");
  const named = { words: scale.dimensions.length > 0 ? after.trim().split(" ")[0]! : scale.topic };
  return [named, ...scale.dimensions.map((dimension) => ({ dimension, words: `${words} ${scale.topic}` }))]
    .map((about) => facetFor(shelf, about, () => offers))
    .find((facet) => facet && amountsAmong(shelf, offers, facet).length >= offers.length / 3);
}

function offerOf({ id, variant }: Suggestion, shelf: Shelf): number {
  const place = shelf.find(id)?.variants?.findIndex((one) => one.id === variant?.id) ?? 0;
  return shelf.offersOf(id)[Math.max(0, place)]!;
}

function statedAmount(offer: number, facet: Facet, shelf: Shelf): string {
  const { valueAmounts, valueLabels, currency } = shelf.index;
  const value = shelf.valuesAt(offer, facet)[0]!;
  return facet.name === "price" ? formatMoney(valueAmounts[value]!, currency) : valueLabels[value]!;
}
