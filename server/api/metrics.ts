import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import type { Shop } from "../shop/shop.ts";

export type Door = "http" | "socket";

export class Metrics {
  readonly registry = new Registry();
  readonly #seconds = new Histogram({
    name: "whittle_request_seconds",
    help: "Time from a request to its reply.",
    labelNames: ["door", "operation", "outcome"],
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5],
    registers: [this.registry],
  });

  constructor(private readonly shop: Shop) {
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 50 });
    const turns = new Counter({ name: "whittle_turns_total", help: "Turns stored.", registers: [this.registry] });
    shop.conversations.on("stored", () => turns.inc());
    const { catalog } = shop;
    this.gauge("whittle_products", "Products in the catalog in service.", () => catalog.current.shelf.productCount);
    this.gauge(
      "whittle_catalog_age_seconds",
      "Time since it was read.",
      () => (Date.now() - catalog.current.stock.readAt) / 1000,
    );
    this.gauge("whittle_catalog_update_refused", "1 if the last update was refused.", () => +!!catalog.failure);
    this.gauge("whittle_database_up", "1 if the database answered when last asked.", () => +!shop.outage);
  }

  gauge(name: string, help: string, read: () => number): void {
    new Gauge({
      name,
      help,
      registers: [this.registry],
      collect() {
        this.set(read());
      },
    });
  }

  /** `operation` is a route's pattern, an event or a tool: never anything that a caller chose. */
  observe(door: Door, operation: string, outcome: string, startedAt: number): void {
    const ms = performance.now() - startedAt;
    this.#seconds.observe({ door, operation, outcome }, ms / 1000);
    this.shop.log.debug({ door, operation, outcome, ms }, "Request");
  }
}
