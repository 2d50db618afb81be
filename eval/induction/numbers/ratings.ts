/** How well the posterior predicts people's ratings of numbers, given a set of examples. */
import { normalise } from "../../../server/inquiry/belief.ts";
import { mean, rSquared, sum } from "../../harness/statistics.ts";
import { argMin, crossValidate, meanSquaredError } from "../cross-validate.ts";
import { type Concept, logLikelihood, predict, RUN_NOISE } from "./concepts.ts";
import type { RatedSet } from "./people.ts";

export interface Parameters {
  /** ε */
  noise: number;
  /** The posterior is raised to 1 / temperature. People are less sure than Bayes' rule is. */
  temperature: number;
}

const UNFITTED: Parameters = { noise: RUN_NOISE, temperature: 1 };
const CANDIDATES = [0.001, 0.01, 0.1].flatMap((noise) =>
  [1, 1.25, 1.5, 2, 3].map((temperature) => ({ noise, temperature })),
);

export interface SetPrediction extends RatedSet {
  /** For each of the numbers 1 to 100. */
  posterior: number[];
  /** The same as a rating, by parameters fitted to the other sets. */
  fitted?: number[];
  parameters?: Parameters;
}

export interface RatingResults {
  sets: SetPrediction[];
  unfittedRSquared?: number;
  rSquared?: number;
}

/** `pools` has the concepts to weigh for each set. With ratings for two sets or more, each is left out of its own fit. */
export function predictRatings(sets: readonly RatedSet[], pools: readonly (readonly Concept[])[]): RatingResults {
  const cases = sets.map((set, index) => ({
    set,
    posterior: posteriorOf(pools[index]!, set.examples, UNFITTED),
    byCandidate:
      set.ratings.length > 0
        ? CANDIDATES.map((parameters) => posteriorOf(pools[index]!, set.examples, parameters))
        : [],
  }));
  const rated = cases.filter(({ set }) => set.ratings.length > 0);
  const people = (some: typeof cases): number[] => some.flatMap(({ set }) => set.ratings.map(({ rating }) => rating));
  const atRated = (set: RatedSet, probs: number[]): number[] => set.ratings.map(({ number }) => probs[number - 1]!);
  const unfitted = cases.map(({ set, posterior }) => ({ ...set, posterior }));
  const score = (of: (index: number) => number[]): number =>
    rSquared(
      rated.flatMap(({ set }, index) => atRated(set, of(index))),
      people(rated),
    );
  if (rated.length === 0) return { sets: unfitted };
  const unfittedRSquared = score((index) => rated[index]!.posterior);
  if (rated.length === 1) return { sets: unfitted, unfittedRSquared };

  const fits = crossValidate(rated, rated.length, (training) => {
    const scaled = CANDIDATES.map((_, candidate) => {
      const probs = training.flatMap(({ set, byCandidate }) => atRated(set, byCandidate[candidate]!));
      const toRating = fitScale(probs, people(training));
      return { candidate, toRating, error: meanSquaredError(probs.map(toRating), people(training)) };
    });
    return argMin(scaled, ({ error }) => error);
  });
  const fitted = fits.map(({ candidate, toRating }, index) => rated[index]!.byCandidate[candidate]!.map(toRating));
  return {
    sets: cases.map((one, index) => {
      const at = rated.indexOf(one);
      return { ...unfitted[index]!, fitted: fitted[at], parameters: fits[at] && CANDIDATES[fits[at].candidate] };
    }),
    unfittedRSquared,
    rSquared: score((index) => fitted[index]!),
  };
}

function posteriorOf(pool: readonly Concept[], examples: number[], { noise, temperature }: Parameters): number[] {
  const probs = normalise(
    pool.map((concept) => (concept.logPrior + logLikelihood(concept, examples, noise)) / temperature),
  );
  return predict(pool.map((hypothesis, index) => ({ hypothesis, probability: probs[index]! })));
}

/** People's scale is not one of probability: rating = a + b p^c, by least squares. */
function fitScale(probs: number[], ratings: number[]): (probability: number) => number {
  const scales = [1, 0.8, 0.6, 0.5, 0.4, 0.3, 0.2].map((power) => {
    const xs = probs.map((probability) => probability ** power);
    const [meanX, meanY] = [mean(xs), mean(ratings)];
    const slope = sum(xs.map((x, index) => (x - meanX) * ratings[index]!)) / sum(xs.map((x) => (x - meanX) ** 2)) || 0;
    return (probability: number) => meanY + slope * (probability ** power - meanX);
  });
  return argMin(scales, (scale) => meanSquaredError(probs.map(scale), ratings));
}
