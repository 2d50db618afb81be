import { publishedGames } from "../../../eval/zendo/benchmark/games.ts";
import { learnerPlayer, playAll, scored } from "../../../eval/zendo/benchmark/run.ts";
import { leadOf, meanScoreOf } from "../../../eval/zendo/benchmark/summary.ts";
import { observe } from "../../../eval/zendo/game.ts";
import { predict } from "../../../eval/zendo/learners/belief.ts";
import { Consultant } from "../../../eval/zendo/learners/consultant.ts";
import { LIKELIHOODS, NO_TALLY } from "../../../eval/zendo/learners/likelihood.ts";
import { Machine } from "../../../eval/zendo/learners/machine.ts";
import { levelled, rankExperiments, searchExperiment } from "../../../eval/zendo/learners/search.ts";
import { combinations, GRAMMAR_LEARNER } from "../../../eval/zendo/learners/settings.ts";
import { usefulnessUnder } from "../../../eval/zendo/learners/usefulness.ts";
import { parseScene } from "../../../eval/zendo/play/notation.ts";
import { ruleLibrary } from "../../../eval/zendo/rules/library.ts";
import type { Scene } from "../../../eval/zendo/types.ts";
import { seeded } from "../../../server/inquiry/random.ts";
import { ModelError } from "../../../server/models/chat-model.ts";
import { scriptedModel } from "../../support/scripted-model.ts";
import { no, yes } from "./support.ts";

const games = publishedGames(1000, 4);
const play = async (settings: object, published = games, model?: any) =>
  (
    await playAll(
      learnerPlayer({ ...GRAMMAR_LEARNER, ...settings }),
      { published, generated: [], experiments: 7 },
      { seed: 1, model },
    )
  ).published;

describe("the fuzzy likelihood", () => {
  const { logOf, yesProbability } = LIKELIHOODS.fuzzy;

  test("starts near the published rates", () => {
    expect(yesProbability(NO_TALLY, true)).toBeCloseTo(0.7, 1);
    expect(yesProbability(NO_TALLY, false)).toBeCloseTo(0.1, 3);
  });

  test("sums its rates out over the whole history, not scene by scene", () => {
    const [once, twice] = [1, 2].map((trueYes) => ({ ...NO_TALLY, trueYes }));
    expect(logOf(twice)).toBeGreaterThan(2 * logOf(once) + 0.01);
    expect(logOf(twice)).toBeCloseTo(logOf(once) + Math.log(yesProbability(once, true)), 9);
  });
});

