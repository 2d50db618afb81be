import { once } from "node:events";
import { Command } from "commander";
import type { Catalog } from "../catalog/formats/read.ts";
import type { Progress } from "../server/progress.ts";
import { columnOption } from "./catalog-options.ts";

interface Flags {
  column?: Record<string, string>;
  json?: boolean;
}

const SOURCE = ["<file>", "a product export, or the address of a shop or a feed"] as const;
const LINES_PER_WRITE = 1000;
const QUIET_MS = 1000;

const convert = new Command("convert")
  .description("print the products that shoppers may see, as JSON Lines")
  .argument(...SOURCE)
  .addOption(columnOption())
  .action(async (source: string, flags: Flags) => {
    const { products, report } = await read(source, flags);
    for (let at = 0; at < products.length; at += LINES_PER_WRITE) {
      const lines = products.slice(at, at + LINES_PER_WRITE).map((product) => `${JSON.stringify(product)}\n`);
      if (!process.stdout.write(lines.join(""))) await once(process.stdout, "drain");
    }
    const { briefReport } = await import("./catalog-report.ts");
    console.error(briefReport(report));
  });

const inspect = new Command("inspect")
  .description("tell what was read, what was skipped and why, and what shoppers will be asked")
  .argument(...SOURCE)
  .addOption(columnOption())
  .option("--json", "print the report as JSON")
  .action(async (source: string, flags: Flags) => {
    const { products, report } = await read(source, flags);
    const [{ buildIndex }, { Shelf }, { surveyCatalog }, { fullReport }] = await Promise.all([
      import("../catalog/facets/build.ts"),
      import("../catalog/facets/shelf.ts"),
      import("../server/assistant/survey.ts"),
      import("./catalog-report.ts"),
    ]);
    const survey = surveyCatalog(new Shelf(buildIndex(products)));
    console.log(flags.json ? JSON.stringify({ ...report, ...survey }, null, 2) : fullReport(report, survey));
  });

export const command = new Command("catalog")
  .description("convert or inspect a product export")
  .addCommand(convert)
  .addCommand(inspect);

/** Shows progress only once the reading has taken a while. */
async function read(source: string, { column }: Flags): Promise<Catalog> {
  const [{ readCatalog }, { showProgress }] = await Promise.all([
    import("../catalog/formats/read.ts"),
    import("../server/progress.ts"),
  ]);
  const started = Date.now();
  let bar: Progress | undefined;
  try {
    return await readCatalog(source, {
      columns: column,
      onProgress(done, total) {
        if (total && Date.now() - started > QUIET_MS) bar ??= showProgress("Reading", total);
        bar?.update(done);
      },
    });
  } finally {
    bar?.stop();
  }
}
