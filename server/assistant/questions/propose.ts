import { originOf, Stated, type Facet } from "../../../catalog/facets/catalog-index.ts";
import { sum } from "../../../catalog/facets/lists.ts";
import type { Judgements, ModelQuestion } from "../adviser.ts";
import { judgedRows } from "../belief/answer-evidence.ts";
import { gainOver, type Candidate, type Scene } from "./candidate.ts";
import { proposeChoices } from "./choices.ts";
import { proposeRange } from "./ranges.ts";
import { totalMass, type Held } from "./sample.ts";
import { proposeFlags } from "./yes-no.ts";

/** The gain of six even choices under human noise, with a margin. Less variety gives less than its share of it. */
const BEST_GAIN_BITS = 1.5;
/** A yes/no answer carries about a fifth of what six choices do. */
const FLAG_VARIETY = 0.4;
const FEWEST_WITNESSES = 4;
const ONE_SCALE = 3;
/** A field with more distinct amounts than this holds measurements, which nobody knows exactly. */
const MOST_STANDARD_SIZES = 24;

/** The facets of the products that hold the belief, most promising first. `weightOf` is 0 for one not to be asked. */
export function promisingFacets(
  scene: Scene,
  weightOf: (facet: Facet) => number,
): { facet: Facet; hopeBits: number }[] {
  const promising = [];
  for (const [facet, spread] of scene.sample.variety()) {
    const variety = Math.min(1, spread) * (facet.form === "flags" ? FLAG_VARIETY : 1);
    const hopeBits = variety > 0.03 ? BEST_GAIN_BITS * variety ** 1.4 * weightOf(facet) : 0;
    if (hopeBits > 0) promising.push({ facet, hopeBits });
  }
  return promising.sort((a, b) => b.hopeBits - a.hopeBits);
}

export function proposeAbout(whole: Scene, facet: Facet): Candidate[] {
  const scene = facet.isOption ? { ...whole, sample: whole.sample.byVariant() } : whole;
  const held = facet.name === "text:length" ? comparableLengths(scene, facet) : scene.sample.held(facet);
  if (
    held.length === 0 ||
    (facet.source === "text" && scene.sample.massOfAny(held) < leastCoverage(scene, facet, held))
  )
    return [];
  if (facet.form === "flags") return proposeFlags(scene, facet, held);
  if (facet.form === "choice") return proposeChoices(scene, facet, held);
  const isCount = originOf(facet) === "count" || facet.dimension === "pack";
  const asValues = isCount || comesInSizes(scene, facet, held) ? proposeChoices(scene, facet, held) : [];
  return [...asValues, ...(isCount || isAmbiguous(scene, facet, held) ? [] : proposeRange(scene, facet, held))];
}

/** "128GB SSD + 1TB HDD" falls in no one range. */
function isAmbiguous({ sample }: Scene, facet: Facet, held: Held[]): boolean {
  return facet.source !== "price" && totalMass(held) > 1.15 * sample.massOfAny(held);
}

/** The share of the belief whose listings must state a facet. A few listings may all have been misread. */
function leastCoverage({ sample }: Scene, { leastStated = Stated.bySome, form }: Facet, held: Held[]): number {
  const witnesses = sum(held.map(({ holders }) => holders.length));
  if (form === "flags") return sample.leastMass(leastStated);
  return witnesses >= FEWEST_WITNESSES ? leastStated : Math.max(leastStated, Stated.bySome);
}

/** A title's first length may be a width, a thickness or a reach. It is a size only where the likely ones are of one scale and stand alone. */
function comparableLengths({ sample }: Scene, facet: Facet): Held[] {
  const held = sample.held(facet);
  const total = totalMass(held);
  const pairs = sample.shelf.facet("text:dimensions");
  if (total === 0 || (pairs && sample.massOfAny(sample.held(pairs)) > total / 2)) return [];
  const { valueAmounts } = sample.shelf.index;
  let below = 0;
  const median = held.toSorted((a, b) => a.value - b.value).find(({ mass }) => (below += mass) >= total / 2)!;
  const near = held.filter(
    ({ value }) => Math.abs(Math.log(valueAmounts[value]! / valueAmounts[median.value]!)) <= Math.log(ONE_SCALE),
  );
  return totalMass(near) >= 0.7 * total ? near : [];
}

/** People know a standard size, such as 8 GB or 1/2 in., by name. */
function comesInSizes({ sample }: Scene, facet: Facet, held: Held[]): boolean {
  if (
    facet.source === "price" ||
    (facet.source !== "text" &&
      (facet.dimension === "weight" || facet.endValue - facet.firstValue > MOST_STANDARD_SIZES))
  )
    return false;
  return (
    totalMass(held.filter(({ value }) => sample.shelf.index.valueIsOffered[value]).slice(0, 8)) > 0.7 * totalMass(held)
  );
}

export function proposeFromModel(scene: Scene, question: ModelQuestion, judgements: Judgements): Candidate {
  const { sample, noise } = scene;
  const { choices, text, topic, key } = question;
  const { classes, rows } = judgedRows(sample.shelf, choices, judgements, sample.offers, noise);
  const isYesNo = choices.join() === "Yes,No";
  return {
    plan: { form: "model", subject: `model:${key}`, question },
    topic,
    gainBits: gainOver(scene, classes, (judgedClass) => rows[judgedClass]!),
    answerable: 0.9,
    wording: () => ({
      text,
      options: choices.map((label, place) => ({ label, kind: isYesNo ? (place === 0 ? "yes" : "no") : "value" })),
    }),
  };
}
