import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { ChatOpenAICompletions, type ChatOpenAIFields } from "@langchain/openai";
import type { ChatCompletion, ChatCompletionCreateParamsNonStreaming as Body } from "openai/resources/chat/completions";
import { z } from "zod";
import {
  type ChatModel,
  type ChatRequest,
  estimateTokens,
  ModelError,
  type Reply,
  type Token,
  type Usage,
} from "./chat-model.ts";
import { Endpoint, type EndpointSettings } from "./endpoint.ts";

/** The documented cap is 20, but some of OpenAI's and Azure's models refuse more than this. */
const TOP_LOGPROBS = 5;
/** As OpenAI writes it. Unlike -Infinity, it survives JSON. */
const LOG_OF_ZERO = -9999;

const usageSchema = z.object({ prompt_tokens: z.int().positive(), completion_tokens: z.int().nonnegative() });
const alternativeSchema = z.object({ token: z.string(), logprob: z.number().nullable() });
const logprobsSchema = z.object({
  content: z.array(alternativeSchema.extend({ top_logprobs: z.array(alternativeSchema) })),
});

type Send = (body: Body, signal?: AbortSignal | null) => Promise<ChatCompletion>;

/** LangChain's model, with its requests sent our way. */
class RoutedChat extends ChatOpenAICompletions {
  constructor(fields: ChatOpenAIFields, send: Send) {
    super({ ...fields, apiKey: "unused", disableStreaming: true });
    this.completionWithRetry = ((body: Body, options?: { signal?: AbortSignal | null }) =>
      send(body, options?.signal)) as ChatOpenAICompletions["completionWithRetry"];
  }
}

/** A model on OpenAI or on any server that speaks its chat API, such as Ollama, llama.cpp and vLLM. */
export class OpenAiModel implements ChatModel {
  private readonly endpoint: Endpoint;

  constructor(
    readonly name: string,
    settings: EndpointSettings,
  ) {
    this.endpoint = new Endpoint(settings);
  }

  async text(request: ChatRequest): Promise<Reply<string>> {
    const { reply } = await this.invoke(request, {});
    return reply;
  }

  async structured<T>(request: ChatRequest, schema: z.ZodType<T>): Promise<Reply<T>> {
    const json_schema = {
      name: "reply",
      strict: true,
      schema: { ...z.toJSONSchema(schema, { reused: "ref" }), $schema: undefined },
    };
    const { reply, cutOff } = await this.invoke(request, { response_format: { type: "json_schema", json_schema } });
    if (cutOff) throw new ModelError("unusable", "The model's reply was cut off.", reply.usage);
    const parsed = schema.safeParse(jsonIn(reply.value));
    if (!parsed.success) throw new ModelError("unusable", "The model's reply does not fit the schema.", reply.usage);
    return { ...reply, value: parsed.data };
  }

  /** The model as LangChain's agents take it. `onCall` hears of each call that gets a reply. */
  langChain(fields: ChatOpenAIFields, onCall: (usage: Usage, completion: ChatCompletion) => void): BaseChatModel {
    return new RoutedChat({ ...fields, model: this.name }, async (body, signal) => {
      const completion = await this.endpoint.complete(body, signal);
      onCall(usageOf(body, completion), completion);
      return completion;
    });
  }

  private async invoke(
    { messages, maxTokens, temperature, topP, logprobs, signal }: ChatRequest,
    modelKwargs: Partial<Body>,
  ): Promise<{ reply: Reply<string>; cutOff: boolean }> {
    let usage!: Usage;
    let choice!: ChatCompletion.Choice;
    const fields = {
      maxTokens,
      temperature,
      topP,
      modelKwargs,
      ...(logprobs && { logprobs, topLogprobs: TOP_LOGPROBS }),
    };
    const chat = this.langChain(fields, (used, completion) => {
      usage = used;
      choice = completion.choices[0]!;
    });
    const message = await chat
      .invoke(
        messages.map(({ role, content }) => [role, content]),
        { signal },
      )
      .catch((error: unknown) => {
        throw signal?.aborted ? new ModelError("unavailable", "The call to the model was cancelled.") : error;
      });
    if (choice.message.refusal || choice.finish_reason === "content_filter") {
      throw new ModelError("unusable", "The model refused to reply.", usage);
    }
    return {
      reply: { value: message.text, usage, tokens: tokensOf(choice) },
      cutOff: choice.finish_reason === "length",
    };
  }
}

/** A server that reports no usage must not escape the caps. */
function usageOf(body: Body, completion: ChatCompletion): Usage {
  const usage = usageSchema.safeParse(completion.usage).data;
  return {
    inputTokens: usage?.prompt_tokens ?? estimateTokens(JSON.stringify(body.messages)),
    outputTokens: usage?.completion_tokens ?? estimateTokens(completion.choices[0]!.message.content ?? ""),
  };
}

function tokensOf(choice: ChatCompletion.Choice): Token[] | undefined {
  return logprobsSchema
    .safeParse(choice.logprobs)
    .data?.content.map((entry) => ({ ...tokenOf(entry), alternatives: entry.top_logprobs.map(tokenOf) }));
}

/** llama.cpp writes null for a probability of zero. */
function tokenOf({ token, logprob }: z.infer<typeof alternativeSchema>): Omit<Token, "alternatives"> {
  return { text: token, logprob: logprob ?? LOG_OF_ZERO };
}

/** A server that does not enforce the schema may put a code fence round the object. */
function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
  } catch {
    return undefined;
  }
}
