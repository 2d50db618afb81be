import type { Facet } from "../../../catalog/facets/catalog-index.ts";
import { sum } from "../../../catalog/facets/lists.ts";
import { expectedGainBits, predictAnswers } from "../../inquiry/information.ts";
import type { Noise } from "../../inquiry/noise.ts";
import { ChoiceBits, choiceRows } from "../belief/answer-models.ts";
import type { Plan } from "../step.ts";
import type { Option } from "../turn.ts";
import type { Held, Sample } from "./sample.ts";

export const MOST_CHOICES = 6;

/** A question that may be asked. Only the winner is put into words. */
export interface Candidate {
  plan: Plan;
  topic: string;
  /** From an answer other than "Not sure". */
  gainBits: number;
  answerable: number;
  wording(): { text: string; unit?: string; options: Omit<Option, "id">[] };
  /** The same question made with more care than every candidate can be given. */
  refine?(): Candidate | undefined;
}

/** What proposing a question draws on. */
export interface Scene {
  sample: Sample;
  noise: Noise;
  mostChoices: number;
  /** What a question should tell about. By default the product. */
  aim?: "variant";
  /** How alike two labels are in meaning, where that is known. */
  similarity?(a: string, b: string): number | undefined;
}

/** The gain of a question that sorts the sample into classes, each with its row of p(choice | class). */
export function gainOver(
  { sample, aim }: Scene,
  classes: ArrayLike<number>,
  rowOf: (productClass: number) => readonly number[],
): number {
  const placeOfClass = new Map<number, number>();
  const masses: number[] = [];
  const rows: (readonly number[])[] = [];
  for (let place = 0; place < classes.length; place++) {
    const known = placeOfClass.get(classes[place]!);
    if (known !== undefined) masses[known]! += sample.probs[place]!;
    else {
      placeOfClass.set(classes[place]!, masses.push(sample.probs[place]!) - 1);
      rows.push(rowOf(classes[place]!));
    }
  }
  if (!sample.isByVariant || aim === "variant") return expectedGainBits(masses, rows);

  // Learning the shopper's size tells nothing of the product when every product comes in every size.
  const [productProbs, productRows]: [number[], number[][]] = [[], []];
  for (let first = 0, end = 1; first < classes.length; first = end++) {
    while (sample.products[end] === sample.products[first]) end++;
    const probs = sample.probs.slice(first, end);
    const total = sum(probs);
    productProbs.push(total);
    productRows.push(
      predictAnswers(
        probs.map((prob) => prob / total),
        probs.map((_, place) => rows[placeOfClass.get(classes[first + place]!)!]!),
      ),
    );
  }
  return expectedGainBits(productProbs, productRows);
}

/** The gain of a choice among groups of values. `stated` holds all the values that the sample has of the facet. */
export function gainOfChoice(scene: Scene, facet: Facet, subject: string, options: Held[][], stated: Held[]): number {
  const { sample, noise } = scene;
  const classes = sample.belief.answers.standings(subject, sample.places);
  for (const { holders } of stated) for (const place of holders) classes[place]! |= ChoiceBits.stated;
  options.forEach((values, option) => {
    for (const { holders } of values) for (const place of holders) classes[place]! |= 1 << option;
  });
  return gainOver(scene, classes, choiceRows(options.length, facet, noise));
}
