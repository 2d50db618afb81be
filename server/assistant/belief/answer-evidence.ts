import type { Facet } from "../../../catalog/facets/catalog-index.ts";
import { sum } from "../../../catalog/facets/lists.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { termsOf } from "../../../catalog/facets/words.ts";
import { slipRate, withSlips, type Noise } from "../../inquiry/noise.ts";
import type { Judgements } from "../adviser.ts";
import { labelOf, type Answer } from "../conversation.ts";
import { perShelf } from "../memoised.ts";
import type { Plan } from "../step.ts";
import type { Reason } from "../turn.ts";
import { classifyAmounts } from "./amount-classes.ts";
import { ChoiceBits, choiceRows, isReadFromText, rangeOf, rangeRows, type RangeAnswer } from "./answer-models.ts";
import { mentionsOf, remembered } from "./columns.ts";
import type { Evidence } from "./evidence.ts";
import { addBits, gather } from "./offer-lists.ts";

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
      reason: () => undefined,
    };
  }

  earlierRanges(subject: string): RangeAnswer[] {
    return this.ranges.get(subject) ?? [];
  }

  /** The class bits that say how the offer at each place in the pool stood with the last answer on the subject. */
  standing(subject: string): ((place: number) => number) | undefined {
    const last = this.choices.get(subject);
    return last && ((place) => last.standings[last.classes[place]! & ChoiceBits.options]!);
  }

  private addChoice(answer: Answer, { facet: name, subject, keys }: Extract<Plan, { form: "choice" }>): Evidence {
    const { shelf } = this;
    const facet = shelf.facet(name);
    const classes = gather(choiceMarks(shelf, facet, keys, answer.picks), this.pool);
    const standing = this.standing(subject);
    if (standing) for (let place = 0; place < classes.length; place++) classes[place]! |= standing(place);

    const picked = sum(answer.picks.map((pick) => 1 << pick));
    const agrees = (choiceClass: number): boolean =>
      ((choiceClass & ChoiceBits.options || 1 << keys.length) & picked) > 0;
    const standings = new Uint16Array(1 << keys.length).map((_, mask) =>
      agrees(mask) ? ChoiceBits.agreedBefore : ChoiceBits.clashedBefore,
    );
    this.choices.set(subject, { classes, standings });
    const text = labelOf(answer);
    const reason = (choiceClass: number): Reason | undefined => {
      if (picked === 1 << keys.length)
        return facet?.form === "flags" && !agrees(choiceClass) ? { text, status: "misses" } : undefined;
      const isKnown = choiceClass & ChoiceBits.stated && !agrees(choiceClass);
      const status = choiceClass & ChoiceBits.holdsPick ? "meets" : isKnown ? "misses" : "unknown";
      return { text, status };
    };
    const rowOf = choiceRows(keys.length, facet, this.noise);
    const likelihoodOf = (choiceClass: number): number => chanceOf(answer.picks, rowOf(choiceClass));
    return { classes, classCount: 2 * ChoiceBits.holdsPick, likelihoodOf, reason };
  }

  private addRange(answer: Answer, { facet, subject, edges }: Extract<Plan, { form: "range" }>): Evidence {
    const { picks } = answer;
    const earlier = this.earlierRanges(subject);
    this.ranges.set(subject, [...earlier, { edges, picks }]);
    const { classes, amounts } = classifyAmounts(this.shelf, this.shelf.facet(facet), edges, this.pool);
    const rowAt = rangeRows(edges, earlier, this.noise);
    const text = labelOf(answer);
    const reason = (amountClass: number): Reason => {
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
      reason,
    };
  }
}

/** Few choices are asked twice alike. A new column for each would set off a full garbage collection every few seconds. */
const scratchOf = perShelf(({ offerCount }) => new Uint16Array(offerCount));

/** The class of every offer for a choice, before earlier answers are counted. Good until the next call. */
function choiceMarks(shelf: Shelf, facet: Facet | undefined, keys: string[][], picks: number[]): Uint16Array {
  const marks = scratchOf(shelf);
  if (!facet) return marks.fill(0);
  const { stated } = remembered(shelf, `stated ${facet.name}`, () => {
    const stated = new Uint16Array(shelf.offerCount);
    if (facet.form !== "flags") addBits(stated, shelf.offersWith(facet.firstValue, facet.endValue), ChoiceBits.stated);
    return { stated };
  });
  marks.set(stated);
  keys.forEach((optionKeys, option) => {
    for (const value of optionKeys.flatMap((key) => shelf.valueOf(facet, key) ?? [])) {
      addBits(marks, shelf.offersWith(value), (1 << option) | (picks.includes(option) ? ChoiceBits.holdsPick : 0));
      if (isReadFromText(facet))
        for (const postings of mentionsOf(shelf, value)) addBits(marks, postings, 1 << option, 2);
    }
  });
  return marks;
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
  const marks = new Uint16Array(shelf.offerCount);
  choices.forEach((choice, option) => {
    if (/^(yes|no)$/i.test(choice)) return;
    addBits(marks, shelf.postingsOfAll(termsOf(choice)), 1 << option, 2);
  });
  const truths: (readonly number[])[] = Array.from({ length: 1 << choices.length }, (_, mask) => {
    const mentioned = choices.map((_, option) => (mask === 0 ? 1 : (mask >> option) & 1));
    return mentioned.map((one) => (WORDS_TRUST * one) / sum(mentioned) + (1 - WORDS_TRUST) / choices.length);
  });
  const { productIds, offerProducts } = shelf.index;
  const classes = pool.map((offer) => {
    const judged = judgements.get(productIds[offerProducts[offer]!]!);
    return judged ? truths.push(judged) - 1 : marks[offer]!;
  });
  return { classes, rows: truths.map((truth) => withSlips(truth, slipRate(noise))) };
}
