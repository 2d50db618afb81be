import type { Command } from "commander";
import type { LearnerName, ListSettings } from "../eval/induction/lists/learn.ts";
import { evalCommand, type EvalFlags, publish, runOptions } from "./eval-options.ts";
import { effort, listOf, maxTokensOption, oneOf, temperature } from "./induction-options.ts";
import { wholeNumber } from "./options.ts";

interface Flags extends EvalFlags, ListSettings {
  file?: string;
  human?: string;
  learner: LearnerName[];
}

export const command: Command = evalCommand("lists")
  .description("learn list functions trial by trial, as people did")
  .option("--file <path>", "a folder of the trials that people saw, or a List Functions file (default: downloaded)")
  .option("--human <csv>", "people's accuracy, in the columns function, trial and accuracy")
  .option("--learner <names>", "smc, local, importance", listOf(oneOf(["smc", "local", "importance"])), [
    "smc",
    "importance",
  ])
  .option("--particles <n>", "particles that SMC keeps", wholeNumber(1, 10_000), 25)
  .option("--proposals <n>", "hypotheses asked for at each trial", wholeNumber(1, 100), 5)
  .option("--effort <value>", "with no model: work at each trial, as a share of a full search", effort, 0.02)
  .option("--temperature <value>", "of the language model", temperature, 1)
  .addOption(maxTokensOption())
  .action(async (flags: Flags) => {
    const { loadTrials, readHumanAccuracy } = await import("../eval/induction/lists/trials.ts");
    const { requireOverlap } = await import("../eval/induction/lists/human-fit.ts");
    const { runLearner } = await import("../eval/induction/lists/learn.ts");
    const { listResults } = await import("../eval/induction/lists/report.ts");
    const functions = await loadTrials(flags.file);
    const human = flags.human === undefined ? undefined : await readHumanAccuracy(flags.human);
    if (human) requireOverlap(functions, human);
    const options = await runOptions(flags);
    const { particles, proposals, effort, temperature, maxTokens } = flags;
    const runs = [];
    for (const learner of flags.learner) {
      runs.push(
        await runLearner(learner, functions, { particles, proposals, effort, temperature, maxTokens }, options),
      );
    }
    await publish("lists", listResults(runs, human, options.model?.name), flags);
  });
