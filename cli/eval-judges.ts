import { basename } from "node:path";
import type { Command } from "commander";
import { evalCommand, type EvalFlags, publish, runOptions } from "./eval-options.ts";
import { wholeNumber } from "./options.ts";

interface Flags extends EvalFlags {
  catalog?: string[];
  pairs: number;
}

export const command: Command = evalCommand("judges", "embedded")
  .description("measure how well each judge tells a catalog field that is hidden from it")
  .option("--catalog <sources...>", "files or shop addresses (default: the demo shop)")
  .option("--pairs <n>", "how many product and question pairs to judge", wholeNumber(1, 100_000), 500)
  .action(async (flags: Flags) => {
    const { benchmarkJudges, drawSamples } = await import("../eval/judges/benchmark.ts");
    const { judgesReport } = await import("../eval/judges/report.ts");
    const { readSettings } = await import("../server/assistant/model/settings.ts");
    const { readCatalog } = await import("../catalog/formats/read.ts");
    const { demoProducts } = await import("../catalog/demo/shop.ts");
    const catalogs = flags.catalog
      ? await Promise.all(flags.catalog.map(async (source) => (await readCatalog(source)).products))
      : [demoProducts()];
    const { batchSize } = readSettings(process.env);
    const samples = drawSamples(catalogs, flags.pairs, flags.seed);
    const judges = await benchmarkJudges(
      samples,
      { withEmbedded: flags.model.kind !== "none", batchSize },
      await runOptions(flags),
    );
    const sources = flags.catalog?.map((source) => basename(source)) ?? ["the demo shop"];
    await publish(
      "judges",
      { json: { pairs: judges[0]!.pairs, judges }, report: judgesReport(judges, sources) },
      flags,
    );
  });
