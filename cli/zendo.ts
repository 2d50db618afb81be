import { randomUUID } from "node:crypto";
import { Command, Option } from "commander";
import { z } from "zod";
import { GRADES } from "../eval/zendo/protocol.ts";
import type { Grade } from "../eval/zendo/types.ts";
import { type Random, seeded } from "../server/inquiry/random.ts";
import { parsedBy, wholeNumber } from "./options.ts";

interface Flags {
  port: number;
  host: string;
  seed?: number;
  terminal?: boolean;
  keep?: boolean;
  grade?: Grade;
}

const play = new Command("play")
  .description("find a secret rule by experiment, or keep one from the machine")
  .option("--port <n>", "0 for any free port", wholeNumber(0, 65535), 3100)
  .option("--host <address>", "0.0.0.0 to play from other devices", parsedBy(z.string(), "an address"), "127.0.0.1")
  .option("--seed <n>", "deal the same games every time", wholeNumber(0, 2 ** 32))
  .option("--terminal", "play here instead of in a browser")
  .addOption(new Option("--keep", "in the terminal: you keep the rule").implies({ terminal: true }).conflicts("grade"))
  .addOption(
    new Option("--grade <grade>", "in the terminal: how hard the rule is (default: easy)")
      .choices(GRADES)
      .implies({ terminal: true }),
  )
  .action(async (flags: Flags) => {
    let dealt = 0;
    const newRandom = (): Random => seeded(flags.seed ?? randomUUID(), dealt++);
    if (flags.terminal) {
      const { SeekerGame } = await import("../eval/zendo/play/seeker.ts");
      const { TerminalGame } = await import("../eval/zendo/play/terminal.ts");
      const terminal = new TerminalGame(process.stdin, process.stdout);
      return flags.keep ? terminal.keep() : terminal.seek(new SeekerGame(flags.grade ?? "easy", newRandom()));
    }
    const { createGameServer } = await import("../eval/zendo/play/server.ts");
    const { listen } = await import("../server/api/listen.ts");
    console.log(`Play Zendo at ${await listen(createGameServer(newRandom), flags)}/zendo/ and stop it with Ctrl-C.`);
  });

export const command = new Command("zendo").description("the game of Zendo").addCommand(play);
