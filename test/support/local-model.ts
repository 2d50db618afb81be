import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";

const SCRIPT = resolve(import.meta.dirname, "../../scripts/local-model");

/** Starts llama-server on a free port with SmolLM2 of the size, and resolves once it can serve. */
export async function startLocalModel(size: string, options: string[] = []) {
  const child = spawn(SCRIPT, [size, "--port", "0", ...options], { stdio: ["ignore", "ignore", "pipe"] });
  const closed = once(child, "close");
  const address = await new Promise<string>((resolve, reject) => {
    let log = "";
    child.stderr.on("data", (text) => {
      const listening = /listening on (http:\S+)\s/.exec((log = (log + text).slice(-4000)));
      if (listening) resolve(listening[1]);
    });
    closed.then(() => reject(new Error(`llama-server did not start:\n${log}`)), reject);
  });
  return {
    name: `SmolLM2-${size}-Instruct`,
    baseUrl: `${address}/v1`,
    async stop() {
      child.kill("SIGKILL");
      await closed;
    },
  };
}
