import { mkdtempDisposableSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf } from "../../catalog/errors.ts";
import type { Product } from "../../catalog/product.ts";
import { pick, seeded } from "../../server/inquiry/random.ts";
import { timeCrowd, type CrowdResult, type CrowdSettings } from "./crowd.ts";
import { resized } from "./enlarge.ts";
import { filtering, tapping, timeVisits, typing, type Latency } from "./latency.ts";
import { PEERS, type Peer } from "./peers.ts";
import { startPeer, startWhittle, type Running } from "./processes.ts";

export interface BenchSettings {
  products: Product[];
  openings: string[];
  sizes: number[];
  model: string;
  visits: number;
  /** The most that one engine's timed visits may take, at one size. */
  seconds: number;
  /** The most that one engine may take to start. */
  patienceSeconds: number;
  crowd?: CrowdSettings;
  seed: number;
  say(message: string): void;
}

export type Timing = Latency & { readySeconds: number; peakMB?: number };

export interface SizeResult {
  size: number;
  isReal: boolean;
  whittle: Timing & { typing: Latency; restartSeconds: number };
  peers: Record<Peer, Timing | { failure: string }>;
}

export interface BenchResult {
  sizes: SizeResult[];
  crowd?: CrowdResult;
}

/** Runs Whittle and its peers one after another on the same catalogs and openings, each in a process of its own. */
export async function runBench(settings: BenchSettings): Promise<BenchResult> {
  const { products, model, patienceSeconds, seed, say } = settings;
  using scratch = mkdtempDisposableSync(join(tmpdir(), "whittle-bench-"));
  const folder = scratch.path;
  const catalog = join(folder, "catalog.jsonl");
  const draw = seeded(seed, "openings");
  const openings = Array.from({ length: settings.visits }, () => pick(settings.openings, draw));
  const stock = (size: number): Promise<void> =>
    writeFile(catalog, inLines(resized(products, size, seeded(seed, size))));
  const time = async ({ url, readySeconds, memory }: Running, visit: typeof tapping): Promise<Timing> => ({
    ...(await timeVisits(url, visit, openings, settings.seconds, seeded(seed, "taps"))),
    readySeconds,
    peakMB: memory()?.peakMB,
  });

  async function timeSize(size: number): Promise<SizeResult> {
    await stock(size);
    say(`${size.toLocaleString("en")} products: Whittle`);
    const start = (): Promise<Running> => startWhittle(catalog, join(folder, `data-${size}`), model, patienceSeconds);
    const whittle = await whileRunning(start(), async (server) => ({
      ...(await time(server, tapping)),
      typing: await timeVisits(server.url, typing, openings, settings.seconds / 4, seeded(seed, "typing")),
    }));
    const restartSeconds = await whileRunning(start(), async ({ readySeconds }) => readySeconds);
    const peers = {} as SizeResult["peers"];
    for (const peer of PEERS) {
      say(`${size.toLocaleString("en")} products: ${peer}`);
      peers[peer] = await whileRunning(startPeer(peer, catalog, patienceSeconds), (server) =>
        time(server, filtering),
      ).catch((error) => ({ failure: messageOf(error) }));
    }
    return { size, isReal: size <= products.length, whittle: { ...whittle, restartSeconds }, peers };
  }

  const result: BenchResult = { sizes: [] };
  for (const size of settings.sizes) result.sizes.push(await timeSize(size));
  if (settings.crowd) {
    await stock(products.length);
    say(`${settings.crowd.sockets.toLocaleString("en")} sockets`);
    const server = startWhittle(catalog, join(folder, "data-crowd"), model, patienceSeconds);
    result.crowd = await whileRunning(server, (running) =>
      timeCrowd(running, openings, settings.crowd!, seeded(seed, "crowd")),
    );
  }
  return result;
}

async function whileRunning<T>(starting: Promise<Running>, work: (server: Running) => Promise<T>): Promise<T> {
  const server = await starting;
  return work(server).finally(server.stop);
}

/** JSON Lines, many to a chunk. */
function* inLines(products: Iterable<Product>): Generator<string> {
  let chunk = "";
  for (const product of products) {
    chunk += `${JSON.stringify(product)}\n`;
    if (chunk.length < 1 << 20) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}
