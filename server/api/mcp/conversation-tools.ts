import { randomUUID } from "node:crypto";
import { z } from "zod";
import { inputSchema, openingSchema, turnSchema } from "../../assistant/turn.ts";
import { conversationRefSchema } from "../schemas.ts";
import { type Tool, tool } from "./tool.ts";

const [answer, text, undo, reject] = inputSchema.options;

const inputRef = conversationRefSchema.extend({
  inputId: answer.shape.id.optional().describe("Any unique text. A call repeated with the same one changes nothing."),
});

/** A tool whose arguments are the fields of one type of input. */
function inputTool(name: string, schema: (typeof inputSchema.options)[number], description: string): Tool {
  const fields = (schema as z.ZodObject).omit({ id: true, type: true });
  return tool({
    name,
    description,
    readOnly: false,
    input: z.object({ ...fields.shape, ...inputRef.shape }),
    output: turnSchema,
    run({ conversations }, args) {
      const { conversationId, inputId: id = randomUUID() } = inputRef.parse(args);
      return conversations.send(conversationId, inputSchema.parse({ ...args, id, type: schema.shape.type.value }));
    },
  });
}

export const CONVERSATION_TOOLS: Tool[] = [
  tool({
    name: "start_conversation",
    description:
      "Start finding the one product that a shopper wants, from their own words. Returns the likeliest products " +
      "and the question whose answer would narrow them most. Use it when a search returns too many good results.",
    readOnly: false,
    input: openingSchema,
    output: turnSchema,
    run: ({ conversations }, opening) => conversations.open(opening),
  }),
  inputTool(
    "answer_question",
    answer,
    'Answer the current question with one or more of its options; the one of kind "unsure" if the shopper cannot ' +
      "say. Returns the new ranking and the next best question, which is null when none is worth asking.",
  ),
  inputTool("send_message", text, 'Add something that the shopper said, such as "under $50" or "no leather".'),
  inputTool("reject_product", reject, "Turn down one of the suggested products."),
  inputTool("undo", undo, "Take back the last input, an earlier one, or a chip."),
  tool({
    name: "get_conversation",
    description: "The current question, products and history of a conversation.",
    readOnly: true,
    input: conversationRefSchema,
    output: turnSchema,
    run: ({ conversations }, { conversationId }) => conversations.view(conversationId),
  }),
];
