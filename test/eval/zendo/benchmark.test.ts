import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { renderHtml } from "../../../eval/harness/html.ts";
import { benchmarkJson, runBenchmark } from "../../../eval/zendo/benchmark/benchmark.ts";
import { publishedGames } from "../../../eval/zendo/benchmark/games.ts";
import { humanFits } from "../../../eval/zendo/benchmark/humans.ts";
import { AgentProgram } from "../../../eval/zendo/benchmark/program.ts";
import { readPublishedScenes } from "../../../eval/zendo/benchmark/published-scenes.ts";
import { reportOf } from "../../../eval/zendo/benchmark/report.ts";
import { agentPlayer, learnerPlayer, playAll } from "../../../eval/zendo/benchmark/run.ts";
import { GRAMMAR_LEARNER } from "../../../eval/zendo/learners/settings.ts";
import { scoreAgent } from "../../../eval/zendo/library.ts";
import { parseScene } from "../../../eval/zendo/play/notation.ts";
import { describeWithShared, sharedPath } from "../../support/needs.ts";

const games = publishedGames(1000, 1);

describe("an agent's program", () => {
  async function run(command: string[], count = 2, timeoutMs = 30_000) {
    const program = new AgentProgram(command, timeoutMs);
    const schedule = { published: games.slice(0, count), generated: [], experiments: 7 };
    return (
      await playAll(
        agentPlayer("test", () => program.newAgent()),
        schedule,
        { seed: 1 },
      ).finally(() => program.stop())
    ).published;
  }

  /** Misbehaves in the first game only. */
  const faulty = (fault: string) => [
    process.execPath,
    "-e",
    `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
      const move = { scene: [{ color: "red", size: "small", orientation: "left" }], probabilities: Array(8).fill(0.5) };
      if (JSON.parse(line).game === 1) { ${fault} }
      console.log(JSON.stringify(move));
    })`,
  ];

  test("the example finds a simple rule", async () => {
    const [result] = await run([process.execPath, resolve("examples/zendo-agent.mjs")], 1);
    expect(result!.score.score).toBe(8);
  });

  test.each([
    ["move.scene[0].touching = [3]", /Illegal experiment 1: block 0 touches block 3, which does not exist/],
    ["move.probabilities.pop()", /Illegal prediction: expected 8 probabilities/],
    ["delete move.scene", /Expected an object with "scene"/],
    ["console.log('thinking')", /"thinking", which is not JSON/],
    ["process.exit(3)", /exited \(code 3\)/],
    ["process.stdout.on('error', () => {}).write('x'.repeat(2e6)); return", /more than 1000000 characters/],
  ])("forfeits one game for %s, and the run goes on", async (fault, message) => {
    const results = await run(faulty(fault));
    expect(results[0]!.output.forfeit).toMatch(message);
    expect(results.map(({ score }) => score.score)).toEqual([0, 4]);
  });

  test("is not waited for after three silent games", async () => {
    const results = await run([process.execPath, "-e", "process.stdin.resume()"], 4, 20);
    expect(results.map(({ output }) => output.forfeit!.slice(0, 10))).toEqual([
      ...Array(3).fill("The agent "),
      "Not played",
    ]);
  });

  test("that does not exist stops the run with its name", () =>
    expect(run(["./no-such-agent"])).rejects.toThrow('Cannot start the agent "./no-such-agent"'));
});

describe("a typed agent", () => {
  const experiment = async () => parseScene("red");

  test("learns nothing from the order of the tests", async () => {
    const summary = await scoreAgent(() => ({ experiment, predict: async () => [1, 1, 1, 1, 0, 0, 0, 0] }), {
      generated: 0,
    });
    expect(summary.games).toBe(100);
    expect(Math.abs(summary.meanScore - 4)).toBeLessThan(0.5);
  });

  test.each([
    [() => Promise.reject(new Error("oops")), "The agent threw: oops"],
    [() => new Promise<never>(() => {}), "The agent was silent for 0.01 s."],
  ])("forfeits when it throws or hangs (%#)", async (predict, reason) => {
    const summary = await scoreAgent(() => ({ experiment, predict }), { seeds: 1, generated: 0, timeoutSeconds: 0.01 });
    expect([summary.meanScore, summary.forfeits[0]]).toEqual([0, { game: "zeta-1", reason }]);
  });
});

