import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { extname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { Peer } from "./peers.ts";

export interface Running {
  url: string;
  /** From launch until it could serve. */
  readySeconds: number;
  /** Undefined where the system does not tell. */
  memory(): { nowMB: number; peakMB: number } | undefined;
  stop(): Promise<void>;
}

const PEER_HEAP_MB = 12_000;
const beside = (path: string): string => fileURLToPath(new URL(path + extname(import.meta.url), import.meta.url));

/** Resolves once the server is up and has done its background preparation. */
export async function startWhittle(
  catalog: string,
  data: string,
  model: string,
  patienceSeconds: number,
): Promise<Running> {
  const flags = ["--catalog", catalog, "--data", data, "--model", model, "--port", "0", "--no-rate-limit"];
  const running = await launch([beside("../../cli/main"), "serve", ...flags], patienceSeconds);
  while ((await (await fetch(`${running.url}/healthz`)).text()).includes('"preparing":true')) await sleep(250);
  return running;
}

export function startPeer(peer: Peer, catalog: string, patienceSeconds: number): Promise<Running> {
  return launch([`--max-old-space-size=${PEER_HEAP_MB}`, beside("peer-server"), peer, catalog], patienceSeconds);
}

async function launch(args: string[], patienceSeconds: number): Promise<Running> {
  const start = performance.now();
  const child = spawn(process.execPath, [...process.execArgv, ...args], { stdio: ["ignore", "pipe", "pipe"] });
  let complaint = "";
  child.stderr.on("data", (text) => (complaint = /^.*error.*$/im.exec(String(text))?.[0] ?? complaint));
  const closed = once(child, "close");
  const impatience = setTimeout(() => {
    complaint = `not ready in ${patienceSeconds} s`;
    child.kill("SIGKILL");
  }, patienceSeconds * 1000);
  const [output] = await Promise.race([once(child.stdout, "data"), closed]);
  clearTimeout(impatience);
  const url = /http:\S+/.exec(String(output))?.[0];
  if (!url) throw new Error(complaint.slice(0, 120) || "it stopped without a word");

  const status = `/proc/${child.pid}/status`;
  const megabytes = (field: string): number =>
    Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(status, "utf8"))?.[1]) / 1024;
  return {
    url,
    readySeconds: (performance.now() - start) / 1000,
    memory: () => (existsSync(status) ? { nowMB: megabytes("VmRSS"), peakMB: megabytes("VmHWM") } : undefined),
    async stop() {
      child.kill();
      await closed;
    },
  };
}
