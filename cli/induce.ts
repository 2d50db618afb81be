import { Command } from "commander";
import { UserError } from "../catalog/errors.ts";
import { conditionsOf } from "../eval/induction/conditions.ts";
import { MODEL_CHOICES, type ModelChoice, modelChoiceSchema, openChatModel } from "../server/models/choice.ts";
import { effort } from "./induction-options.ts";
import { parsedBy, wholeNumber } from "./options.ts";

interface Flags {
  apply?: string[];
  model?: ModelChoice;
  k: number;
  effort: number;
  json?: boolean;
}

export const command: Command = new Command("induce")
  .description("find the rule behind your examples and print it in words and code")
  .argument("<file>", 'lines of "input => output"; or .csv with a header; or .json or .jsonl of {"input", "output"}')
  .option("--apply <inputs...>", "also give the rule's output for these inputs")
  .option(
    "--model <model>",
    "openai:NAME (default: none, which is symbolic search)",
    parsedBy(modelChoiceSchema, MODEL_CHOICES),
  )
  .option("-k <n>", "hypotheses to try", wholeNumber(1, 256), 8)
  .option("--effort <value>", "with no model: a multiple of the usual search", effort, 1)
  .option("--json", "print the result as JSON")
  .action(async (file: string, flags: Flags) => {
    const { argumentsOf, readExamples } = await import("../eval/induction/examples-file.ts");
    const { proposerFor } = await import("../eval/induction/benchmark.ts");
    const { bestOf, describeFinding } = await import("../eval/induction/finding.ts");
    const examples = await readExamples(file, console.error);
    const inputs = (flags.apply ?? []).map((text) => argumentsOf(text, examples));
    const model = flags.model && (await openChatModel(flags.model));
    const [condition] = conditionsOf({ k: [flags.k], effort: [flags.effort] }, undefined, model !== undefined);
    const finding = await bestOf(await proposerFor(condition!, model)({ examples }), examples, inputs);
    const proposer = model?.name ?? "symbolic search";
    if (finding)
      console.log(flags.json ? JSON.stringify({ proposer, ...finding }) : describeFinding(finding, proposer));
    if (finding?.mistakes.length !== 0) {
      throw new UserError(
        `No rule was found that fits every example. Try ${model ? "a larger -k" : "--effort 10 or --model openai:NAME"}.`,
      );
    }
  });
