import { join } from "node:path";
import { fitToPeople, nearestCounts } from "../../../eval/induction/lists/human-fit.ts";
import { accuracyOf, runLearner } from "../../../eval/induction/lists/learn.ts";
import { listResults } from "../../../eval/induction/lists/report.ts";
import { loadTrials, readHumanAccuracy } from "../../../eval/induction/lists/trials.ts";
import { scriptedModel } from "../../support/scripted-model.ts";
import { examples, reply, useFiles } from "./support.ts";

const { folder, write } = useFiles();
const SETTINGS = { particles: 25, proposals: 2, effort: 0.002, temperature: 1, maxTokens: 100 };
const REVERSE = {
  id: "1",
  trials: examples(
    [
      [1, 1],
      [1, 1],
    ],
    [
      [21, 3],
      [3, 21],
    ],
    [
      [41, 5, 6],
      [6, 5, 41],
    ],
    [
      [71, 8],
      [8, 71],
    ],
  ),
};

async function run(learner) {
  const model = scriptedModel(
    (_, call) => reply("Copy it.", "x") + (call === 0 ? reply("Reverse it.", "x.reverse()") : ""),
  );
  const { functions } = await runLearner(learner, [REVERSE], SETTINGS, { seed: 1, model });
  return {
    prompts: model.calls.map(({ prompt }) => prompt),
    curve: functions[0].predictions.map((one) => accuracyOf(one)),
  };
}

test("SMC remembers a hypothesis and shows it to the model, which never sees the trial to come", async () => {
  const { prompts, curve } = await run("smc");
  expect(curve).toEqual([0.5, expect.closeTo(1, 1), expect.closeTo(1)]);
  expect(prompts[1]).toContain("Reverse it.");
  expect(prompts.map((prompt) => prompt.match(/^f\(/gm).length)).toEqual([1, 2, 3]);
});

test("importance sampling forgets it", async () => {
  const { prompts, curve } = await run("importance");
  expect(curve).toEqual([0.5, 0, 0]);
  expect(prompts.join()).not.toContain("Reverse it.");
});

test("local SMC asks for edits of one particle at a time", async () => {
  const { prompts, curve } = await run("local");
  expect(prompts.slice(1, 3).map((prompt) => prompt.match(/^- .*/gm))).toEqual([['- "Copy it."'], ['- "Reverse it."']]);
  expect(curve[2]).toBeCloseTo(1);
});

test("symbolic search learns with no model, and is labelled", async () => {
  const { json }: any = listResults([await runLearner("smc", [REVERSE], SETTINGS, { seed: 1 })], undefined);
  expect(json.proposer).toBe("symbolic search");
  expect(json.learners[0].curve.at(-1).accuracy).toBeGreaterThan(0.95);
});

test("the fit recovers θ from people who follow the model", () => {
  const functions = Array.from({ length: 12 }, (_, index) => ({
    id: String(index + 1),
    trials: REVERSE.trials,
    predictions: [2, 3, 4].map((trial) => ({
      trial,
      particles: [
        { logPrior: -index / 3, mistakes: 0, isRight: true },
        { logPrior: 0, mistakes: trial - 1, isRight: false },
      ],
    })),
  }));
  const human = new Map(
    functions.map(({ id, predictions }) => [id, new Map(predictions.map((one) => [one.trial, accuracyOf(one, 0.3)]))]),
  );
  const fit = fitToPeople({ learner: "smc", calls: 0, functions }, human);
  expect(fit).toMatchObject({ theta: expect.closeTo(0.3), rSquared: expect.closeTo(1), meanSquaredError: 0 });

  const blank = functions.map((one, index) =>
    index < 2 ? one : { ...one, predictions: one.predictions.map(({ trial }) => ({ trial, particles: [] })) },
  );
  expect(nearestCounts([fit, fitToPeople({ learner: "smc", calls: 0, functions: blank }, human)])).toEqual([11, 1]);
});

test("trial files are numbered by folder, and their programs are left out", async () => {
  const stimuli = JSON.stringify({
    program: "(lambda $0)",
    examples: [
      { i: [1], o: [1] },
      { i: [], o: [] },
    ],
  });
  for (const name of ["dataset/c003_1", "model/c003_2", "model/c003_4"]) write(`trials/${name}.json`, stimuli);
  const trials = examples([[1], [1]], [[], []]);
  expect(await loadTrials(join(folder, "trials"))).toEqual([
    { id: "3", trials },
    { id: "103", trials },
  ]);
});

test("human accuracy is read as a spreadsheet saves it, and repeats are averaged", async () => {
  const path = write("people.csv", "Trial;Function;Accuracy\n2;7;0,5\n2;7;100%\n");
  expect(await readHumanAccuracy(path)).toEqual(new Map([["7", new Map([[2, 0.75]])]]));
  await expect(readHumanAccuracy(write("bad.csv", "function,trial,accuracy\n7,2,55"))).rejects.toThrow("from 0 to 1");
});
