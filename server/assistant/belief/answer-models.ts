import { originOf, type Facet } from "../../../catalog/facets/catalog-index.ts";
import { blurOver, slipRate, slipRateAfter, withSlips, type Noise } from "../../inquiry/noise.ts";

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
  holdsPick: 0x200,
} as const;

/**
 * The chance that one of the options is true of a product that states no value. A title would mostly have said so;
 * an empty field says little.
 */
function unstatedShare(facet: Facet | undefined): number {
  return facet?.source === "text" || facet?.form === "flags" ? 0.12 : 0.5;
}

/** Whether a listing that only mentions one of the facet's values may be taken to have it. */
export function isReadFromText(facet: Facet): boolean {
  return ["tags", "kind", "text", "slot", "type", "range"].includes(originOf(facet));
}

export function choiceRow(choiceClass: number, named: number, facet: Facet | undefined, noise: Noise): number[] {
  const truths: number[] = [];
  let matches = 0;
  for (let option = 0; option < named; option++) matches += (choiceClass >> option) & 1;
  const doubt = choiceClass & ChoiceBits.stated || noise.wrongRate === 0 ? 0 : unstatedShare(facet);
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
): (amount: number) => number[] {
  const cellEdges = [...new Set([edges, ...earlier.map((answer) => answer.edges)].flat())].sort((a, b) => a - b);
  const cells = [-Infinity, ...cellEdges].map((least) => {
    const rowOf = (among: readonly number[], slip: number): number[] => {
      const truth = among.filter((edge) => edge <= least).length;
      return withSlips(
        [0, ...among].map((_, option) => Number(option === truth)),
        slip,
      );
    };
    let [slip, weight] = [slipRate(noise), 1];
    for (const answer of earlier) {
      const row = rowOf(answer.edges, slip);
      weight *= answer.picks.reduce((total, pick) => total + row[pick]!, 0);
      slip = slipRateAfter(noise, !answer.picks.includes(answer.edges.filter((edge) => edge <= least).length));
    }
    return { weight, row: rowOf(edges, slip) };
  });

  return (amount) => {
    const row = new Array<number>(edges.length + 1).fill(0);
    let total = 0;
    if (!Number.isNaN(amount)) {
      blurOver(cellEdges, amount, noise).forEach((prob, place) => {
        const cell = cells[place]!;
        total += prob * cell.weight;
        for (let option = 0; option < row.length; option++) row[option]! += prob * cell.weight * cell.row[option]!;
      });
    }
    return total > 0 ? row.map((share) => share / total) : row.fill(1 / row.length);
  };
}