test("the fit to people agrees with a case worked by hand", () => {
  const results: any = games
    .slice(0, 2)
    .map((sample, index) => ({ sample, output: { predictions: Array(8).fill(index ? 1 : 0.75) } }));
  const answers = (rule: string, count: number) => ({
    sample: "all",
    rule,
    participants: 4,
    saidYes: Array(8).fill(count),
  });
  const [fit] = humanFits(results, [answers("zeta", 3), answers("phi", 4), answers("psi", 0)]);
  expect(fit).toMatchObject({ rules: 2, answers: 64, humanScore: 4 });
  expect(fit!.rSquared).toBeCloseTo(1, 9);
  expect(fit!.logLikelihood).toBeCloseTo(8 * (3 * Math.log(0.75) + Math.log(0.25) + 4 * Math.log(0.99)), 9);
});

describe("a file of games", () => {
  const folder = mkdtempSync(join(tmpdir(), "zendo-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const { start, tests } = games[0]!;
  const row = { id: "zeta", start, test: tests.map(({ scene, follows }) => ({ blocks: scene, label: follows })) };

  test.each([
    ["games.jsonl", [row, row], /appears twice/],
    ["games.jsonl", [{ ...row, start: tests[7]!.scene }], /start scene does not follow/],
    ["games.jsonl", [{ ...row, test: row.test.map((one) => ({ ...one, label: true })) }], /label of test 5 disagrees/],
    ["cases.json", [[{ t: [] }]], /not in the format of zendo_cases.json/],
  ])("is refused with the cause (%#)", async (name, rows, message) => {
    writeFileSync(join(folder, name), rows.map((line) => JSON.stringify(line)).join("\n"));
    await expect(readPublishedScenes(join(folder, name))).rejects.toThrow(message);
  });
});

test("with no files, the results say that the scenes are generated and the search symbolic", async () => {
  const players = [2, 5].map((budget) => learnerPlayer({ ...GRAMMAR_LEARNER, choice: "random", budget }));
  const benchmark = await runBenchmark(players, { seeds: 1, generated: 3 }, { seed: 1000 });
  expect(benchmarkJson(benchmark)).toMatchObject({
    games: 10,
    scenes: "generated",
    hypotheses: "symbolic search",
    generated: { games: 3 },
  });
  const html = renderHtml(reportOf(benchmark));
  for (const part of ["not on the published ones", "By rules revised or proposed", "6.55 ± 0.13", "data-block"])
    expect(html).toContain(part);
});

describeWithShared("the published data", () => {
  const file = (name: string) => sharedPath("data/induction/zendo", name);

  test("the authors' physical scenes convert to the same games as the scene language holds", async () => {
    const [converted, written] = await Promise.all(
      ["zendo_cases.json", "games.jsonl"].map((name) => readPublishedScenes(file(name))),
    );
    expect([...converted!]).toEqual([...written!].slice(0, 10));
  });

  test("people's scores come out as reported", async () => {
    const protocol = { games: file("games.jsonl"), humans: file("human_test_accuracy.jsonl"), seeds: 1, generated: 0 };
    const { scenes, humanFit }: any = benchmarkJson(
      await runBenchmark([learnerPlayer(GRAMMAR_LEARNER)], protocol, { seed: 1 }),
    );
    expect([scenes, humanFit[0].rules]).toEqual(["published", 5]);
    expect(humanFit[0].humanScore).toBeCloseTo((6.34 + 5.6 + 5.24 + 5.16 + 5.58) / 5, 6);
  });
});
