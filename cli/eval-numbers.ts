import type { Command } from "commander";
import { UserError } from "../catalog/errors.ts";
import type { NumberSettings } from "../eval/induction/numbers/experiments.ts";
import type { People } from "../eval/induction/numbers/people.ts";
import { evalCommand, type EvalFlags, publish, runOptions } from "./eval-options.ts";
import { maxTokensOption, temperature } from "./induction-options.ts";
import { wholeNumber } from "./options.ts";

type Flags = EvalFlags & Omit<NumberSettings, "runs"> & { file?: string; runs?: number };

const RUNS = { symbolic: 1000, model: 10 };

export const command: Command = evalCommand("numbers")
  .description("play the number game: people's ratings, and the effects of order and of cognitive load")
  .option("--file <folder>", "human data: rating files and order_effects.jsonl (default: the ratings, downloaded)")
  .option("--particles <n>", "particles that SMC keeps", wholeNumber(1, 10_000), 70)
  .option("--loaded-particles <n>", "the same under cognitive load", wholeNumber(1, 10_000), 20)
  .option("--proposals <n>", "concepts asked for at each example", wholeNumber(1, 1000), 5)
  .option(
    "--runs <n>",
    `simulated participants (default: ${RUNS.model} with a language model, else ${RUNS.symbolic})`,
    wholeNumber(1, 20_000),
  )
  .option("--temperature <value>", "of the language model", temperature, 1)
  .addOption(maxTokensOption())
  .action(async (flags: Flags) => {
    const { learnOrders, rateSets } = await import("../eval/induction/numbers/experiments.ts");
    const { numberResults } = await import("../eval/induction/numbers/report.ts");
    const people = await loadPeople(flags.file);
    const options = await runOptions(flags);
    const {
      particles,
      loadedParticles,
      proposals,
      temperature,
      maxTokens,
      runs = options.model ? RUNS.model : RUNS.symbolic,
    } = flags;
    const settings = { particles, loadedParticles, proposals, temperature, maxTokens, runs };
    const ratings = await rateSets(people.sets, settings, options);
    const orders = await learnOrders(people, settings, options);
    await publish("numbers", numberResults(ratings, orders, settings, options.model?.name), flags);
  });

/** The model's own predictions need no data, so a failed download only costs the comparison. */
async function loadPeople(folder?: string): Promise<People> {
  const { downloadRatings, readPeople, UNRATED_SETS } = await import("../eval/induction/numbers/people.ts");
  if (folder !== undefined) return readPeople(folder);
  return downloadRatings().catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    console.error(`warning: ${error.message}`);
    return { sets: UNRATED_SETS, groups: [] };
  });
}
