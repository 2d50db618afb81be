import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import type { ShopperEvent, Start } from "../api/schemas.ts";
import type { Assistant } from "../assistant/assistant.ts";
import { InputError, OPENING_ID, type Step } from "../assistant/step.ts";
import type { Input, ReplayedTurn, Turn } from "../assistant/turn.ts";
import type { ConversationStore, StoredConversation } from "../store/conversation-store.ts";
import { Refusal } from "./refusal.ts";

export const MAX_TURNS = 200;

const ID_FORM = /^[0-9a-f-]{36}$/;

interface Events {
  /** A step was stored. `sender` is what the caller of `send` gave. */
  stored: [event: { step: Step; turn: Turn; trial: boolean; sender?: string }];
}

/** What every door does with a conversation. An input is stored exactly once, before its turn is returned. */
export class Conversations extends EventEmitter<Events> {
  readonly #lastInLine = new Map<string, Promise<unknown>>();

  constructor(
    private readonly store: ConversationStore,
    private readonly assistant: () => Assistant,
  ) {
    super();
  }

  open({ trial = false, ...opening }: Start): Promise<Turn> {
    const id = randomUUID();
    return this.#inLine(id, async () => {
      const { step, turn } = await this.assistant().open(id, opening);
      await this.store.create(id, step, trial);
      this.emit("stored", { step, turn, trial });
      return turn;
    });
  }

  send(id: string, input: Input, sender?: string): Promise<Turn> {
    return this.#inLine(id, async () => {
      if (input.id === OPENING_ID) throw new Refusal("bad-request", `id: "${OPENING_ID}" is taken by the opening.`);
      // If another node stores a turn first, this input is judged again after that one.
      for (let known = this.#awaiting(id, input); ; known = undefined) {
        const { steps, trial } = known ?? (await this.#read(id));
        if (steps.some((step) => step.input.id === input.id)) {
          await this.store.flushed();
          return this.assistant().view(id, steps);
        }
        if (steps.length > MAX_TURNS) {
          throw new Refusal("too-many-turns", `A conversation holds ${MAX_TURNS} turns at most. Start a new one.`);
        }
        const { step, turn } = await this.assistant().respond(id, steps, input);
        if (!(await this.store.append(id, steps, step))) continue;
        this.emit("stored", { step, turn, trial, sender });
        return turn;
      }
    });
  }

  view(id: string): Promise<Turn> {
    return this.#inLine(id, async () => {
      const { steps } = await this.#read(id);
      return this.assistant().view(id, steps);
    });
  }

  async replay(id: string): Promise<ReplayedTurn[]> {
    const { steps } = await this.#read(id);
    return this.assistant().replay(id, steps);
  }

  async track(id: string, { type }: ShopperEvent): Promise<void> {
    if (!ID_FORM.test(id) || !(await this.store.track(id, type))) throw unknownConversation();
  }

  async delete(id: string): Promise<void> {
    if (!ID_FORM.test(id) || !(await this.store.delete(id))) throw unknownConversation();
  }

  /** Resolves when the work that has been accepted so far is done. */
  async settled(): Promise<void> {
    await Promise.all(this.#lastInLine.values());
  }

  /** Nearly every input is a new tap on the question that this node asked last, which needs no look at the database first. */
  #awaiting(id: string, input: Input): StoredConversation | undefined {
    if (input.type !== "answer" || input.replaces) return undefined;
    const seen = this.store.lastSeen(id);
    const isAwaited = seen?.steps.at(-1)!.question?.id === input.questionId;
    return isAwaited && seen.steps.every((step) => step.input.id !== input.id) ? seen : undefined;
  }

  async #read(id: string): Promise<StoredConversation> {
    const conversation = ID_FORM.test(id) && (await this.store.read(id));
    if (!conversation) throw unknownConversation();
    return conversation;
  }

  /** One thing at a time for each conversation, so that a resent input waits for the first copy and costs nothing. */
  async #inLine<T>(id: string, work: () => Promise<T>): Promise<T> {
    const result = this.#lastInLine.get(id)?.then(work) ?? work();
    const done = result.catch(() => {});
    this.#lastInLine.set(id, done);
    try {
      return await result;
    } catch (error) {
      throw error instanceof InputError ? new Refusal(error.code, error.message) : error;
    } finally {
      if (this.#lastInLine.get(id) === done) this.#lastInLine.delete(id);
    }
  }
}

export function unknownConversation(): Refusal {
  return new Refusal("unknown-conversation", "There is no such conversation. It may have expired or been deleted.");
}
