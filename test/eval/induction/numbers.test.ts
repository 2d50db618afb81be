import { conceptSpace, logLikelihood, NUMBERS } from "../../../eval/induction/numbers/concepts.ts";
import { learnOrders, rateSets } from "../../../eval/induction/numbers/experiments.ts";
import { readPeople } from "../../../eval/induction/numbers/people.ts";
import { predictRatings } from "../../../eval/induction/numbers/ratings.ts";
import { numberResults } from "../../../eval/induction/numbers/report.ts";
import { runCode } from "../../../eval/sandbox/sandbox.ts";
import { describeWithShared, sharedPath } from "../../support/needs.ts";
import { scriptedModel } from "../../support/scripted-model.ts";
import { reply } from "./support.ts";

const SETTINGS = { particles: 70, loadedParticles: 20, proposals: 5, runs: 200, temperature: 1, maxTokens: 100 };
const named = (rule) => conceptSpace().find((concept) => concept.rule === rule);

test("the size principle, with noise", () => {
  const tens = named("Multiples of 10.");
  expect(Math.exp(logLikelihood(tens, [20, 21]))).toBeCloseTo((0.99 / 10 + 0.0001) * 0.0001, 12);
});

test("a concept's code picks out its members", async () => {
  for (const { code, members } of new Map(conceptSpace().map((concept) => [concept.form, concept])).values()) {
    expect(
      (
        await runCode(
          code,
          NUMBERS.map((n) => [n]),
        )
      ).map(({ value }) => value),
    ).toEqual(members);
  }
});

test("a model's concepts are weighed by length and size, and an empty one is dropped", async () => {
  const model = scriptedModel(
    () => reply("Even", "x % 2 === 0") + reply("Round tens", "x % 10 === 0") + reply("None", "false"),
  );
  const { sets } = await rateSets([{ examples: [20], ratings: [] }], { ...SETTINGS, runs: 2 }, { seed: 1, model });
  const [even, tens] = [0.99 / 50 + 1e-4, (0.99 / 10 + 1e-4) / 2];
  expect(sets[0].posterior[1]).toBeCloseTo(even / (even + tens), 9);
  expect(model.calls).toHaveLength(2);
});

test("few particles show the order effect and the load effect, and the exact posterior neither", async () => {
  const orders = await learnOrders({ sets: [], groups: [] }, SETTINGS, { seed: 1 });
  const { effects }: any = numberResults({ sets: [] }, orders, SETTINGS).json;
  expect(effects.order.model.low).toBeGreaterThan(0);
  expect(effects.loadWhenLate.model.low).toBeGreaterThan(0);
  expect(effects.order.exact).toBe(0);
});

describeWithShared("Tenenbaum's ratings", () => {
  test("are predicted with R² above 0.85 under cross-validation", async () => {
    const { sets } = await readPeople(sharedPath("data/induction/number_game"));
    expect(sets).toHaveLength(8);
    expect(predictRatings(sets, sets.map(conceptSpace)).rSquared).toBeGreaterThan(0.85);
  });
});

test("a set's own ratings play no part in its fit", () => {
  const pool = ["Even numbers.", "Squares.", "Multiples of 10."].map(named);
  const setOf = (example, rating) => ({
    examples: [example],
    ratings: [
      { number: 9, rating: 0.1 },
      { number: 40, rating },
    ],
  });
  const fitted = (rating) =>
    predictRatings([setOf(16, rating), setOf(60, 0.8)], [pool, pool]).sets.map((set) => set.fitted);
  expect(fitted(0.2)[0]).toEqual(fitted(0.9)[0]);
  expect(fitted(0.2)[1]).not.toEqual(fitted(0.9)[1]);
});
