import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import pLimit from "p-limit";
import { messageOf, UserError } from "../../catalog/errors.ts";
import { Shelf } from "../../catalog/facets/shelf.ts";
import type { CatalogStatus } from "../api/admin-schemas.ts";
import { modelFlag } from "../models/choice.ts";
import { storeCatalogFile } from "../store/catalog-files.ts";
import type { Store } from "../store/database.ts";
import { outageOf } from "../store/outage.ts";
import type { SettingsStore, SharedCatalog } from "../store/settings-store.ts";
import type { Assembly } from "./assemble.ts";
import { describeSource, type Source, sourceOf, SourceReader } from "./catalog-sources.ts";
import { CutShortGuard } from "./cut-short.ts";
import { stampOf } from "./fetch-stock.ts";
import type { Log } from "./log.ts";
import { refreshMs, type ShopOptions } from "./options.ts";
import { Refusal } from "./refusal.ts";
import type { Delivery } from "./stock.ts";

const RETRY_MS = 5 * 60_000;
const OUTAGE_RETRY_MS = 5000;

/** One state of the catalog. A request that began on an edition finishes on it. */
export interface Edition extends Delivery, Assembly {
  source: Source;
  shelf: Shelf;
}

interface Surroundings {
  options: ShopOptions;
  store: Store;
  settings: SettingsStore;
  log: Log;
  signal: AbortSignal;
  assemble(shelf: Shelf): Promise<Assembly>;
}

/** The catalog in service. The latest good change wins, whether to the --catalog source or in the console. */
export class LiveCatalog {
  current!: Edition;
  failure?: CatalogStatus["failure"];
  readonly #inTurn = pLimit(1);
  readonly #cutShort = new CutShortGuard();
  readonly #reader: SourceReader;
  readonly #flagged: Source;
  /** The --catalog file as it was last read, and as it was at the last look. */
  #stamps: { read?: string; seen?: string } = {};
  /** The shared source that this node last took up, and last tried to. */
  #followed?: SharedCatalog["source"];
  #tried?: SharedCatalog["source"];
  #retryAt = 0;

  constructor(private readonly around: Surroundings) {
    this.#reader = new SourceReader(around.options, around.store.db, around.signal);
    this.#flagged = sourceOf(around.options.catalog);
  }