describe("with the grammar", () => {
  const history = [
    yes("small red, large blue left"),
    no("large blue left"),
    yes("red on green"),
    no("small green + blue"),
  ];

  test("predictions match exact enumeration of the library", async () => {
    const fitting = ruleLibrary().filter((rule) =>
      history.every(({ scene, follows }) => observe(rule, scene).follows === follows),
    );
    const mass = (rules: typeof fitting) => rules.reduce((sum, { logPrior }) => sum + Math.exp(logPrior), 0);
    const scenes = ["large red tilted", "green, green", "small red + blue"].map(parseScene);
    const predictions = await new Machine({ ...GRAMMAR_LEARNER, budget: 5000, balance: false }, seeded(1)).predict(
      history,
      scenes,
    );
    for (const [index, scene] of scenes.entries())
      expect(predictions[index]).toBeCloseTo(
        mass(fitting.filter((rule) => observe(rule, scene).follows)) / mass(fitting),
        2,
      );
  });

  test("in a balanced test, a rule that few scenes follow counts for more when it accepts one", async () => {
    const contender = (share: number, verdict: boolean) => ({
      hypothesis: { text: "", logPrior: 0, share, judge: () => [verdict] },
      probability: 0.5,
      fits: true,
      yesIfTrue: 1,
      yesIfFalse: 0,
    });
    const belief = [contender(0.1, true), contender(0.5, false)];
    expect(await predict(belief, [[]], false)).toEqual([0.5]);
    expect((await predict(belief, [[]], true))[0]).toBeCloseTo(10 / (10 + 2), 9);
  });

  test("search finds a scene worth nearly a whole bit, and a repeat is worth none", async () => {
    const belief = await new Machine(GRAMMAR_LEARNER, seeded(1)).belief(history);
    expect((await searchExperiment(belief, seeded(1))).gainBits).toBeGreaterThan(0.93);
    expect((await rankExperiments(belief, [history[1]!.scene]))[0]!.gainBits).toBeCloseTo(0, 9);
  });

  test("an experiment is useful as far as it parts rules that label everyday scenes differently", async () => {
    const belief = [true, true, false].map((verdict, index) => ({
      hypothesis: { text: "", logPrior: 0, judge: (scenes: readonly unknown[]) => scenes.map(() => verdict) },
      probability: index < 2 ? 0.25 : 0.5,
      fits: true,
      yesIfTrue: 1,
      yesIfFalse: 0,
    }));
    const usefulness = await usefulnessUnder(belief, false);
    expect(usefulness([1, 1, 0])).toBeCloseTo(1 / 2, 9);
    expect(usefulness([1, 0, 0])).toBeCloseTo(1 / 2 - 1 / 3, 9);
    expect(usefulness([1, 1, 1])).toBeCloseTo(0, 9);
  });

  test("a plan counts alike as many rules as its answers can tell apart", () => {
    const belief: any = [16, 8, 4, 2, 1, 1].map((weight) => ({ probability: weight / 32 }));
    const plan = (left: number) => levelled(belief, left).map(({ probability }) => probability);
    expect(plan(2)).toEqual([0.2, 0.2, 0.2, 0.2, 0.1, 0.1]);
    expect(plan(3)).toEqual(Array(6).fill(1 / 6));
  });

  test("two experiments tell four rules apart, where halving the probability would leave two together", async () => {
    const has = (color: string) => (scene: Scene) => scene.some((block) => block.color === color);
    const belief = [has("red"), has("green"), has("blue"), (scene: Scene) => scene.length > 3].map((holds, index) => ({
      hypothesis: { text: "", logPrior: 0, judge: (scenes: readonly Scene[]) => scenes.map(holds) },
      probability: [0.5, 0.2, 0.2, 0.1][index]!,
      fits: true,
      yesIfTrue: 1,
      yesIfFalse: 0,
    }));
    const sideOfFavourite = async (experimentsLeft?: number) => {
      const { yes } = await searchExperiment(belief, seeded(1), { experimentsLeft });
      return yes.filter((answer) => answer === yes[0]).length;
    };
    expect([await sideOfFavourite(), await sideOfFavourite(2)]).toEqual([1, 2]);
  });

  test("the last experiment gives up information about the rule for better predictions", async () => {
    const belief = await new Machine(GRAMMAR_LEARNER, seeded(1)).belief(history);
    const usefulness = await usefulnessUnder(belief, false);
    let [extraUse, extraBits] = [0, 0];
    for (let seed = 0; seed < 5; seed++) {
      const early = await searchExperiment(belief, seeded(seed));
      const last = await searchExperiment(belief, seeded(seed), { experimentsLeft: 1 });
      extraUse += usefulness(last.yes) - usefulness(early.yes);
      extraBits += last.gainBits - early.gainBits;
    }
    expect([Math.sign(extraUse), Math.sign(extraBits)]).toEqual([1, -1]);
  });

  test("information gain beats people's score, and random experiments", async () => {
    const [gain, random] = [await play({ budget: 30 }), await play({ budget: 30, choice: "random" })];
    expect(meanScoreOf(scored(gain)).mean).toBeGreaterThan(6.3);
    expect(leadOf(gain, random).low).toBeGreaterThan(0);
  });

  test.each(combinations({ learner: ["online", "batch", "refine"], likelihood: ["hard", "fuzzy"] }, false))(
    "$learner, $likelihood learns from its experiments",
    async (settings) => {
      const curves = (await play(settings, games.slice(0, 6))).map(({ output }) => output.curve!);
      expect(curves.reduce((sum, curve) => sum + curve[7]! - curve[0]!, 0)).toBeGreaterThan(0);
    },
  );
});

