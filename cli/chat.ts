import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { Command } from "commander";
import { UserError } from "../catalog/errors.ts";
import { inputSchema, openingSchema, type Suggestion, type Turn } from "../server/assistant/turn.ts";
import { WARNINGS } from "../server/shop/log.ts";
import { checked } from "../server/shop/refusal.ts";
import { IN_MEMORY } from "../server/store/location.ts";
import { openShop, type ShopFlags, withShopFlags } from "./shop-options.ts";

const SHOWN = 5;
const LETTERS = "abcde";
const HELP = 'Answer with a number (or several: "1 3"), or type anything. Also: "not b", "undo", "new", "quit".';

export const command: Command = withShopFlags(new Command("chat"), IN_MEMORY)
  .description("converse with the assistant in the terminal")
  .action(chat);

async function chat(flags: ShopFlags): Promise<void> {
  const shop = await openShop(flags, WARNINGS);
  const lines = createInterface({ input: process.stdin, output: process.stdout });
  let isOpen = true;
  lines.once("close", () => (isOpen = false));
  const say = (text: string): void => {
    // A catalog's text must not be able to send commands to the terminal.
    console.log(text.replace(/(?!\n)\p{Cc}/gu, " "));
    if (isOpen) lines.prompt();
  };
  let turn: Turn | undefined;
  say(`${HELP}\nWhat are you looking for?`);
  for await (const typed of lines) {
    const line = typed.trim();
    if (/^(quit|exit)$/i.test(line)) break;
    try {
      if (/^new$/i.test(line)) turn = undefined;
      else if (!turn)
        turn = await shop.conversations.open({ ...checked(openingSchema, { message: line }), trial: true });
      else if (line) {
        const input = checked(inputSchema, { id: randomUUID(), ...inputOf(line, turn) });
        turn = await shop.conversations.send(turn.conversationId, input);
      }
      say(turn ? describe(turn) : "What are you looking for?");
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      say(error.message);
    }
  }
  lines.close();
  await shop.close();
}

function inputOf(line: string, { question, products }: Turn): object {
  if (/^undo$/i.test(line)) return { type: "undo" };
  const rejected = products[LETTERS.indexOf(/^not ([a-z])$/.exec(line)?.[1] ?? "?")];
  if (rejected) return { type: "reject", productId: rejected.id };
  if (!question || !/^\d([\s,]+\d)*$/.test(line)) return { type: "text", text: line };
  const optionIds = line.split(/[\s,]+/).map((number) => question.options[Number(number) - 1]?.id);
  if (optionIds.includes(undefined)) throw new UserError(`Choose from 1 to ${question.options.length}.`);
  return { type: "answer", questionId: question.id, optionIds };
}

function describe({ reply, notice, chips, field, products, question }: Turn): string {
  const understood = chips.length > 0 ? ` Understood: ${chips.map(({ label }) => label).join(", ")}.` : "";
  const choices = question?.options.map(({ label, covers }, place) => {
    return `  ${place + 1}. ${label}${covers?.length ? ` (${covers.slice(0, 4).join(", ")})` : ""}`;
  });
  return [
    "",
    ...[reply, notice?.text].filter(Boolean),
    `About ${field.likely} of ${field.total} products are in the running.${understood}`,
    ...products.slice(0, SHOWN).map(describeProduct),
    "",
    question?.text ?? 'No question would help more. Type to refine, or "new".',
    ...(choices ?? []),
  ].join("\n");
}

function describeProduct({ title, price, currency, variant, probability }: Suggestion, place: number): string {
  const cost = price === undefined ? "" : `${price.toFixed(2)} ${currency ?? ""}`.trim();
  const details = [title, ...Object.values(variant?.options ?? {}), cost].filter(Boolean);
  return `  ${LETTERS[place]}) ${(100 * probability).toFixed(0).padStart(3)}%  ${details.join(" · ")}`;
}
