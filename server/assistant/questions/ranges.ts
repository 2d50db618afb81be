import type { Facet } from "../../../catalog/facets/catalog-index.ts";
import { sum } from "../../../catalog/facets/lists.ts";
import { parseAmount, type Unit } from "../../../catalog/facets/quantities.ts";
import { SAME_AMOUNT } from "../belief/amount-classes.ts";
import { rangeOf, rangeRows } from "../belief/answer-models.ts";
import { formatMoney } from "../understand/wording.ts";
import { gainOver, type Candidate, type Scene } from "./candidate.ts";
import type { Held } from "./sample.ts";

/** Nobody can tell apart ranges narrower than this ratio. */
const NARROWEST = 1.1;

/** A question that divides an amount into ranges of similar mass, with round bounds. */
export function proposeRange(scene: Scene, facet: Facet, held: Held[]): Candidate[] {
  const { sample, noise, mostChoices } = scene;
  const { valueAmounts, valueLabels, currency } = sample.shelf.index;
  if (held.length < 2) return [];
  // A product with several amounts, such as its variants' prices, stands at its least.
  const values = new Int32Array(sample.products.length).fill(-1);
  const points: number[] = [];
  for (const { value, holders } of held.toSorted((a, b) => a.value - b.value))
    for (const place of holders) {
      if (values[place]! >= 0) continue;
      values[place] = value;
      points.push(place);
    }

  const unit =
    facet.dimension && parseAmount(valueLabels[values[points[points.length >> 2]!]!]!.replace(/\.$/, ""))?.unit;
  const size = unit?.size ?? 1;
  const amounts = points.map((place) => valueAmounts[values[place]!]! / size);
  // Small parts go by names such as 3/4 in., and nobody knows theirs as "0.7 in to 0.9 in".
  const isSpoken = (bound: number): boolean =>
    facet.source !== "text" || unit?.symbol !== "in" || Number.isInteger(bound);
  const bounds = evenBounds(
    amounts,
    points.map((place) => sample.probs[place]!),
    mostChoices,
  ).filter(isSpoken);
  if (bounds.length === 0) return [];
  const edges = bounds.map((bound) => Number((bound * size).toPrecision(9)));

  const classes = new Uint16Array(values.length);
  const classAmounts = [NaN];
  for (const place of points) {
    const amount = valueAmounts[values[place]!]!;
    const last = classAmounts.at(-1)!;
    const isSame = amount <= last * SAME_AMOUNT ** 2 && rangeOf(last, edges) === rangeOf(amount, edges);
    classes[place] = isSame ? classAmounts.length - 1 : classAmounts.push(amount) - 1;
  }
  const rowAt = rangeRows(edges, sample.belief.answers.earlierRanges(facet.name), noise);
  const spell = (bound: number): string =>
    facet.source === "price" ? formatMoney(bound, currency) : spellAmount(bound, unit);
  return [
    {
      plan: { form: "range", facet: facet.name, subject: facet.name, edges },
      topic: facet.topic,
      gainBits: gainOver(scene, classes, (amountClass) => rowAt(classAmounts[amountClass]!)),
      answerable: facet.answerable,
      wording: () => ({
        text: facet.question,
        unit: unit?.symbol,
        options: [undefined, ...bounds].map((min, place) => {
          const max = bounds[place];
          const label =
            min === undefined
              ? `Under ${spell(max!)}`
              : max === undefined
                ? `${spell(min)} or more`
                : `${spell(min)} to ${spell(max)}`;
          return { label, kind: "range", min, max };
        }),
      }),
    },
  ];
}

/** Bounds that cut ascending amounts into at most `count` ranges of similar mass. */
export function evenBounds(amounts: readonly number[], masses: readonly number[], count: number): number[] {
  const bounds: number[] = [];
  let [left, inRange] = [sum(masses), 0];
  for (let at = 0; at + 1 < amounts.length && bounds.length < count - 1; at++) {
    inRange += masses[at]!;
    const low = amounts[at]!;
    const high = amounts[at + 1]!;
    if (low === high) continue;
    let ahead = 0;
    for (let next = at + 1; amounts[next] === high; next++) ahead += masses[next]!;
    if (inRange + ahead / 2 < left / (count - bounds.length)) continue;
    const bound = roundBetween(Math.max(low, high / 4), high);
    if (bound < (bounds.at(-1) ?? 0) * NARROWEST || bound <= amounts[0]! || bound > amounts.at(-1)!) continue;
    bounds.push(bound);
    [left, inRange] = [left - inRange, 0];
  }
  return bounds;
}

/** The roundest number near the middle of two amounts. */
function roundBetween(low: number, high: number): number {
  const middle = Math.sqrt(low * high);
  const tolerance = Math.max(0.085, Math.log(high / low) / 4);
  for (let power = Math.ceil(Math.log10(middle)); ; power--) {
    for (const step of [10 ** power, 10 ** power / 2]) {
      const round = Number((Math.round(middle / step) * step).toPrecision(6));
      if (Math.abs(Math.log(round / middle)) <= tolerance) return round;
    }
  }
}

const plain = new Intl.NumberFormat("en", { maximumSignificantDigits: 6 });

function spellAmount(amount: number, unit: Unit | undefined): string {
  return unit && unit.dimension !== "pack" ? `${plain.format(amount)} ${unit.symbol}` : plain.format(amount);
}
