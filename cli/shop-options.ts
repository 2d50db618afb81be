import { type Command, Option } from "commander";
import { z } from "zod";
import { MODEL_CHOICES, type ModelChoice, modelChoiceSchema } from "../server/models/choice.ts";
import { showProgress, type Progress } from "../server/progress.ts";
import { fetchStock } from "../server/shop/fetch-stock.ts";
import type { Log } from "../server/shop/log.ts";
import { DEFAULT_REFRESH_MINUTES, orderFor, type ShopOptions } from "../server/shop/options.ts";
import type { Shop } from "../server/shop/shop.ts";
import type { Delivery } from "../server/shop/stock.ts";
import { columnOption } from "./catalog-options.ts";
import { parsedBy } from "./options.ts";

const PROGRESS_AFTER_MS = 2000;

export interface ShopFlags {
  catalog?: string;
  column?: Record<string, string>;
  data: string;
  model: ModelChoice;
  refresh: number;
}

export function dataOption(byDefault: string): Option {
  return new Option("--data <dir-or-url>", "a directory for SQLite, or a postgres:// URL")
    .env("WHITTLE_DATA")
    .argParser(parsedBy(z.string().regex(/^(?![a-z]+:\/\/)|^postgres(ql)?:\/\//i), "a directory or a postgres:// URL"))
    .default(byDefault);
}

/** The flags of every command that runs a shop. */
export function withShopFlags(command: Command, defaultData: string): Command {
  return command
    .option("--catalog <file-or-url>", "a product export, a feed or a live shop (default: the demo shop)")
    .addOption(columnOption())
    .addOption(dataOption(defaultData))
    .addOption(
      new Option("--model <model>", MODEL_CHOICES)
        .argParser(parsedBy(modelChoiceSchema, MODEL_CHOICES))
        .default({ kind: "embedded" }, "embedded"),
    )
    .option(
      "--refresh <minutes>",
      "how often a catalog at a URL is read again",
      parsedBy(z.coerce.number().positive(), "a number of minutes above 0"),
      DEFAULT_REFRESH_MINUTES,
    );
}

/** Reads the catalog in its thread while this one loads the rest of the program. */
export async function openShop(flags: ShopFlags, log: Log): Promise<Shop> {
  const { catalog, column: columns, data, model, refresh: refreshMinutes } = flags;
  const options: ShopOptions = { catalog, columns, data, model, refreshMinutes };
  const early = catalog === undefined ? undefined : fetchWithProgress(options, catalog);
  // The shop awaits it later.
  early?.catch(() => {});
  const { Shop } = await import("../server/shop/shop.ts");
  return Shop.open(options, log, early);
}

/** Away from a terminal, standard error is the log, and a bar would break its lines. */
async function fetchWithProgress(options: ShopOptions, source: string): Promise<Delivery> {
  const startedAt = Date.now();
  let bar: Progress | undefined;
  function onProgress(done: number, total?: number): void {
    if (total && Date.now() - startedAt > PROGRESS_AFTER_MS) bar ??= showProgress("Reading the catalog", total);
    bar?.update(done);
  }
  try {
    return await fetchStock(orderFor(options, source), { onProgress: process.stderr.isTTY ? onProgress : undefined });
  } finally {
    bar?.stop();
  }
}
