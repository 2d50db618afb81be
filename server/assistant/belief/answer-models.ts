import { originOf, type Facet } from "../../../catalog/facets/catalog-index.ts";
import { sum } from "../../../catalog/facets/lists.ts";
import { blurOver, slipRate, slipRateAfter, withSlip, withSlips, type Noise } from "../../inquiry/noise.ts";

/*
 * p(choice | product) for each form of question, given that the shopper is not unsure.
 * Choosing a question and learning from its answer use the same rows.
 */

/** A choice's class has one bit for each option that is true of the product, and these. */
export const ChoiceBits = {
  options: 0x3f,
  stated: 0x40,
  agreedBefore: 0x80,
  clashedBefore: 0x100,
} as const;

/**
 * The chance that one of the options is true of a product that states no value. A title would mostly have said so;
 * an empty field says little.
 */
const UNSTATED_IN_TEXT = 0.12;
const UNSTATED_IN_FIELD = 0.5;

/** Whether a listing that only mentions one of the facet's values may be taken to have it. */
export function isReadFromText(facet: Facet): boolean {
  return ["tags", "kind", "text", "slot", "type", "range"].includes(originOf(facet));
}

/** There are few classes, and every turn meets the same ones hundreds of times. */
const knownRows = new WeakMap<Noise, Map<number, readonly number[]>>();

/** The row for each class of a choice among `named` options and "Something else". */
export function choiceRows(
  named: number,
  facet: Facet | undefined,
  noise: Noise,
): (choiceClass: number) => readonly number[] {
  const rows = knownRows.getOrInsertComputed(noise, () => new Map());
  const isTelling = facet?.source === "text" || facet?.form === "flags";
  const unstated = isTelling ? UNSTATED_IN_TEXT : UNSTATED_IN_FIELD;
  return (choiceClass) =>
    rows.getOrInsertComputed((choiceClass * 8 + named) * 2 + Number(isTelling), () =>
      choiceRow(choiceClass, named, unstated, noise),
    );
}

function choiceRow(choiceClass: number, named: number, unstated: number, noise: Noise): number[] {
  const truths: number[] = [];
  let matches = 0;
  for (let option = 0; option < named; option++) matches += (choiceClass >> option) & 1;
  const doubt = choiceClass & ChoiceBits.stated || noise.wrongRate === 0 ? 0 : unstated;
  for (let option = 0; option < named; option++)
    truths.push(matches > 0 ? ((choiceClass >> option) & 1) / matches : doubt / named);
  truths.push(matches > 0 ? 0 : 1 - doubt);
  const isFirst = !(choiceClass & (ChoiceBits.agreedBefore | ChoiceBits.clashedBefore));
  return withSlips(
    truths,
    isFirst ? slipRate(noise) : slipRateAfter(noise, (choiceClass & ChoiceBits.clashedBefore) > 0),
  );
}

export interface RangeAnswer {
  edges: readonly number[];
  picks: readonly number[];
}

/**
 * Rows for a question about an amount. A shopper's idea of the amount is blurred but does not change, so a later
 * question on it is judged together with the earlier answers, over the cells that all their edges make.
 */
export function rangeRows(
  edges: readonly number[],
  earlier: readonly RangeAnswer[],
  noise: Noise,
): (amount: number) => readonly number[] {
  const cellEdges = [...new Set(edges.concat(...earlier.map((answer) => answer.edges)))].sort((a, b) => a - b);
  const width = edges.length + 1;
  // For each cell, p(the earlier answers, each choice now).
  const joint = new Float64Array((cellEdges.length + 1) * width);
  [-Infinity, ...cellEdges].forEach((least, cell) => {
    let [slip, weight] = [slipRate(noise), 1];
    for (const answer of earlier) {
      const truth = rangeOf(least, answer.edges);
      weight *= sum(answer.picks.map((pick) => withSlip(Number(pick === truth), answer.edges.length + 1, slip)));
      slip = slipRateAfter(noise, !answer.picks.includes(truth));
    }
    const truth = rangeOf(least, edges);
    for (let option = 0; option < width; option++)
      joint[cell * width + option] = weight * withSlip(Number(option === truth), width, slip);
  });

  const blur = blurOver(cellEdges, noise);
  const none = Array.from({ length: width }, () => 1 / width);
  return (amount) => {
    if (Number.isNaN(amount)) return none;
    const probs = blur(amount);
    const row = none.slice();
    let total = 0;
    for (let option = 0; option < width; option++) {
      let share = 0;
      for (let cell = 0; cell < probs.length; cell++) share += probs[cell]! * joint[cell * width + option]!;
      total += row[option] = share;
    }
    for (let option = 0; option < width; option++) row[option]! /= total;
    return total > 0 ? row : none;
  };
}

/** Which of the ranges between ascending edges holds the amount. */
export function rangeOf(amount: number, edges: readonly number[]): number {
  let range = 0;
  while (range < edges.length && edges[range]! <= amount) range++;
  return range;
}
