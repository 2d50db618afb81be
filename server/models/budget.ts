import type { Account, ModelStore } from "../store/model-store.ts";
import { dayOf } from "../store/values.ts";
import { type ChatModel, type ChatRequest, estimateTokens, ModelError, type Reply, type Usage } from "./chat-model.ts";
import { digest } from "./digest.ts";

export interface BudgetSettings {
  tokensPerConversation: number;
  tokensPerDay: number;
  /** US dollars for a million tokens. */
  inputPrice: number;
  outputPrice: number;
}

export const DEFAULT_BUDGET: BudgetSettings = {
  tokensPerConversation: 50_000,
  tokensPerDay: 2_000_000,
  inputPrice: 0,
  outputPrice: 0,
};

export interface Spent {
  calls: number;
  tokens: number;
}

interface Cap {
  account: Account;
  tokens: number;
  refusal: string;
  /** A running total, kept if it is given. */
  spent?: Spent;
}

const NOTHING: Usage = { inputTokens: 0, outputTokens: 0 };

/** Hands out a model whose calls are booked to accounts, and refused once an account is spent. */
export class Budget {
  constructor(
    private readonly store: ModelStore,
    readonly settings: BudgetSettings,
  ) {}

  /** For a conversation, or without one for the shop's own checks. */
  serving(model: ChatModel, conversationId?: string): ChatModel {
    const { tokensPerConversation, tokensPerDay } = this.settings;
    return this.capped(model, (day) => {
      const daily: Cap = {
        account: { kind: "serving", account: day, day },
        tokens: tokensPerDay,
        refusal: `Today's ${tokensPerDay} model tokens are spent. WHITTLE_TOKENS_PER_DAY sets the cap.`,
      };
      if (conversationId === undefined) return [daily];
      const own: Cap = {
        account: { kind: "conversation", account: digest(conversationId), day },
        tokens: tokensPerConversation,
        refusal: `A conversation has spent its ${tokensPerConversation} model tokens. WHITTLE_TOKENS_PER_CONVERSATION sets the cap.`,
      };
      return [own, daily];
    });
  }

  /** For one run of `whittle prepare`, which must not use up the shoppers' day. */
  preparing(model: ChatModel, tokens: number): { model: ChatModel; spent: Spent } {
    const account = crypto.randomUUID();
    const refusal = `This run has spent its ${tokens} tokens. --max-tokens sets the cap.`;
    const spent: Spent = { calls: 0, tokens: 0 };
    return {
      model: this.capped(model, (day) => [{ account: { kind: "preparing", account, day }, tokens, refusal, spent }]),
      spent,
    };
  }

  priceOf({ inputTokens, outputTokens }: Usage): number {
    return (inputTokens * this.settings.inputPrice + outputTokens * this.settings.outputPrice) / 1e6;
  }

  private capped(model: ChatModel, capsOn: (day: string) => Cap[]): ChatModel {
    return {
      name: model.name,
      text: (request) => this.spend(capsOn(dayOf(Date.now())), request, () => model.text(request)),
      structured: (request, schema) =>
        this.spend(capsOn(dayOf(Date.now())), request, () => model.structured(request, schema)),
    };
  }

  /** Books the most that the call should cost before making it, so that calls in flight count too. */
  private async spend<T>(caps: Cap[], request: ChatRequest, call: () => Promise<Reply<T>>): Promise<Reply<T>> {
    const held: Usage = {
      inputTokens: estimateTokens(JSON.stringify(request.messages)),
      outputTokens: request.maxTokens,
    };
    const booked: Cap[] = [];
    let used: Usage | undefined;
    try {
      for (const cap of caps) {
        if (!(await this.store.charge(cap.account, { ...held, calls: 0, spendUsd: 0 }, cap.tokens))) {
          throw new ModelError("over-budget", cap.refusal);
        }
        booked.push(cap);
      }
      const reply = await call();
      used = reply.usage;
      return reply;
    } catch (error) {
      if (error instanceof ModelError) used = error.usage;
      throw error;
    } finally {
      for (const cap of booked) await this.settle(cap, held, used);
    }
  }

  private async settle({ account, spent }: Cap, held: Usage, used = NOTHING): Promise<void> {
    const calls = used === NOTHING ? 0 : 1;
    await this.store.charge(account, {
      calls,
      inputTokens: used.inputTokens - held.inputTokens,
      outputTokens: used.outputTokens - held.outputTokens,
      spendUsd: this.priceOf(used),
    });
    if (!spent) return;
    spent.calls += calls;
    spent.tokens += used.inputTokens + used.outputTokens;
  }
}
