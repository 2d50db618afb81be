import type { z } from "zod";

export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
}

export interface ChatRequest {
  messages: Message[];
  maxTokens: number;
  temperature?: number;
  topP?: number;
  /** Tells apart independent samples of one prompt, so that a cache keeps each of them. */
  sample?: number;
  signal?: AbortSignal;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

export interface Reply<T> {
  value: T;
  usage: Usage;
}

/** A language model. Both methods reject with a ModelError. */
export interface ChatModel {
  name: string;
  /** Free text, which may be cut off at maxTokens. */
  text(request: ChatRequest): Promise<Reply<string>>;
  /** JSON that fits the schema, whose root is an object with every property required. */
  structured<T>(request: ChatRequest, schema: z.ZodType<T>): Promise<Reply<T>>;
}

/** "unusable": the model replied, but refused, was cut off or broke the schema. "unavailable": there was no reply. */
export type ModelFailure = "unusable" | "unavailable" | "over-budget";

export class ModelError extends Error {
  constructor(
    readonly failure: ModelFailure,
    message: string,
    readonly usage?: Usage,
  ) {
    super(message);
  }
}
