import { setImmediate } from "node:timers/promises";
import type { Shelf } from "../../catalog/facets/shelf.ts";
import { HUMAN_NOISE, type Noise } from "../inquiry/noise.ts";
import { pick, type Random } from "../inquiry/random.ts";
import type { Meaning } from "../models/embedding/meaning.ts";
import type { Adviser, Judgements } from "./adviser.ts";
import { Belief, type Ranked } from "./belief/belief.ts";
import { Consultation } from "./consultation.ts";
import { chipsOf, foldSteps, type Answer, type Conversation } from "./conversation.ts";
import { answerTo, readTap, rejection, type Effect } from "./inputs.ts";
import { MOST_CHOICES, type Scene } from "./questions/candidate.ts";
import { Chooser, type Tuning } from "./questions/choose.ts";
import { Sample } from "./questions/sample.ts";
import { InputError, OPENING_ID, type Step } from "./step.ts";
import { explainObstacle, suggest } from "./suggestions.ts";
import type { Input, Notice, Opening, ReplayedTurn, Turn } from "./turn.ts";
import { understand } from "./understand/understand.ts";
import type { Setting, Understanding } from "./wish.ts";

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
    const model = this.consult(conversationId);
    const effect = message?.trim() ? await this.readText(message, [blank], model) : {};
    return this.advance(conversationId, [], { ...blank, ...effect }, model);
  }

  async respond(conversationId: string, steps: readonly Step[], input: Input): Promise<Outcome> {
    const model = this.consult(conversationId);
    const effect =
      input.type === "text" ? await this.readText(input.text, steps, model) : readTap(input, steps, this.shelf);
    return this.advance(conversationId, steps, { turn: steps.length, input, ...effect, question: null }, model);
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
    return (await this.stateAfter(steps)).belief.byProductId();
  }

  private async readText(text: string, steps: readonly Step[], model: Consultation | undefined): Promise<Effect> {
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
    const read = (message: string): Promise<Understanding> => understand(message, setting, this.options.meaning);
    const first = await read(text);
    const { optionIds, rejects, ...effect } = first.notice && model ? await model.reread(text, first, read) : first;
    return {
      ...effect,

      answered: optionIds?.length ? answerTo(last, optionIds) : undefined,
      rejects: rejects?.map((id) => rejection(id, this.shelf)),
    };
  }

  private async advance(
    conversationId: string,
    before: readonly Step[],
    step: Step,
    model: Consultation | undefined,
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
      : chooser.rank(await model?.candidates(scene, state.belief, state.conversation), !random);
    const chosen = (random ? pick(ranked, random) : ranked[0]) ?? chooser.rankFinishing()[0];
    if (chosen) {
      const candidate = chosen.refine?.() ?? chosen;
      step.plan = candidate.plan;
      step.question = chooser.word(candidate, likelyCount(state));
    }
    if (model) {
      const isStock =
        step.plan?.form !== "model" && this.options.tuning?.().get(step.question?.topic ?? "")?.text === undefined;
      await model.reword(step, noticeOf(step, state), state.conversation.language ?? "en", isStock);
    }
    return { step, turn: this.present(conversationId, step, state) };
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

    const hasLead =
      conversation.answers.length > 0 || conversation.wishes.some(({ kind }) => kind === "words" || kind === "like");
    return {
      conversationId,
      turn: step.turn,
      question: step.question,
      products: step.notice?.kind === "not-sold" && !hasLead ? [] : leaders.map((leader) => suggest(belief, leader)),
      notice: noticeOf(step, state),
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

  private consult(conversationId: string): Consultation | undefined {
    const { adviser, adviserMs } = this.options;
    return adviser && new Consultation(adviser, conversationId, adviserMs);
  }
}

function noticeOf(step: Step, { belief: { obstacle }, conversation, leaders }: State): Notice | undefined {
  return step.notice ?? (obstacle && explainObstacle(obstacle, conversation, leaders.length > 0).notice);
}

function likelyCount({ leaders, entropyBits }: State): number {
  return leaders.length === 0 ? 0 : Math.round(2 ** entropyBits);
}
