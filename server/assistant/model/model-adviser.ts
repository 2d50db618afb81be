import { LRUCache } from "lru-cache";
import { z } from "zod";
import { messageOf } from "../../../catalog/errors.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { Budget, type BudgetSettings, DEFAULT_BUDGET } from "../../models/budget.ts";
import { type ChatModel, checkModel } from "../../models/chat-model.ts";
import { within } from "../../models/deadline.ts";
import { digest } from "../../models/digest.ts";
import { GuardedModel } from "../../models/guarded-model.ts";
import type { ModelStore } from "../../store/model-store.ts";
import type { Adviser, Allowance, FindProduct, Judgements, ModelQuestion, Situation } from "../adviser.ts";
import type { Question } from "../turn.ts";
import { Bank } from "./bank.ts";
import { type Judge, modelJudge } from "./judge.ts";
import { QuestionSupply } from "./question-supply.ts";
import { DEFAULT_CONCURRENCY } from "./settings.ts";
import { distrustMessage, LEAST_TRUST, trustIn } from "./trust.ts";
import { languageName, restate, reword } from "./wording.ts";

export interface AdviserOptions {
  warn?: (message: string) => void;
  budget?: BudgetSettings;
  concurrency?: number;
  /** By default the language model itself. */
  judge?: Judge;
  /** Takes the place of the measured trust. */
  trust?: number;
  /** False proposes questions without the concept step. */
  mixture?: boolean;
}

export interface AdviserStatus {
  model: string;
  /** Absent until it has been measured. */
  trust?: number;
  inUse: boolean;
  /** Why the last call failed, if none has succeeded since. */
  failure?: string;
}

const REPEAT_WARNING_AFTER_MS = 3_600_000;
const MEASURE_AGAIN_AFTER_MS = 60_000;
const KEEP_WORDING_MS = 3_600_000;
const LABEL_LENGTH = 60;

/** Puts a language model at the assistant's service without letting it stall a turn, overspend or throw. */
export class ModelAdviser implements Adviser {
  private readonly model: GuardedModel;
  private readonly budget: Budget;
  private readonly bank: Bank;
  private readonly supply: QuestionSupply;
  private readonly warned = new LRUCache<string, true>({ max: 100, ttl: REPEAT_WARNING_AFTER_MS });
  /** By all that a reply depends on, so that two shoppers share one only if they gave the same words. */
  private readonly wordings = new LRUCache<string, Promise<unknown>>({
    max: 5000,
    ttl: KEEP_WORDING_MS,
    ttlAutopurge: true,
  });
  private shelf?: Shelf;
  private trust?: number;
  private measuring?: Promise<unknown>;
  private measureAfter = 0;
  /** Pieces of work that missed a turn's deadline and are still running. */
  private overdue = 0;
  private closed = false;

  constructor(
    model: ChatModel,
    private readonly store: ModelStore,
    private readonly options: AdviserOptions = {},
  ) {
    this.model = new GuardedModel(model, options.concurrency ?? DEFAULT_CONCURRENCY);
    this.budget = new Budget(store, options.budget ?? DEFAULT_BUDGET);
    this.bank = new Bank(store, options.judge ?? modelJudge(model.name));
    this.supply = new QuestionSupply(this.bank, store, options.mixture ?? true);
    this.trust = options.trust;
  }

  /** Warns of a wrong key or model name, and measures trust if it is not known. Never rejects. */
  async start(shelf: Shelf): Promise<void> {
    const isFirst = !this.shelf;
    this.shelf = shelf;
    if (isFirst) await Promise.all([this.attempt(checkModel(this.budget.serving(this.model))), this.measure()]);
  }

  status(): AdviserStatus {
    const { trust, model } = this;
    return { model: model.name, trust, inUse: this.earnedTrust !== undefined, failure: model.failure };
  }

  close(): void {
    this.closed = true;
    this.model.close();
  }

  async propose(situation: Situation, { conversationId, deadline }: Allowance): Promise<ModelQuestion[]> {
    const trust = await this.trusted(deadline);
    const supply = trust === undefined ? undefined : await this.attempt(this.supply.review(situation, trust));
    if (!supply?.replenish) return supply?.ready ?? [];
    await this.waitIfPrompt(deadline, this.attempt(supply.replenish(this.budget.serving(this.model, conversationId))));
    return (await this.attempt(this.supply.review(situation, trust!)))?.ready ?? [];
  }

  judgements(question: ModelQuestion, findProduct: FindProduct): Promise<Judgements> {
    return this.bank.judgements(question, findProduct);
  }

