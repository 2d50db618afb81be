import type { Command } from "commander";
import { z } from "zod";
import { UserError } from "../catalog/errors.ts";
import { conditionsOf, type Grid, METHODS, type Sweep, SWEEPS } from "../eval/induction/conditions.ts";
import { DATASET_TITLES, type DatasetName } from "../eval/induction/published.ts";
import type { Task } from "../eval/induction/task.ts";
import { evalCommand, type EvalFlags, publish, runOptions } from "./eval-options.ts";
import { effort, listOf, maxTokensOption, oneOf, temperature } from "./induction-options.ts";
import { parsedBy, wholeNumber } from "./options.ts";

interface Flags extends EvalFlags, Grid {
  dataset: DatasetName[];
  file?: string[];
  task?: string[];
  sweep?: Sweep;
  runs: number;
}

const DATASETS = Object.keys(DATASET_TITLES) as DatasetName[];

export const command: Command = evalCommand("induction")
  .description("find rules from examples on four benchmarks; flags that take lists (a,b) run every combination")
  .requiredOption("--dataset <names>", DATASETS.join(", "), listOf(oneOf(DATASETS)))
  .option("--file <paths...>", "a local file for each dataset, in order; those left out are downloaded")
  .option("--task <ids>", "run only these tasks", listOf(String))
  .option("--sweep <name>", `a ready-made experiment: ${SWEEPS.join(", ")}`, oneOf(SWEEPS))
  .option(
    "--method <names>",
    `${METHODS.join(", ")} (default: moc with a language model, else search)`,
    listOf(oneOf(METHODS)),
  )
  .option("-k <counts>", "hypotheses a task (default: 8)", listOf(wholeNumber(1, 1024)))
  .option("--per-concept <counts>", "moc: hypotheses for each concept (default: 1)", listOf(wholeNumber(1, 1024)))
  .option("--rounds <n>", "ihr: rounds that share the K hypotheses (default: 2)", wholeNumber(1, 32))
  .option("--temperature <values>", "(default: 1)", listOf(temperature))
  .option(
    "--top-p <values>",
    "nucleus sampling",
    listOf(parsedBy(z.coerce.number().gt(0).max(1), "a number above 0, up to 1")),
  )
  .addOption(maxTokensOption())
  .option("--effort <values>", "search: a multiple of its usual work (default: 1)", listOf(effort))
  .option("--runs <n>", "attempts at each task, averaged", wholeNumber(1, 100), 1)
  .action(async (flags: Flags) => {
    if ((flags.file?.length ?? 0) > flags.dataset.length) throw new UserError("There are more files than datasets.");
    const conditions = conditionsOf(flags, flags.sweep, flags.model.kind === "openai");
    const { loadDataset } = await import("../eval/induction/datasets.ts");
    const { measure } = await import("../eval/induction/benchmark.ts");
    const { inductionJson, inductionReport } = await import("../eval/induction/report.ts");
    const datasets = await Promise.all(
      flags.dataset.map(async (name, index) => ({
        name,
        tasks: only(flags.task, await loadDataset(name, flags.file?.[index])),
      })),
    );
    const options = await runOptions(flags);
    const measurements = [];
    for (const condition of conditions) {
      for (const { name, tasks } of datasets)
        measurements.push(await measure(name, tasks, condition, flags.runs, options));
    }
    const json = inductionJson(measurements, options.model?.name);
    const report = inductionReport(measurements, flags.sweep, options.model?.name);
    await publish(["induction", ...flags.dataset, flags.sweep ?? []].flat().join("-"), { json, report }, flags);
  });

function only(ids: string[] | undefined, tasks: Task[]): Task[] {
  const missing = ids?.find((id) => !tasks.some((task) => task.id === id));
  if (missing !== undefined) throw new UserError(`There is no task "${missing}". The first is "${tasks[0]!.id}".`);
  return tasks.filter(({ id }) => ids?.includes(id) ?? true);
}
