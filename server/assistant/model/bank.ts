import { LRUCache } from "lru-cache";
import { spellingKey } from "../../../catalog/facets/words.ts";
import type { Product } from "../../../catalog/product.ts";
import type { ChatModel } from "../../models/chat-model.ts";
import { digest } from "../../models/digest.ts";
import type { KeyedQuestion, ModelStore, StoredQuestion } from "../../store/model-store.ts";
import type { FindProduct, Judgements, ModelQuestion } from "../adviser.ts";
import { batchesOf, type Draft, type Judge, temper } from "./judge.ts";
import { listingHash } from "./listing.ts";

export interface KnownQuestion extends StoredQuestion {
  /** Ids of the products asked about that it has judged as they now are. */
  judged: Set<string>;
}

/** What has been worked out for one state of the catalog. */
interface Memo {
  hashes: Map<string, string | undefined>;
  columns: LRUCache<string, Judgements>;
}

const REMEMBERED_JUDGEMENTS = 300_000;
const LOOKUP_SIZE = 500;

/** One judge's questions and judgements. A judgement belongs to a product and a question, and is made once. */
export class Bank {
  private readonly inFlight = new Map<string, Promise<void>>();
  private readonly memos = new WeakMap<FindProduct, Memo>();

  constructor(
    private readonly store: ModelStore,
    readonly judge: Judge,
  ) {}

  keyed(draft: Draft): KeyedQuestion {
    const { name } = this.judge;
    return { ...draft, judge: name, key: digest([name, spellingKey(draft.text), draft.choices.map(spellingKey)]) };
  }

  /** The questions that have judged any of the products. */
  async about(products: readonly Product[]): Promise<KnownQuestion[]> {
    const ids = new Map(products.map((product) => [listingHash(product), product.id]));
    const judged = new Map<string, Set<string>>();
    for (const listings of batchesOf([...ids.keys()], LOOKUP_SIZE)) {
      for (const { key, listing } of await this.store.judgedListings(listings)) {
        judged.getOrInsert(key, new Set()).add(ids.get(listing)!);
      }
    }
    const questions = await this.store.questions([...judged.keys()]);
    return questions
      .filter(({ judge }) => judge === this.judge.name)
      .map((question) => ({ ...question, judged: judged.get(question.key)! }));
  }

  /** The products that some of the questions have yet to judge. */
  async unjudged(questions: readonly KeyedQuestion[], products: readonly Product[]): Promise<Product[]> {
    const judged = new Map((await this.about(products)).map((known) => [known.key, known.judged]));
    return products.filter(({ id }) => questions.some(({ key }) => !judged.get(key)?.has(id)));
  }

  /** Makes and stores the judgements that are neither stored nor under way, then waits for those under way too. */
  async complete(questions: readonly KeyedQuestion[], products: readonly Product[], model: ChatModel): Promise<void> {
    const claimsOn = (product: Product): string[] => questions.map(({ key }) => `${key} ${product.id}`);
    const free = products.filter((product) => !claimsOn(product).every((claim) => this.inFlight.has(claim)));
    const claims = free.flatMap(claimsOn).filter((claim) => !this.inFlight.has(claim));
    // Claimed before the store is read, so that a judgement cannot land unseen in between.
    const work = this.judgeMissing(questions, free, model).finally(() => {
      for (const claim of claims) this.inFlight.delete(claim);
    });
    for (const claim of claims) this.inFlight.set(claim, work);
    await Promise.all([work, ...new Set(products.flatMap(claimsOn).map((claim) => this.inFlight.get(claim)))]);
  }

  /** The judgements of the question's revision, for the products that have not changed since they were judged. */
  async judgements({ key, revision, trust }: ModelQuestion, findProduct: FindProduct): Promise<Judgements> {
    const { hashes, columns } = this.memoFor(findProduct);
    const name = `${key} ${revision} ${trust}`;
    const remembered = columns.get(name);
    if (remembered) return remembered;
    const column = new Map<string, number[]>();
    for (const { productId, listing, probs } of await this.store.judgements(key, revision)) {
      if (!hashes.has(productId)) {
        const product = findProduct(productId);
        hashes.set(productId, product && listingHash(product));
      }
      // Stored probabilities are rounded.
      const total = probs.reduce((sum, prob) => sum + prob);
      const exact = probs.map((prob) => prob / total);
      if (hashes.get(productId) === listing) column.set(productId, temper(exact, trust));
    }
    columns.set(name, column);
    return column;
  }

  private async judgeMissing(
    questions: readonly KeyedQuestion[],
    products: Product[],
    model: ChatModel,
  ): Promise<void> {
    const batches = batchesOf(await this.unjudged(questions, products), this.judge.batchSize);
    const outcomes = await Promise.allSettled(batches.map((batch) => this.judgeBatch(questions, batch, model)));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }

  private async judgeBatch(questions: readonly KeyedQuestion[], batch: Product[], model: ChatModel): Promise<void> {
    const probs = await this.judge.judge(questions, batch, model);
    const listings = batch.map((product) => ({ productId: product.id, listing: listingHash(product) }));
    for (const [place, question] of questions.entries()) {
      await this.store.addJudgements(
        question,
        listings.map((listing, index) => ({ ...listing, probs: probs[index]![place]! })),
      );
    }
  }

  private memoFor(findProduct: FindProduct): Memo {
    const memo = this.memos.get(findProduct) ?? {
      hashes: new Map(),
      columns: new LRUCache({ maxSize: REMEMBERED_JUDGEMENTS, sizeCalculation: (column) => column.size + 1 }),
    };
    this.memos.set(findProduct, memo);
    return memo;
  }
}
