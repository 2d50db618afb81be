import { setTimeout } from "node:timers/promises";
import { Refusal } from "../shop/refusal.ts";
import type { Shop } from "../shop/shop.ts";
import type { Doors } from "./doors.ts";
import { serverFor } from "./express-server.ts";
import { Gate, type GateOptions } from "./gate.ts";
import { createApp } from "./http.ts";
import { LIMITS } from "./limits.ts";
import { type Address, listen } from "./listen.ts";
import { Metrics } from "./metrics.ts";
import { problemReporter } from "./problems.ts";
import { attachSockets } from "./sockets.ts";

const DRAIN_MS = 8000;

export interface ServerOptions extends GateOptions, Address {
  adminToken?: string;
}

export interface RunningServer {
  url: string;
  /** Takes no more requests, answers those under way, and hangs up. The shop stays open. */
  close(): Promise<void>;
}

export async function startServer(shop: Shop, options: ServerOptions): Promise<RunningServer> {
  let isClosing = false;
  const doors: Doors = {
    shop,
    gate: new Gate(shop, options),
    metrics: new Metrics(shop),
    problemOf: problemReporter(shop.log),
    checkOpen() {
      if (isClosing) throw new Refusal("unavailable", "This server is shutting down. Send the request again.", 1);
    },
  };
  // Idle connections outlast the 60 s of common load balancers, which would otherwise reuse one as it closes.
  const http = serverFor(createApp(doors, options.adminToken), {
    keepAliveTimeout: 65_000,
    requestTimeout: 30 * 60_000,
  });
  http.maxConnections = 2 * LIMITS.socketsPerNode;
  const io = await attachSockets(http, doors);

  const url = await listen(http, options).catch(async (error) => {
    await io.close();
    throw error;
  });
  http.on("error", (error) => shop.log.error({ cause: error.message }, "A connection could not be accepted"));

  return {
    url,
    async close() {
      isClosing = true;
      const drained = (async () => {
        http.close();
        await shop.conversations.settled();
        // Lets the last acknowledgements be written.
        await setTimeout(20);
        await io.close();
      })();
      const sweep = setInterval(() => http.closeIdleConnections(), 50);
      await Promise.race([drained, setTimeout(DRAIN_MS, undefined, { ref: false })]);
      clearInterval(sweep);
      http.closeAllConnections();
    },
  };
}
