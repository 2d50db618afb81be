import type { Worker } from "node:worker_threads";
import { startWorker } from "../../threads.ts";
import { downloadModel, modelPath, vectorAt } from "./model.ts";
import type { EmbedReply, EmbedRequest, ModelPaths } from "./worker.ts";

/** Turns texts into unit vectors whose dot product says how alike they are in meaning. */
export interface Embedder {
  /** Urgent texts, which someone is waiting for, go ahead of all others. */
  embed(texts: readonly string[], options?: { urgent?: boolean }): Promise<Float32Array[]>;
}

/** Speaks to the model's thread, which keeps the process alive only while it has work. */
class ThreadEmbedder implements Embedder {
  private readonly pending = new Map<number, { resolve(vectors: Float32Array): void; reject(error: Error): void }>();
  private nextId = 0;
  private failure?: Error;

  constructor(private readonly worker: Worker) {
    worker.on("message", ({ id, vectors }: EmbedReply) => {
      this.pending.get(id)?.resolve(vectors);
      this.pending.delete(id);
      if (this.pending.size === 0) worker.unref();
    });
    worker.on("error", (error: Error) => {
      this.failure = error;
      for (const request of this.pending.values()) request.reject(error);
    });
  }

  async embed(texts: readonly string[], { urgent = false } = {}): Promise<Float32Array[]> {
    if (this.failure) throw this.failure;
    const id = this.nextId++;
    this.worker.ref();
    this.worker.postMessage({ id, texts, urgent } satisfies EmbedRequest);
    const vectors = await new Promise<Float32Array>((resolve, reject) => this.pending.set(id, { resolve, reject }));
    return texts.map((_, i) => vectorAt(vectors, i));
  }
}

let shared: Promise<Embedder> | undefined;

/** The process's one embedder, downloaded at first use. Rejects if the model cannot be had; a later call tries again. */
export function loadEmbedder(): Promise<Embedder> {
  return (shared ??= startEmbedder().catch((error: unknown) => {
    shared = undefined;
    throw error;
  }));
}

async function startEmbedder(): Promise<Embedder> {
  await downloadModel();
  const paths: ModelPaths = { tokenizer: modelPath("tokenizer.json"), weights: modelPath("onnx/model_quantized.onnx") };
  const embedder = new ThreadEmbedder(startWorker(import.meta.url, "worker", { workerData: paths }));
  await embedder.embed(["ready"]);
  return embedder;
}

/** The cosine of two of the embedder's vectors. */
export function cosine(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i]! * b[i]!;
  return sum;
}
