import { Command } from "commander";
import { UserError } from "../catalog/errors.ts";
import type { Shelf } from "../catalog/facets/shelf.ts";
import type { Outcome } from "../server/assistant/model/prepare.ts";
import { MODEL_CHOICES, type ModelChoice, modelChoiceSchema } from "../server/models/choice.ts";
import { DEFAULT_LOCATION } from "../server/store/location.ts";
import { columnOption } from "./catalog-options.ts";
import { parsedBy, wholeNumber } from "./options.ts";
import { dataOption, type ShopFlags } from "./shop-options.ts";

interface Flags extends Omit<ShopFlags, "refresh"> {
  dryRun?: boolean;
  maxTokens?: number;
}

export const command: Command = new Command("prepare")
  .description("write and judge a catalog's questions ahead of time, so that shoppers do not wait for the model")
  .option("--catalog <file-or-url>", "a product export, a feed or a live shop (default: the demo shop)")
  .addOption(columnOption())
  .addOption(dataOption(DEFAULT_LOCATION))
  .requiredOption("--model <model>", MODEL_CHOICES, parsedBy<ModelChoice>(modelChoiceSchema, MODEL_CHOICES))
  .option("--dry-run", "state the expected calls and tokens, and stop")
  .option("--max-tokens <n>", "stop after this many (default: twice the expected number)", wholeNumber(1, 1e12))
  .action(async (flags: Flags) => {
    if (flags.model.kind === "none") throw new UserError("--model none has nothing to prepare. Use openai:NAME.");
    const shelf = await readShelf(flags);
    await (flags.model.kind === "embedded" ? embed(shelf, flags) : judge(shelf, flags));
  });

async function readShelf({ catalog, column: columns }: Flags): Promise<Shelf> {
  const { buildIndex } = await import("../catalog/facets/build.ts");
  const { Shelf } = await import("../catalog/facets/shelf.ts");
  const { demoProducts } = await import("../catalog/demo/shop.ts");
  const { readCatalog } = await import("../catalog/formats/read.ts");
  return new Shelf(
    buildIndex(catalog === undefined ? demoProducts() : (await readCatalog(catalog, { columns })).products),
  );
}

async function embed(shelf: Shelf, { dryRun }: Flags): Promise<void> {
  console.error("Expecting 0 calls and 0 tokens: the embedded model runs on this machine.");
  if (dryRun) return;
  const { Meaning } = await import("../server/models/embedding/meaning.ts");
  let failure: string | undefined;
  await new Meaning(shelf, { warn: (message) => (failure = message) }).ready;
  if (failure) throw new UserError(failure);
  console.log(`Embedded the vocabulary of ${shelf.productCount} products.`);
}

async function judge(shelf: Shelf, { model, data, dryRun, maxTokens }: Flags): Promise<void> {
  const { openPreparation } = await import("../server/assistant/model/open.ts");
  const { showProgress } = await import("../server/progress.ts");
  const store = await (await import("../server/store/database.ts")).openStore(data);
  try {
    const preparation = await openPreparation(model, store.db);
    const plan = await preparation.plan(shelf);
    if (plan.productCount === 0) return console.log("Nothing to do: every product has been judged as it now is.");
    const { calls, inputTokens, outputTokens, spendUsd } = plan.forecast;
    (dryRun ? console.log : console.error)(
      `Expecting about ${calls} calls and ${inputTokens + outputTokens} tokens (${inputTokens} in, ${outputTokens} out` +
        `${spendUsd > 0 ? `, $${spendUsd.toFixed(2)}` : ""}) to judge ${plan.productCount} products.`,
    );
    if (dryRun) return;
    const progress = showProgress("Judging", plan.productCount);
    const onProgress = ({ judged, skipped }: Outcome): void => progress.update(judged + skipped);
    const outcome = await preparation.run(plan, { maxTokens, onProgress }).finally(() => progress.stop());
    const { judged, skipped, spent } = outcome;
    console.log(`Judged ${judged} products in ${spent.calls} calls and ${spent.tokens} tokens.`);
    if (skipped > 0) {
      console.error(`The model gave nothing usable for ${skipped} products. Another run tries them again.`);
      if (judged === 0) process.exitCode = 1;
    }
  } finally {
    await store.close();
  }
}
