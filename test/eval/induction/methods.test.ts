import { measure } from "../../../eval/induction/benchmark.ts";
import { conditionsOf, nameOf, SWEEPS } from "../../../eval/induction/conditions.ts";
import { inductionJson, inductionReport } from "../../../eval/induction/report.ts";
import { matches } from "../../../eval/induction/task.ts";
import { ModelError } from "../../../server/models/chat-model.ts";
import { scriptedModel } from "../../support/scripted-model.ts";
import { examples, reply } from "./support.ts";

const TASK = { id: "double", train: examples([1, 2], [2, 4], [3, 6]), test: examples([4001, 8002]) };
const RIGHT = reply("Double it.", "2 * x");
const WRONG = reply("Add one.", "x + 1");
const OVERFIT = reply("Double small numbers.", "x < 9 ? 2 * x : 0");

async function run(grid, script, runCount = 1) {
  const model = scriptedModel(script);
  const result = await measure("mbpp", [TASK], conditionsOf(grid, undefined, true)[0], runCount, { seed: 1, model });
  // Whatever the method, no test example may reach the model.
  expect(model.calls.map(({ prompt }) => prompt).join()).not.toMatch(/4001|8002/);
  return { ...result, calls: model.calls, accuracy: result.accuracy.mean };
}

describe("iid", () => {
  test("draws K samples of one prompt, and counts behaviours and degenerate replies", async () => {
    const replies = [
      WRONG,
      "I cannot say.",
      RIGHT,
      reply("Add it to itself.", "x + x"),
      reply("Hang.", "{ for (;;); }"),
    ];
    const result = await run(
      { method: ["iid"], k: [5], temperature: [1.5], topP: [0.9] },
      (_, index) => replies[index],
    );
    expect(result).toMatchObject({ accuracy: 1, unique: 3, degenerate: 0.2, cost: { calls: 5 } });
    expect(new Set(result.calls.map(({ prompt, temperature, topP }) => [prompt, temperature, topP].join())).size).toBe(
      1,
    );
    expect(result.calls[0]).toMatchObject({ temperature: 1.5, topP: 0.9, prompt: expect.stringContaining("f(3) = 6") });
  });

  test("submits the first hypothesis that fits the train examples, even if a later one is better", async () => {
    const result = await run({ method: ["iid"], k: [2] }, (_, index) => [OVERFIT, RIGHT][index]);
    expect(result).toMatchObject({ accuracy: 0, fitted: 1, unique: 2, uniqueWhenUnsolved: 2 });
  });

  test("averages runs, each with fresh samples", async () => {
    expect((await run({ method: ["iid"], k: [1] }, (_, index) => [RIGHT, WRONG][index], 2)).accuracy).toBe(0.5);
  });

  test("counts a refusal as degenerate, but stops when the model is down", async () => {
    const failing = (failure) =>
      run({ method: ["iid"], k: [1] }, () => Promise.reject(new ModelError(failure, failure)));
    expect((await failing("unusable")).degenerate).toBe(1);
    await expect(failing("unavailable")).rejects.toThrow("unavailable");
  });
});

test("greedy makes one call at temperature 0", async () => {
  expect(await run({ method: ["greedy"] }, () => RIGHT)).toMatchObject({ accuracy: 1, calls: [{ temperature: 0 }] });
});

describe("Mixture of Concepts", () => {
  const script =
    (concepts) =>
    ({ schema, prompt }) =>
      schema ? { concepts } : prompt.includes("scaling") ? RIGHT : WRONG;
  const hints = (calls) => calls.slice(1).map(({ prompt }) => /about "(\w+)"/.exec(prompt)?.[1]);

  test("asks once for C concepts, then for S hypotheses with each", async () => {
    const { calls, accuracy } = await run(
      { method: ["moc"], k: [6], perConcept: [2] },
      script(["parity", "order", "scaling"]),
    );
    expect(calls[0].prompt).toContain("List 3 ");
    expect(hints(calls).sort()).toEqual(["order", "order", "parity", "parity", "scaling", "scaling"]);
    expect(accuracy).toBe(1);
  });

  test("still draws K hypotheses when the concepts are too few or unusable", async () => {
    expect(hints((await run({ method: ["moc"], k: [2] }, script(["parity"]))).calls)).toEqual(["parity", "parity"]);
    expect(hints((await run({ method: ["moc"], k: [2] }, script(7))).calls)).toEqual([undefined, undefined]);
  });
});

