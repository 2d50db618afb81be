import { readFile } from "node:fs/promises";
import { constants, getPriority, setPriority } from "node:os";
import { setImmediate } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { Tokenizer } from "@huggingface/tokenizers";
import { env, InferenceSession, Tensor } from "onnxruntime-web";
import { DIMENSIONS, vectorAt } from "./model.ts";

export interface ModelPaths {
  tokenizer: string;
  weights: string;
}

export interface EmbedRequest {
  id: number;
  texts: readonly string[];
  urgent: boolean;
}

export interface EmbedReply {
  id: number;
  /** One vector after another, in the order of the texts. */
  vectors: Float32Array;
}

interface Job extends EmbedReply {
  /** Shortest first, so that a batch from the end needs little padding. */
  waiting: { ids: number[]; vector: Float32Array }[];
}

const MAX_TOKENS = 128;
/** A run has a fixed cost of about 15 tokens, and an urgent text may have to wait for one whole run. */
const BATCH_TOKENS = 96;

// Only Linux gives each thread a priority of its own; elsewhere this would slow the whole server.
if (process.platform === "linux") setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
env.wasm.numThreads = 1;

const paths = workerData as ModelPaths;
const tokenizer = new Tokenizer(JSON.parse(await readFile(paths.tokenizer, "utf8")), {});
const session = await InferenceSession.create(await readFile(paths.weights));

function tokenIds(text: string): number[] {
  const { ids } = tokenizer.encode(text.slice(0, 10 * MAX_TOKENS));
  return ids.length <= MAX_TOKENS ? ids : [...ids.slice(0, MAX_TOKENS - 1), ids.at(-1)!];
}

/** Sets each text's vector to the mean of its tokens' states, at unit length. */
async function embed(batch: Job["waiting"]): Promise<void> {
  const width = batch.at(-1)!.ids.length;
  const blank = (): Tensor => new Tensor("int64", new BigInt64Array(batch.length * width), [batch.length, width]);
  const input = { input_ids: blank(), attention_mask: blank(), token_type_ids: blank() };
  batch.forEach(({ ids }, row) => {
    (input.input_ids.data as BigInt64Array).set(ids.map(BigInt), row * width);
    (input.attention_mask.data as BigInt64Array).fill(1n, row * width, row * width + ids.length);
  });
  const states = (await session.run(input)).last_hidden_state!.data as Float32Array;
  batch.forEach(({ ids, vector }, row) => {
    const start = row * width * DIMENSIONS;
    for (let i = 0; i < ids.length * DIMENSIONS; i++) vector[i % DIMENSIONS]! += states[start + i]!;
    const length = Math.hypot(...vector);
    vector.set(vector.map((value) => value / length));
  });
}

const urgentJobs: Job[] = [];
const backgroundJobs: Job[] = [];

async function workUntilDone(): Promise<void> {
  while (urgentJobs.length + backgroundJobs.length > 0) {
    await setImmediate(); // Lets urgent requests in between two batches.
    const queue = urgentJobs.length > 0 ? urgentJobs : backgroundJobs;
    const { id, vectors, waiting } = queue[0]!;
    const longest = waiting.at(-1);
    if (longest) await embed(waiting.splice(-Math.ceil(BATCH_TOKENS / longest.ids.length)));
    if (waiting.length > 0) continue;
    queue.shift();
    parentPort!.postMessage({ id, vectors } satisfies EmbedReply);
  }
}

parentPort!.on("message", ({ id, texts, urgent }: EmbedRequest) => {
  const wasIdle = urgentJobs.length + backgroundJobs.length === 0;
  const vectors = new Float32Array(texts.length * DIMENSIONS);
  const waiting = texts
    .map((text, i) => ({ ids: tokenIds(text), vector: vectorAt(vectors, i) }))
    .sort((a, b) => a.ids.length - b.ids.length);
  (urgent ? urgentJobs : backgroundJobs).push({ id, vectors, waiting });
  if (wasIdle) void workUntilDone();
});
