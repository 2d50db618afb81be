/** List functions, trial by trial: predict the next output, see it, revise. */
import { normalise } from "../../../server/inquiry/belief.ts";
import {
  globalSmc,
  importanceSampling,
  localSmc,
  type Particle,
  type Propose,
  type Target,
} from "../../../server/inquiry/smc.ts";
import { type RunOptions, runEval, type SolverContext } from "../../harness/run.ts";
import { sum } from "../../harness/statistics.ts";
import { type Hypothesis, logLengthPrior } from "../hypothesis.ts";
import { proposeBatch } from "../methods.ts";
import { puzzleOf } from "../prompts.ts";
import { searchProposer } from "../search/proposer.ts";
import { type Example, matches, outcomesOf } from "../task.ts";
import type { ListFunction } from "./trials.ts";

/** θ: the likelihood of an output that a hypothesis gets wrong. */
export const RUN_THETA = 0.01;
const REVISED_COUNT = 5;

export type LearnerName = "smc" | "local" | "importance";

export interface ListSettings {
  particles: number;
  /** s: hypotheses asked for at each trial. */
  proposals: number;
  effort: number;
  temperature: number;
  maxTokens: number;
}

/** The particles just before a trial's answer is shown, with enough to weigh them again under another θ. */
export interface Prediction {
  trial: number;
  likeliest?: Hypothesis;
  particles: { logPrior: number; mistakes: number; isRight: boolean }[];
}

export interface LearnerRun {
  learner: LearnerName;
  calls: number;
  functions: (ListFunction & { predictions: Prediction[] })[];
}

export async function runLearner(
  learner: LearnerName,
  dataset: ListFunction[],
  settings: ListSettings,
  options: RunOptions,
): Promise<LearnerRun> {
  const results = await runEval(
    {
      name: `lists ${learner}`,
      dataset,
      settings,
      solver: ({ trials }, context) => learn(learner, trials, settings, context),
      scorer: () => null,
    },
    options,
  );
  return {
    learner,
    calls: sum(results.map(({ cost }) => cost.calls)),
    functions: results.map(({ sample, output }) => ({ ...sample, predictions: output })),
  };
}

/** The posterior mass on hypotheses that give the trial's output. */
export function accuracyOf({ trial, particles }: Prediction, theta = RUN_THETA): number {
  const probs = normalise(
    particles.map(({ logPrior, mistakes }) => logPrior + logLikelihood(mistakes, trial - 1, theta)),
  );
  return sum(particles.map(({ isRight }, index) => (isRight ? probs[index]! : 0)));
}

function logLikelihood(mistakes: number, seen: number, theta: number): number {
  return mistakes * Math.log(theta) + (seen - mistakes) * Math.log(1 - theta);
}

async function learn(
  name: LearnerName,
  trials: Example[],
  settings: ListSettings,
  { model, random }: SolverContext,
): Promise<Prediction[]> {
  const verdicts = new Map<string, boolean[]>();
  async function rightOn(hypothesis: Hypothesis): Promise<boolean[]> {
    if (!verdicts.has(hypothesis.code)) {
      const outcomes = await outcomesOf(hypothesis, trials);
      verdicts.set(
        hypothesis.code,
        trials.map(({ output }, index) => matches(outcomes[index]!.value, output)),
      );
    }
    return verdicts.get(hypothesis.code)!;
  }
  const mistakesIn = (right: boolean[], seen: number): number =>
    right.slice(0, seen).filter((isRight) => !isRight).length;
  const target: Target<Hypothesis, Example> = {
    key: ({ code }) => code,
    logPrior: logLengthPrior,
    logLikelihood: async (hypothesis, { length }) =>
      logLikelihood(mistakesIn(await rightOn(hypothesis), length), length, RUN_THETA),
  };

  const search = searchProposer(settings.proposals, settings.effort);
  const propose: Propose<Hypothesis, Example> = async (examples, current) =>
    model
      ? proposeBatch(model, puzzleOf(examples), current, { ...settings, count: settings.proposals })
      : (await search({ examples }, current)).flatMap((hypothesis) => hypothesis ?? []);
  const smc = { particleCount: settings.particles, propose, random };
  const learner = {
    importance: importanceSampling(target, propose),
    smc: globalSmc(target, smc),
    local: localSmc(target, {
      ...smc,
      revise: (parent, examples) => propose(examples, [parent]),
      revisedCount: REVISED_COUNT,
      editCount: settings.proposals,
    }),
  }[name];

  const predictions: Prediction[] = [];
  let particles: Particle<Hypothesis>[] = [];
  for (let seen = 1; seen < trials.length; seen++) {
    particles = await learner(particles, trials.slice(0, seen));
    const weighed = particles.map(async ({ hypothesis }) => {
      const right = await rightOn(hypothesis);
      return { logPrior: logLengthPrior(hypothesis), mistakes: mistakesIn(right, seen), isRight: right[seen]! };
    });
    predictions.push({ trial: seen + 1, likeliest: particles[0]?.hypothesis, particles: await Promise.all(weighed) });
  }
  return predictions;
}
