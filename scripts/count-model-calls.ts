// Counts the calls that reach a model server in each turn, from cold and after `whittle prepare`.
// The server is a mock that replies at once. It understands nothing, so this measures cost and not quality.
//
//   npx tsx scripts/count-model-calls.ts TASKS_FILE [CONVERSATIONS]
import { buildIndex } from "../catalog/facets/build.ts";
import { Shelf } from "../catalog/facets/shelf.ts";
import { mean } from "../eval/harness/statistics.ts";
import { HUMAN_VAGUENESS, marketOf, RuleKnowledge } from "../eval/shopping/shoppers/rule-knowledge.ts";
import { type Asked, fallibleShopper } from "../eval/shopping/shoppers/shopper.ts";
import { readSet, type Task } from "../eval/shopping/tasks.ts";
import { Assistant } from "../server/assistant/assistant.ts";
import { listingOf } from "../server/assistant/model/listing.ts";
import { openAdviser, openPreparation } from "../server/assistant/model/open.ts";
import { HUMAN_NOISE } from "../server/inquiry/noise.ts";
import { openStore } from "../server/store/database.ts";
import { IN_MEMORY } from "../server/store/location.ts";
import { expertReply, hunch, isExpertQuestion, promptOf } from "../test/support/fake-expert.ts";
import { startMockOpenAi } from "../test/support/mock-openai.ts";

const QUESTIONS = 7;
const MODEL = { kind: "openai", name: "mock" } as const;

const [path, conversations = "100"] = process.argv.slice(2);
const { products, tasks } = await readSet(path);
const shelf = new Shelf(buildIndex(products));
const market = marketOf(products);
const mock = await startMockOpenAi((body) => ({ content: expertReply(promptOf(body)) }));

/** The calls of each turn, the opening first, and how many of the questions were the model's. */
async function converse(assistant: Assistant, task: Task, seed: number) {
  const wanted = shelf.find(task.target)!;
  const rules = new RuleKnowledge(wanted, market, { knowsBrand: task.knowsBrand, vagueness: HUMAN_VAGUENESS, seed });
  const knowledge = (question: Asked) => {
    if (!isExpertQuestion(question.text)) return rules.trueOptions(question);
    const choices = question.options.filter(({ kind }) => kind !== "unsure");
    return [hunch(listingOf(wanted).title, choices, ({ label }) => label)];
  };
  const shopper = fallibleShopper(knowledge, wanted, HUMAN_NOISE, seed);
  const id = `conversation ${seed}`;
  mock.requests.length = 0;
  const steps = [(await assistant.open(id, { message: task.opening, productIds: task.productIds })).step];
  const calls = [mock.requests.splice(0).length];
  for (let question; steps.length <= QUESTIONS && (question = steps.at(-1)!.question);) {
    const optionIds = [(await shopper(question)).option.id];
    const input = { id: `${steps.length}`, type: "answer", questionId: question.id } as const;
    steps.push((await assistant.respond(id, steps, { ...input, optionIds })).step);
    calls.push(mock.requests.splice(0).length);
  }
  return { calls, fromModel: steps.map(({ plan }) => Number(plan?.form === "model")) };
}

for (const isPrepared of [false, true]) {
  const { db, close } = await openStore(IN_MEMORY);
  mock.requests.length = 0;
  if (isPrepared) {
    const preparation = await openPreparation(MODEL, db, mock.env);
    await preparation.run(await preparation.plan(shelf));
  }
  const adviser = (await openAdviser(MODEL, { db, env: mock.env, warn: console.error }))!;
  await adviser.start(shelf);
  const callsBeforehand = mock.requests.length;
  const assistant = new Assistant(shelf, { adviser, adviserMs: 60_000 });
  const results = [];
  for (const [seed, task] of tasks.slice(0, Number(conversations)).entries())
    results.push(await converse(assistant, task, seed));
  const turns = results.flatMap(({ calls }) => calls);
  console.log({
    isPrepared,
    callsBeforehand,
    turns: turns.length,
    mostCalls: Math.max(...turns),
    meanCalls: mean(turns),
    meanCallsAfterATap: mean(results.flatMap(({ calls }) => calls.slice(1))),
    shareOfQuestionsFromModel: mean(results.flatMap(({ fromModel }) => fromModel)),
  });
  await close();
}
await mock.close();
