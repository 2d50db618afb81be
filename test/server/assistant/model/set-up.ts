import { ModelAdviser } from "../../../../server/assistant/model/model-adviser.ts";
import { IN_MEMORY } from "../../../../server/store/location.ts";
import { openStore } from "../../../../server/store/database.ts";
import { ModelStore } from "../../../../server/store/model-store.ts";
import { expertReply, taskOf } from "../../../support/fake-expert.ts";
import { scriptedModel } from "../../../support/scripted-model.ts";

export const lamps = (count: number, from = 0) =>
  Array.from({ length: count }, (_, index) => ({
    id: `lamp-${from + index}`,
    title: `Lamp ${from + index}`,
    price: 20,
  }));

/** An even belief over `products`, in a catalog that may hold more. */
export function situationOf(products, { catalog = products, asked = [] as string[] } = {}) {
  const probability = 1 / products.length;
  return {
    likely: products.slice(0, 60).map((product) => ({ product, probability })),
    findProduct: (id) => catalog.find((product) => product.id === id),
    probabilityOf: (id) => (products.some((product) => product.id === id) ? probability : 0),
    asked,
  };
}

export const unhurried = (conversationId = "first") => ({ conversationId, deadline: new AbortController().signal });

/** Gives the suite an empty store for each test, and a function that makes an adviser on it. */
export function useAdvisers() {
  let database;
  beforeEach(async () => (database = await openStore(IN_MEMORY)));
  afterEach(() => database.close());

  return function newAdviser(script: Parameters<typeof scriptedModel>[0] = () => undefined, options = {}) {
    const model = scriptedModel(async (call, index) => (await script(call, index)) ?? expertReply(call.prompt));
    const store = new ModelStore(database.db);
    const warnings: string[] = [];
    const adviser = new ModelAdviser(model, store, {
      trust: 0.9,
      warn: (message) => warnings.push(message),
      ...options,
    });
    return { adviser, model, store, warnings, tasks: () => model.calls.map(({ prompt }) => taskOf(prompt)) };
  };
}
