import { z } from "zod";
import { type ChatModel, type ChatRequest, ModelError } from "../../server/models/chat-model.ts";

export interface ScriptedCall extends ChatRequest {
  /** All the messages, joined. */
  prompt: string;
  /** The JSON Schema of a structured call. */
  schema?: any;
}

/** A ChatModel whose replies come from a function: a string for text, an object for a structured call. It may throw. */
export function scriptedModel(script: (call: ScriptedCall, index: number) => unknown, name = "scripted") {
  const calls: ScriptedCall[] = [];
  const usage = { inputTokens: 100, outputTokens: 10 };
  const run = async (request: ChatRequest, schema?: unknown) => {
    const call = { ...request, schema, prompt: request.messages.map((message) => message.content).join("\n") };
    return script(call, calls.push(call) - 1);
  };
  const model: ChatModel = {
    name,
    text: async (request) => ({ value: String(await run(request)), usage }),
    structured: async (request, schema) => {
      const parsed = schema.safeParse(await run(request, z.toJSONSchema(schema)));
      if (!parsed.success) throw new ModelError("unusable", "The model's reply does not fit the schema.", usage);
      return { value: parsed.data, usage };
    },
  };
  return Object.assign(model, { calls });
}
