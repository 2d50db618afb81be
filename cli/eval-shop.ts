import { type Command, Option } from "commander";
import { z } from "zod";
import { messageOf, UserError } from "../catalog/errors.ts";
import { POLICIES, POLICY_NAMES, type PolicyName } from "../eval/shopping/policies/names.ts";
import type { SetChoice } from "../eval/shopping/sets.ts";
import { columnOption } from "./catalog-options.ts";
import { evalCommand, type EvalFlags, publish, runOptions, save } from "./eval-options.ts";
import { parsedBy, wholeNumber } from "./options.ts";

interface Flags extends EvalFlags, SetChoice {
  policies?: PolicyName[];
  ablations?: boolean;
  sweep?: boolean;
  shopper?: "rules" | "model";
  careful?: boolean;
  questions: number;
  chart?: string;
}

const policyList = z
  .string()
  .transform((text) => [...new Set(text.split(",").map((name) => name.trim()))])
  .pipe(z.array(z.enum(POLICY_NAMES)));

export const command: Command = evalCommand("shop", "embedded")
  .description("measure how fast simulated shoppers find their product, against other ways of asking")
  .option(
    "--set <path>",
    "a finding set: PATH.catalog.jsonl with PATH.tasks.jsonl (repeatable)",
    (path, earlier: string[] = []) => [...new Set([...earlier, path])],
  )
  .addOption(new Option("--catalog <file>", "make tasks for this export (default: the demo shop)").conflicts("set"))
  .addOption(columnOption().conflicts("set"))
  .option("--ten-products", "the published protocol: the target is one of ten products of a kind")
  .option(
    "--policies <names>",
    `run only these, out of ${POLICY_NAMES.join(", ")}`,
    parsedBy(policyList, `names out of ${POLICY_NAMES.join(", ")}`),
  )
  .option("--ablations", "also run Whittle with one part changed at a time")
  .option("--sweep", "also vary the rate of wrong answers from 0 to 30%")
  .addOption(
    new Option("--shopper <kind>", "who answers (default: the language model, if there is one)").choices([
      "rules",
      "model",
    ]),
  )
  .option("--careful", "a shopper who makes no errors")
  .option("--questions <n>", "questions for each task", wholeNumber(1, 30), 7)
  .option("--chart <file>", "also save the top-five chart as SVG")
  .action(async (flags: Flags) => {
    const { runExperiment } = await import("../eval/shopping/experiment.ts");
    const { headlineChart, toReport } = await import("../eval/shopping/report.ts");
    const { toJson } = await import("../eval/shopping/results.ts");
    const { loadSets } = await import("../eval/shopping/sets.ts");
    const options = await runOptions(flags);
    const shopper = flags.shopper ?? (options.model ? "model" : "rules");
    if (shopper === "model" && !options.model) throw new UserError("--shopper model needs --model openai:NAME.");
    const sets = await loadSets(flags);
    const plan = {
      policies: choosePolicies(flags),
      questions: flags.questions,
      shopper,
      careful: !!flags.careful,
      sweep: !!flags.sweep,
    };
    const models = {
      embedded: flags.model.kind !== "none" && (await canEmbed()),
      language: options.model,
      warn: console.error,
    };
    const findings = await runExperiment(sets, plan, models, options);
    await publish("shop", { json: toJson(findings), report: toReport(findings) }, flags);
    if (flags.chart)
      save(flags.chart, (await import("../eval/harness/chart.ts")).renderChart(headlineChart(findings.runs)));
  });

/** Settled before the run, so that figures made without the embedded model are never logged or shown as made with it. */
async function canEmbed(): Promise<boolean> {
  try {
    await (await import("../server/models/embedding/embedder.ts")).loadEmbedder();
    return true;
  } catch (error) {
    console.error(`Going on without the embedded model: ${messageOf(error)}`);
    return false;
  }
}

function choosePolicies({ policies, ablations, tenProducts }: Flags): PolicyName[] {
  // Yes/no questions are the published setting, so the published protocol always shows them.
  const usual = POLICY_NAMES.filter((name) => !POLICIES[name].ablation || (tenProducts && name === "yes-no"));
  const extra = ablations ? POLICY_NAMES.filter((name) => POLICIES[name].ablation) : [];
  return [...new Set([...(policies ?? usual), ...extra])];
}
