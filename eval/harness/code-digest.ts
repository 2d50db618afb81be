import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { digest } from "../../server/models/digest.ts";

/** Names the running code: every module that can affect a result, and the list of dependencies. */
export const CODE_DIGEST = digest(codeFiles().map((file) => readFileSync(file, "utf8")));

function codeFiles(): string[] {
  const self = fileURLToPath(import.meta.url);
  const modules = ["catalog", "server", "eval", "cli"].flatMap((name) => {
    const folder = join(self, "../../..", name);
    return readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((file) => extname(file) === extname(self))
      .map((file) => join(folder, file));
  });
  return [...modules.sort(), createRequire(self).resolve("whittle/package.json")];
}