  async restate(text: string, allowance: Allowance): Promise<{ text: string; language: string } | undefined> {
    if (!(await this.trusted(allowance.deadline))) return undefined;
    return within(
      allowance.deadline,
      this.once(["restate", text], allowance, (model) => restate(model, text)),
    );
  }

  async translate(text: string, language: string, allowance: Allowance): Promise<string> {
    if (language === "en" || !languageName(language) || !(await this.trusted(allowance.deadline))) return text;
    const work = this.once(["translate", language, text], allowance, (model) => reword(model, [text], language));
    return (await within(allowance.deadline, work))?.[0] ?? text;
  }

  async reword(question: Question, language: string, allowance: Allowance): Promise<Question> {
    if (!languageName(language) || !(await this.trusted(allowance.deadline))) return question;
    // English labels are the catalog's own words already.
    const isEnglish = language === "en";
    const texts = isEnglish
      ? [question.text]
      : [question.text, ...question.options.map(({ label }) => label), question.why];
    const work = this.once(["reword", language, texts], allowance, (model) =>
      this.storedWording(model, texts, language),
    );
    const worded = await (isEnglish ? this.waitIfPrompt(allowance.deadline, work) : within(allowance.deadline, work));
    if (!worded) return question;
    const labels = question.options.map(({ label }, index) => worded[index + 1] ?? label);
    const areUsable = new Set(labels).size === labels.length && labels.every(({ length }) => length <= LABEL_LENGTH);
    return {
      ...question,
      text: worded[0]!,
      why: worded[labels.length + 1] ?? question.why,
      options: question.options.map((option, index) => (areUsable ? { ...option, label: labels[index]! } : option)),
    };
  }

  private async storedWording(model: ChatModel, texts: string[], language: string): Promise<string[]> {
    const key = `wording ${digest([model.name, language, texts])}`;
    const stored = await this.store.note(key, z.array(z.string()).length(texts.length));
    if (stored) return stored;
    const worded = await reword(model, texts, language);
    await this.store.saveNote(key, worded);
    return worded;
  }

  private once<T>(
    key: unknown,
    { conversationId }: Allowance,
    ask: (model: ChatModel) => Promise<T>,
  ): Promise<T | undefined> {
    const name = digest(key);
    const work =
      (this.wordings.get(name) as Promise<T> | undefined) ?? ask(this.budget.serving(this.model, conversationId));
    this.wordings.set(name, work, { noUpdateTTL: true });
    work.catch(() => this.wordings.delete(name));
    return this.attempt(work);
  }

  private get earnedTrust(): number | undefined {
    return this.trust !== undefined && this.trust >= LEAST_TRUST ? this.trust : undefined;
  }

  /** The judge's trust, if it is known and high enough for the model to be used at all. */
  private async trusted(deadline: AbortSignal): Promise<number | undefined> {
    if (this.trust === undefined) await this.waitIfPrompt(deadline, this.measure());
    return this.earnedTrust;
  }

  private async measure(): Promise<void> {
    if (this.trust !== undefined) return;
    if (!this.measuring && Date.now() >= this.measureAfter) {
      const model = this.budget.serving(this.model);
      this.measuring = this.attempt(trustIn(this.bank.judge, { store: this.store, model, shelf: this.shelf })).then(
        (trust) => {
          [this.trust, this.measuring, this.measureAfter] = [trust, undefined, Date.now() + MEASURE_AGAIN_AFTER_MS];
          if (trust !== undefined && trust < LEAST_TRUST) this.warn(distrustMessage(model.name, trust));
        },
      );
    }
    await this.measuring;
  }

  /** Waits for work that a turn can do without. While earlier work is overdue the server is slow, and waiting is futile. */
  private async waitIfPrompt<T>(deadline: AbortSignal, work: Promise<T>): Promise<T | undefined> {
    const result = await within(
      this.overdue > 0 ? AbortSignal.any([deadline, AbortSignal.timeout(50)]) : deadline,
      work,
    );
    if (deadline.aborted) {
      this.overdue++;
      void work.finally(() => this.overdue--);
    }
    return result;
  }

  private async attempt<T>(work: Promise<T>): Promise<T | undefined> {
    try {
      return await work;
    } catch (error) {
      this.warn(`${messageOf(error)} Whittle goes on without the model where it must.`);
      return undefined;
    }
  }

  private warn(message: string): void {
    if (this.closed || this.warned.has(message)) return;
    this.warned.set(message, true);
    this.options.warn?.(message);
  }
}
