import { buildIndex } from "../../../catalog/facets/build.ts";
import { Shelf } from "../../../catalog/facets/shelf.ts";
import { Assistant } from "../../../server/assistant/assistant.ts";
import { stepSchema } from "../../../server/assistant/step.ts";

export const assistantFor = (products, options = {}) => new Assistant(new Shelf(buildIndex(products)), options);

/** A conversation whose steps pass through JSON and their schema, as stored ones do. */
export async function chat(assistant, opening = {}) {
  const keep = ({ step, turn }) => {
    talk.steps.push(stepSchema.parse(JSON.parse(JSON.stringify(step))));
    return (talk.turn = turn);
  };
  const talk = {
    assistant,
    steps: [],
    turn: undefined,
    send: async (input) =>
      keep(await talk.assistant.respond("c", talk.steps, { id: `i${talk.steps.length}`, ...input })),
    say: (text) => talk.send({ type: "text", text }),
    tap: (...labels) =>
      talk.send({
        type: "answer",
        questionId: talk.turn.question.id,
        optionIds: labels.map((label) => talk.turn.question.options.find((option) => option.label === label).id),
      }),
    belief: () => talk.assistant.belief(talk.steps),
  };
  keep(await assistant.open("c", opening));
  return talk;
}
