const FORMAT_VERSION = 1;
const LIFETIME_MS = 24 * 60 * 60 * 1000;

export interface Memory<T> {
  load(): T | undefined;
  save(value: T): void;
}

/** A value kept for a day. Where the browser refuses storage, nothing is kept and all else works. */
export function browserMemory<T>(storage: "localStorage" | "sessionStorage", key: string): Memory<T> {
  return {
    load() {
      try {
        const saved = JSON.parse(globalThis[storage].getItem(key) ?? "{}");
        return saved.version === FORMAT_VERSION && Date.now() - saved.at < LIFETIME_MS ? saved.value : undefined;
      } catch {
        return undefined;
      }
    },
    save(value) {
      try {
        globalThis[storage].setItem(key, JSON.stringify({ version: FORMAT_VERSION, at: Date.now(), value }));
      } catch {
        // Storage is blocked or full.
      }
    },
  };
}
