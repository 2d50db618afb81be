import OpenAI, { APIConnectionError, APIConnectionTimeoutError, APIError } from "openai";
import type { ChatCompletion, ChatCompletionCreateParamsNonStreaming as Body } from "openai/resources/chat/completions";
import { z } from "zod";
import { messageOf, UserError } from "../../catalog/errors.ts";
import { estimateTokens, ModelError } from "./chat-model.ts";
import { within } from "./deadline.ts";
import { Dialect } from "./dialect.ts";

export interface EndpointSettings {
  apiKey?: string;
  baseUrl?: string;
  /** For one call, with its retries. */
  timeoutMs?: number;
  maxRetries?: number;
}

const OPENAI_URL = "https://api.openai.com/v1";
/** A local model on a small machine can take minutes over one reply. */
const TIMEOUT_MS = 300_000;

const completionSchema = z.object({
  choices: z.array(z.object({ message: z.object({ content: z.string().nullish() }) })).min(1),
});

/** An OpenAI-compatible server. Only the openai client retries, because it honours Retry-After. */
export class Endpoint {
  private readonly dialect = new Dialect();
  private client?: OpenAI;

  constructor(private readonly settings: EndpointSettings) {}

  /** Rejects with a ModelError that holds no key. */
  async complete(body: Body, cancel?: AbortSignal | null): Promise<ChatCompletion> {
    const timeout = AbortSignal.timeout(this.settings.timeoutMs ?? TIMEOUT_MS);
    const signal = cancel ? AbortSignal.any([cancel, timeout]) : timeout;
    // The client ignores the signal while it waits to retry.
    const completion = await within(signal, this.negotiate(body, signal)).catch((error: unknown) => {
      throw new ModelError(
        "unavailable",
        explain(error, body.model) ?? `The call to the model failed: ${this.redact(messageOf(error))}`,
      );
    });
    if (signal.aborted) {
      // The server may well have done the work, and bill for it.
      const usage = { inputTokens: estimateTokens(JSON.stringify(body.messages)), outputTokens: 0 };
      throw new ModelError("unavailable", "The model server did not reply in time.", usage);
    }
    if (!completionSchema.safeParse(completion).success) {
      throw new ModelError("unavailable", "The model server's reply is not a chat completion. Check OPENAI_BASE_URL.");
    }
    return completion!;
  }

  private async negotiate(body: Body, signal: AbortSignal): Promise<ChatCompletion> {
    this.client ??= this.connect();
    for (;;) {
      const version = this.dialect.version;
      try {
        return await this.client.chat.completions.create(this.dialect.phrase(body), { signal });
      } catch (error) {
        if (!(error instanceof APIError && [400, 403, 422].includes(error.status))) throw error;
        // Another call may have learnt from the same refusal meanwhile.
        if (this.dialect.version === version) this.dialect.learn(error.message);
        if (this.dialect.version === version) throw error;
      }
    }
  }

  private connect(): OpenAI {
    const { apiKey, baseUrl, maxRetries } = this.settings;
    if (!apiKey && !baseUrl) throw new UserError("Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local model server.");
    if (baseUrl && !z.url({ protocol: /^https?$/ }).safeParse(baseUrl).success) {
      throw new UserError("OPENAI_BASE_URL must be an address such as http://127.0.0.1:11434/v1.");
    }
    // Local servers need no key, but the client insists on one.
    return new OpenAI({ apiKey: apiKey || "none", baseURL: baseUrl || OPENAI_URL, maxRetries, logLevel: "off" });
  }

  /** Servers quote the key that they refuse, whole or in part. */
  private redact(message: string): string {
    const { apiKey } = this.settings;
    const hidden = apiKey ? message.replaceAll(apiKey, "[key]") : message;
    return hidden.replace(/\bsk-[\w*-]+|(?<=\/\/)[^/\s]+(?=@)/g, "[key]").slice(0, 400);
  }
}

function explain(error: unknown, model: string): string | undefined {
  if (error instanceof UserError) return error.message;
  if (error instanceof APIConnectionTimeoutError) return "The model server did not reply in time.";
  if (error instanceof APIConnectionError) return "The model server cannot be reached. Check OPENAI_BASE_URL.";
  if (!(error instanceof APIError)) return undefined;
  if (error.status === 401) return "The model server refused the key. Check OPENAI_API_KEY.";
  if (error.status === 404) return `The model server has no model "${model}". Check --model and OPENAI_BASE_URL.`;
  return error.code === "insufficient_quota" ? "The model account has run out of credit." : undefined;
}
