import { PassThrough } from "node:stream";
import { observe } from "../../../eval/zendo/game.ts";
import { keeperView } from "../../../eval/zendo/play/keeper.ts";
import { parseScene } from "../../../eval/zendo/play/notation.ts";
import { SeekerGame } from "../../../eval/zendo/play/seeker.ts";
import { createGameServer } from "../../../eval/zendo/play/server.ts";
import { TerminalGame } from "../../../eval/zendo/play/terminal.ts";
import { generateRule } from "../../../eval/zendo/rules/generator.ts";
import { listen } from "../../../server/api/listen.ts";
import { seeded } from "../../../server/inquiry/random.ts";
import { no, yes } from "./support.ts";

const secret = generateRule("easy", seeded(1000));

describe("the game's server", () => {
  const server = createGameServer(() => seeded(1000));
  let url: string;
  beforeAll(async () => void (url = await listen(server, { host: "127.0.0.1", port: 0 })));
  afterAll(() => server.close());

  async function post(path: string, body: unknown = {}) {
    const response = await fetch(`${url}/zendo/api${path}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    return { status: response.status, ...((await response.json()) as any) };
  }

  test("keeps the rule and the tests' labels until the answers are in, and takes answers once", async () => {
    const game = await post("/games", { grade: "easy" });
    const move = (name: string, body?: unknown) => post(`/games/${game.id}/${name}`, body);
    const replies = [game, await move("hint"), await move("answers", { answers: Array(8).fill(true) })];
    for (let count = 0; count < 8; count++) replies.push(await move("experiments", { scene: parseScene("red") }));
    const { tests } = await move("tests");
    expect(replies.map(({ status }) => status)).toEqual([200, 200, 400, ...Array(7).fill(200), 400]);
    expect(JSON.stringify([replies, tests])).not.toContain(secret.text);
    expect(JSON.stringify(tests)).not.toContain("follows");

    const { result } = await move("answers", { answers: Array(8).fill(true) });
    expect(result).toMatchObject({ rule: secret.text, playerScore: 4, hints: 1 });
    const answers = tests.map(({ scene }: any) => observe(secret, scene).follows);
    expect((await move("answers", { answers })).result.playerScore).toBe(4);
  });

  test.each([
    ["/games/gone/hint", {}, 404, /no longer on the server/],
    ["/edit", { scene: parseScene("red"), edit: { type: "stack", block: 0, base: 1 } }, 400, /does not exist/],
    ["/keeper", { history: Array(31).fill(yes("red")), rejected: [] }, 400, /30/],
    ["/edit", { scene: "x".repeat(200_000) }, 413, /too large/],
  ])("refuses a bad request to %s", async (path, body, status, detail) => {
    expect(await post(path, body)).toMatchObject({ status, detail: expect.stringMatching(detail) });
  });
});

describe("when the player keeps the rule", () => {
  test("answers that contradict each other stump the machine", async () => {
    expect(await keeperView([yes("red"), no("red")], [])).toMatchObject({
      leaders: [],
      guess: undefined,
      next: undefined,
    });
  });

  test("a guess that was turned down is dropped", async () => {
    const [first, second] = (await keeperView([yes("red, blue")], [])).leaders;
    expect((await keeperView([yes("red, blue")], [first!.text])).leaders[0]!.text).toBe(second!.text);
  });
});

describe("in the terminal", () => {
  /** Answers each prompt with `reply`, which sees what was written since the last one. */
  async function converse(start: (terminal: TerminalGame) => Promise<void>, reply: (shown: string) => string) {
    const [input, output] = [new PassThrough(), new PassThrough()];
    let [all, answered] = ["", 0];
    output.on("data", (text) => {
      all += text;
      if (!all.endsWith(" ")) return;
      input.write(`${reply(all.slice(answered))}\n`);
      answered = all.length;
    });
    await start(new TerminalGame(input, output));
    return all;
  }

  test("a player mistypes, experiments, takes a hint and is scored", async () => {
    const lines = ["purple", "red on blue", "hint", "y", "done", "maybe"];
    const shown = await converse(
      (terminal) => terminal.seek(new SeekerGame("easy", seeded(1000))),
      () => lines.shift() ?? "n",
    );
    for (const part of [
      '"purple"',
      "stacked on 2",
      "(5 left)",
      "Type y or n",
      `The rule: ${secret.text}`,
      "You: 4 of 8",
    ])
      expect(shown).toContain(part);
  });

  test("the machine finds the player's rule", async () => {
    const shown = await converse(
      (terminal) => terminal.keep(),
      (text) => {
        if (text.includes("A scene that follows")) return "red, small blue left";
        if (text.includes("Is your rule")) return text.includes('"no block is green"') ? "y" : "n";
        return text.split("Experiment").at(-1)!.includes("green") ? "n" : "y";
      },
    );
    expect(shown).toContain("Found it.");
  });
});
