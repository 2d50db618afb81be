import { setImmediate } from "node:timers/promises";
import type { Shelf } from "../../catalog/facets/shelf.ts";
import { HUMAN_NOISE, type Noise } from "../inquiry/noise.ts";
import { pick, type Random } from "../inquiry/random.ts";
import type { Meaning } from "../models/embedding/meaning.ts";
import type { Adviser, Allowance, Judgements } from "./adviser.ts";
import { Belief, type Ranked } from "./belief/belief.ts";
import { chipsOf, foldSteps, isHard, type Answer, type Conversation } from "./conversation.ts";
import { answerTo, readTap, rejection, type Effect } from "./inputs.ts";
import { MOST_CHOICES, type Candidate, type Scene } from "./questions/candidate.ts";
import { Chooser, type Tuning } from "./questions/choose.ts";
import { proposeFromModel } from "./questions/propose.ts";
import { Sample } from "./questions/sample.ts";
import { InputError, OPENING_ID, type Step } from "./step.ts";
import { explainObstacle, suggest } from "./suggestions.ts";
import type { Input, Opening, ReplayedTurn, Turn } from "./turn.ts";
import { understand } from "./understand/understand.ts";
import type { Setting } from "./wish.ts";

export { InputError };

export interface AssistantOptions {
  adviser?: Adviser;
  meaning?: Meaning;
  tuning?: () => Tuning;
  noise?: Noise;
  /** How long a turn waits for the adviser. */
  adviserMs?: number;
  /** For ablations: ask only two-way questions. */
  yesNoOnly?: boolean;
  /** For ablations: ask any of the candidates, not the best. */
  random?: Random;
}

export interface Outcome {
  /** To be stored before the turn is shown. */
  step: Step;
  turn: Turn;
}

const SHOWN_PRODUCTS = 6;
const PRODUCTS_FOR_MODEL = 60;
/** Leaves time for the rest of the turn within three seconds. */
const MODEL_WAIT_MS = 2800;
const SURE_ENOUGH = 0.99;
const NO_TUNING: Tuning = new Map();

/** A conversation and all that follows from it. */
interface State {
  conversation: Conversation;
  belief: Belief;
  leaders: Ranked[];
  entropyBits: number;
}

/** Takes turns over one catalog. It keeps nothing between them: a conversation is the steps that it is given. */
export class Assistant {
  private readonly noise: Noise;

  constructor(
    readonly shelf: Shelf,
    private readonly options: AssistantOptions = {},
  ) {
    this.noise = options.noise ?? HUMAN_NOISE;
  }

  async open(conversationId: string, opening: Opening): Promise<Outcome> {
    const { productIds, message } = opening;
    if (productIds?.every((id) => this.shelf.numberOf(id) === undefined))
      throw new InputError("unknown-product", "The catalog has none of the products in productIds.");
    const blank: Step = { turn: 0, input: { id: OPENING_ID, type: "opening", ...opening }, question: null };
    const allowance = this.allowance(conversationId);
    const effect = message?.trim() ? await this.readText(message, [blank], allowance) : {};
    return this.advance(conversationId, [], { ...blank, ...effect }, allowance);
  }

  async respond(conversationId: string, steps: readonly Step[], input: Input): Promise<Outcome> {
    const allowance = this.allowance(conversationId);
    const effect =
      input.type === "text"
        ? await this.readText(input.text, steps, allowance)
        : readTap(input, steps, foldSteps(steps), this.shelf);
    return this.advance(conversationId, steps, { turn: steps.length, input, ...effect, question: null }, allowance);
  }

  /** The current turn, with today's prices and stock. */
  async view(conversationId: string, steps: readonly Step[]): Promise<Turn> {
    return this.present(conversationId, steps.at(-1)!, await this.stateAfter(steps));
  }

  async replay(conversationId: string, steps: readonly Step[]): Promise<ReplayedTurn[]> {
    const replayed: ReplayedTurn[] = [];
    for (const step of steps) {
      // A long replay must not keep shoppers waiting.
      await setImmediate();
      const state = await this.stateAfter(steps.slice(0, step.turn + 1));
      const chooser = this.chooser(this.scene(state), state);
      const rivals = chooser.rank().filter(({ plan }) => plan.subject !== step.plan?.subject);
      const candidates = [step.question ?? [], rivals.map((rival) => chooser.word(rival, likelyCount(state)))].flat();
      replayed.push({ turn: this.present(conversationId, step, state), entropyBits: state.entropyBits, candidates });
    }
    return replayed;
  }

  /** The probability of each product that is still possible. */
  async belief(steps: readonly Step[]): Promise<Map<string, number>> {
    return this.probabilities((await this.stateAfter(steps)).belief);
  }

  private async readText(text: string, steps: readonly Step[], allowance: Allowance | undefined): Promise<Effect> {
    const { adviser, meaning } = this.options;
    const last = steps.at(-1)!;
    const { wishes, answers } = foldSteps(steps);
    const setting: Setting = {
      shelf: this.shelf,
      question: last.question,
      wishes,
      answers,
      relaxable: async () => (await this.view("", steps)).notice?.relax ?? [],
      shown: async () => (await this.view("", steps)).products,
    };
    let understood = await understand(text, setting, meaning);
    const restated = understood.notice && allowance ? await adviser!.restate(text, allowance) : undefined;
    if (restated) {
      // What the rules read for themselves stands, whatever the model makes of the message.
      const limits = understood.wishes.filter(isHard);
      understood = await understand(restated.text, setting, meaning);
      const others = understood.wishes.filter(
        (wish) => !limits.some((limit) => JSON.stringify(limit) === JSON.stringify(wish)),
      );
      understood.wishes = [...others, ...limits];
    }
    const { optionIds, rejects, ...effect } = understood;
    return {
      ...effect,
      language: restated?.language,
      answered: optionIds?.length ? answerTo(last, optionIds) : undefined,
      rejects: rejects?.map((id) => rejection(id, this.shelf)),
    };
  }

