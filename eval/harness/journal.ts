import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { z } from "zod";

const FORMAT = 1;

/** A map that outlives the process, as an append-only JSON Lines file. With no path it is kept in memory only. */
export class Journal<Entry> {
  private readonly entries = new Map<string, Entry>();

  constructor(
    private readonly path: string | undefined,
    schema: z.ZodType<Entry>,
  ) {
    if (!path) return;
    mkdirSync(dirname(path), { recursive: true });
    const text = existsSync(path) ? readFileSync(path, "utf8") : "";
    const lineSchema = z.object({ format: z.literal(FORMAT), key: z.string(), entry: schema });
    for (const line of text.split("\n")) {
      try {
        const { key, entry } = lineSchema.parse(JSON.parse(line));
        this.entries.set(key, entry);
      } catch {
        // An interrupted run leaves half a line. That work is simply done again.
      }
    }
    if (text && !text.endsWith("\n")) appendFileSync(path, "\n");
  }

  get(key: string): Entry | undefined {
    return this.entries.get(key);
  }

  /** Returns the entry as a later process will read it, so that resumed and fresh runs cannot differ. */
  add(key: string, entry: Entry): Entry {
    const line = JSON.stringify({ format: FORMAT, key, entry });
    if (this.path) appendFileSync(this.path, `${line}\n`);
    const stored = (JSON.parse(line) as { entry: Entry }).entry;
    this.entries.set(key, stored);
    return stored;
  }
}
