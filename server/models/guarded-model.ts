import pLimit, { type LimitFunction } from "p-limit";
import type { z } from "zod";
import { type ChatModel, type ChatRequest, ModelError, type Reply } from "./chat-model.ts";

const FIRST_PAUSE_MS = 15_000;
const LONGEST_PAUSE_MS = 600_000;
/** More than it takes to narrow a refused batch down to its one bad product. */
const UNUSABLE_IN_A_ROW = 12;
const QUEUED_PER_SLOT = 4;

/** Limits the calls in flight, and leaves a failing server alone for longer and longer. */
export class GuardedModel implements ChatModel {
  readonly name: string;
  private readonly slots: LimitFunction;
  private readonly closing = new AbortController();
  private pause?: { until: number; ms: number; cause: string };
  private unusable = 0;

  constructor(
    private readonly model: ChatModel,
    concurrency: number,
  ) {
    this.name = model.name;
    this.slots = pLimit(concurrency);
  }

  /** Why the last call failed, if none has succeeded since. */
  get failure(): string | undefined {
    return this.pause?.cause;
  }

  text(request: ChatRequest): Promise<Reply<string>> {
    return this.call(() => this.model.text({ ...request, signal: this.closing.signal }));
  }

  structured<T>(request: ChatRequest, schema: z.ZodType<T>): Promise<Reply<T>> {
    return this.call(() => this.model.structured({ ...request, signal: this.closing.signal }, schema));
  }

  /** Cancels the calls in flight, and refuses later ones. */
  close(): void {
    this.closing.abort();
  }

  private async call<T>(ask: () => Promise<Reply<T>>): Promise<Reply<T>> {
    if (this.slots.pendingCount >= QUEUED_PER_SLOT * this.slots.concurrency) {
      throw new ModelError("unavailable", "The model server cannot keep up with the shoppers.");
    }
    return this.slots(async () => {
      if (this.closing.signal.aborted) throw new ModelError("unavailable", "The model has been closed.");
      if (this.pause && Date.now() < this.pause.until) throw new ModelError("unavailable", this.pause.cause);
      try {
        const reply = await ask();
        [this.pause, this.unusable] = [undefined, 0];
        return reply;
      } catch (error) {
        if (error instanceof ModelError) this.noteFailure(error);
        throw error;
      }
    });
  }

  private noteFailure({ failure, message }: ModelError): void {
    if (failure === "unusable" && ++this.unusable < UNUSABLE_IN_A_ROW) return;
    // Calls that were in flight together fail together, and count once.
    if (this.pause && Date.now() < this.pause.until) return;
    const ms = this.pause ? Math.min(2 * this.pause.ms, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
    this.pause = { until: Date.now() + ms, ms, cause: message };
  }
}
