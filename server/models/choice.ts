import { z } from "zod";
import type { ChatModel } from "./chat-model.ts";
import type { OpenAiModel } from "./openai.ts";

export type ModelChoice = { kind: "none" } | { kind: "embedded" } | { kind: "openai"; name: string };

export const MODEL_CHOICES = "embedded, none or openai:NAME";

/** The value of the --model flag. */
export const modelChoiceSchema: z.ZodType<ModelChoice, string> = z
  .string()
  .regex(/^(none|embedded|openai:\S+)$/, `Expected ${MODEL_CHOICES}`)
  .transform((flag) =>
    flag === "none" || flag === "embedded" ? { kind: flag } : { kind: "openai", name: flag.slice("openai:".length) },
  );

export function modelFlag(choice: ModelChoice): string {
  return choice.kind === "openai" ? `openai:${choice.name}` : choice.kind;
}

/** The language model that was chosen, if any. LangChain is slow to load, so nothing else imports it. */
export async function openChatModel(
  choice: ModelChoice,
  env = process.env,
  maxRetries?: number,
): Promise<(ChatModel & Pick<OpenAiModel, "langChain">) | undefined> {
  if (choice.kind !== "openai") return undefined;
  const { OpenAiModel } = await import("./openai.ts");
  return new OpenAiModel(choice.name, { apiKey: env.OPENAI_API_KEY, baseUrl: env.OPENAI_BASE_URL, maxRetries });
}
