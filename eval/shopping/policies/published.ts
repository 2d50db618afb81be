// The method of Piriyakulkij, Kuleshov and Ellis (2023), and the frame that its two baselines share with it.
import { z } from "zod";
import type { Product } from "../../../catalog/product.ts";
import type { Option } from "../../../server/assistant/turn.ts";
import { expectedGainBits } from "../../../server/inquiry/information.ts";
import type { ChatModel, Message } from "../../../server/models/chat-model.ts";
import { type MeteredModel, unlessUnusable } from "../../harness/metered-model.ts";
import { quoteListing } from "../listing.ts";
import { NOT_SURE, type Policy, SHOWN } from "./policy.ts";
import type { Search } from "./search.ts";

const CANDIDATES = 10;
const PROPOSALS = 8;
const QUESTION_LENGTH = 150;

const OPTIONS: Option[] = [{ id: "yes", label: "Yes", kind: "yes" }, { id: "no", label: "No", kind: "no" }, NOT_SURE];

export const ROLE =
  "You are a shop assistant. A customer wants exactly one of the listed products. Find out which by asking yes/no questions about what they want.";

export interface Situation {
  products: Product[];
  dialogue: { question: string; answer: string }[];
}

/** Writes candidates for the next question. Where it writes several, the most informative is asked. */
export type Questioner = (situation: Situation, model: MeteredModel) => Promise<string[]>;

/**
 * Yes/no questions under an exact belief, with one model call for each question and product as a hard likelihood.
 * The method was made for ten products, so on a whole catalog it gets the ten best search results.
 */
export function yesNoPolicy(search: Search, newQuestioner: () => Questioner): Policy {
  return (opening, context) => {
    const model = context.model!;
    const products = search(opening)
      .slice(0, opening.productIds?.length ?? CANDIDATES)
      .map(({ product }) => product);
    const questioner = newQuestioner();
    const dialogue: Situation["dialogue"] = [];
    let survivors = products;
    let asked: { text: string; yesSayers: Product[] } | undefined;

    async function judge(text: string): Promise<NonNullable<typeof asked> & { gainBits: number }> {
      const saysYes: boolean[] = [];
      for (const product of survivors) saysYes.push(await wouldSayYes(model, product, text));
      const gainBits = expectedGainBits(
        survivors.map(() => 1 / survivors.length),
        saysYes.map((yes) => (yes ? [1, 0] : [0, 1])),
      );
      return { text, yesSayers: survivors.filter((_, index) => saysYes[index]), gainBits };
    }

    return {
      standing: () => ({
        shown: [...new Set([...survivors, ...products])].slice(0, SHOWN).map(({ id }) => id),
        belief: new Map(survivors.map(({ id }) => [id, 1 / survivors.length])),
        stated: 1 / survivors.length,
      }),
      async ask() {
        if (survivors.length < 2) return undefined;
        const judged = [];
        for (const text of new Set(await questioner({ products, dialogue }, model))) judged.push(await judge(text));
        [asked] = judged.sort((a, b) => b.gainBits - a.gainBits);
        return asked && { text: asked.text, topic: asked.text, options: OPTIONS };
      },
      hear({ kind, label }) {
        const { text, yesSayers } = asked!;
        dialogue.push({ question: text, answer: label });
        const consistent = survivors.filter((product) => kind === (yesSayers.includes(product) ? "yes" : "no"));
        if (consistent.length > 0) survivors = consistent;
      },
    };
  };
}

export const proposeSeveral: Questioner = (situation, model) =>
  writeQuestions(model, situation, PROPOSALS, `Write ${PROPOSALS} different yes/no questions that you could ask next.`);

export const proposeOne: Questioner = (situation, model) =>
  writeQuestions(model, situation, 1, "Write the one yes/no question that you ask next.");

export function listProducts(products: Product[]): string {
  return `Products:\n${products.map((product, index) => `${index + 1}. ${quoteListing(product)}`).join("\n")}`;
}

async function writeQuestions(
  model: ChatModel,
  { products, dialogue }: Situation,
  count: number,
  order: string,
): Promise<string[]> {
  const exchanges = dialogue.map(({ question, answer }) => `You: ${question}\nCustomer: ${answer}`);
  const prompt = [
    listProducts(products),
    ...exchanges,
    `${order} A question is short, and is about one feature. Reply with a JSON object whose "questions" is a list of strings.`,
  ];
  const schema = z.object({ questions: z.array(z.string().min(1).max(QUESTION_LENGTH)).min(1).max(count) });
  const request = { messages: chat(ROLE, prompt.join("\n\n")), maxTokens: 20 + 60 * count, temperature: 0 };
  return (await unlessUnusable(model.structured(request, schema)))?.questions ?? [];
}

async function wouldSayYes(model: ChatModel, product: Product, question: string): Promise<boolean> {
  const messages = chat(
    'Say how a customer who wants exactly this product would answer the question. Reply with JSON: {"answer": "Yes"} or {"answer": "No"}.',
    `Product: ${quoteListing(product)}\nQuestion: ${JSON.stringify(question)}`,
  );
  const schema = z.object({ answer: z.enum(["Yes", "No"]) });
  return (
    (await unlessUnusable(model.structured({ messages, maxTokens: 20, temperature: 0 }, schema)))?.answer === "Yes"
  );
}

function chat(system: string, user: string): Message[] {
  return [
    { role: "system", content: system },
    { role: "user", content: user },
  ];
}
