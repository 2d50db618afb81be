import { UserError } from "../../../catalog/errors.ts";
import { mean, rSquared } from "../../harness/statistics.ts";
import { argMin, crossValidate, meanSquaredError } from "../cross-validate.ts";
import { accuracyOf, type LearnerRun } from "./learn.ts";
import type { HumanAccuracy, ListFunction } from "./trials.ts";

const FOLDS = 10;
const THETAS = [0.001, 0.003, 0.01, 0.03, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5];

export interface HumanFit {
  /** Over the functions' mean accuracies. */
  rSquared: number;
  meanSquaredError: number;
  /** The mean of the folds' values. */
  theta: number;
  functions: { id: string; model: number; people: number; meanSquaredError: number }[];
}

export function requireOverlap(functions: readonly ListFunction[], human: HumanAccuracy): void {
  const shared = functions.filter(({ id, trials }) =>
    trials.some((_, index) => index > 0 && human.get(id)?.has(index + 1)),
  );
  if (shared.length < 2) throw new UserError("The human data must cover at least two of the functions that are run.");
}

/** Each function is scored with the θ that best fits the functions of the other folds. */
export function fitToPeople({ functions }: LearnerRun, human: HumanAccuracy): HumanFit {
  requireOverlap(functions, human);
  const curves = functions.flatMap(({ id, predictions }) => {
    const shared = predictions.filter(({ trial }) => human.get(id)?.has(trial));
    const people = shared.map(({ trial }) => human.get(id)!.get(trial)!);
    return shared.length > 0
      ? [{ id, people, modelAt: (theta: number) => shared.map((one) => accuracyOf(one, theta)) }]
      : [];
  });
  const thetas = crossValidate(curves, FOLDS, (training) =>
    argMin(THETAS, (theta) => mean(training.map(({ people, modelAt }) => meanSquaredError(modelAt(theta), people)))),
  );
  const fits = curves.map(({ id, people, modelAt }, index) => {
    const model = modelAt(thetas[index]!);
    return { id, model: mean(model), people: mean(people), meanSquaredError: meanSquaredError(model, people) };
  });
  return {
    rSquared: rSquared(
      fits.map(({ model }) => model),
      fits.map(({ people }) => people),
    ),
    meanSquaredError: mean(fits.map((fit) => fit.meanSquaredError)),
    theta: mean(thetas),
    functions: fits,
  };
}

/** For each learner, on how many functions its curve is nearest to people's. A tie is shared. */
export function nearestCounts(fits: readonly HumanFit[]): number[] {
  const counts = fits.map(() => 0);
  for (const index of fits[0]!.functions.keys()) {
    const errors = fits.map(({ functions }) => functions[index]!.meanSquaredError);
    const winners = [...errors.keys()].filter((learner) => errors[learner]! - Math.min(...errors) < 1e-9);
    for (const learner of winners) counts[learner]! += 1 / winners.length;
  }
  return counts;
}
