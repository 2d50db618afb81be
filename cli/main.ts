#!/usr/bin/env node
import { Command } from "commander";
import { UserError } from "../catalog/errors.ts";
import { OLDEST_NODE } from "../server/api/version.ts";
import { ModelError } from "../server/models/chat-model.ts";

type Load = () => Promise<{ command: Command }>;

const EVALS: Record<string, Load> = {
  shop: () => import("./eval-shop.ts"),
  judges: () => import("./eval-judges.ts"),
  induction: () => import("./eval-induction.ts"),
  lists: () => import("./eval-lists.ts"),
  numbers: () => import("./eval-numbers.ts"),
  zendo: () => import("./eval-zendo.ts"),
};

const COMMANDS: Record<string, Load> = {
  serve: () => import("./serve.ts"),
  catalog: () => import("./catalog.ts"),
  prepare: () => import("./prepare.ts"),
  chat: () => import("./chat.ts"),
  mcp: () => import("./mcp.ts"),
  backup: () => import("./backup.ts"),
  eval: async () => ({
    command: await withCommands(new Command("eval").description("run an evaluation"), EVALS, process.argv[3]),
  }),
  induce: () => import("./induce.ts"),
  zendo: () => import("./zendo.ts"),
  bench: () => import("./bench.ts"),
};

/** Loads only the command that was named, to start quickly. Help and mistyped names need them all. */
async function withCommands(parent: Command, commands: Record<string, Load>, name = ""): Promise<Command> {
  const loads = Object.hasOwn(commands, name) ? [commands[name]!] : Object.values(commands);
  for (const load of loads) parent.addCommand((await load()).command);
  return parent;
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

try {
  // npm only warns of an older one, on which a command would fail halfway with "… is not a function".
  if (parseInt(process.versions.node) < OLDEST_NODE) {
    throw new UserError(`Whittle needs Node.js ${OLDEST_NODE} or later, and this is ${process.versions.node}.`);
  }
  const whittle = new Command("whittle").description(
    "Finds a shopper's product by asking the few questions that matter.",
  );
  await (await withCommands(whittle, COMMANDS, process.argv[2])).parseAsync();
} catch (error) {
  if (!(error instanceof UserError || error instanceof ModelError)) throw error;
  console.error(`error: ${error.message}`);
  process.exit(1);
}
