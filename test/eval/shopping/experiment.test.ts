import { demoProducts } from "../../../catalog/demo/shop.ts";
import { renderTerminal } from "../../../eval/harness/terminal.ts";
import { type Plan, runExperiment } from "../../../eval/shopping/experiment.ts";
import { toReport } from "../../../eval/shopping/report.ts";
import { toJson } from "../../../eval/shopping/results.ts";
import { makeTasks } from "../../../eval/shopping/tasks.ts";
import { seeded } from "../../../server/inquiry/random.ts";
import { type ChatModel, ModelError } from "../../../server/models/chat-model.ts";
import { scriptedModel, type ScriptedCall } from "../../support/scripted-model.ts";

const products = demoProducts();
const setOf = (name: string, count: number) => ({ name, products, tasks: makeTasks(products, count, seeded(name)) });

function run(sets: ReturnType<typeof setOf>[], changes: Partial<Plan>, model?: ChatModel) {
  const plan: Plan = {
    policies: ["whittle"],
    questions: 3,
    shopper: "rules",
    careful: false,
    sweep: false,
    ...changes,
  };
  return runExperiment(sets, plan, { embedded: false, language: model as any, warn: () => {} }, { seed: 1, model });
}

test("sets are pooled, and each is also reported alone", async () => {
  const findings = await run([setOf("first", 4), setOf("second", 8)], { policies: ["whittle", "yes-no", "search"] });
  const { tasks, policies, sets } = toJson(findings) as any;
  expect(tasks).toBe(12);
  const [first, second] = sets.map((set: any) => set.policies.whittle.reward[3]);
  expect(policies.whittle.reward[3]).toBeCloseTo((4 * first + 8 * second) / 12);
  expect(renderTerminal(toReport(findings))).toMatch(/by set\n.*\n {2}first.*\n {2}second/);
  const yesNo = findings.runs.filter(({ policy }) => policy === "yes-no").flatMap(({ trials }) => trials);
  expect(new Set(yesNo.flatMap(({ output }) => output.exchanges.map(({ options }) => options.length)))).toEqual(
    new Set([3]),
  );
});

test("the sweep raises the wrong answers from none to 30%", async () => {
  const { sweep } = toJson(await run([setOf("demo", 300)], { policies: ["filter-quiz"], sweep: true })) as any;
  const [clean, , , noisy] = sweep.map(({ policies }: any) => policies["filter-quiz"]);
  expect(clean.answers.wrong).toBe(0);
  expect(noisy.answers.wrong / (1 - noisy.answers.cannotTell)).toBeCloseTo(0.3, 1);
  expect(noisy.top5[3]).toBeLessThan(clean.top5[3]);
});

describe("with a language model", () => {
  beforeAll(() => void (process.env.WHITTLE_MODEL_TRUST = "0.9"));
  afterAll(() => void delete process.env.WHITTLE_MODEL_TRUST);

  const question = { text: "Where will you use it?", topic: "setting", choices: ["Indoors", "Outdoors", "Travelling"] };
  function reply({ schema }: ScriptedCall) {
    const fields = schema?.properties ?? {};
    if (fields.answer) return { answer: fields.answer.enum[0] };
    if (fields.concepts) return { concepts: ["setting"] };
    if (fields.questions) return { questions: [question] };
    return Object.fromEntries(Object.keys(fields).map((name, place) => [name, { q1: question.choices[place % 3] }]));
  }

  test("the model's judge alone asks only its questions, and the shopper's calls are not billed", async () => {
    const model = scriptedModel(reply);
    const { runs } = await run([setOf("demo", 1)], { policies: ["model-alone"], shopper: "model" }, model);
    const { output, score } = runs[0]!.trials[0]!;
    expect(output.exchanges.map((exchange) => exchange.question)).toEqual([question.text]);
    expect(score.calls.at(-1)).toBe(runs[0]!.trials[0]!.cost.calls - 1);
    expect(runs[0]!.note).toContain("0.9");
  });

  test("without Mixture of Concepts there is no concept call", async () => {
    const conceptCalls = async (policy: "whittle" | "no-concepts") => {
      const model = scriptedModel(reply);
      await run([setOf("demo", 1)], { policies: [policy] }, model);
      return model.calls.filter(({ schema }) => schema?.properties.concepts).length;
    };
    expect(await conceptCalls("whittle")).toBeGreaterThan(0);
    expect(await conceptCalls("no-concepts")).toBe(0);
  });

  test("an outage stops the run, though the served assistant would go on without the model", async () => {
    const model = scriptedModel(() => Promise.reject(new ModelError("unavailable", "down")));
    await expect(run([setOf("demo", 1)], {}, model)).rejects.toThrow("down");
  });
});
