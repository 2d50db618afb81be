import type { Shelf } from "../../catalog/facets/shelf.ts";
import { chipsOf, foldSteps, type Conversation } from "./conversation.ts";
import { InputError, OPENING_ID, type Step } from "./step.ts";
import type { Input } from "./turn.ts";

/** What an input means for the conversation. */
export type Effect = Omit<Step, "turn" | "input" | "question" | "plan">;

/** Checks a tap against the conversation. */
export function readTap(input: Exclude<Input, { type: "text" }>, steps: readonly Step[], shelf: Shelf): Effect {
  switch (input.type) {
    case "answer":
      return readAnswer(input, steps);
    case "undo":
      return { retracts: [undoneBy(input.turnId, foldSteps(steps))] };
    case "reject":
      return { rejects: [rejection(input.productId, shelf)] };
  }
}

function readAnswer(
  { questionId, optionIds, replaces }: Extract<Input, { type: "answer" }>,
  steps: readonly Step[],
): Effect {
  const earlier =
    replaces === undefined ? undefined : foldSteps(steps).answers.find(({ chipId }) => chipId === replaces);
  if (replaces !== undefined && !earlier)
    throw new InputError("unknown-turn", `There is no answer "${replaces}" in force to change.`);
  const asked = steps[earlier?.askedAt ?? steps.length - 1]!;
  if (asked.question?.id !== questionId) {
    const now = asked.question ? `The question to answer is "${asked.question.id}".` : "No question is open.";
    throw new InputError("stale-question", `Question "${questionId}" is not the current question. ${now}`);
  }
  return { answered: answerTo(asked, optionIds), retracts: earlier && [earlier.chipId] };
}

export function answerTo({ turn, question }: Step, optionIds: string[]): Step["answered"] {
  const kinds = optionIds.map((optionId) => {
    const option = question!.options.find(({ id }) => id === optionId);
    if (!option) throw new InputError("unknown-option", `Question "${question!.id}" has no option "${optionId}".`);
    return option.kind;
  });
  return { askedAt: turn, optionIds, topic: question!.topic, unsure: kinds.every((kind) => kind === "unsure") };
}

export function rejection(productId: string, shelf: Shelf): { id: string; title: string } {
  const product = shelf.find(productId);
  if (!product) throw new InputError("unknown-product", `The catalog has no product "${productId}".`);
  return { id: productId, title: product.title };
}

function undoneBy(turnId: string | undefined, conversation: Conversation): string {
  if (turnId === undefined) {
    if (conversation.latest === undefined || conversation.latest === OPENING_ID)
      throw new InputError("unknown-turn", "There is nothing to undo.");
    return conversation.latest;
  }
  const isInForce =
    conversation.history.some((exchange) => exchange.turnId === turnId) ||
    chipsOf(conversation).some(({ id }) => id === turnId);
  if (!isInForce) throw new InputError("unknown-turn", `No input or chip "${turnId}" is in force.`);
  return turnId;
}
