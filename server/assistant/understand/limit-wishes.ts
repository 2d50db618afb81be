import type { Facet } from "../../../catalog/facets/catalog-index.ts";
import { parseAmount } from "../../../catalog/facets/quantities.ts";
import { termsOf } from "../../../catalog/facets/words.ts";
import type { Wish } from "../wish.ts";
import { amountFacetsNamed, facetFor } from "./amounts.ts";
import { baseOf, type Bound, type Figure } from "./bounds.ts";
import type { Hearing } from "./hearing.ts";
import type { Limit } from "./limits.ts";
import { isTrait } from "./vocabulary.ts";
import { formatMoney } from "./wording.ts";

/** Makes an inclusive bound exclude its own amount. */
export const HAIR = 1e-6;
const MAX_COUNT = 20;

const CURRENCIES: [RegExp, string[]][] = [
  [/€|eur/, ["EUR"]],
  [/£|gbp|quid/, ["GBP"]],
  [/₹|^rs$|inr|rupee/, ["INR", "PKR", "LKR", "NPR"]],
  [/¥|yen/, ["JPY", "CNY"]],
  [/\$|usd|dollar|buck/, ["USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN"]],
];

/** Call once the product is known: "at least 2 litres" is a backpack's capacity or a bottle's volume. */
export function wishForLimit(limit: Limit, hearing: Hearing): void {
  const { shelf, question } = hearing;
  const { figure, measures } = limit;
  if (measures === "unknown") {
    const text = `I can't check “${limit.match.text.trim()}” without a unit, so I have left it out.`;
    return void (hearing.notice = { kind: "not-understood", text });
  }
  const words = amountFacetsNamed(shelf, limit.words).length === 0 && question?.unit ? question.topic : limit.words;
  const about = { dimension: figure.unit?.dimension, words, amount: baseOf(figure) };
  if (measures === "number" && ruleOutCounts(limit, hearing)) return;
  const facet = measures === "money" ? shelf.facet("price") : facetFor(shelf, about, () => hearing.sampleOffers());
  // Titles give "32 in. x 80 in.", of which only the first is indexed, so a second length cannot be checked.
  const isTaken =
    facet?.name === "text:length" &&
    /wide|tall|high|deep|long/.test(limit.words) &&
    hearing.wishes.some((wish) => wish.kind === "limit" && wish.facet === facet.name);
  if (!facet || isTaken) {
    const what = measures === "money" ? "prices" : `a ${figure.unit?.dimension ?? "figure"} to check`;
    const typed = `${limit.match.text.trim()}${measures === "number" ? ` ${limit.words}` : ""}`;
    hearing.notice = {
      kind: "nothing-matches",
      text: `The listings don't give ${what}, so I can't promise “${typed}”.`,
    };
    return;
  }
  const { currency } = shelf.index;
  const meant = CURRENCIES.find(([names]) => names.test(figure.currency ?? ""))?.[1];
  if (currency && meant && !meant.includes(currency)) {
    const amount = formatMoney(baseOf(limit.upper ?? figure), currency);
    hearing.say(`Prices here are in ${currency}, so I read that as ${amount}.`);
  }
  const spell = ({ value, unit }: Figure): string =>
    measures === "money" ? formatMoney(value, currency) : `${value} ${unit?.symbol.replace(/^l$/, "L") ?? ""}`.trim();
  const wish = wishOf(limit, facet.name, spell);
  const noun = measures === "number" && facet.source === "text" ? ` ${limit.words}` : "";
  setAmount({ ...wish, label: labelFor(facet, wish.label + noun) }, hearing);
}

/** "Memory at least 16 GB", but simply "under $50". */
export function labelFor({ source, topic }: Facet, bound: string): string {
  return source === "attribute" ? `${topic} ${bound}` : bound;
}

/** Where no listing of the product has a bare size, the nearest sizes will do. */
export function wishForNearAmount(words: string, hearing: Hearing): void {
  const amount = parseAmount(words);
  const about = amount && { dimension: amount.unit.dimension, words, amount: amount.base };
  const facet = about && facetFor(hearing.shelf, about, () => hearing.sampleOffers());
  if (facet) setAmount({ kind: "near", label: `Around ${words}`, facet: facet.name, amount: about.amount }, hearing);
}

/** Keeps "at least 3 people" where the listings give "2 people" and "4 people" as choices, not as amounts. */
function ruleOutCounts(limit: Limit, hearing: Hearing): boolean {
  const noun = limit.words;
  const wish = wishOf(limit, "", ({ value }) => String(value));
  const spellings = [noun, noun.replace(/s$/, "").replace("people", "person")];
  const values = Array.from({ length: MAX_COUNT }, (_, i) =>
    spellings.map((spelling) => ({ count: i + 1, text: `${i + 1} ${spelling}` })),
  )
    .flat()
    .filter(({ text }) => isTrait(hearing.shelf, text));
  if (values.length === 0 || wish.kind !== "limit") return false;
  const failing = values.filter(({ count }) => count < (wish.min ?? 0) || count > (wish.max ?? Infinity));
  hearing.retract(({ kind, label }) => kind === "without" && label.endsWith(` ${noun}`));
  hearing.wishes.push({
    kind: "without",
    label: `${wish.label} ${noun}`,
    phrases: failing.map(({ text }) => termsOf(text)),
  });
  return true;
}

type AmountWish = Extract<Wish, { kind: "limit" | "near" }>;

function wishOf(
  { sense, figure, upper, isStrict }: Bound,
  facet: string,
  spell: (figure: Figure) => string,
): AmountWish {
  const [amount, hair] = [baseOf(figure), isStrict ? HAIR : 0];
  switch (sense) {
    case "range":
      return { kind: "limit", facet, label: `${spell(figure)} to ${spell(upper!)}`, min: amount, max: baseOf(upper!) };
    case "max":
      return {
        kind: "limit",
        facet,
        label: `${isStrict ? "under" : "up to"} ${spell(figure)}`,
        max: amount * (1 - hair),
      };
    case "min":
      return {
        kind: "limit",
        facet,
        label: `${isStrict ? "over" : "at least"} ${spell(figure)}`,
        min: amount * (1 + hair),
      };
    default:
      return { kind: "near", facet, label: `around ${spell(figure)}`, amount };
  }
}

/** Adds the wish in place of the earlier ones about the same facet that it restates or contradicts. */
export function setAmount(wish: AmountWish, hearing: Hearing): void {
  const span = (one: AmountWish): [number, number] =>
    one.kind === "near" ? [one.amount, one.amount] : [one.min ?? -Infinity, one.max ?? Infinity];
  hearing.retract((held) => {
    if ((held.kind !== "limit" && held.kind !== "near") || held.facet !== wish.facet) return false;

    const [[low, high], [heldLow, heldHigh]] = [span(wish), span(held)];
    if (low > heldHigh || high < heldLow) return true;
    if (held.kind !== "limit" || wish.kind !== "limit") return held.kind === wish.kind;
    return (wish.min !== undefined && held.min !== undefined) || (wish.max !== undefined && held.max !== undefined);
  });
  hearing.retractAnswers(({ plan, picks }) => plan.form === "range" && plan.facet === wish.facet && picks.length > 0);
  hearing.wishes.push(wish);
}
