import { mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { z } from "zod";
import { UserError } from "../../../catalog/errors.ts";
import { readJsonLines } from "../../../eval/harness/json-lines.ts";
import { unlessUnusable } from "../../../eval/harness/metered-model.ts";
import { runEval, type RunOptions, type SolverContext } from "../../../eval/harness/run.ts";
import { ModelError } from "../../../server/models/chat-model.ts";
import { scriptedModel } from "../../support/scripted-model.ts";

let folder: string;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), "whittle-harness-"))));
afterEach(() => rmSync(folder, { recursive: true }));

const dataset = [..."abcdef"].map((id) => ({ id, size: 1 }));

async function run(changes: object = {}, options: Partial<RunOptions> = {}) {
  const solved: string[] = [];
  const solver = ({ id }: { id: string }, { random }: SolverContext) => (solved.push(id), random());
  const evaluation = { name: "toy", dataset, settings: { k: 1 }, solver, scorer: (output: number) => output * 2 };
  const results = await runEval({ ...evaluation, ...changes }, { seed: 1, folder, ...options });
  return { solved, results, outputs: results.map(({ output }) => output) };
}

describe("a run", () => {
  test("gives a sample the same luck whatever else runs", async () => {
    const all = await run({}, { folder: undefined, concurrency: 3 });
    const some = await run({}, { folder: undefined, limit: 2 });
    expect(some.results).toHaveLength(2);
    expect(all.outputs).toEqual(expect.arrayContaining(some.outputs));
    expect(new Set(all.outputs).size).toBe(6);
  });

  test("keeps to its concurrency", async () => {
    let [running, most] = [0, 0];
    const solver = async () => {
      most = Math.max(most, ++running);
      for (let tick = 0; tick < 5; tick++) await setImmediate();
      return running--;
    };
    await run({ solver }, { concurrency: 2 });
    expect(most).toBe(2);
  });

  test("resumes from a log that was cut in the middle of a line", async () => {
    const whole = await run();
    const log = join(folder, "logs", readdirSync(join(folder, "logs"))[0]!);
    truncateSync(log, readFileSync(log, "utf8").indexOf('"id":"e"'));
    const resumed = await run();
    expect(resumed.solved).toEqual(["e", "f"]);
    expect(resumed.outputs).toEqual(whole.outputs);
    expect((await run()).solved).toEqual([]);
  });

  test("stops at a failure and keeps what was finished", async () => {
    const solver = ({ id }: { id: string }) => (id === "c" ? Promise.reject(new Error("broken")) : 1);
    await expect(run({ solver })).rejects.toThrow("broken");
    expect((await run()).solved.join("")).toMatch(/^cd?ef$/);
  });

  test("extends a limited run", async () => {
    await run({}, { limit: 2 });
    expect((await run({}, { limit: 5 })).solved).toHaveLength(3);
  });

  test.each([
    ["settings", { settings: { k: 2 } }, {}],
    ["data", { dataset: dataset.map(({ id }) => ({ id, size: 2 })) }, {}],
    ["seed", {}, { seed: 2 }],
    ["model", {}, { model: scriptedModel(() => "") }],
    ["endpoint", {}, { endpoint: "elsewhere" }],
    ["fresh flag", {}, { fresh: true }],
  ])("reuses nothing after a change of %s", async (_, changes, options) => {
    await run();
    expect((await run(changes, options)).solved).toHaveLength(6);
  });
});

describe("the model of a run", () => {
  const request = (temperature: number, sample?: number) => ({ messages: [], maxTokens: 9, temperature, sample });

  test("is asked once at temperature 0, while every sample counts the call", async () => {
    const model = scriptedModel(() => "yes");
    const { results } = await run(
      { solver: (_: unknown, context: SolverContext) => context.model!.text(request(0)) },
      { model },
    );
    expect(model.calls).toHaveLength(1);
    expect(results[5]!.cost).toMatchObject({ calls: 1, cachedCalls: 1, inputTokens: 100, outputTokens: 10 });
  });

  test("keeps random draws apart, and serves them again after the settings change", async () => {
    const model = scriptedModel((_, index) => index);
    const solver = async (_: unknown, { model }: SolverContext) => [
      (await model!.text(request(1, 0))).value,
      (await model!.text(request(1, 1))).value,
    ];
    const first = await run({ solver }, { model });
    expect(new Set(first.outputs.flat()).size).toBe(12);
    expect((await run({ solver, settings: "other" }, { model })).outputs).toEqual(first.outputs);
    expect(model.calls).toHaveLength(12);
  });

  test("remembers an unusable reply but not an outage", async () => {
    const model = scriptedModel((_, index) =>
      index === 0 ? Promise.reject(new ModelError("unavailable", "down")) : {},
    );
    const solver = async (_: unknown, { model }: SolverContext) =>
      (await unlessUnusable(model!.structured(request(0), z.object({ answer: z.string() })))) ?? "unusable";
    await expect(run({ solver }, { model, limit: 1 })).rejects.toThrow("down");
    expect((await run({ solver }, { model })).outputs).toEqual(Array(6).fill("unusable"));
    expect(model.calls).toHaveLength(2);
  });
});

describe("JSON Lines", () => {
  const read = (content: string | Buffer) => {
    writeFileSync(join(folder, "rows.jsonl"), content);
    return readJsonLines(join(folder, "rows.jsonl"), z.object({ n: z.number() }));
  };

  test("may have a byte order mark, any line ending and blank lines", async () => {
    expect(await read('\uFEFF{"n":1}\r\n\r\n{"n":2}\r{"n":3}\n')).toEqual([{ n: 1 }, { n: 2 }, { n: 3 }]);
  });

  test.each([
    ['{"n":1}\n\n{"n":', /line 3: expected one whole JSON value/],
    ['{"n":"one"}', /line 1: "n": .*expected number/],
    ["\n", /is empty/],
    [Buffer.from('\uFEFF{"n":1}', "utf16le"), /not UTF-8/],
  ])("names the fault in %j", async (content, message) => {
    await expect(read(content)).rejects.toThrow(UserError);
    await expect(read(content)).rejects.toThrow(message);
  });
});
