import { z } from "zod";
import { modelChoiceSchema, openChatModel } from "../../../server/models/choice.ts";
import { proposeConcepts } from "../../../server/models/concepts.ts";
import { OpenAiModel } from "../../../server/models/openai.ts";
import { refusal, startMockOpenAi } from "../../support/mock-openai.ts";

const KEY = "secret-key-123";
const request = { messages: [{ role: "user" as const, content: "Hello" }], maxTokens: 8, temperature: 0 };
const schema = z.object({ size: z.number() });

let mock: Awaited<ReturnType<typeof startMockOpenAi>> | undefined;
afterEach(async () => {
  await mock?.close();
  mock = undefined;
});

async function modelOn(script: Parameters<typeof startMockOpenAi>[0], timeoutMs?: number) {
  mock = await startMockOpenAi(script);
  return new OpenAiModel("small", { baseUrl: mock.baseUrl, apiKey: KEY, timeoutMs });
}

test("the flag keeps the colons of a model's name, and a key alone opens no model", async () => {
  expect(modelChoiceSchema.parse("openai:llama3.2:3b")).toEqual({ kind: "openai", name: "llama3.2:3b" });
  for (const flag of ["openai:", "gpt", ""]) expect(modelChoiceSchema.safeParse(flag).success).toBe(false);
  expect(await openChatModel(modelChoiceSchema.parse("embedded"), { OPENAI_API_KEY: KEY })).toBeUndefined();
});

test("a structured call sends a strict schema and the limit that Ollama obeys", async () => {
  const model = await modelOn(() => '```json\n{"size": 3}\n```');
  expect(await model.structured(request, schema)).toEqual({
    value: { size: 3 },
    usage: { inputTokens: 100, outputTokens: 10 },
  });
  expect(mock!.requests[0]).toMatchObject({
    max_tokens: 8,
    response_format: { json_schema: { strict: true, schema: { required: ["size"], additionalProperties: false } } },
  });
  expect(mock!.requests[0]).not.toHaveProperty("n");
});

test.each([
  ["refused", { message: { refusal: "No." } }],
  ["refused", { finishReason: "content_filter" }],
  ["cut off", { content: '{"size', finishReason: "length" }],
  ["schema", { content: "three" }],
  ["schema", { content: { size: "three" } }],
])("an unusable reply (%s) still reports its usage", async (cause, reply) => {
  const model = await modelOn(() => reply);
  await expect(model.structured(request, schema)).rejects.toMatchObject({
    failure: "unusable",
    message: expect.stringContaining(cause),
    usage: { inputTokens: 100 },
  });
});

test.each([429, 503])("a %i is retried by one layer only", async (status) => {
  const busy = refusal(status, "Busy", { "retry-after-ms": "1" });
  const model = await modelOn((_, index) => (index === 1 ? "Hi" : busy));
  expect((await model.text(request)).value).toBe("Hi");
  await expect(model.text(request)).rejects.toMatchObject({ failure: "unavailable" });
  expect(mock!.requests).toHaveLength(2 + 3);
});

test.each([
  [refusal(401, `Incorrect key ${KEY}`), "OPENAI_API_KEY"],
  [refusal(404, "Not found"), 'no model "small"'],
  [refusal(400, `Bad header: Bearer ${KEY}`), "Bearer [key]"],
  [{ body: "<html>" }, "not a chat completion"],
  [new Promise<never>(() => {}), "in time"],
])("a failure names its cause and never the key (%#)", async (reply, cause) => {
  const model = await modelOn(() => reply, reply instanceof Promise ? 50 : undefined);
  const error = await model.text(request).catch((thrown) => thrown);
  expect(error).toMatchObject({ failure: "unavailable", message: expect.stringContaining(cause) });
  expect(error.message).not.toContain(KEY);
});

test("usage is estimated when the server reports none", async () => {
  const model = await modelOn(() => ({ body: { choices: [{ message: { role: "assistant", content: "Hi there" } }] } }));
  const { usage } = await model.text(request);
  expect(Math.min(usage.inputTokens, usage.outputTokens)).toBeGreaterThan(0);
});

const NO_MAX_TOKENS = "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead.";

test.each([
  [
    "can stop reasoning",
    (body) => body.max_tokens && NO_MAX_TOKENS,
    { max_completion_tokens: 16, reasoning_effort: "none", temperature: 0, top_logprobs: 5 },
  ],
  [
    "always reasons",
    (body) =>
      (body.max_tokens && NO_MAX_TOKENS) ||
      (body.reasoning_effort === "none" && "Unsupported value: 'reasoning_effort' does not support 'none'.") ||
      (("temperature" in body || body.logprobs) && "Refused."),
    { max_completion_tokens: 4016, reasoning_effort: "low" },
  ],
  [
    "never reasons",
    (body) => body.reasoning_effort && "Unrecognized request argument supplied: reasoning_effort",
    { max_tokens: 8, temperature: 0, logprobs: true },
  ],
  ["has no log-probabilities", (body) => body.logprobs && "logprobs is not supported", { temperature: 0 }],
])("the parameters of a model that %s are learnt once", async (_, objection, accepted) => {
  const model = await modelOn((body) => (objection(body) ? refusal(400, objection(body)) : "Hi"));
  const ask = () => model.text({ ...request, logprobs: true });
  await Promise.all([ask(), ask(), ask()]);
  const sent = mock!.requests.length;
  await ask();
  expect(mock!.requests.slice(sent)).toEqual([expect.objectContaining(accepted)]);
});

test("an error that is not in OpenAI's shape is met by asking for less", async () => {
  const objection = { status: 400, body: { object: "error", message: "Input should be 'low', 'medium' or 'high'" } };
  const model = await modelOn((body) => (body.reasoning_effort ? objection : "Hi"));
  expect((await model.text(request)).value).toBe("Hi");
});

test("calls through LangChain are counted", async () => {
  const used: unknown[] = [];
  const chat = (await modelOn(() => "Hi")).langChain({ maxTokens: 8 }, (usage) => used.push(usage));
  const tool = { type: "function", function: { name: "ask", parameters: { type: "object", properties: {} } } };
  expect((await chat.bindTools!([tool]).invoke("Hello")).text).toBe("Hi");
  expect(used).toEqual([{ inputTokens: 100, outputTokens: 10 }]);
  expect(mock!.requests[0].tools).toHaveLength(1);
});

test("concepts come without repeats", async () => {
  const model = await modelOn(() => ({ content: { concepts: ["Order", " order. ", "", "Parity", "Length"] } }));
  const reply = await proposeConcepts(model, { problem: "[1, 2] -> [2]", purpose: "bear on the rule", count: 2 });
  expect(reply.value).toEqual(["Order", "Parity"]);
});
