import { existsSync } from "node:fs";
import { Bank } from "../../../server/assistant/model/bank.ts";
import { modelJudge } from "../../../server/assistant/model/judge.ts";
import { ModelAdviser } from "../../../server/assistant/model/model-adviser.ts";
import { proposeConcepts } from "../../../server/models/concepts.ts";
import { OpenAiModel } from "../../../server/models/openai.ts";
import { cachePath } from "../../../server/paths.ts";
import { openStore } from "../../../server/store/database.ts";
import { IN_MEMORY } from "../../../server/store/location.ts";
import { ModelStore } from "../../../server/store/model-store.ts";
import { startLocalModel } from "../../support/local-model.ts";
import { describeNeeding, findProgram } from "../../support/needs.ts";
import { situationOf, unhurried } from "../assistant/model/set-up.ts";

const isInstalled =
  existsSync(cachePath("local-model", "SmolLM2-135M-Instruct.gguf")) &&
  (findProgram("llama-server") || existsSync(cachePath("local-model", "llama")));

// This model is too weak to judge well. It proves that the requests are ones that a real server takes.
describeNeeding("a run of `scripts/local-model 135M --install-only`", isInstalled)("llama-server", () => {
  let server, model: OpenAiModel;
  beforeAll(async () => {
    server = await startLocalModel("135M", ["--api-key", "right-key", "--threads", "1"]);
    model = new OpenAiModel(server.name, { baseUrl: server.baseUrl, apiKey: "right-key" });
  });
  afterAll(() => server?.stop());

  const ask = (content: string, maxTokens: number) => ({
    messages: [{ role: "user" as const, content }],
    maxTokens,
    temperature: 0,
  });

  test("the converted model speaks sense, and stops at its limit", async () => {
    const { value, usage } = await model.text(ask("What is the capital of France?", 8));
    expect(value).toContain("Paris");
    expect(usage.outputTokens).toBeLessThanOrEqual(8);
  });

  test("a wrong key is named", async () => {
    const stranger = new OpenAiModel(server.name, { baseUrl: server.baseUrl, apiKey: "wrong-key" });
    await expect(stranger.text(ask("Hello", 4))).rejects.toThrow("OPENAI_API_KEY");
  });

  test("the concept step gets a list", async () => {
    const { value } = await proposeConcepts(model, {
      problem: "A shop sells shoes.",
      purpose: "tell shoes apart",
      count: 2,
      temperature: 0,
    });
    expect(value.length).toBeGreaterThan(0);
  });

  test("a batch is graded by log-probabilities, stored, and offered without another call", async () => {
    const database = await openStore(IN_MEMORY);
    const store = new ModelStore(database.db);
    const products = [
      { id: "boot", title: "Snow boot" },
      { id: "sandal", title: "Beach sandal" },
    ];
    const bank = new Bank(store, modelJudge(model.name));
    const question = bank.keyed({ text: "When will you wear it?", topic: "season", choices: ["Winter", "Summer"] });
    await bank.complete([question], products, model);

    const budget = { tokensPerConversation: 0, tokensPerDay: 0, inputPrice: 0, outputPrice: 0 };
    const adviser = new ModelAdviser(model, store, { trust: 1, budget });
    const situation = situationOf(products);
    const [offered] = await adviser.propose(situation, unhurried());
    const winter = [...(await adviser.judgements(offered, situation.findProduct)).values()].map(([prob]) => prob);
    await database.close();
    expect(winter).toHaveLength(2);
    // Labels alone give only quarters.
    expect(winter.some((prob) => prob % 0.25 !== 0)).toBe(true);
  });
});
