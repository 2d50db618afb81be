import type { Adviser, Allowance } from "./adviser.ts";
import type { Belief } from "./belief/belief.ts";
import { isHard, type Conversation } from "./conversation.ts";
import type { Candidate, Scene } from "./questions/candidate.ts";
import { proposeFromModel } from "./questions/propose.ts";
import type { Step } from "./step.ts";
import type { Notice } from "./turn.ts";
import type { Understanding } from "./wish.ts";

const PRODUCTS_FOR_MODEL = 60;
/** Leaves time for the rest of the turn within three seconds. */
const MODEL_WAIT_MS = 2800;

/** One turn's use of a language model, under one deadline. */
export class Consultation {
  private readonly allowance: Allowance;

  constructor(
    private readonly adviser: Adviser,
    conversationId: string,
    waitMs = MODEL_WAIT_MS,
  ) {
    this.allowance = { conversationId, deadline: AbortSignal.timeout(waitMs) };
  }

  /** Has the model restate a message that the rules could not read. The hard wishes that they did read stand. */
  async reread(
    text: string,
    first: Understanding,
    read: (text: string) => Promise<Understanding>,
  ): Promise<Understanding & { language?: string }> {
    const restated = await this.adviser.restate(text, this.allowance);
    if (!restated) return first;
    const second = await read(restated.text);
    const wishes = new Map(
      [...second.wishes, ...first.wishes.filter(isHard)].map((wish) => [JSON.stringify(wish), wish]),
    );
    return { ...second, wishes: [...wishes.values()], language: restated.language };
  }

  async candidates(scene: Scene, belief: Belief, { answers }: Conversation): Promise<Candidate[]> {
    const { shelf } = belief;
    const probabilities = belief.byProductId();
    const situation = {
      likely: belief
        .rank(PRODUCTS_FOR_MODEL)
        .leaders.map(({ product, probability }) => ({ product: shelf.product(product), probability })),
      probabilityOf: (id: string): number => probabilities.get(id) ?? 0,
      findProduct: shelf.find,
      asked: answers.flatMap(({ plan }) => (plan.form === "model" ? [plan.question.key] : [])),
    };
    const proposed = await this.adviser.propose(situation, this.allowance);
    const questions = proposed.filter(({ choices }) => choices.length <= scene.mostChoices);
    return Promise.all(
      questions.map(async (question) =>
        proposeFromModel(scene, question, await this.adviser.judgements(question, shelf.find)),
      ),
    );
  }

  /** Puts the step's question, notice and reply in the shopper's language. In English it only polishes a stock question. */
  async reword(step: Step, notice: Notice | undefined, language: string, isStockQuestion: boolean): Promise<void> {
    const { adviser, allowance } = this;
    if (step.question && (language !== "en" || isStockQuestion))
      step.question = await adviser.reword(step.question, language, allowance);
    if (language === "en") return;
    if (notice) step.notice = { ...notice, text: await adviser.translate(notice.text, language, allowance) };
    if (step.reply) step.reply = await adviser.translate(step.reply, language, allowance);
  }
}
