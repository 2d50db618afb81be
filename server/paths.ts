import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

const packageRoot = dirname(createRequire(import.meta.url).resolve("whittle/package.json"));

/** A file of the built browser code. */
export function clientPath(...parts: string[]): string {
  return join(packageRoot, "dist", "client", ...parts);
}

/** Where downloads that all of a user's shops and evals share are kept. */
export function cachePath(...parts: string[]): string {
  return join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "whittle", ...parts);
}