  /** `early` is the --catalog source, if the caller has begun to read it. */
  async start(early?: Promise<Delivery>): Promise<void> {
    const { settings, store, options } = this.around;
    const flagged = this.#flagged;
    const shared = settings.current.catalog;
    const read = (source: Source, begun?: Promise<Delivery>): Promise<Delivery> =>
      (begun ?? this.#reader.read(source, refreshMs(options))).catch((error) => this.#lastCopyOf(source, error));

    const delivery = await read(flagged, early);
    this.#stamps.read = delivery.file?.stamp;
    const yieldsToShared =
      flagged.kind === "demo" ? shared?.fromConsole || store.engine === "postgres" : this.#isOverruled(delivery);
    if (!shared || !yieldsToShared) return this.#takeFlagged(delivery);
    try {
      await this.#adopt(shared.source, await read(shared.source));
      this.#followed = shared.source;
    } catch (error) {
      // Shoppers must never be shown the demo in place of the shop.
      if (flagged.kind === "demo" || !(error instanceof UserError)) throw error;
      await this.#adopt(flagged, delivery);
      this.#fail(error);
    }
  }

  status(): CatalogStatus {
    const { source, stock, shelf } = this.current;
    return {
      source: describeSource(source),
      products: shelf.productCount,
      loadedAt: new Date(stock.readAt).toISOString(),
      loading: this.#reader.isReading,
      failure: this.failure,
      report: stock.report,
      lookalikes: stock.survey.lookalikes,
      model: modelFlag(this.around.options.model),
    };
  }

  upload(name: string, bytes: AsyncIterable<Uint8Array>): Promise<void> {
    return this.#onRequest(async () => {
      const delivery = await this.#reader.receive(name, bytes);
      await this.#takeFromConsole({ kind: "upload", name, digest: delivery.file!.digest }, delivery);
    });
  }

  useUrl(url: string): Promise<void> {
    const source = { kind: "url", url } as const;
    return this.#onRequest(async () => this.#takeFromConsole(source, await this.#reader.read(source)));
  }

  /** Reads the source again and takes it as it is, however much it has shrunk. */
  reload(): Promise<void> {
    return this.#onRequest(async () => {
      const { source } = this.current;
      const delivery = await this.#reader.read(source);
      await (source.kind === "file" ? this.#takeFlagged(delivery) : this.#adopt(source, delivery));
      this.failure = undefined;
    });
  }

  /** Looks for a reason to reload: a changed file, another node's change, a sale's date or the schedule. */
  check(): Promise<void> {
    return this.#inTurn(async () => {
      try {
        await this.#checkFile();
        await this.#checkShared();
        if (Date.now() >= this.#retryAt) await this.#checkSchedule();
      } catch (error) {
        if (!this.around.signal.aborted) this.#fail(error);
      }
    });
  }

  async close(): Promise<void> {
    await this.#inTurn(() => this.current?.close());
  }

  async #checkFile(): Promise<void> {
    if (this.#flagged.kind !== "file" || this.#stamps.read === undefined) return;
    const { read, seen } = this.#stamps;
    const stamp = (this.#stamps.seen = await stampOf(this.#flagged.path));
    // A file that is still changing from one look to the next is still being written.
    if (stamp === read || stamp !== seen) return;
    this.#stamps.read = stamp;
    const delivery = await this.#reader.read(this.#flagged);
    if (this.#isOverruled(delivery)) return;
    if (this.current.source.kind === "file") this.#cutShort.check(this.current, delivery);
    this.failure = undefined;
    await this.#takeFlagged(delivery).catch((error) => {
      this.#stamps.read = read;
      throw error;
    });
  }

  async #checkShared(): Promise<void> {
    const source = this.around.settings.current.catalog?.source;
    if (this.around.store.engine !== "postgres" || this.#flagged.kind === "products") return;
    if (!source || isDeepStrictEqual(source, this.#followed)) return;
    if (isDeepStrictEqual(source, this.#tried) && Date.now() < this.#retryAt) return;
    this.#tried = source;
    if (source.kind === "url" || source.digest !== this.current.file?.digest) {
      await this.#adopt(source, await this.#reader.read(source));
    }
    this.#followed = source;
    this.failure = undefined;
  }

  async #checkSchedule(): Promise<void> {
    const { source, stock } = this.current;
    const { pricesChangeAt } = stock.report;
    const isStale = source.kind === "url" && Date.now() >= stock.readAt + refreshMs(this.around.options);
    if (!isStale && !(pricesChangeAt && Date.now() >= Date.parse(pricesChangeAt))) return;
    const delivery = await this.#reader.read(source);
    this.#cutShort.check(this.current, delivery);
    await this.#adopt(source, delivery);
    this.failure = undefined;
  }

  async #takeFlagged(delivery: Delivery): Promise<void> {
    const { store, settings } = this.around;
    const source = this.#flagged;
    const flagged = this.#identify(delivery);
    if (flagged !== undefined && store.engine === "postgres") {
      if (source.kind === "file") await storeCatalogFile(store.db, flagged, source.path);
      const shared: SharedCatalog["source"] =
        source.kind === "file"
          ? { kind: "upload", name: basename(source.path), digest: flagged }
          : { kind: "url", url: flagged };
      await this.#share({ source: shared, fromConsole: false, flagged });
    } else if (flagged !== undefined && settings.current.catalog) {
      await this.#share(undefined);
    }
    await this.#adopt(source, delivery);
  }

  async #takeFromConsole(source: SharedCatalog["source"], delivery: Delivery): Promise<void> {
    const isFlagged = this.current.source === this.#flagged;
    const flagged = isFlagged ? this.#identify(this.current) : this.around.settings.current.catalog?.flagged;
    await this.#share({ source, fromConsole: true, flagged });
    await this.#adopt(source, delivery);
    this.failure = undefined;
  }

  async #share(catalog: SharedCatalog | undefined): Promise<void> {
    await this.around.settings.update(() => ({ catalog }));
    this.#followed = catalog?.source;
  }

  /** Whether the console chose another catalog after the --catalog source last changed. */
  #isOverruled(delivery: Delivery): boolean {
    const shared = this.around.settings.current.catalog;
    return !!shared?.fromConsole && shared.flagged !== undefined && shared.flagged === this.#identify(delivery);
  }

  #identify(delivery: Delivery): string | undefined {
    return this.#flagged.kind === "url" ? this.#flagged.url : delivery.file?.digest;
  }

  async #adopt(source: Source, delivery: Delivery): Promise<void> {
    const shelf = new Shelf(delivery.stock.index);
    const old = this.current;
    this.current = { ...delivery, source, shelf, ...(await this.around.assemble(shelf)) };
    old?.close();
    const { products, skippedCount: skipped } = delivery.stock.report;
    this.around.log.info({ source: describeSource(source).name, products, skipped }, "Catalog loaded");
  }

  /** A live shop that is down while Whittle starts is served as it was last seen. */
  async #lastCopyOf(source: Source, error: unknown): Promise<Delivery> {
    if (source.kind !== "url" || !(error instanceof UserError)) throw error;
    const delivery = await this.#reader.lastCopyOf(source.url);
    if (!delivery) throw error;
    this.#fail(error);
    return delivery;
  }

  #onRequest(change: () => Promise<void>): Promise<void> {
    return this.#inTurn(change).catch((error) => {
      const isCatalogs = error instanceof UserError && !(error instanceof Refusal);
      throw isCatalogs ? new Refusal("bad-catalog", error.message) : error;
    });
  }

  #fail(error: unknown): void {
    this.failure = { at: new Date().toISOString(), message: messageOf(error) };
    this.#retryAt = Date.now() + Math.min(outageOf(error) ? OUTAGE_RETRY_MS : RETRY_MS, refreshMs(this.around.options));
    this.around.log.warn({ cause: this.failure.message }, "Catalog update refused; the last good catalog is serving");
  }
}
