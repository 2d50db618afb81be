import { extname } from "node:path";
import { Worker, type WorkerOptions } from "node:worker_threads";

/** Runs the module `name`, which lies beside the module `from`, in a new thread. */
export function startWorker(from: string, name: string, options: WorkerOptions = {}): Worker {
  const url = new URL(name + extname(from), from);
  const loader = url.pathname.endsWith(".ts") ? { execArgv: [`--import=${import.meta.resolve("tsx")}`] } : {};
  // Given as a file, it would not start in a program that was run with --input-type.
  return new Worker(`import(${JSON.stringify(url.href)})`, { ...options, ...loader, eval: true });
}
