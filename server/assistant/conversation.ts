import { readableName } from "../../catalog/facets/attribute-names.ts";
import { capitalise } from "../../catalog/facets/words.ts";
import type { Plan, Step } from "./step.ts";
import type { Chip, Exchange, Question } from "./turn.ts";
import type { HeldWish, Wish } from "./wish.ts";

export interface Answer {
  chipId: string;
  askedAt: number;
  question: Question;
  plan: Plan;
  /** Places among the question's options. Empty for "Not sure". */
  picks: number[];
  /** Whether it shows as a chip of its own. Taps show in the history. */
  hasChip?: boolean;
}

/** All that is in force after some steps. */
export interface Conversation {
  productIds?: string[];
  language?: string;
  wishes: HeldWish[];
  answers: Answer[];
  rejected: string[];
  history: Exchange[];
  /** The id of the newest input in force. */
  latest?: string;
}

export function foldSteps(steps: readonly Step[]): Conversation {
  // Newest first, since undoing an input also undoes what it took back.
  const retracted = new Set<string>();
  for (const step of steps.toReversed())
    if (!retracted.has(step.input.id)) for (const id of step.retracts ?? []) retracted.add(id);

  const conversation: Conversation = { wishes: [], answers: [], rejected: [], history: [] };
  for (const step of inOrderAsked(steps)) {
    const { input, turn, answered, reply } = step;
    if (input.type === "opening") conversation.productIds = input.productIds;
    if (retracted.has(input.id) || input.type === "undo") continue;
    conversation.language = step.language ?? conversation.language;
    conversation.rejected.push(...(step.rejects ?? []).map(({ id }) => id));
    step.wishes?.forEach((wish, place) => {
      const chipId = `wish-${turn}-${place}`;
      if (!retracted.has(chipId)) conversation.wishes.push({ ...wish, chipId });
    });

    const answer = answered && answerOf(steps, answered, input.type === "answer" ? input.id : `answer-${turn}`);
    // Typed words that also answer the question are one chip, so the answer goes when they do.
    const words = (step.wishes ?? []).flatMap(({ kind }, place) => (kind === "words" ? [`wish-${turn}-${place}`] : []));
    if (answer && ![answer.chipId, ...words].some((id) => retracted.has(id))) {
      answer.hasChip = input.type === "text" && words.length === 0;
      conversation.answers.push(answer);
    }

    const turnId = input.id;
    if (input.type === "answer") {
      const { question } = answer!;
      const said = question.options.filter(({ id }) => input.optionIds.includes(id)).map(({ label }) => label);
      conversation.history.push({
        turnId,
        type: "answer",
        said: said.join(", "),
        question,
        optionIds: input.optionIds,
      });
    } else if (input.type === "reject") {
      conversation.history.push({ turnId, type: "reject", said: step.rejects![0]!.title });
    } else {
      const said = input.type === "text" ? input.text : input.message?.trim();
      if (said) conversation.history.push({ turnId, type: "text", said, reply });
    }
  }
  conversation.latest = steps.findLast(({ input }) => input.type !== "undo" && !retracted.has(input.id))?.input.id;
  return conversation;
}

/** A changed answer stands where the first one stood. */
function inOrderAsked(steps: readonly Step[]): Step[] {
  const placeOf = ({ answered, turn }: Step): number => (answered ? answered.askedAt + 1 : turn);
  return steps.toSorted((a, b) => placeOf(a) - placeOf(b));
}

function answerOf(
  steps: readonly Step[],
  { askedAt, optionIds }: NonNullable<Step["answered"]>,
  chipId: string,
): Answer {
  const { question, plan } = steps[askedAt]!;
  const picks = question!.options.flatMap(({ id, kind }, place) =>
    kind !== "unsure" && optionIds.includes(id) ? [place] : [],
  );
  return { chipId, askedAt, question: question!, plan: plan!, picks };
}

export function isHard({ kind }: Wish): boolean {
  return kind === "limit" || kind === "without";
}

export function chipOf(wish: HeldWish): Chip {
  return { id: wish.chipId, label: wish.label, hard: isHard(wish) };
}

/** What the shopper typed: the wishes, and answers given in their own words. */
export function chipsOf({ wishes, answers }: Conversation): Chip[] {
  const typed = answers.filter(({ hasChip, picks }) => hasChip && picks.length > 0);
  return [
    ...wishes.map(chipOf),
    ...typed.map((answer) => ({ id: answer.chipId, label: labelOf(answer), hard: false })),
  ];
}

/** An answer as a wish would read: "Colour: Blue". */
export function labelOf({ question, picks }: Answer): string {
  const options = picks.map((pick) => question.options[pick]!);
  const said = options.map(({ label }) => label).join(" or ");
  const topic = question.topic.replace(/^listed /, "");
  if (options[0]?.kind === "yes") return capitalise(topic);
  if (options[0]?.kind === "no") return `Not ${topic}`;
  const speaksForItself =
    /^(category|price|kind of product)$/.test(topic) || said.toLowerCase().includes(topic.toLowerCase());
  return speaksForItself && options[0]?.kind !== "other" ? said : `${capitalise(readableName(topic))}: ${said}`;
}
