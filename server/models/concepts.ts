import { z } from "zod";
import type { ChatModel, ChatRequest, Reply } from "./chat-model.ts";

export interface ConceptRequest extends Pick<ChatRequest, "temperature" | "topP" | "sample" | "signal"> {
  /** The problem, with its data. */
  problem: string;
  /** Completes "List 8 concepts that …", such as "might bear on the rule". */
  purpose: string;
  count: number;
}

const TOKENS_PER_CONCEPT = 24;

/**
 * The first step of Mixture of Concepts (Lee et al., NAACL 2025). Independent samples repeat each other, but a model
 * that writes one list sees what it has already said. Gives at most `count` concepts, none of them twice.
 */
export async function proposeConcepts(
  model: ChatModel,
  { problem, purpose, count, ...sampling }: ConceptRequest,
): Promise<Reply<string[]>> {
  const instruction =
    `List ${count} elementary concepts that ${purpose}. Give each in a few words, and make each unlike the others. ` +
    `Reply in JSON, as {"concepts": [string]}.`;
  // The bounds keep a small model from rambling past maxTokens. A reply that oversteps them is still of use.
  const concepts = z.array(z.string().meta({ maxLength: 60 })).meta({ minItems: count, maxItems: count });
  const reply = await model.structured(
    {
      ...sampling,
      messages: [{ role: "user", content: `${problem}\n\n${instruction}` }],
      maxTokens: 32 + TOKENS_PER_CONCEPT * count,
    },
    z.object({ concepts }),
  );
  const byWords = new Map<string, string>();
  for (const concept of reply.value.concepts) {
    const words = concept
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join(" ");
    if (words && !byWords.has(words)) byWords.set(words, concept.trim());
  }
  return { value: [...byWords.values()].slice(0, count), usage: reply.usage };
}