describe("with a scripted model", () => {
  const CODE: Record<string, string> = {
    "some block is red": `return blocks.some((b) => b.color === "red")`,
    "there are several blocks": "return blocks.length > 1",
    broken: "throw 1",
  };
  const sketch = (text: string) => ({ blocks: parseScene(text) });
  /** Only an edit finds the true rule. */
  const model = (first = ["there are several blocks"]) =>
    scriptedModel(({ prompt, schema }) => {
      if (!schema)
        return `Rule: as given\n\`\`\`js\nfunction f(blocks) { ${CODE[/the rule "(.*?)"/.exec(prompt)![1]!]} }\n\`\`\``;
      if (schema.properties.rules) return { rules: prompt.includes("small edits") ? ["some block is red"] : first };
      if (schema.properties.breaks) return { follows: sketch("blue, blue"), breaks: sketch("blue") };
      if (schema.properties.guess) return { guess: "red things", scene: sketch("green") };
      if (schema.properties.blocks) return sketch("green tilted");
      return { follows: /red/.test(prompt.split("Does this scene").at(-1)!) };
    });
  const machine = (settings: object, chat: any) =>
    new Machine({ ...GRAMMAR_LEARNER, budget: 5, ...settings }, seeded(1), new Consultant(chat));
  const history = [yes("red, blue"), no("blue, green")];

  test("the online learner asks about four attributes, revises what is refuted, and translates a rule once", async () => {
    const chat = model();
    const belief = await machine({ learner: "online" }, chat).belief(history);
    expect(belief.map(({ hypothesis }) => hypothesis.text)).toEqual(["some block is red"]);
    const count = (words: string) => chat.calls.filter(({ prompt }) => prompt.includes(words)).length;
    expect([count("simple rules"), count("small edits"), count("Translate")]).toEqual([4, 2, 2]);
  });

  test("refinement mends a batch that has no fitting rule", async () => {
    const fits = async (learner: string) => (await machine({ learner }, model()).belief(history))[0]!.fits;
    expect([await fits("batch"), await fits("refine")]).toEqual([false, true]);
  });

  test("code that throws says one half", async () => {
    expect(await machine({}, model(["broken"])).predict(history, [parseScene("red")])).toEqual([0.5]);
  });

  test("the model's candidates are ranked by gain, or it chooses alone", async () => {
    const experiment = (choice: string) =>
      machine({ learner: "online", choice }, model()).experiment(history.slice(0, 1));
    expect(await experiment("candidates")).toEqual(parseScene("blue"));
    expect(await experiment("model")).toEqual(parseScene("green tilted"));
  });

  test("the direct model plays in one chat that never holds the rule", async () => {
    const chat = model();
    const [result] = await play({ learner: "direct" }, games.slice(0, 1), chat);
    expect(result!.score.score).toBe(8);
    expect(chat.calls.map(({ messages }) => messages.length)).toEqual([2, 4, 6, 8, 10, 12, 14, ...Array(8).fill(16)]);
    expect(chat.calls.some(({ prompt }) => prompt.includes(games[0]!.rule.text))).toBe(false);
  });

  test("a game keeps at most four calls waiting on the model's server", async () => {
    let [waiting, most] = [0, 0];
    const chat = scriptedModel(async () => {
      most = Math.max(most, ++waiting);
      await new Promise((resolve) => setImmediate(resolve));
      waiting--;
      return { rules: [] };
    });
    await machine({ learner: "batch", budget: 20, rulesPerCall: 1 }, chat).belief(history.slice(0, 1));
    expect([chat.calls.length, most]).toEqual([20, 4]);
  });

  test("unusable replies are counted and the game goes on, but an outage stops the run", async () => {
    const failing = (failure: any) => scriptedModel(() => Promise.reject(new ModelError(failure, failure)));
    const [result] = await play({ learner: "batch", budget: 5 }, games.slice(0, 1), failing("unusable"));
    expect([result!.score.score, result!.output.unusableReplies]).toEqual([4, 8]);
    await expect(play({ learner: "batch" }, games.slice(0, 1), failing("unavailable"))).rejects.toThrow("unavailable");
  });
});
