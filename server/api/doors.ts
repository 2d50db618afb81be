import type { Shop } from "../shop/shop.ts";
import type { Gate } from "./gate.ts";
import type { Metrics } from "./metrics.ts";
import type { Problem } from "./schemas.ts";

/** What HTTP, Socket.IO and MCP have in common. */
export interface Doors {
  shop: Shop;
  gate: Gate;
  metrics: Metrics;
  problemOf(error: unknown): Problem;
  /** Throws once the node is shutting down. */
  checkOpen(): void;
}
