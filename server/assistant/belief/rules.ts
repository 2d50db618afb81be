import { bisect } from "../../../catalog/facets/lists.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { deniedTerm } from "../../../catalog/facets/words.ts";
import type { HeldWish } from "../wish.ts";

/** A hard rule, as 1 for each offer that keeps it. */
export interface Rule {
  wish: HeldWish;
  keeps: Uint8Array;
}

/** Amounts are converted between units, so a bound may differ from an equal amount by rounding. */
const SLACK = 1e-7;

export function rulesOf(shelf: Shelf, wishes: readonly HeldWish[]): Rule[] {
  return wishes.flatMap((wish) => {
    if (wish.kind === "limit") return { wish, keeps: within(shelf, wish) };
    return wish.kind === "without" ? { wish, keeps: lacking(shelf, wish.phrases) } : [];
  });
}

function within(
  shelf: Shelf,
  { facet: name, min = -Infinity, max = Infinity }: Extract<HeldWish, { kind: "limit" }>,
): Uint8Array {
  const keeps = new Uint8Array(shelf.offerCount);
  const facet = shelf.facet(name);
  if (!facet) return keeps;
  const amounts = shelf.index.valueAmounts;
  const first = bisect(facet.firstValue, facet.endValue, (value) => amounts[value]! * (1 + SLACK) < min);
  const end = bisect(first, facet.endValue, (value) => amounts[value]! * (1 - SLACK) <= max);
  for (const offer of shelf.offersWith(first, end)) keeps[offer] = 1;
  return keeps;
}

function lacking(shelf: Shelf, phrases: readonly string[][]): Uint8Array {
  const keeps = new Uint8Array(shelf.offerCount).fill(1);
  for (const phrase of phrases) {
    // A "sugar-free" listing often speaks of sugar elsewhere too.
    const denial = deniedTerm(phrase.at(-1) ?? "");
    const denying = new Set(shelf.postings(denial).map((posting) => posting >>> 2));
    for (const posting of shelf.postingsOfAll(phrase)) if (!denying.has(posting >>> 2)) keeps[posting >>> 2] = 0;
  }
  return keeps;
}
