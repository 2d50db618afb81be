import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Command, Option } from "commander";
import { messageOf, UserError } from "../catalog/errors.ts";
import type { Report } from "../eval/harness/report.ts";
import type { RunOptions } from "../eval/harness/run.ts";
import { renderTerminal } from "../eval/harness/terminal.ts";
import { MODEL_CHOICES, type ModelChoice, modelChoiceSchema, openChatModel } from "../server/models/choice.ts";
import { parsedBy, wholeNumber } from "./options.ts";

const MODEL_CONCURRENCY = 4;
/** A long run is sure to meet a rate limit, and nobody is waiting on a single call. */
const MODEL_RETRIES = 5;

export interface EvalFlags {
  json?: boolean;
  model: ModelChoice;
  seed: number;
  limit?: number;
  concurrency?: number;
  out: string;
  fresh?: boolean;
}

/** A subcommand of `whittle eval`, with the flags that they all share. */
export function evalCommand(name: string, defaultModel: "none" | "embedded" = "none"): Command {
  const model = new Option("--model <model>", MODEL_CHOICES)
    .argParser(parsedBy(modelChoiceSchema, MODEL_CHOICES))
    .default({ kind: defaultModel }, defaultModel);
  return new Command(name)
    .option("--json", "print the results as JSON")
    .addOption(model)
    .option("--seed <n>", "the seed of every random choice", wholeNumber(0, 2 ** 32), 1)
    .option("--limit <n>", "run only this many samples, drawn by the seed", wholeNumber(1, 1_000_000))
    .option(
      "--concurrency <n>",
      `samples at once (default: ${MODEL_CONCURRENCY} with a language model, else 1)`,
      wholeNumber(1, 256),
    )
    .option("--out <folder>", "where the report, the logs and cached model calls go", join(".whittle", "evals"))
    .option("--fresh", "solve logged samples again; cached model calls are still used");
}

/** The options of runEval that the flags stand for. */
export async function runOptions(
  flags: EvalFlags,
): Promise<RunOptions & { model: Awaited<ReturnType<typeof openChatModel>> }> {
  const { seed, limit, fresh, out: folder } = flags;
  writing(folder, () => mkdirSync(folder, { recursive: true }));
  const model = await openChatModel(flags.model, process.env, MODEL_RETRIES);
  const concurrency = flags.concurrency ?? (model ? MODEL_CONCURRENCY : 1);
  const endpoint = model && process.env.OPENAI_BASE_URL;
  return { seed, limit, fresh, folder, model, endpoint, concurrency, progress: true };
}

/** Prints the results, as JSON or as the report's tables, and saves the report as NAME.html. */
export async function publish(
  name: string,
  results: { json: object; report: Report },
  flags: Pick<EvalFlags, "json" | "out">,
): Promise<void> {
  console.log(flags.json ? JSON.stringify(results.json) : renderTerminal(results.report));
  const { renderHtml } = await import("../eval/harness/html.ts");
  const path = join(flags.out, `${name}.html`);
  save(path, renderHtml(results.report));
  console.error(`\nReport: ${path}`);
}

export function save(path: string, text: string): void {
  writing(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  });
}

function writing(path: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    throw new UserError(`Cannot write to ${path}: ${messageOf(error)}`);
  }
}
