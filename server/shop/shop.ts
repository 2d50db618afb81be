import { setTimeout } from "node:timers/promises";
import { messageOf } from "../../catalog/errors.ts";
import type { ModelAdviser } from "../assistant/model/model-adviser.ts";
import { deleteCatalogFilesBut } from "../store/catalog-files.ts";
import { ConversationStore } from "../store/conversation-store.ts";
import { openStore, type Store } from "../store/database.ts";
import { ModelStore } from "../store/model-store.ts";
import { SettingsStore } from "../store/settings-store.ts";
import { DAY_MS, dayOf } from "../store/values.ts";
import { adviserFor, assembleAssistant } from "./assemble.ts";
import { deleteLeftovers } from "./catalog-sources.ts";
import { Conversations } from "./conversations.ts";
import { LiveCatalog } from "./live-catalog.ts";
import { type Log, SILENT } from "./log.ts";
import { cacheFolder, type ShopOptions } from "./options.ts";
import { Questions } from "./questions.ts";
import type { Delivery } from "./stock.ts";

/** One node of a shop: its store, its catalog and its conversations, with the chores that keep them current. */
export class Shop {
  readonly settings: SettingsStore;
  readonly questions: Questions;
  readonly catalog: LiveCatalog;
  readonly conversations: Conversations;
  adviser?: ModelAdviser;
  /** Why the database did not answer when it was last asked. */
  outage?: unknown;
  readonly #conversationStore: ConversationStore;
  readonly #closing = new AbortController();
  readonly #warn = (message: string): void => this.log.warn({}, message);
  readonly #chores: Promise<void>[] = [];

  /** `early` is the catalog of `options`, if the caller has begun to read it. */
  static async open(options: ShopOptions, log: Log = SILENT, early?: Promise<Delivery>): Promise<Shop> {
    const shop = new Shop(await openStore(options.data), log, options);
    try {
      await shop.#start(early);
      return shop;
    } catch (error) {
      await shop.close();
      throw error;
    }
  }

  private constructor(
    readonly store: Store,
    readonly log: Log,
    private readonly options: ShopOptions,
  ) {
    const settings = (this.settings = new SettingsStore(store));
    this.questions = new Questions(store, settings);
    this.catalog = new LiveCatalog({
      options,
      store,
      settings,
      log,
      signal: this.#closing.signal,
      assemble: (shelf) =>
        assembleAssistant(shelf, options.model, {
          adviser: this.adviser,
          warn: this.#warn,
          tuning: () => this.questions.tuning(),
        }),
    });
    this.#conversationStore = new ConversationStore(store);
    this.conversations = new Conversations(this.#conversationStore, () => this.catalog.current.assistant);
    this.conversations.on("stored", ({ step, trial }) => trial || this.questions.counts.count(step));
  }

  async #start(early?: Promise<Delivery>): Promise<void> {
    await this.settings.refresh();
    await this.questions.counts.load(this.store.db);
    this.adviser = await adviserFor(this.options.model, this.#warn, this.store.db);
    await this.catalog.start(early);
    this.#repeat("Reaching the database", 1000, () => this.#askDatabase());
    this.#repeat("Checking the catalog", 700, () => this.catalog.check());
    this.#repeat("Saving the question counts", 5000, () => this.questions.counts.save());
    this.#repeat("Reading the question counts", 10 * 60_000, () => this.questions.counts.load());
    this.#repeat("Deleting old data", 10 * 60_000, () => this.deleteExpired(), 0);
  }

  async deleteExpired(now = Date.now()): Promise<void> {
    const { shop, catalog } = this.settings.current;
    const cutoff = now - shop.retentionDays * DAY_MS;
    await this.#conversationStore.deleteIdleSince(cutoff, this.#closing.signal);
    await this.questions.counts.deleteBefore(cutoff);
    await new ModelStore(this.store.db).prune(dayOf(cutoff));
    await deleteCatalogFilesBut(this.store.db, catalog?.source.kind === "upload" ? catalog.source.digest : "", now);
    await deleteLeftovers(cacheFolder(this.options), now);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all([...this.#chores, this.conversations.settled()]);
    this.adviser?.close();
    await this.catalog.close();
    await this.questions.counts.save().catch(() => {});
    await this.store.close();
  }

  async #askDatabase(): Promise<void> {
    try {
      await this.settings.refresh();
      await this.store.flushed();
      this.outage = undefined;
    } catch (error) {
      throw (this.outage = error);
    }
  }

  /** Logs when a chore begins to fail and when it works again, not at every try. */
  #repeat(name: string, everyMs: number, chore: () => Promise<void>, firstMs = everyMs): void {
    const { signal } = this.#closing;
    const loop = async (): Promise<void> => {
      let isFailing = false;
      for (let waitMs = firstMs; await setTimeout(waitMs, true, { signal, ref: false }).catch(() => false);) {
        try {
          await chore();
          if (isFailing) this.log.info({}, `${name} works again`);
          isFailing = false;
        } catch (error) {
          if (!isFailing) this.log.error({ cause: messageOf(error) }, `${name} failed`);
          isFailing = true;
        }
        waitMs = everyMs;
      }
    };
    this.#chores.push(loop());
  }
}