describe("iterative refinement", () => {
  const CODE = { "Negate it.": "-x", "Add one.": "x + 1", "Double it.": "2 * x" };
  const script =
    (rules) =>
    ({ prompt }) => {
      const rule = /Write the rule "(.*?)"/.exec(prompt)?.[1];
      return rule ? reply(rule, CODE[rule]) : `Rule: ${rules.shift()}`;
    };

  test("shows the best rule of a round its failures", async () => {
    const result = await run(
      { method: ["ihr"], k: [4] },
      script(["Negate it.", "Add one.", "Double it.", "Negate it."]),
    );
    const revisions = result.calls.filter(({ prompt }) => prompt.includes("fails here"));
    expect(revisions).toHaveLength(2);
    expect(revisions[0].prompt).toContain(
      '"Add one." fails here:\nf(2) should be 4 but gave 3\nf(3) should be 6 but gave 4',
    );
    expect(result).toMatchObject({ accuracy: 1, unique: 3 });
  });

  test("stops after a round in which a rule fits", async () => {
    const result = await run({ method: ["ihr"], k: [4] }, script(["Add one.", "Double it."]));
    expect(result).toMatchObject({ accuracy: 1, cost: { calls: 4 } });
  });
});

describe("sweeps", () => {
  test("the C×S sweep has the paper's cells", () => {
    const cells = conditionsOf({}, "concepts", true).map((condition) => nameOf(condition).slice(4));
    expect(cells).toEqual(["16×1", "8×2", "4×4", "32×1", "16×2", "8×4", "64×2", "64×4"]);
  });

  test("only the effort sweep runs with no model, and K must divide evenly", () => {
    for (const sweep of SWEEPS.filter((name) => name !== "effort"))
      expect(() => conditionsOf({}, sweep, false)).toThrow("--model");
    expect(conditionsOf({}, "effort", false)).toHaveLength(5);
    expect(() => conditionsOf({ perConcept: [3] }, undefined, true)).toThrow("multiple of --per-concept");
  });

  test("the temperature sweep charts degeneration, with top-p as a line of its own", async () => {
    const model = scriptedModel(({ temperature, topP }) => (temperature > 1.5 && !topP ? "zzz" : RIGHT));
    const measurements = [];
    for (const condition of conditionsOf({ k: [1] }, "temperature", true)) {
      measurements.push(await measure("mbpp", [TASK], condition, 1, { seed: 1, model }));
    }
    const chart: any = inductionReport(measurements, "temperature", "scripted").sections[0].blocks.at(-1);
    expect(chart.series.map(({ name, points }) => [name, points.map(({ y }) => y)])).toEqual([
      ["iid K=1", [0, 0, 0, 0, 0, 1, 1]],
      ["iid K=1 top-p 0.95", [0, 0]],
    ]);
    expect(inductionJson(measurements, "scripted")).toMatchObject({ tasks: 1, accuracy: 1, proposer: "scripted" });
  });
});

test.each([
  [0.1 + 0.2, 0.3, 0, true],
  [1e12 + 1, 1e12, 0, false],
  [[1.004], [1], 0.01, true],
  [{ a: 1, b: 2 }, { b: 2, a: 1 }, 0, true],
  [{ 0: 1 }, [1], 0, false],
  ["1", 1, 0, false],
  [undefined, null, 0, false],
])("%j against %j within %d: %s", (actual, expected, tolerance, verdict) => {
  expect(matches(actual, expected, tolerance)).toBe(verdict);
});
