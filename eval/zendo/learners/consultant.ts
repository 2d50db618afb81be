import pLimit from "p-limit";
import { z } from "zod";
import type { ChatModel, ChatRequest, Message, Reply } from "../../../server/models/chat-model.ts";
import { unlessUnusable } from "../../harness/metered-model.ts";
import { applyEdit } from "../scenes/edit.ts";
import { lookSchema, physicalFault } from "../scenes/scene.ts";
import type { Edit, Scene } from "../types.ts";
import { GAME } from "./prompts.ts";

/** Enough for two scenes of eight blocks. */
const STRUCTURED_TOKENS = 1200;
/** Enough for one rule's code. No schema stops a small model that rambles, and on a CPU it would outlast the time-out. */
const TEXT_TOKENS = 300;
/** A round can ask for dozens of replies. A local server would queue them, and the wait counts towards the time-out. */
const CALLS_AT_ONCE = 4;

/** A language model that has been told the game. A reply that cannot be used is counted and comes back undefined. */
export class Consultant {
  unusableReplies = 0;
  private readonly inTurn = pLimit(CALLS_AT_ONCE);

  constructor(private readonly model: ChatModel) {}

  text(prompt: string): Promise<string | undefined> {
    return this.tolerating(() => this.model.text(requestOf([{ role: "user", content: prompt }], TEXT_TOKENS)));
  }

  /** A `sample` number asks for a random reply; without one the temperature is 0. */
  structured<T>(prompt: string | Message[], schema: z.ZodType<T>, sample?: number): Promise<T | undefined> {
    const messages = typeof prompt === "string" ? [{ role: "user" as const, content: prompt }] : prompt;
    return this.tolerating(() => this.model.structured(requestOf(messages, STRUCTURED_TOKENS, sample), schema));
  }

  private async tolerating<T>(ask: () => Promise<Reply<T>>): Promise<T | undefined> {
    const value = await unlessUnusable(this.inTurn(ask));
    if (value === undefined) this.unusableReplies++;
    return value;
  }
}

function requestOf(messages: Message[], maxTokens: number, sample?: number): ChatRequest {
  const temperature = sample === undefined ? 0 : 1;
  return { messages: [{ role: "system", content: GAME }, ...messages], maxTokens, temperature, sample };
}

export const ruleTextSchema = z.string().max(160);

/** A scene as a model writes it, which may not be able to stand. */
export const sketchSchema = z.object({
  blocks: z
    .array(
      lookSchema.extend({ grounded: z.boolean(), touching: z.array(z.int()).max(7), stackedOn: z.int().nullable() }),
    )
    .min(1)
    .max(8),
});

/** Builds as much of the sketch as is physically possible. */
export function build({ blocks }: z.infer<typeof sketchSchema>): Scene {
  if (physicalFault(blocks) === undefined) return blocks;
  const edits: Edit[] = [
    ...blocks.map(({ color, size, orientation }): Edit => ({ type: "add", look: { color, size, orientation } })),
    ...blocks.flatMap(({ stackedOn: base }, block): Edit[] =>
      base !== null && blocks[base] ? [{ type: "stack", block, base }] : [],
    ),
    ...blocks.flatMap(({ touching }, block) =>
      touching.filter((other) => blocks[other]).map((other): Edit => ({ type: "touch", block, other, touching: true })),
    ),
    ...blocks.flatMap(({ grounded, stackedOn }, block): Edit[] =>
      grounded || stackedOn !== null ? [] : [{ type: "lift", block }],
    ),
  ];
  return edits.reduce(applyEdit, []);
}
