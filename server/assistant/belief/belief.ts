import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { termsOfValue } from "../../../catalog/facets/sizes.ts";
import { posterior } from "../../inquiry/belief.ts";
import type { Noise } from "../../inquiry/noise.ts";
import type { Judgements } from "../adviser.ts";
import { isHard, type Answer, type Conversation } from "../conversation.ts";
import type { Reason } from "../turn.ts";
import type { HeldWish, Keyword } from "../wish.ts";
import { AnswerLog } from "./answer-evidence.ts";
import type { Evidence } from "./evidence.ts";
import { outsetOf } from "./outset.ts";
import type { Obstacle } from "./pool.ts";
import { findKeyword, fitOf, keywordReason, nearEvidence, type KeywordHits } from "./wish-evidence.ts";

export interface Ranked {
  product: number;
  probability: number;
  /** The place in the pool of the product's likeliest offer. */
  place: number;
}

/** The exact posterior over what can be bought, given a conversation. */
export class Belief {
  /** The pool: offers in ascending order. The arrays below run beside it. */
  readonly offers: Uint32Array;
  readonly probs: Float64Array;
  readonly obstacle: Obstacle | undefined;
  readonly answers: AnswerLog;
  /** The search terms of the shopper's own words. */
  readonly typed: ReadonlySet<string>;
  private readonly evidence: Evidence[];
  private readonly wishes: HeldWish[];
  readonly hits: KeywordHits[];

  constructor(
    readonly shelf: Shelf,
    conversation: Conversation,
    noise: Noise,
    judgements: ReadonlyMap<Answer, Judgements> = new Map(),
  ) {
    const keywords = distinctKeywords(conversation.wishes);
    this.wishes = conversation.wishes;
    this.hits = keywords.map((keyword) => findKeyword(shelf, keyword));
    this.typed = new Set(keywords.flatMap(({ readings }) => readings[0]?.terms ?? []));
    const outset = outsetOf(shelf, conversation, this.hits);
    ({ offers: this.offers, obstacle: this.obstacle } = outset);
    this.answers = new AnswerLog(shelf, this.offers, noise);
    this.evidence = conversation.answers
      .filter((answer) => answer.picks.length > 0 && !repeats(answer, this.typed))
      .map((answer) => this.answers.add(answer, judgements.get(answer)));
    this.probs = posterior(outset.probs, this.evidence);
  }

  /** By product number, the sum over its offers. */
  byProduct(): Float64Array {
    const { offerProducts } = this.shelf.index;
    const probabilities = new Float64Array(this.shelf.productCount);
    this.offers.forEach((offer, place) => (probabilities[offerProducts[offer]!]! += this.probs[place]!));
    return probabilities;
  }

  /** The products of the pool alone. */
  byProductId(): Map<string, number> {
    const [{ productIds, offerProducts }, probabilities] = [this.shelf.index, this.byProduct()];
    const products = Array.from(this.offers, (offer) => offerProducts[offer]!);
    return new Map(products.map((product) => [productIds[product]!, probabilities[product]!]));
  }

  /** The likeliest products, best first, and the entropy over all of them. One plain loop, as it runs over the whole pool. */
  rank(count: number): { leaders: Ranked[]; entropyBits: number } {
    const { offers, probs } = this;
    const { offerProducts } = this.shelf.index;
    const leaders: Ranked[] = [];
    let nats = 0;
    let bar = 0;
    for (let place = 0; place < offers.length;) {
      const product = offerProducts[offers[place]!]!;
      let best = place;
      let probability = 0;
      for (; place < offers.length && offerProducts[offers[place]!] === product; place++) {
        probability += probs[place]!;
        if (probs[place]! > probs[best]!) best = place;
      }
      if (probability > 0) nats -= probability * Math.log(probability);
      if (probability > bar) bar = admit(leaders, { product, probability, place: best }, count);
    }
    return { leaders, entropyBits: nats / Math.LN2 };
  }

  /** How well the offer at a place in the pool fits the shopper's own words. Only comparisons mean anything. */
  fitAt(place: number): number {
    let fit = 0;
    for (const hit of this.hits) fit += fitOf(hit, this.offers[place]!);
    return fit;
  }

  reasonsAt(place: number): Reason[] {
    const { shelf, wishes, offers } = this;
    const all = [
      ...wishes.filter(isHard).map(({ label }): Reason => ({ text: label, status: "meets" })),
      ...this.hits.map((hit) => keywordReason(hit, offers[place]!)),
      ...wishes.flatMap((wish) =>
        wish.kind === "near" ? nearEvidence(shelf, wish, offers.subarray(place, place + 1)).reasonAt(0)! : [],
      ),
      ...this.evidence.flatMap(({ reasonAt }) => reasonAt(place) ?? []),
    ];
    return [...new Map(all.map((reason) => [reason.text.toLowerCase(), reason])).values()];
  }
}

/** Returns the probability that the next newcomer must beat. */
function admit(leaders: Ranked[], newcomer: Ranked, count: number): number {
  leaders.splice(leaders.findLastIndex(({ probability }) => probability >= newcomer.probability) + 1, 0, newcomer);
  if (leaders.length > count) leaders.pop();
  return leaders[count - 1]?.probability ?? 0;
}

/** A word typed twice counts once. */
function distinctKeywords(wishes: readonly HeldWish[]): Keyword[] {
  const keywords = wishes.flatMap((wish) => (wish.kind === "words" ? wish.keywords : []));
  return [
    ...new Map(keywords.map((keyword) => [keyword.readings[0]?.terms.join(" ") ?? keyword.label, keyword])).values(),
  ];
}

/** Whether a tap only says again what was typed. */
function repeats({ question, picks }: Answer, typed: ReadonlySet<string>): boolean {
  return (
    typed.size > 0 &&
    picks.every((pick) => {
      const { kind, label } = question.options[pick]!;
      return (
        (kind === "value" || kind === "yes") &&
        termsOfValue(question.topic, kind === "yes" ? question.topic : label).every((term) => typed.has(term))
      );
    })
  );
}
