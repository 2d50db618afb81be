import { buildIndex } from "../../../../catalog/facets/build.ts";
import { Shelf } from "../../../../catalog/facets/shelf.ts";
import { aislesOf } from "../../../../server/assistant/model/aisles.ts";
import { Preparation } from "../../../../server/assistant/model/prepare.ts";
import { readSettings } from "../../../../server/assistant/model/settings.ts";
import { ModelError } from "../../../../server/models/chat-model.ts";
import { listingsIn, taskOf } from "../../../support/fake-expert.ts";
import { lamps, situationOf, unhurried, useAdvisers } from "./set-up.ts";

const newAdviser = useAdvisers();
const inCategory = (category, products) => products.map((product) => ({ ...product, category }));
const catalog = [...inCategory("Light > Desk", lamps(130)), ...inCategory("Light > Floor", lamps(30, 130))];
const shelfOf = (products) => new Shelf(buildIndex(products));

async function planned(products = catalog, script?, env: object = { WHITTLE_MODEL_TRUST: "0.9" }) {
  const { model, store, tasks } = newAdviser(script);
  const preparation = new Preparation(model, store, readSettings({ WHITTLE_MODEL_CONCURRENCY: "2", ...env }));
  const plan = await preparation.plan(shelfOf(products));
  return { plan, model, tasks, run: (settings?) => preparation.run(plan, settings) };
}

test("a small category joins its parent, and titles stand in for missing categories", () => {
  const chairs = lamps(12, 900).map(({ id }, index) => ({ id, title: `${index % 2 ? "Oak" : "Steel"} Chair` }));
  const rare = [...inCategory("Light > Wall", lamps(4, 200)), ...inCategory("Light > Porch", lamps(5, 300))];
  const aisles = aislesOf(shelfOf([...catalog, ...rare, ...chairs]));
  expect(aisles.map(({ name, products }) => `${name} ${products.length}`)).toEqual([
    "Light > Desk 130",
    "Light > Floor 30",
    "chair 12",
    "Light 9",
  ]);
});

test("it makes the calls that it forecast, and after it no turn makes any", async () => {
  const { plan, model, run } = await planned(catalog, undefined, {});
  expect(model.calls).toHaveLength(0);
  expect(await run()).toMatchObject({ judged: 160, skipped: 0, spent: { calls: plan.forecast.calls } });
  expect(model.calls).toHaveLength(plan.forecast.calls);

  const { adviser, tasks } = newAdviser(undefined, { trust: undefined });
  const asked = (await adviser.propose(situationOf(catalog), unhurried())).map(({ key }) => key);
  expect(asked).toHaveLength(4);
  expect(await adviser.propose(situationOf(catalog.slice(0, 10), { catalog, asked }), unhurried())).toEqual([]);
  expect(tasks()).toEqual([]);
});

test("it resumes after an outage, and later judges only what changed", async () => {
  const broken = await planned(catalog, (_, index) => {
    if (index >= 8) throw new ModelError("unavailable", "The model server cannot be reached.");
  });
  await expect(broken.run()).rejects.toThrow(/cannot be reached.* 60 products were judged.*resume/);
  const resumed = await planned();
  expect(await resumed.run()).toMatchObject({ judged: 100 });
  expect(new Set(resumed.tasks())).toEqual(new Set(["check", "judge"]));
  const changed = catalog.map((product, index) => ({
    ...product,
    price: 5,
    ...(index === 7 && { title: "Brass lamp" }),
  }));
  expect((await planned(changed)).plan.productCount).toBe(1);
});

test("a product that the model refuses costs the others nothing", async () => {
  const { run } = await planned(catalog, ({ prompt }) =>
    taskOf(prompt) === "judge" && listingsIn(prompt).some(({ title }) => title === "Lamp 7") ? "No." : undefined,
  );
  expect(await run()).toMatchObject({ judged: 159, skipped: 1 });
});

test("it stops at its cap, and will not pay for a judge that it does not trust", async () => {
  await expect((await planned()).run({ maxTokens: 1000 })).rejects.toThrow("--max-tokens");
  const weak = await planned(catalog, undefined, { WHITTLE_MODEL_TRUST: "0.1" });
  await expect(weak.run()).rejects.toThrow("too poorly");
  expect(weak.tasks()).toEqual(["check"]);
});

test("a setting that is not a number is named", () => {
  expect(() => readSettings({ WHITTLE_TOKENS_PER_DAY: "2M" })).toThrow(/WHITTLE_TOKENS_PER_DAY must be a whole number/);
});
