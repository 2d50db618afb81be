import { messageOf, UserError } from "../../catalog/errors.ts";
import type { Product } from "../../catalog/product.ts";
import { BATCH_SIZE, type Judge, modelJudge } from "../../server/assistant/model/judge.ts";
import { drawProbes, type Probe } from "../../server/assistant/model/probes.ts";
import { trialsOf, tryProbe } from "../../server/assistant/model/trust.ts";
import { seeded } from "../../server/inquiry/random.ts";
import { loadEmbedder } from "../../server/models/embedding/embedder.ts";
import { type Cost, totalCost } from "../harness/metered-model.ts";
import { runEval, type RunOptions } from "../harness/run.ts";
import { embeddedJudge, wordsJudge } from "./cheap-judges.ts";
import { type JudgeScores, scoreJudge } from "./scores.ts";

export type ProbeSample = Probe & { id: string };

export interface JudgeResult extends JudgeScores {
  judge: string;
  /** Batches whose reply was refused, cut off or malformed. They are scored as knowing nothing. */
  unusable: number;
  judgementsPerSecond: number;
  cost: Cost;
}

/** Probes from each catalog in turn, until they hold this many product and question pairs or the catalogs run out. */
export function drawSamples(catalogs: readonly Product[][], pairs: number, seed: number): ProbeSample[] {
  const draws = catalogs.map((products) =>
    drawProbes(products, Math.ceil((3 * pairs) / BATCH_SIZE), seeded(seed, "probes")),
  );
  const inTurn = draws
    .flatMap((probes, catalog) =>
      probes.map((probe, round) => ({ round, sample: { ...probe, id: `${catalog}-${round}` } })),
    )
    .sort((a, b) => a.round - b.round);
  if (inTurn.length === 0) {
    throw new UserError(
      "There is no field to hide: the catalog needs a category or an attribute whose values are words.",
    );
  }
  const samples: ProbeSample[] = [];
  for (const { sample } of inTurn) {
    if (pairs <= 0) break;
    samples.push(sample);
    pairs -= sample.products.length;
  }
  return samples;
}

/** The words judge, then the embedded one if it is wanted, then the run's language model if it has one. */
export async function benchmarkJudges(
  samples: readonly ProbeSample[],
  { withEmbedded, batchSize }: { withEmbedded: boolean; batchSize: number },
  options: RunOptions,
): Promise<JudgeResult[]> {
  const local = { ...options, model: undefined, concurrency: 1 };
  const results = [await benchmarkJudge("words", wordsJudge, samples, local)];
  if (withEmbedded) {
    const embedder = await loadEmbedder().catch((error: unknown) => {
      throw new UserError(`The embedded model cannot be loaded: ${messageOf(error)}`);
    });
    results.push(await benchmarkJudge("embedded", embeddedJudge(embedder), samples, local));
  }
  const name = options.model?.name;
  if (name) results.push(await benchmarkJudge(name, modelJudge(name, batchSize), samples, options));
  return results;
}

async function benchmarkJudge(
  name: string,
  judge: Judge,
  dataset: readonly ProbeSample[],
  options: RunOptions,
): Promise<JudgeResult> {
  const results = await runEval(
    {
      name: `judges ${name}`,
      dataset,
      settings: judge.name,
      solver: async (probe, { model }) => (await tryProbe(judge, probe, model!)) ?? null,
      scorer: (forecasts, probe) => trialsOf(probe, forecasts),
    },
    options,
  );
  const scores = scoreJudge(results.map(({ score }) => score));
  const cost = totalCost(results.map((result) => result.cost));
  const unusable = results.filter(({ output }) => output === null).length;
  return { judge: name, ...scores, unusable, judgementsPerSecond: scores.pairs / cost.seconds, cost };
}
