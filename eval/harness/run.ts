import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import pLimit from "p-limit";
import { z } from "zod";
import { type Random, seeded, shuffled } from "../../server/inquiry/random.ts";
import type { ChatModel } from "../../server/models/chat-model.ts";
import { digest } from "../../server/models/digest.ts";
import { showProgress } from "../../server/progress.ts";
import { CODE_DIGEST } from "./code-digest.ts";
import { Journal } from "./journal.ts";
import { CallCache, type Cost, costSchema, MeteredModel, totalCost } from "./metered-model.ts";

export interface SolverContext {
  /** Depends on the seed and the sample's id alone, so that methods under comparison get the same luck. */
  random: Random;
  /** The run's model, counted for this sample. */
  model?: MeteredModel;
}

export interface Eval<Sample extends { id: string }, Output, Score> {
  /** Shown beside the progress bar, and names the log. */
  name: string;
  /** Plain JSON, with distinct ids. */
  dataset: readonly Sample[];
  /** JSON for all that the solver depends on besides its sample, the seed, the model and Whittle's code. */
  settings: unknown;
  /** Returns plain JSON, which is logged. A throw stops the run, so an expected failure must be an output. */
  solver(sample: Sample, context: SolverContext): Output | Promise<Output>;
  scorer(output: Output, sample: Sample): Score;
}

export interface RunOptions {
  seed: number;
  /** How many samples are solved at once; by default one. */
  concurrency?: number;
  /** Runs only this many samples, drawn by the seed. */
  limit?: number;
  /** Holds the logs and the model's cache. Without it nothing is stored or reused. */
  folder?: string;
  /** Solves again the samples that the log has. */
  fresh?: boolean;
  model?: ChatModel;
  /** Where the model is served, since two servers may give one name to different models. */
  endpoint?: string;
  progress?: boolean;
}

export interface Result<Sample, Output, Score> {
  sample: Sample;
  output: Output;
  score: Score;
  cost: Cost;
}

const entrySchema = z.object({ id: z.string(), output: z.unknown().optional(), cost: costSchema });

/** Solves and scores each sample, in the dataset's order. A logged output is reused if nothing behind it has changed. */
export async function runEval<Sample extends { id: string }, Output, Score>(
  evaluation: Eval<Sample, Output, Score>,
  options: RunOptions,
): Promise<Result<Sample, Output, Score>[]> {
  const { name, settings } = evaluation;
  const { seed, model, folder } = options;
  const modelKey = digest([model?.name, options.endpoint]);
  const runKey = digest([name, settings, seed, modelKey, CODE_DIGEST]);
  const log = new Journal(folder && join(folder, "logs", `${slug(name)}-${runKey}.jsonl`), entrySchema);
  const cache = new CallCache(model && folder && join(folder, "models", `${slug(model.name)}-${modelKey}.jsonl`));

  async function solve(sample: Sample): Promise<z.infer<typeof entrySchema>> {
    // A synchronous solver would otherwise starve the progress bar and Ctrl-C.
    await setImmediate();
    const metered = model && new MeteredModel(model, cache, `${seed} ${sample.id}`);
    const started = performance.now();
    const output = await evaluation.solver(sample, { random: seeded(seed, sample.id), model: metered });
    const cost = totalCost(metered ? [metered.cost] : []);
    cost.seconds += (performance.now() - started) / 1000;
    return { id: sample.id, output, cost };
  }

  const samples = drawSamples(evaluation.dataset, options);
  const progress = options.progress ? showProgress(name, samples.length) : undefined;
  const queue = pLimit(options.concurrency ?? 1);
  let done = 0;

  async function finish(sample: Sample): Promise<Result<Sample, Output, Score>> {
    const key = digest(sample);
    const entry = (options.fresh ? undefined : log.get(key)) ?? log.add(key, await solve(sample));
    progress?.update(++done);
    const output = entry.output as Output;
    return { sample, output, score: evaluation.scorer(output, sample), cost: entry.cost };
  }

  try {
    return await Promise.all(samples.map((sample) => queue(finish, sample)));
  } finally {
    queue.clearQueue();
    progress?.stop();
  }
}

/** A larger limit keeps the samples of a smaller one, so a run can be extended. */
function drawSamples<Sample>(dataset: readonly Sample[], { seed, limit }: RunOptions): Sample[] {
  const drawn = new Set(shuffled(dataset, seeded(seed, "limit")).slice(0, limit));
  return dataset.filter((sample) => drawn.has(sample));
}

function slug(name: string): string {
  return name.replace(/[^a-z0-9]+/gi, "-").slice(0, 60);
}
