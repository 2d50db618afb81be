import { sum } from "../../../catalog/facets/lists.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { slipRate, withSlips, type Noise } from "../../inquiry/noise.ts";
import type { Judgements } from "../adviser.ts";
import { labelOf, type Answer } from "../conversation.ts";
import type { Plan } from "../step.ts";
import type { Reason } from "../turn.ts";
import { classifyAmounts } from "./amount-classes.ts";
import { ChoiceBits, choiceRows, rangeOf, rangeRows, type RangeAnswer } from "./answer-models.ts";
import type { Evidence } from "./evidence.ts";
import { mentioning, OfferSet, stating, takenToHave } from "./offer-set.ts";

/** The answers so far, turned into evidence in order, since each is judged given those before it on its subject. */
export class AnswerLog {
  private readonly ranges = new Map<string, RangeAnswer[]>();
  private readonly choices = new Map<string, { classes: Uint16Array; standings: Uint16Array }>();

  constructor(
    private readonly shelf: Shelf,
    private readonly pool: Uint32Array,
    private readonly noise: Noise,
  ) {}

  add(answer: Answer, judgements?: Judgements): Evidence {
    const { plan, picks } = answer;
    if (plan.form === "choice") return this.addChoice(answer, plan);
    if (plan.form === "range") return this.addRange(answer, plan);
    const { classes, rows } = judgedRows(this.shelf, plan.question.choices, judgements!, this.pool, this.noise);
    // A model's opinion is no catalog fact, so it is never given as a reason.
    return {
      classes,
      classCount: rows.length,
      likelihoodOf: (judged) => chanceOf(picks, rows[judged]!),
      reasonAt: () => undefined,
    };
  }

  earlierRanges(subject: string): RangeAnswer[] {
    return this.ranges.get(subject) ?? [];
  }

  /** The class bits that say how the offers at some places in the pool, or all, stood with the last answer on the subject. */
  standings(subject: string, places?: readonly number[]): Uint16Array {
    const bits = new Uint16Array((places ?? this.pool).length);
    const last = this.choices.get(subject);
    if (!last) return bits;
    const { classes, standings } = last;
    for (let at = 0; at < bits.length; at++)
      bits[at] = standings[classes[places ? places[at]! : at]! & ChoiceBits.options]!;
    return bits;
  }

  private addChoice(answer: Answer, { facet: name, subject, keys }: Extract<Plan, { form: "choice" }>): Evidence {
    const { shelf, pool } = this;
    const facet = shelf.facet(name);
    const values = keys.map((option) => option.flatMap((key) => (facet && shelf.valueOf(facet, key)) ?? []));
    const classes = this.standings(subject);
    if (facet && facet.form !== "flags") stating(shelf, facet).mark(classes, pool, ChoiceBits.stated);
    values.forEach((ofOption, option) => {
      for (const value of ofOption) takenToHave(shelf, value).mark(classes, pool, 1 << option);
    });

    const picked = sum(answer.picks.map((pick) => 1 << pick));
    const agrees = (choiceClass: number): boolean =>
      ((choiceClass & ChoiceBits.options || 1 << keys.length) & picked) > 0;
    const standings = new Uint16Array(1 << keys.length).map((_, mask) =>
      agrees(mask) ? ChoiceBits.agreedBefore : ChoiceBits.clashedBefore,
    );
    this.choices.set(subject, { classes, standings });
    const text = labelOf(answer);
    const reasonAt = (place: number): Reason | undefined => {
      const choiceClass = classes[place]!;
      if (picked === 1 << keys.length)
        return facet?.form === "flags" && !agrees(choiceClass) ? { text, status: "misses" } : undefined;
      const isKnown = choiceClass & ChoiceBits.stated && !agrees(choiceClass);
      const holdsPick = answer.picks.some((pick) => values[pick]?.some((value) => shelf.has(pool[place]!, value)));
      return { text, status: holdsPick ? "meets" : isKnown ? "misses" : "unknown" };
    };
    const rowOf = choiceRows(keys.length, facet, this.noise);
    const likelihoodOf = (choiceClass: number): number => chanceOf(answer.picks, rowOf(choiceClass));
    return { classes, classCount: 2 * ChoiceBits.clashedBefore, likelihoodOf, reasonAt };
  }

  private addRange(answer: Answer, { facet, subject, edges }: Extract<Plan, { form: "range" }>): Evidence {
    const { picks } = answer;
    const earlier = this.earlierRanges(subject);
    this.ranges.set(subject, [...earlier, { edges, picks }]);
    const { classes, amounts } = classifyAmounts(this.shelf, this.shelf.facet(facet), edges, this.pool);
    const rowAt = rangeRows(edges, earlier, this.noise);
    const text = labelOf(answer);
    const reasonAt = (place: number): Reason => {
      const amountClass = classes[place]!;
      const option = rangeOf(amounts[amountClass]!, edges);
      return {
        text,
        status: amountClass === 0 ? "unknown" : picks.includes(option) ? "meets" : "misses",
      };
    };
    return {
      classes,
      classCount: amounts.length,
      likelihoodOf: (amountClass) => chanceOf(picks, rowAt(amounts[amountClass]!)),
      reasonAt,
    };
  }
}

/** Picking several options says that any of them will do. */
function chanceOf(picks: readonly number[], row: readonly number[]): number {
  return picks.reduce((total, pick) => total + row[pick]!, 0);
}

/** How much of the truth the words judge gives to the choices that a listing mentions. */
const WORDS_TRUST = 0.5;

/** Rows for a model's question. A product that the model has not judged takes the estimate of its own words. */
export function judgedRows(
  shelf: Shelf,
  choices: readonly string[],
  judgements: Judgements,
  pool: Uint32Array,
  noise: Noise,
): { classes: Uint32Array; rows: number[][] } {
  const marks = new Uint16Array(pool.length);
  choices.forEach((choice, option) => {
    if (/^(yes|no)$/i.test(choice)) return;
    new OfferSet(mentioning(shelf, choice), shelf.offerCount).mark(marks, pool, 1 << option);
  });
  const truths: (readonly number[])[] = Array.from({ length: 1 << choices.length }, (_, mask) => {
    const mentioned = choices.map((_, option) => (mask === 0 ? 1 : (mask >> option) & 1));
    return mentioned.map((one) => (WORDS_TRUST * one) / sum(mentioned) + (1 - WORDS_TRUST) / choices.length);
  });
  const { productIds, offerProducts } = shelf.index;
  const classes = pool.map((offer, place) => {
    const judged = judgements.get(productIds[offerProducts[offer]!]!);
    return judged ? truths.push(judged) - 1 : marks[place]!;
  });
  return { classes, rows: truths.map((truth) => withSlips(truth, slipRate(noise))) };
}
