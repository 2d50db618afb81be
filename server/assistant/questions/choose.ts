import { hash } from "node:crypto";
import { isColourField } from "../../../catalog/facets/attribute-names.ts";
import type { Facet } from "../../../catalog/facets/catalog-index.ts";
import { isSizeField } from "../../../catalog/facets/sizes.ts";
import { lowered } from "../../../catalog/facets/words.ts";
import type { Belief } from "../belief/belief.ts";
import type { Answer } from "../conversation.ts";
import type { Plan } from "../step.ts";
import type { Question } from "../turn.ts";
import { facetsWithValue } from "../understand/vocabulary.ts";
import type { Candidate, Scene } from "./candidate.ts";
import { promisingFacets, proposeAbout } from "./propose.ts";

/** What a shop has decided and learnt about one topic. */
export interface TopicTuning {
  hidden?: boolean;
  /** The merchant's own wording. */
  text?: string;
  /** Answers of any kind, and those of them that were "Not sure". */
  answered: number;
  unsure: number;
}

export type Tuning = ReadonlyMap<string, TopicTuning>;

/** Below this a question is not worth a tap. */
const LEAST_GAIN_BITS = 0.03;
/** The shop's own departments open a conversation unless another question tells far more. */
const BROAD_FIRST = 1.3;
/** The doubt left by about twenty even contenders. Among fewer, nothing is broad. */
const WIDE_FIELD = 0.95;
/** A little less than an even choice between two gives. */
const LEAST_FINISHING_BITS = 0.3;
const MOST_FACETS = 10;
/** Over so few products, questions are quick to score and guesses at their gain are poor. */
const SHORTLIST = 24;
const MOST_QUESTIONS = 15;
const MOST_ON_A_SUBJECT = 3;
/** A topic's prior answerability weighs as much as this many real answers. */
const PRIOR_ANSWERS = 30;

/** Ranks the questions that may be asked next by the information that each is expected to bring. */
export class Chooser {
  /** The topics and subjects that got "Not sure". */
  private readonly unsure: Set<string>;

  constructor(
    private readonly scene: Scene,
    private readonly answers: readonly Answer[],
    private readonly tuning: Tuning,
  ) {
    this.unsure = new Set(
      answers.flatMap(({ picks, question, plan }) => (picks.length === 0 ? [question.topic, plan.subject] : [])),
    );
  }

  /** Those worth a tap, best first. With `bestOnly`, facets that have no hope of winning are not worked out. */
  rank(fromModel: readonly Candidate[] = [], bestOnly = false): Candidate[] {
    if (this.answers.length >= MOST_QUESTIONS) return [];
    const scored: { candidate: Candidate; bits: number }[] = [];
    let bestBits = 0;
    const consider = (candidate: Candidate): void => {
      const bits = this.expectedBits(candidate) * this.priority(candidate.plan.subject);
      if (
        bits < Math.max(LEAST_GAIN_BITS, bestOnly ? bestBits : 0) ||
        !this.mayAsk(candidate.topic, candidate.plan.subject) ||
        this.isWornOut(candidate)
      )
        return;
      scored.push({ candidate, bits });
      bestBits = Math.max(bestBits, bits);
    };
    const typed = typedOptions(this.scene.sample.belief);
    const weightOf = ({ answerable, topic, name }: Facet): number =>
      answerable === 0 || typed.includes(name) || !this.mayAsk(topic, name)
        ? 0
        : this.answerRate(topic, answerable) * this.priority(name);

    fromModel.forEach(consider);
    const isCheap = this.scene.sample.products.length <= SHORTLIST;
    for (const { facet, hopeBits } of promisingFacets(this.scene, weightOf).slice(0, (isCheap ? 2 : 1) * MOST_FACETS)) {
      if (bestOnly && !isCheap && hopeBits < bestBits) break;
      proposeAbout(this.scene, facet).forEach(consider);
    }
    return scored.sort((a, b) => b.bits - a.bits).map(({ candidate }) => candidate);
  }

  /** With the product found, a question for each option that still leaves its variant open. */
  rankFinishing(): Candidate[] {
    const isOpen = (facet: Facet): boolean =>
      facet.isOption === true &&
      facet.answerable > 0 &&
      this.mayAsk(facet.topic, facet.name) &&
      !this.answers.some(({ question }) => question.topic === facet.topic);
    const scene: Scene = { ...this.scene, aim: "variant" };
    return scene.sample.shelf.facets
      .filter(isOpen)
      .flatMap((facet) => proposeAbout(scene, facet))
      .filter(({ gainBits }) => gainBits >= LEAST_FINISHING_BITS)
      .sort((a, b) => b.gainBits - a.gainBits);
  }

