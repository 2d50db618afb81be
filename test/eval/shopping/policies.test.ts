import { type Episode, playEpisode } from "../../../eval/shopping/episode.ts";
import { CallCache, MeteredModel } from "../../../eval/harness/metered-model.ts";
import { calibrationOf, scoreEpisode } from "../../../eval/shopping/measures.ts";
import { filterQuiz } from "../../../eval/shopping/policies/filter-quiz.ts";
import type { Policy } from "../../../eval/shopping/policies/policy.ts";
import { proposeOne, proposeSeveral, yesNoPolicy } from "../../../eval/shopping/policies/published.ts";
import { reactQuestioner } from "../../../eval/shopping/policies/react.ts";
import { indexForSearch, searchAlone, tunedByLog } from "../../../eval/shopping/policies/search.ts";
import { marketOf, RuleKnowledge } from "../../../eval/shopping/shoppers/rule-knowledge.ts";
import { fallibleShopper, type Knowledge } from "../../../eval/shopping/shoppers/shopper.ts";
import { NO_NOISE } from "../../../server/inquiry/noise.ts";
import { seeded } from "../../../server/inquiry/random.ts";
import { type ChatModel, ModelError } from "../../../server/models/chat-model.ts";
import { openChatModel } from "../../../server/models/choice.ts";
import { refusal, startMockOpenAi } from "../../support/mock-openai.ts";
import { scriptedModel } from "../../support/scripted-model.ts";

const mugs = ["red", "green", "blue", "black"].flatMap((colour) =>
  ["clay", "steel"].map((material) => ({
    id: `${colour}-${material}`,
    title: "Mug",
    attributes: { colour, material, sku: colour + material },
  })),
);
const search = indexForSearch([...mugs, { id: "pan", title: "Pan" }]);
const target = mugs.at(-1)!;

function play(policy: Policy, knowledge: Knowledge, model?: ChatModel, cache = new CallCache()): Promise<Episode> {
  const task = {
    id: "task",
    opening: "I need mugs",
    target: target.id,
    knowsBrand: false,
    productIds: model && mugs.map(({ id }) => id),
  };
  const shopper = fallibleShopper(knowledge, target, NO_NOISE, 1);
  return playEpisode(
    { task, targetIds: [target.id], policy, shopper, questions: 2 },
    { random: seeded(1), model: model && new MeteredModel(model, cache, "") },
  );
}

const rules = new RuleKnowledge(target, marketOf(mugs), { knowsBrand: false, vagueness: 0, seed: 1 });
const honest: Knowledge = (question) => rules.trueOptions(question);

test("search alone asks nothing, and keeps its standing at every count", async () => {
  const score = scoreEpisode(await play(searchAlone(search), honest), 2);
  expect(score).toMatchObject({ top5: [0, 0, 0], gainBits: [0, 0, 0] });
  expect(score.reward[2]).toBeCloseTo(1 / 8);
  expect(score.mrr[2]).toBeCloseTo(1 / 7);
});

test("search ignores a frequent opening only if it misleads", () => {
  const leader = (wanted: string) => {
    const tasks = Array.from({ length: 10 }, (_, id) => ({
      id: `${id}`,
      opening: "pan",
      target: wanted,
      knowsBrand: false,
    }));
    return tunedByLog(search, tasks)({ message: "pan" })[0]!;
  };
  expect(leader("pan").matched).toBe(1);
  expect(leader(target.id).matched).toBe(0);
});

describe("the filter quiz", () => {
  test("asks the facet of highest entropy, never a stock number, until the rest fit on the screen", async () => {
    const episode = await play(filterQuiz(indexForSearch(mugs), mugs), honest);
    expect(episode.exchanges.map(({ question }) => question)).toEqual(["Which colour?"]);
    const { gainBits, top5 } = scoreEpisode(episode, 2);
    expect(gainBits.map(Math.round)).toEqual([0, 2, 0]);
    expect(top5).toEqual([0, 1, 1]);
  });

  test("loses the product to one wrong answer", async () => {
    const { moments } = await play(filterQuiz(indexForSearch(mugs), mugs), ({ options }) => [options[0]!]);
    expect(moments.at(-1)).toMatchObject({ rank: null, reward: 0 });
  });
});

