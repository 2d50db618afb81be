import type { Product } from "../../../catalog/product.ts";
import type { Option, Question } from "../../../server/assistant/turn.ts";
import type { Noise } from "../../../server/inquiry/noise.ts";
import { pick, type Random, seeded } from "../../../server/inquiry/random.ts";
import { fieldsOf } from "../listing.ts";
import { isInStock } from "../tasks.ts";

/** A question as it stands on the screen. Every one has a "Not sure" option. */
export type Asked = Pick<Question, "text" | "topic" | "unit" | "options">;

/** The options that a shopper holds to be true of their product; none if they cannot tell. */
export type Knowledge = (question: Asked) => Option[] | Promise<Option[]>;

export interface Answer {
  option: Option;
  /** "in-doubt" is a lapse that chance decides; "cannot-tell" is the question's fault. */
  manner: "right" | "wrong" | "in-doubt" | "cannot-tell";
}

export type Shopper = (question: Asked) => Promise<Answer>;

/** Nobody wants a shirt in every size, so a shopper has one variant in mind. */
export function oneVariantOf(product: Product, random: Random): Product {
  const variant = pick(product.variants?.filter(isInStock) ?? [], random);
  if (!variant) return product;
  const fixed = new Set(Object.keys(variant.options).map((name) => name.toLowerCase()));
  const attributes = Object.entries(product.attributes ?? {}).filter(([name]) => !fixed.has(name.toLowerCase()));
  return {
    ...product,
    price: variant.price ?? product.price,
    attributes: Object.fromEntries(attributes),
    variants: [variant],
  };
}

/**
 * A shopper who errs at the given rates. Doubt and half of the errors belong to a subject, so asking again gets the
 * same answer; the other half are slips of the finger. All luck comes from `seed`, and none from who is asking.
 */
export function fallibleShopper(knowledge: Knowledge, wanted: Product, noise: Noise, seed: number): Shopper {
  const fields = fieldsOf(wanted);
  const mistakenRate = noise.wrongRate / 2;
  const slipChance = mistakenRate / (1 - noise.unsureRate - mistakenRate);
  let asked = 0;
  return async (question) => {
    const chance = seeded(seed, "question", asked++);
    const unsure = question.options.find(({ kind }) => kind === "unsure")!;
    const truths = await knowledge(question);
    if (truths.length === 0) return { option: unsure, manner: "cannot-tell" };
    const falsehoods = question.options.filter((option) => option !== unsure && !truths.includes(option));
    const subject = subjectOf(question, truths[0]!, fields);
    const grasp = seeded(seed, "subject", subject)();
    if (grasp < noise.unsureRate) return { option: unsure, manner: "in-doubt" };
    if (falsehoods.length > 0 && grasp > 1 - mistakenRate) {
      const appeal = ({ label }: Option): number => seeded(seed, subject, label)();
      return {
        option: falsehoods.reduce((best, next) => (appeal(next) > appeal(best) ? next : best)),
        manner: "wrong",
      };
    }
    if (falsehoods.length > 0 && chance() < slipChance) return { option: pick(falsehoods, chance), manner: "wrong" };
    return { option: pick(truths, chance), manner: "right" };
  };
}

/** A topic such as "features" holds many subjects, one for each thing that it names. */
function subjectOf({ topic, options }: Asked, truth: Option, fields: Map<string, string[]>): string {
  if (fields.get(topic.toLowerCase())?.length === 1) return topic.toLowerCase();
  if (truth.kind === "value") return truth.label.toLowerCase();
  return (truth.kind === "other" ? options[0]!.label : topic).toLowerCase();
}
