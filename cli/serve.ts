import { setFlagsFromString } from "node:v8";
import { Command, Option } from "commander";
import { z } from "zod";
import { UserError } from "../catalog/errors.ts";
import { originSchema } from "../server/api/admin-schemas.ts";
import { issueToken, MIN_TOKEN_LENGTH } from "../server/api/admin-token.ts";
import { LIMITS } from "../server/api/limits.ts";
import type { ServerOptions } from "../server/api/server.ts";
import { DEFAULT_LOCATION } from "../server/store/location.ts";
import { parsedBy, wholeNumber } from "./options.ts";
import { openShop, type ShopFlags, withShopFlags } from "./shop-options.ts";

type Flags = ShopFlags & ServerOptions & { newToken?: boolean; logLevel: string };

const parseOrigin = parsedBy(originSchema, "an origin such as https://shop.example");

export const command: Command = withShopFlags(new Command("serve"), DEFAULT_LOCATION)
  .description("serve the assistant, its widget and its console")
  .addOption(new Option("--port <n>", "0 for any free port").env("PORT").argParser(wholeNumber(0, 65535)).default(3000))
  .option("--host <address>", "0.0.0.0 to accept other machines", parsedBy(z.string(), "an address"), "127.0.0.1")
  .option("--allow-origin <origin>", "a site that may show the widget (repeatable)", (text, earlier?: string[]) => [
    ...(earlier ?? []),
    parseOrigin(text),
  ])
  .option("--trust-proxy <count-or-addresses>", 'the proxies in front: "1", "loopback" or "10.0.0.0/8"')
  .option("--rate-limit <n>", "requests a minute for each address", wholeNumber(1, 1e9), LIMITS.requestsPerMinute)
  .option("--no-rate-limit", "no limit on an address's requests or sockets")
  .option("--new-token", "replace the console's token and show the new one")
  .addOption(new Option("--log-level <level>").choices(["debug", "info", "warn", "error", "silent"]).default("info"))
  .action(serve);

async function serve(flags: Flags): Promise<void> {
  const adminToken = process.env.WHITTLE_ADMIN_TOKEN || undefined;
  if (adminToken && adminToken.length < MIN_TOKEN_LENGTH) {
    throw new UserError(`WHITTLE_ADMIN_TOKEN must have ${MIN_TOKEN_LENGTH} characters or more.`);
  }
  const { pino } = await import("pino");
  // A log that cannot be written, as on a full disk, must not stop the shop.
  const log = pino(
    { level: flags.logLevel, formatters: { level: (level) => ({ level }) } },
    process.stderr.on("error", () => {}),
  );
  const [shop, { startServer }] = await Promise.all([openShop(flags, log), import("../server/api/server.ts")]);
  const server = await startServer(shop, { ...flags, adminToken });
  spaceOutFullCollections();
  const token = adminToken ? undefined : await issueToken(shop.settings, flags.newToken);

  let isStopping = false;
  async function stop(): Promise<void> {
    if (isStopping) return;
    isStopping = true;
    log.info({}, "Shutting down");
    await server.close();
    await shop.close();
    process.exit();
  }
  process.once("SIGTERM", stop).once("SIGINT", stop);

  const { products, source } = shop.catalog.status();
  const hint = adminToken ? "the token is WHITTLE_ADMIN_TOKEN" : "if its token is lost, start with --new-token";
  console.log(
    `Whittle is serving ${products.toLocaleString("en")} products at ${server.url} from ${source.name}\n` +
      (token
        ? `Console: ${server.url}/console#token=${token}\nKeep this link: its token is shown only once.`
        : `Console: ${server.url}/console (${hint})`),
  );
}

/** A full garbage collection slows a busy server for a third of a second, so they must be rare. */
function spaceOutFullCollections(): void {
  // Turns that wait for the disk look long-lived to V8, which then puts every later turn's objects in the old generation.
  setFlagsFromString("--no-allocation-site-pretenuring");
  // Left to itself, V8 at times lets the heap grow by only a few megabytes between them.
  setFlagsFromString("--heap-growing-percent=150");
}
