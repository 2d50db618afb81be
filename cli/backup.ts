import { Command } from "commander";
import { DEFAULT_LOCATION, describeLocation } from "../server/store/location.ts";
import { dataOption } from "./shop-options.ts";

export const command: Command = new Command("backup")
  .description("copy a shop's database to a file, even while it serves, or restore it")
  .argument("<file>", "the backup")
  .addOption(dataOption(DEFAULT_LOCATION))
  .option("--restore", "fill a new database from the file")
  .action(async (file: string, flags: { data: string; restore?: boolean }) => {
    const { backUp, restore } = await import("../server/store/backup.ts");
    const place = describeLocation(flags.data);
    await (flags.restore ? restore(file, flags.data) : backUp(flags.data, file));
    console.log(flags.restore ? `Restored ${file} to ${place}.` : `Backed up ${place} to ${file}.`);
  });
