import { extname } from "node:path";
import { Worker, type WorkerOptions } from "node:worker_threads";

/** Runs the module `name`, which lies beside the module `from`, in a new thread. */
export function startWorker(from: string, name: string, options: WorkerOptions = {}): Worker {
  const url = new URL(name + extname(from), from);
  // Run from source, a thread needs the TypeScript loader.
  return new Worker(url, url.pathname.endsWith(".ts") ? { ...options, execArgv: ["--import=tsx"] } : options);
}