describe("the yes/no policies", () => {
  const wordOf = (text: string) => /Is it (\w+)\?/.exec(text)![1]!;
  const truthful: Knowledge = ({ text, options }) => [options[target.id.includes(wordOf(text)) ? 0 : 1]!];
  const oracle = (questions: string[]) =>
    scriptedModel(({ prompt, schema }) =>
      schema.properties.questions ? { questions } : { answer: prompt.includes(`: ${wordOf(prompt)};`) ? "Yes" : "No" },
    );

  test("the published method makes a call for each question and product, and asks the most informative", async () => {
    const episode = await play(
      yesNoPolicy(search, () => proposeSeveral),
      truthful,
      oracle(["Is it black?", "Is it steel?", "Is it pink?"]),
    );
    expect(episode.exchanges.map(({ question }) => question)).toEqual(["Is it steel?", "Is it black?"]);
    const score = scoreEpisode(episode, 2);
    expect(score).toMatchObject({ reward: [1 / 8, 1 / 4, 1], calls: [0, 1 + 3 * 8, 25 + 1 + 3 * 4] });
    expect(calibrationOf([{ output: episode, score }])!.lastTurn.error).toBe(0);
  });

  test("an answer that nothing fits leaves the belief as it was", async () => {
    const episode = await play(
      yesNoPolicy(search, () => proposeOne),
      ({ options }) => [options[0]!],
      oracle(["Is it pink?"]),
    );
    expect(scoreEpisode(episode, 2).reward).toEqual([1 / 8, 1 / 8, 1 / 8]);
  });

  test("a model that writes no question ends the dialogue, and is still billed", async () => {
    const episode = await play(
      yesNoPolicy(search, () => proposeOne),
      truthful,
      oracle([]),
    );
    expect(episode).toMatchObject({ exchanges: [], moments: [{ cost: { calls: 1 } }] });
  });

  async function withReact(
    script: Parameters<typeof startMockOpenAi>[0],
    use: (policy: Policy, requests: any[]) => Promise<void>,
  ) {
    const server = await startMockOpenAi(script);
    const client = (await openChatModel({ kind: "openai", name: "mock" }, server.env))!;
    await use(
      yesNoPolicy(search, () => reactQuestioner(client)),
      server.requests,
    ).finally(() => server.close());
  }

  test("ReAct sees its own thoughts and the answers, and its calls are counted and cached", () => {
    const call = {
      id: "call-1",
      type: "function",
      function: { name: "ask_customer", arguments: '{"question":"Is it steel?"}' },
    };
    const replies = [{ content: "Half are steel.", message: { tool_calls: [call] } }, "Four are left. Is it black?"];
    return withReact(
      (_, index) => replies[index]!,
      async (policy, requests) => {
        const cache = new CallCache();
        const first = await play(policy, truthful, oracle([]), cache);
        expect(scoreEpisode(first, 2)).toMatchObject({ reward: [1 / 8, 1 / 4, 1], calls: [0, 1 + 8, 9 + 1 + 4] });
        expect(requests[1].messages.slice(2)).toMatchObject([
          { content: "Half are steel." },
          { role: "tool", tool_call_id: "call-1", content: "Yes" },
        ]);
        expect((await play(policy, truthful, oracle([]), cache)).exchanges).toEqual(first.exchanges);
        expect(requests).toHaveLength(2);
      },
    );
  });

  test("ReAct passes on an outage", () =>
    withReact(
      () => refusal(401, "no"),
      (policy) => expect(play(policy, truthful, oracle([]))).rejects.toThrow(ModelError),
    ));
});
