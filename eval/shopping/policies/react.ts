import { AIMessage, type BaseMessage, createAgent, createMiddleware, HumanMessage, tool, ToolMessage } from "langchain";
import { z } from "zod";
import type { Usage } from "../../../server/models/chat-model.ts";
import type { OpenAiModel } from "../../../server/models/openai.ts";
import { listProducts, type Questioner, ROLE } from "./published.ts";

const SYSTEM_PROMPT = `${ROLE} On each turn, first reason briefly about which products remain and what would tell them apart. Then call ask_customer with one yes/no question.`;
const OPENING = "I want one of these. Ask me a short yes/no question about one feature.";
const MAX_TOKENS = 200;

const askSchema = z.object({ question: z.string().min(1) });
// The agent stops at each call of the tool, and resumes with the shopper's answer as its observation.
const askCustomer = tool(({ question }) => question, {
  name: "ask_customer",
  description: "Asks the customer one yes/no question and returns the answer.",
  schema: askSchema,
  returnDirect: true,
});

/** ReAct (Yao et al., 2023) as a LangChain agent, which keeps its thoughts from one question to the next. */
export function reactQuestioner(client: Pick<OpenAiModel, "langChain">): Questioner {
  const messages: BaseMessage[] = [];
  return async ({ products, dialogue }, model) => {
    messages.push(
      dialogue.length === 0
        ? new HumanMessage(`${listProducts(products)}\n\n${OPENING}`)
        : observation(messages.at(-1) as AIMessage, dialogue.at(-1)!.answer),
    );
    let usage: Usage;
    let step!: AIMessage;
    const metering = createMiddleware({
      name: "metering",
      async wrapModelCall(request, handler) {
        const key = [SYSTEM_PROMPT, MAX_TOKENS, askCustomer.description, request.messages.map(essenceOf)];
        const { value } = await model.call(key, async () => ({ value: essenceOf(await handler(request)), usage }));
        return (step = new AIMessage(value));
      },
    });
    const agent = createAgent({
      model: client.langChain({ maxTokens: MAX_TOKENS, temperature: 0 }, (used) => (usage = used)),
      tools: [askCustomer],
      systemPrompt: SYSTEM_PROMPT,
      middleware: [metering],
    });
    await agent.invoke({ messages }).catch((error: unknown) => {
      throw (error as Error).cause ?? error;
    });
    messages.push(step);
    // A model that cannot call tools writes its question at the end of its reasoning.
    const question =
      askSchema.safeParse(step.tool_calls?.[0]?.args).data?.question ?? step.text.match(/[^.!?:"\n]+\?/g)?.at(-1);
    return question ? [question.trim()] : [];
  };
}

/** A message without its timings and ids. Only a first, well-formed call of the tool counts. */
function essenceOf(message: BaseMessage): { content: string; tool_calls: AIMessage["tool_calls"] } {
  const calls = AIMessage.isInstance(message) ? (message.tool_calls ?? []) : [];
  const wellFormed = calls.filter(({ name, args }) => name === askCustomer.name && askSchema.safeParse(args).success);
  return { content: message.text, tool_calls: wellFormed.slice(0, 1) };
}

function observation(step: AIMessage, answer: string): BaseMessage {
  const id = step.tool_calls?.[0]?.id;
  return id ? new ToolMessage({ tool_call_id: id, content: answer }) : new HumanMessage(answer);
}
