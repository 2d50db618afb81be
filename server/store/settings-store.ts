import { z } from "zod";
import { questionChangeSchema, settingsSchema } from "../api/admin-schemas.ts";
import type { Store } from "./database.ts";

const sharedCatalogSchema = z.object({
  source: z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("url"), url: z.string() }),
    z.object({ kind: z.literal("upload"), name: z.string(), digest: z.string() }),
  ]),
  fromConsole: z.boolean(),
  /** The URL, or the file's digest, that --catalog last gave. When that changes, it takes over from the console. */
  flagged: z.string().optional(),
});

const storedSchema = z.object({
  shop: settingsSchema.default({
    widget: { title: "", greeting: "", accentColor: "#1f6f5c", theme: "auto", language: "auto" },
    allowedOrigins: [],
    retentionDays: 90,
  }),
  questions: z.array(questionChangeSchema).default([]),
  catalog: sharedCatalogSchema.optional(),
  adminTokenHash: z.string().optional(),
});

export type SharedCatalog = z.infer<typeof sharedCatalogSchema>;
export type StoredSettings = z.infer<typeof storedSchema>;

/** The one small document that all nodes of a shop agree on. */
export class SettingsStore {
  current: StoredSettings = storedSchema.parse({});
  #revision = -1;

  constructor(private readonly store: Store) {}

  async refresh(): Promise<void> {
    const row = await this.store.db
      .selectFrom("settings")
      .selectAll()
      .where("revision", "!=", this.#revision)
      .executeTakeFirst();
    if (!row) return;
    this.current = storedSchema.parse(JSON.parse(row.value));
    this.#revision = row.revision;
  }

  /** Applies a change to the latest settings, again if another node changed them meanwhile. */
  async update(change: (settings: StoredSettings) => Partial<StoredSettings>): Promise<void> {
    for (let isSaved = false; !isSaved;) {
      await this.refresh();
      const value = JSON.stringify({ ...this.current, ...change(this.current) });
      const { numUpdatedRows } = await this.store.db
        .updateTable("settings")
        .set({ value, revision: this.#revision + 1 })
        .where("revision", "=", this.#revision)
        .executeTakeFirst();
      isSaved = numUpdatedRows > 0;
    }
    await this.store.flushed();
    await this.refresh();
  }
}
