import pLimit, { type LimitFunction } from "p-limit";
import { z } from "zod";
import { UserError } from "../../../catalog/errors.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import type { Product } from "../../../catalog/product.ts";
import { seeded, shuffled } from "../../inquiry/random.ts";
import { Budget, type Spent } from "../../models/budget.ts";
import { type ChatModel, checkModel, isUnusable, ModelError } from "../../models/chat-model.ts";
import { digest } from "../../models/digest.ts";
import { GuardedModel } from "../../models/guarded-model.ts";
import type { Charge, KeyedQuestion, ModelStore } from "../../store/model-store.ts";
import { type Aisle, aislesOf } from "./aisles.ts";
import { Bank } from "./bank.ts";
import { forecast } from "./forecast.ts";
import { batchesOf, modelJudge } from "./judge.ts";
import { PRODUCTS_SHOWN, proposeQuestions } from "./proposer.ts";
import type { ModelSettings } from "./settings.ts";
import { distrustMessage, LEAST_TRUST, storedTrust, trustIn } from "./trust.ts";

/** An aisle's outstanding work: `products` holds only those still to be judged. */
export interface Job extends Aisle {
  questions?: KeyedQuestion[];
}

export interface Plan {
  shelf: Shelf;
  jobs: Job[];
  productCount: number;
  forecast: Charge;
}

export interface Outcome {
  judged: number;
  /** Products for which the model gave no usable question or judgement. */
  skipped: number;
  spent: Spent;
}

export interface RunSettings {
  maxTokens?: number;
  onProgress?(outcome: Outcome): void;
}

const draftsSchema = z.array(z.object({ text: z.string(), topic: z.string(), choices: z.array(z.string()) }));

/** A small run needs more than twice its forecast, since each call in flight is booked at its most. */
const SPARE_TOKENS = 20_000;

/** Builds a question bank ahead of time. Each reply is stored as it comes, so a run can stop at any point and resume. */
export class Preparation {
  private readonly bank: Bank;
  private readonly budget: Budget;

  constructor(
    private readonly model: ChatModel,
    private readonly store: ModelStore,
    private readonly settings: ModelSettings,
  ) {
    this.bank = new Bank(store, modelJudge(model.name, settings.batchSize));
    this.budget = new Budget(store, settings.budget);
  }

  /** Makes no call. */
  async plan(shelf: Shelf): Promise<Plan> {
    const jobs: Job[] = [];
    for (const aisle of aislesOf(shelf)) {
      const drafts = await this.store.note(this.noteKey(aisle), draftsSchema);
      const questions = drafts?.map((draft) => this.bank.keyed(draft));
      const products = questions ? await this.bank.unjudged(questions, aisle.products) : aisle.products;
      if (products.length > 0) jobs.push({ name: aisle.name, questions, products });
    }
    const trust = this.settings.trust ?? (await storedTrust(this.bank.judge, this.store));
    const expected = forecast(jobs, this.settings.batchSize, trust === undefined);
    const productCount = jobs.reduce((sum, { products }) => sum + products.length, 0);
    return { shelf, jobs, productCount, forecast: { ...expected, spendUsd: this.budget.priceOf(expected) } };
  }

  async run({ shelf, jobs, forecast }: Plan, { maxTokens, onProgress }: RunSettings = {}): Promise<Outcome> {
    const cap = maxTokens ?? 2 * (forecast.inputTokens + forecast.outputTokens) + SPARE_TOKENS;
    const { model, spent } = this.budget.preparing(new GuardedModel(this.model, this.settings.concurrency), cap);
    await checkModel(model);
    const trust = this.settings.trust ?? (await trustIn(this.bank.judge, { store: this.store, model, shelf }));
    if (trust < LEAST_TRUST) throw new UserError(distrustMessage(model.name, trust));

    const outcome: Outcome = { judged: 0, skipped: 0, spent };
    const failure = await this.work(jobs, model, (kind, products) => {
      outcome[kind] += products.length;
      onProgress?.(outcome);
    });
    if (!failure) return outcome;
    if (!(failure instanceof ModelError)) throw failure;
    throw new UserError(`${failure.message} ${outcome.judged} products were judged and stored; run again to resume.`);
  }

  /** After a failure it starts nothing more, but stores the replies in flight before it returns that failure. */
  private async work(jobs: readonly Job[], model: ChatModel, count: Count): Promise<unknown> {
    let failure: unknown;
    const untilFailure = (limit: LimitFunction) => (task: () => Promise<unknown>) =>
      limit(async () => {
        if (!failure) await task().catch((error: unknown) => (failure ??= error));
      });
    const inAisle = untilFailure(pLimit(this.settings.concurrency));
    const inBatch = untilFailure(pLimit(this.settings.concurrency));
    const prepare = async (job: Job): Promise<void> => {
      const questions = job.questions ?? (await this.writeQuestions(job, model));
      if (questions.length === 0) return count("skipped", job.products);
      const batches = batchesOf(job.products, this.settings.batchSize);
      await Promise.all(batches.map((batch) => inBatch(() => this.judge(questions, batch, model, count))));
    };
    await Promise.all(jobs.map((job) => inAisle(() => prepare(job))));
    return failure;
  }

  private async judge(questions: KeyedQuestion[], batch: Product[], model: ChatModel, count: Count): Promise<void> {
    try {
      await this.bank.complete(questions, batch, model);
      await this.store.markPrepared(questions.map(({ key }) => key));
      count("judged", batch);
    } catch (error) {
      if (!isUnusable(error)) throw error;
      if (batch.length === 1) return count("skipped", batch);
      // A refusal may be down to one product, which must not cost the others their judgements.
      for (const half of batchesOf(batch, Math.ceil(batch.length / 2))) await this.judge(questions, half, model, count);
    }
  }

  private async writeQuestions(aisle: Aisle, model: ChatModel): Promise<KeyedQuestion[]> {
    const products = shuffled(aisle.products, seeded(aisle.name)).slice(0, PRODUCTS_SHOWN);
    const drafts = await proposeQuestions(model, { products, known: [], mixture: true }).catch((error: unknown) => {
      if (isUnusable(error)) return [];
      throw error;
    });
    if (drafts.length > 0) await this.store.saveNote(this.noteKey(aisle), drafts);
    return drafts.map((draft) => this.bank.keyed(draft));
  }

  private noteKey({ name }: Aisle): string {
    return `aisle ${digest([this.bank.judge.name, name])}`;
  }
}

type Count = (kind: "judged" | "skipped", products: readonly Product[]) => void;
