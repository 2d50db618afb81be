import { join } from "node:path";
import { Command, Option } from "commander";
import { z } from "zod";
import { UserError } from "../catalog/errors.ts";
import { publish } from "./eval-options.ts";
import { parsedBy, wholeNumber } from "./options.ts";

interface Flags {
  set?: string;
  catalog?: string;
  sizes?: number[];
  model: string;
  visits: number;
  seconds: number;
  patience: number;
  sockets: number;
  rate: number;
  seed: number;
  json?: boolean;
  out: string;
}

const USUAL_SIZES = [1000, 10_000, 100_000, 1_000_000];
const DEVELOPMENT_PACKAGES = ["@orama/orama", "itemsjs", "socket.io-client"];
const sizesSchema = z
  .string()
  .transform((text) => (text === "none" ? [] : text.split(",").map(Number)))
  .pipe(z.array(z.number().int().min(10).max(2_000_000)));

export const command: Command = new Command("bench")
  .description("time a turn beside Orama and itemsjs, and under a crowd")
  .option("--set <path>", "a finding set, for its catalog and its openings")
  .addOption(new Option("--catalog <file>", "any export (default: the demo shop)").conflicts("set"))
  .option(
    "--sizes <list>",
    `catalog sizes (default: its own and ${USUAL_SIZES})`,
    parsedBy(sizesSchema, 'sizes such as 1000,50000, or "none"'),
  )
  .addOption(new Option("--model <model>", "Whittle's model").choices(["embedded", "none"]).default("embedded"))
  .option("--visits <n>", "conversations for each engine and size", wholeNumber(4, 100_000), 500)
  .option("--seconds <n>", "stop an engine's visits after this long", wholeNumber(1, 3600), 20)
  .option("--patience <seconds>", "give up on an engine that takes longer to start", wholeNumber(1, 7200), 600)
  .option("--sockets <n>", "open sockets in the crowd; 0 for no crowd", wholeNumber(0, 20_000), 5000)
  .option("--rate <n>", "the crowd's turns a second", wholeNumber(1, 5000), 500)
  .option("--seed <n>", "the seed of every random choice", wholeNumber(0, 2 ** 32), 1)
  .option("--json", "print the results as JSON")
  .option("--out <folder>", "where the report goes", join(".whittle", "evals"))
  .action(bench);

async function bench(flags: Flags): Promise<void> {
  try {
    for (const name of DEVELOPMENT_PACKAGES) import.meta.resolve(name);
  } catch {
    throw new UserError(
      `The benchmark needs its peers. Run it in a checkout, or: npm install ${DEVELOPMENT_PACKAGES.join(" ")}`,
    );
  }
  const [{ runBench }, { benchReport }, { loadSets }] = await Promise.all([
    import("../eval/bench/bench.ts"),
    import("../eval/bench/report.ts"),
    import("../eval/shopping/sets.ts"),
  ]);
  const { set, catalog, model, visits, seconds, sockets, seed } = flags;
  const { name, products, tasks } = (await loadSets({ set: set ? [set] : undefined, catalog, seed }))[0]!;
  const result = await runBench({
    products,
    openings: tasks.map(({ opening = "" }) => opening),
    sizes: flags.sizes ?? [...new Set([products.length, ...USUAL_SIZES])].sort((a, b) => a - b),
    model,
    visits,
    seconds,
    patienceSeconds: flags.patience,
    crowd: sockets > 0 ? { sockets, turnsPerSecond: flags.rate, seconds } : undefined,
    seed,
    say: console.error,
  });
  await publish("bench", { json: result, report: benchReport(result, name, model) }, flags);
}
