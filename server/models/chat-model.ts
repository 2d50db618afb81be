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
  /** Asks for the likeliest alternatives to each token. A server may give none. */
  logprobs?: boolean;
  signal?: AbortSignal;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

export interface Token {
  text: string;
  logprob: number;
  alternatives: { text: string; logprob: number }[];
}

export interface Reply<T> {
  value: T;
  usage: Usage;
  tokens?: Token[];
}

/** A language model. Both methods reject with a ModelError. */
export interface ChatModel {
  name: string;
  /** Free text, which may be cut off at maxTokens. */
  text(request: ChatRequest): Promise<Reply<string>>;
  /**
   * JSON that fits the schema, whose root is an object with every property required.
   * Some servers enforce the schema without showing it to the model, so the prompt should describe it too.
   */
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

/** A cautious count, for where the server has not yet given one. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 3);
}

export function isUnusable(error: unknown): error is ModelError {
  return error instanceof ModelError && error.failure === "unusable";
}

/** Rejects if the key, the address or the model's name is wrong. */
export async function checkModel(model: ChatModel): Promise<void> {
  await model.text({ messages: [{ role: "user", content: "Say OK." }], maxTokens: 4, temperature: 0 });
}
