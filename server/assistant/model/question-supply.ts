import { LRUCache } from "lru-cache";
import { expectedGainBits } from "../../inquiry/information.ts";
import type { ChatModel } from "../../models/chat-model.ts";
import { digest } from "../../models/digest.ts";
import type { KeyedQuestion, ModelStore } from "../../store/model-store.ts";
import type { ModelQuestion, Situation } from "../adviser.ts";
import type { Bank, KnownQuestion } from "./bank.ts";
import { isNearDuplicate, PRODUCTS_SHOWN, proposeQuestions, QUESTIONS_PER_ROUND } from "./proposer.ts";

type Likely = Situation["likely"];

/** A question is offered once its judged products hold this much of the belief. */
const COVERAGE = 0.6;
/** A question that has judged this share of the likely products' belief is probably apt for the rest. */
const RELATED = 0.25;
/** Products beyond this much of the belief are not worth judging. */
const ENOUGH_BELIEF = 0.99;
const USEFUL_GAIN_BITS = 0.15;
const JUDGING_CALLS_PER_TURN = 3;
const MOST_QUESTIONS_ON_THE_SAME_PRODUCTS = 3 * QUESTIONS_PER_ROUND;
/** A round that yields nothing is not paid for again at once. */
const RETRY_AFTER_MS = 600_000;

export interface Supply {
  ready: ModelQuestion[];
  /** Present when it is worth paying for more. */
  replenish?: (model: ChatModel) => Promise<void>;
}

/** Decides which stored questions suit a belief, and when to pay for more. */
export class QuestionSupply {
  private readonly rounds = new Set<{ productIds: Set<string>; done: Promise<void> }>();
  private readonly tried = new LRUCache<string, true>({ max: 10_000, ttl: RETRY_AFTER_MS });

  constructor(
    private readonly bank: Bank,
    private readonly store: ModelStore,
    private readonly mixture: boolean,
  ) {}

  async review(situation: Situation, trust: number): Promise<Supply> {
    const { likely, findProduct, probabilityOf } = situation;
    const known = await this.bank.about(likely.map(({ product }) => product));
    const related = known
      .filter(({ judged }) => shareOf(likely, judged) >= RELATED)
      .sort((a, b) => shareOf(likely, b.judged) - shareOf(likely, a.judged));
    const asked = await this.store.questions(situation.asked);
    const ready: ModelQuestion[] = [];
    const partial: KnownQuestion[] = [];
    let bestGainBits = 0;
    for (const stored of related.slice(0, 2 * MOST_QUESTIONS_ON_THE_SAME_PRODUCTS)) {
      if ([...asked, ...ready, ...partial].some((other) => isNearDuplicate(stored, other))) continue;
      const { key, text, topic, choices, revision } = stored;
      const question = { key, text, topic, choices, revision, trust };
      const judgements = await this.bank.judgements(question, findProduct);
      const probs = [...judgements.keys()].map(probabilityOf);
      const covered = probs.reduce((sum, prob) => sum + prob, 0);
      if (covered < COVERAGE) {
        partial.push(stored);
        continue;
      }
      ready.push(question);
      const amongJudged = probs.map((prob) => prob / covered);
      bestGainBits = Math.max(bestGainBits, expectedGainBits(amongJudged, [...judgements.values()]));
    }

    const focus = this.focusOn(likely);
    const prepared = new Set(known.flatMap((question) => (question.prepared ? [...question.judged] : [])));
    // A shop that has paid ahead for these products has chosen not to pay by the turn.
    if (bestGainBits >= USEFUL_GAIN_BITS || !focus || shareOf(focus, prepared) >= 0.5) return { ready };
    if (partial.length === 0 && related.length >= MOST_QUESTIONS_ON_THE_SAME_PRODUCTS) return { ready };
    return { ready, replenish: (model) => this.replenish(focus, related, partial, model) };
  }

  /** The products that one turn can afford to judge, unless the belief is too wide for that or has settled. */
  private focusOn(likely: Likely): Likely | undefined {
    const focus: Likely = [];
    let held = 0;
    for (const entry of likely.slice(0, JUDGING_CALLS_PER_TURN * this.bank.judge.batchSize)) {
      if (held >= ENOUGH_BELIEF) break;
      focus.push(entry);
      held += entry.probability;
    }
    return focus.length > 1 && held >= COVERAGE ? focus : undefined;
  }

  /** Shoppers who are after much the same products at the same time share one round. */
  private async replenish(
    focus: Likely,
    known: KnownQuestion[],
    partial: KnownQuestion[],
    model: ChatModel,
  ): Promise<void> {
    for (const { productIds, done } of this.rounds) if (shareOf(focus, productIds) >= 0.5) return done;
    const productIds = new Set(focus.map(({ product }) => product.id));
    const attempt = digest([[...productIds].sort(), known.map(({ key, revision }) => [key, revision]).sort()]);
    if (this.tried.has(attempt)) return;
    const round = { productIds, done: this.runRound(focus, known, partial, model) };
    this.rounds.add(round);
    await round.done.finally(() => this.rounds.delete(round));
    this.tried.set(attempt, true);
  }

  private async runRound(
    focus: Likely,
    known: KnownQuestion[],
    partial: KnownQuestion[],
    model: ChatModel,
  ): Promise<void> {
    const products = focus.map(({ product }) => product);
    let questions: KeyedQuestion[] = partial.slice(0, QUESTIONS_PER_ROUND);
    if (questions.length === 0) {
      const drafts = await proposeQuestions(model, {
        products: products.slice(0, PRODUCTS_SHOWN),
        known,
        mixture: this.mixture,
      });
      questions = drafts.map((draft) => this.bank.keyed(draft));
    }
    await this.bank.complete(questions, products, model);
  }
}

/** The share of these products' belief that is held by those with the ids. */
function shareOf(likely: Likely, ids: ReadonlySet<string>): number {
  let [held, total] = [0, 0];
  for (const { product, probability } of likely) {
    total += probability;
    if (ids.has(product.id)) held += probability;
  }
  return held / total;
}
