import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const WHITTLE = resolve(import.meta.dirname, "../../dist/cli/main.js");
export const ADMIN_TOKEN = "a-token-for-the-tests";

/** Makes temporary folders that go when the suite ends. */
export function useFolders() {
  const root = mkdtempSync(join(tmpdir(), "whittle-"));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return () => mkdtempSync(join(root, "folder-"));
}

/** Gives the suite a function that starts the built `whittle serve`. Its processes end with the suite. */
export function useServers() {
  const running = [];
  afterAll(() => Promise.all(running.map((stop) => stop("SIGKILL"))));
  const newFolder = useFolders();

  return async function spawnServer(flags: string[] = [], env = {}) {
    const folder = newFolder();
    const child = spawn(
      process.execPath,
      [WHITTLE, "serve", "--port", "0", "--model", "none", "--data", folder, ...flags],
      { env: { ...process.env, XDG_CACHE_HOME: folder, WHITTLE_ADMIN_TOKEN: ADMIN_TOKEN, ...env } },
    );
    const output = { stdout: "", stderr: "" };
    child.stdout.on("data", (text) => (output.stdout += text));
    child.stderr.on("data", (text) => (output.stderr += text));
    const closed = once(child, "close");
    /** Resolves to the exit code. */
    const stop = async (signal: NodeJS.Signals = "SIGTERM") => (child.kill(signal), (await closed)[0]);
    running.push(stop);

    await Promise.race([once(child.stdout, "data"), closed]);
    const url = /http:\S+/.exec(output.stdout)?.[0];
    if (!url) throw new Error(`The server did not start: ${output.stderr}`);
    return { url, output, stop, pid: child.pid };
  };
}
