import { extname } from "node:path";
import { Worker, type WorkerOptions } from "node:worker_threads";

/** Runs the module `name`, which lies beside the module `from`, in a new thread. */
export function startWorker(from: string, name: string, options: WorkerOptions = {}): Worker {
  const url = new URL(name + extname(from), from);
  if (url.pathname.endsWith(".js")) return new Worker(url, options);
  // Run from source, a thread does not inherit the TypeScript loader.
  const boot = `import("tsx/esm/api").then((tsx) => (tsx.register(), import(${JSON.stringify(url.href)})))`;
  return new Worker(boot, { ...options, eval: true });
}
