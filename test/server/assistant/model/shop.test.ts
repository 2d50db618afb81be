import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expertReply, hunch, promptOf } from "../../../support/fake-expert.ts";
import { refusal, startMockOpenAi } from "../../../support/mock-openai.ts";
import { useFolders, useServers, WHITTLE } from "../../../support/serve.ts";
import { answerTo, clientOf, eventually, jsonLines } from "../../../support/shop.ts";
import { lamps } from "./set-up.ts";

const spawnServer = useServers();
const newFolder = useFolders();

let mock, isKeyRefused, flags: string[];
beforeEach(async () => {
  isKeyRefused = false;
  mock = await startMockOpenAi((body) =>
    isKeyRefused ? refusal(401, "Incorrect API key provided: mock-key") : { content: expertReply(promptOf(body)) },
  );
  const folder = newFolder();
  // Nothing but the model's judgement can tell these apart.
  writeFileSync(join(folder, "lamps.jsonl"), jsonLines(lamps(30)));
  flags = ["--catalog", join(folder, "lamps.jsonl"), "--data", folder, "--model", "openai:expert"];
});
afterEach(() => mock.close());

test("after prepare, the model's questions find a product without a call", async () => {
  const prepare = () =>
    promisify(execFile)(process.execPath, [WHITTLE, "prepare", ...flags], { env: { ...process.env, ...mock.env } });
  const { stdout, stderr } = await prepare();
  expect(stderr).toContain(`Expecting about ${mock.requests.length} calls`);
  expect(stdout).toContain(`Judged 30 products in ${mock.requests.length} calls`);

  const prepared = mock.requests.length;
  const { url } = await spawnServer(flags, mock.env);
  const client = clientOf(url);
  let turn = await client.open();
  for (let asked = 0; asked < 4 && turn.question; asked++) {
    const choices = turn.question.options.filter(({ kind }) => kind !== "unsure");
    turn = (
      await client.send(
        turn,
        answerTo(
          turn,
          hunch("Lamp 17", choices, ({ label }) => label),
        ),
      )
    ).body;
  }
  expect(turn.products[0].id).toBe("lamp-17");
  // The start-up check.
  await eventually(() => expect(mock.requests).toHaveLength(prepared + 1));
});

test("with a wrong key the shop warns, keeps serving, and shows the key to nobody", async () => {
  isKeyRefused = true;
  const { url, output } = await spawnServer(flags, mock.env);
  await eventually(async () => expect(output.stderr).toContain("Check OPENAI_API_KEY"));
  const turn = await clientOf(url).open({ message: "a lamp" });
  expect(turn.products.length).toBeGreaterThan(0);
  expect(JSON.stringify([output, turn])).not.toContain("mock-key");
});