  private async advance(
    conversationId: string,
    before: readonly Step[],
    step: Step,
    allowance: Allowance | undefined,
  ): Promise<Outcome> {
    const state = await this.stateAfter([...before, step]);
    const { obstacle } = state.belief;
    if (obstacle && step.wishes?.length) step.unmet ??= explainObstacle(obstacle, state.conversation, false).unmet;

    const scene = this.scene(state);
    const chooser = this.chooser(scene, state);
    const { random } = this.options;
    const isFound = (state.leaders[0]?.probability ?? 1) >= SURE_ENOUGH;
    const ranked = isFound
      ? []
      : chooser.rank(allowance ? await this.modelCandidates(scene, state, allowance) : [], !random);
    const chosen = (random ? pick(ranked, random) : ranked[0]) ?? chooser.rankFinishing()[0];
    if (chosen) {
      const candidate = chosen.refine?.() ?? chosen;
      step.plan = candidate.plan;
      step.question = chooser.word(candidate, likelyCount(state));
    }
    if (allowance) await this.putInShoppersWords(step, state, allowance);
    return { step, turn: this.present(conversationId, step, state) };
  }

  private async modelCandidates(
    scene: Scene,
    { belief, conversation }: State,
    allowance: Allowance,
  ): Promise<Candidate[]> {
    const { adviser, yesNoOnly } = this.options;
    const { shelf } = this;
    const probabilities = this.probabilities(belief);
    const situation = {
      likely: belief
        .rank(PRODUCTS_FOR_MODEL)
        .leaders.map(({ product, probability }) => ({ product: shelf.product(product), probability })),
      probabilityOf: (id: string): number => probabilities.get(id) ?? 0,
      findProduct: shelf.find,
      asked: conversation.answers.flatMap(({ plan }) => (plan.form === "model" ? [plan.question.key] : [])),
    };
    const questions = (await adviser!.propose(situation, allowance)).filter(
      ({ choices }) => !yesNoOnly || choices.length === 2,
    );
    return Promise.all(
      questions.map(async (question) =>
        proposeFromModel(scene, question, await adviser!.judgements(question, shelf.find)),
      ),
    );
  }

  private async putInShoppersWords(step: Step, { conversation, belief }: State, allowance: Allowance): Promise<void> {
    const adviser = this.options.adviser!;
    const { language = "en" } = conversation;
    const { question, reply } = step;
    const isWorded =
      step.plan?.form === "model" || this.options.tuning?.().get(question?.topic ?? "")?.text !== undefined;
    if (question && (language !== "en" || !isWorded))
      step.question = await adviser.reword(question, language, allowance);
    if (language === "en") return;
    const notice =
      step.notice ??
      (belief.obstacle && explainObstacle(belief.obstacle, conversation, belief.offers.length > 0).notice);
    if (notice) step.notice = { ...notice, text: await adviser.translate(notice.text, language, allowance) };
    if (reply) step.reply = await adviser.translate(reply, language, allowance);
  }

  private async stateAfter(steps: readonly Step[]): Promise<State> {
    const conversation = foldSteps(steps);
    const judgements = new Map<Answer, Judgements>();
    for (const answer of conversation.answers) {
      if (answer.plan.form !== "model") continue;
      judgements.set(
        answer,
        (await this.options.adviser?.judgements(answer.plan.question, this.shelf.find)) ?? new Map(),
      );
    }
    const belief = new Belief(this.shelf, conversation, this.noise, judgements);
    return { conversation, belief, ...belief.rank(SHOWN_PRODUCTS) };
  }

  private present(conversationId: string, step: Step, state: State): Turn {
    const { conversation, belief, leaders } = state;
    const obstacle = belief.obstacle && explainObstacle(belief.obstacle, conversation, leaders.length > 0);
    const hasLead =
      conversation.answers.length > 0 || conversation.wishes.some(({ kind }) => kind === "words" || kind === "like");
    return {
      conversationId,
      turn: step.turn,
      question: step.question,
      products: step.notice?.kind === "not-sold" && !hasLead ? [] : leaders.map((leader) => suggest(belief, leader)),
      notice: step.notice ?? obstacle?.notice,
      reply: step.reply,
      chips: chipsOf(conversation),
      field: { total: this.shelf.inStockCount, likely: likelyCount(state) },
      history: conversation.history,
    };
  }

  private scene({ belief }: State): Scene {
    const { meaning, yesNoOnly } = this.options;
    return {
      sample: new Sample(belief),
      noise: this.noise,
      mostChoices: yesNoOnly ? 2 : MOST_CHOICES,
      similarity: meaning && ((a, b) => meaning.similarity(a, b)),
    };
  }

  private chooser(scene: Scene, { conversation }: State): Chooser {
    return new Chooser(scene, conversation.answers, this.options.tuning?.() ?? NO_TUNING);
  }

  private allowance(conversationId: string): Allowance | undefined {
    return (
      this.options.adviser && { conversationId, deadline: AbortSignal.timeout(this.options.adviserMs ?? MODEL_WAIT_MS) }
    );
  }

  private probabilities(belief: Belief): Map<string, number> {
    const probabilities = new Map<string, number>();
    belief.eachProduct((product, probability) => probabilities.set(this.shelf.index.productIds[product]!, probability));
    return probabilities;
  }
}

function likelyCount({ leaders, entropyBits }: State): number {
  return leaders.length === 0 ? 0 : Math.round(2 ** entropyBits);
}
