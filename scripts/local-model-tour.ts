// Runs the whole path against a real model server: the start-up check, trust, Mixture of Concepts, judging,
// `whittle prepare`, and a conversation with `whittle serve`. Build first, with `npm run build`.
//
//   npx tsx scripts/local-model-tour.ts 135M|360M|1.7B [llama-server options]
//
// A model that fails the trust check is refused, as it should be. Set WHITTLE_MODEL_TRUST=0.5 to go on with it.
import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { listingHash } from "../server/assistant/model/listing.ts";
import type { Turn } from "../server/assistant/turn.ts";
import { openStore } from "../server/store/database.ts";
import { ModelStore } from "../server/store/model-store.ts";
import { startLocalModel } from "../test/support/local-model.ts";
import { WHITTLE } from "../test/support/serve.ts";
import { answerTo, clientOf, jsonLines } from "../test/support/shop.ts";

/** No field tells these apart. */
const BAGS = ["Hiking", "Office", "Evening", "Gym", "Beach", "School"].map((use) => ({ id: use, title: `${use} bag` }));

const [size = "", ...serverOptions] = process.argv.slice(2);
const model = await startLocalModel(size, serverOptions);
const folder = mkdtempSync(join(tmpdir(), "whittle-"));
const catalog = join(folder, "bags.jsonl");
writeFileSync(catalog, jsonLines(BAGS));

function whittle(...command: string[]): ChildProcessByStdio<null, Readable, null> {
  console.log(`\n$ whittle ${command[0]}`);
  const flags = ["--catalog", catalog, "--data", folder, "--model", `openai:${model.name}`];
  const env = { WHITTLE_MODEL_CONCURRENCY: "1", ...process.env, OPENAI_BASE_URL: model.baseUrl, OPENAI_API_KEY: "" };
  return spawn(process.execPath, [WHITTLE, ...command, ...flags], { env, stdio: ["ignore", "pipe", "inherit"] });
}

async function showBank(): Promise<void> {
  const { db, close } = await openStore(folder);
  const store = new ModelStore(db);
  const keys = (await store.judgedListings(BAGS.map(listingHash))).map(({ key }) => key);
  for (const { key, revision, text, choices } of await store.questions(keys)) {
    console.log(`${text} [${choices.join(" | ")}]`);
    for (const { productId, probs } of await store.judgements(key, revision))
      console.log(`  ${productId}: ${probs.join(" ")}`);
  }
  await close();
}

function show({ question, products }: Turn): void {
  console.log(products.map(({ title, probability }) => `${title} ${probability.toFixed(2)}`).join(", "));
  if (question)
    console.log(
      `${question.text} [${question.options.map(({ label }) => label).join(" | ")}] ${question.gainBits.toFixed(2)} bits`,
    );
}

async function converse(url: string): Promise<void> {
  const client = clientOf(url);
  let turn: Turn = await client.open();
  show(turn);
  while (turn.question && turn.turn < 4) {
    console.log(`> ${turn.question.options[0].label}`);
    show((turn = (await client.send(turn, answerTo(turn))).body));
  }
}

let shop: ReturnType<typeof whittle> | undefined;
try {
  const prepare = whittle("prepare");
  prepare.stdout.pipe(process.stdout);
  [process.exitCode] = await once(prepare, "close");
  if (process.exitCode === 0) {
    await showBank();
    shop = whittle("serve", "--port", "0", "--log-level", "warn");
    const [greeting] = await once(shop.stdout, "data");
    await converse(/http:\S+/.exec(String(greeting))![0]);
  }
} finally {
  shop?.kill("SIGKILL");
  await model.stop();
  rmSync(folder, { recursive: true, force: true });
}
