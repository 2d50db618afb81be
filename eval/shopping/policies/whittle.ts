import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { Assistant, type AssistantOptions } from "../../../server/assistant/assistant.ts";
import type { Opening } from "../../../server/assistant/turn.ts";
import type { SolverContext } from "../../harness/run.ts";
import type { Dialogue, Entrant } from "./policy.ts";

/** How the assistant is set up for one task. */
export type Variant = (context: SolverContext) => AssistantOptions;

export function whittle(shelf: Shelf, variant: Variant): Entrant {
  let conversations = 0;
  return {
    policy: (opening, context) => talkTo(new Assistant(shelf, variant(context)), `${++conversations}`, opening),
  };
}

/** A conversation with the assistant that the server runs, through the same calls. */
async function talkTo(assistant: Assistant, conversationId: string, opening: Opening): Promise<Dialogue> {
  const opened = await assistant.open(conversationId, opening);
  const steps = [opened.step];
  let { turn } = opened;
  return {
    standing: async () => ({
      shown: turn.products.map(({ id }) => id),
      belief: await assistant.belief(steps),
      stated: turn.products[0]?.probability,
    }),
    ask: () => turn.question ?? undefined,
    async hear(option) {
      const next = await assistant.respond(conversationId, steps, {
        id: `answer-${steps.length}`,
        type: "answer",
        questionId: turn.question!.id,
        optionIds: [option.id],
      });
      steps.push(next.step);
      turn = next.turn;
    },
  };
}