  word(candidate: Candidate, likelyCount: number): Question {
    const { plan, topic } = candidate;
    const { text, unit, options } = candidate.wording();
    const own = this.tuning.get(topic)?.text ?? text;
    const earlier = this.answers.filter((answer) => answer.plan.subject === plan.subject);
    const isCheck = earlier.some((answer) => offersAgain(answer, plan));
    const lead = isCheck ? "Just to check: " : earlier.length > 0 ? "To narrow it down: " : "";
    const gainBits = this.expectedBits(candidate);
    return {
      // The same question in the same place has the same id, so that undo brings back what was on the screen.
      id: `q${this.answers.length}-${hash("sha1", JSON.stringify(plan), "base64url").slice(0, 8)}`,
      text: lead ? lead + own.replace(/^\p{Lu}(?=\p{Ll})/u, (capital) => capital.toLowerCase()) : own,
      topic,
      unit,
      options: [
        ...options.map((option, place) => ({ id: `o${place + 1}`, ...option })),
        { id: "unsure", label: "Not sure", kind: "unsure" },
      ],
      gainBits: Number(gainBits.toFixed(3)),
      why:
        likelyCount <= 1 && !isCheck
          ? "This settles the last details."
          : isCheck
            ? "Some good matches differ from an earlier answer, so making sure helps more than anything new."
            : `The ${likelyCount > 2 ? `${likelyCount} or so ` : ""}products in the running differ in this. An answer should set aside about ${Math.round(100 * (1 - 2 ** -gainBits))}% of them.`,
    };
  }

  private priority(subject: string): number {
    return subject === "category" && this.answers.length === 0 && this.scene.sample.doubt > WIDE_FIELD
      ? BROAD_FIRST
      : 1;
  }

  private mayAsk(topic: string, subject: string): boolean {
    if (this.unsure.has(topic) || this.unsure.has(subject) || this.tuning.get(topic)?.hidden) return false;
    const times = this.answers.filter(({ plan }) => plan.subject === subject).length;
    // A tree of categories is descended one level a question.
    return (
      times < (subject.startsWith("model:") ? 1 : subject === "category" ? 2 * MOST_ON_A_SUBJECT : MOST_ON_A_SUBJECT)
    );
  }

  /** An answer is checked once at most, and nothing is asked again under another name. */
  private isWornOut({ plan, topic }: Candidate): boolean {
    if (plan.form !== "choice") return false;
    const earlier = this.answers.filter((answer) => answer.plan.subject === plan.subject);
    if (earlier.filter((answer) => offersAgain(answer, plan)).length > 1) return true;
    const words = leadWords(plan);
    return this.answers.some(({ plan: other, question }) => {
      if (other.form !== "choice" || other.facet === plan.facet) return false;
      const names = [question.topic, ...question.options.map(({ label }) => lowered(label))];
      if (names.includes(topic)) return true;
      const asked = leadWords(other);
      return words.filter((word) => asked.includes(word)).length > words.length / 2;
    });
  }

  private expectedBits({ gainBits, topic, answerable }: Candidate): number {
    return gainBits * this.answerRate(topic, answerable);
  }

  /** The chance of an answer other than "Not sure": the prior, moved by this shop's taps and by this shopper's. */
  private answerRate(topic: string, answerable: number): number {
    const usual = 1 - this.scene.noise.unsureRate;
    if (this.answers.some(({ question, picks }) => question.topic === topic && picks.length > 0))
      return usual * Math.max(answerable, 0.9);
    const { answered = 0, unsure = 0 } = this.tuning.get(topic) ?? {};
    return (PRIOR_ANSWERS * answerable * usual + answered - unsure) / (PRIOR_ANSWERS + answered);
  }
}

/** The names of the fields in which the shopper has typed their size or colour. */
function typedOptions({ shelf, hits }: Belief): string[] {
  const facets = hits.flatMap(({ keyword }) => facetsWithValue(shelf, keyword.label));
  return facets.flatMap(({ source, topic, name }) =>
    source === "attribute" && (isColourField(topic) || isSizeField(topic)) ? name : [],
  );
}

/** Whether a question has one option for all that an earlier answer picked, or is the same question. */
function offersAgain({ plan: earlier, picks }: Answer, plan: Plan): boolean {
  if (earlier.form === "range" && plan.form === "range") return String(plan.edges) === String(earlier.edges);
  if (earlier.form !== "choice" || plan.form !== "choice") return false;
  const picked = picks.flatMap((pick) => earlier.keys[pick] ?? []);
  return (
    String(plan.keys) === String(earlier.keys) ||
    (picked.length > 0 && plan.keys.some((keys) => picked.every((key) => keys.includes(key))))
  );
}

/** The first word of each value's key, or none for an amount. */
function leadWords({ keys }: Extract<Plan, { form: "choice" }>): string[] {
  return keys.flatMap((option) => /^\p{L}+/u.exec(option[0]!.slice(option[0]!.lastIndexOf(">") + 1))?.[0] ?? []);
}
