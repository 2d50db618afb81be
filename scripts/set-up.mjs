// Installs and builds whatever is missing or out of date, so that `npm start` and `npm test` work on a fresh clone.
import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const SOURCES = ["catalog", "server", "client", "eval", "cli"];

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const newestIn = (folder) =>
  Math.max(...readdirSync(folder, { recursive: true }).map((name) => changedAt(join(folder, name))));

function npm(command) {
  const { status } = spawnSync(`npm ${command}`, { shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json"))
  npm("ci --include=dev --ignore-scripts --no-audit --no-fund");
const builtAt = Math.min(changedAt("dist/cli/main.js"), changedAt("dist/client/widget.js"));
if (builtAt < Math.max(...SOURCES.map(newestIn))) npm("run build");
