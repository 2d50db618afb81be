/** The distribution that log weights stand for. If every weight is zero, so is every probability. */
export function normalise(logWeights: ArrayLike<number>): Float64Array {
  const probs = new Float64Array(logWeights.length);
  let largest = -Infinity;
  for (let item = 0; item < probs.length; item++) if (logWeights[item]! > largest) largest = logWeights[item]!;
  if (largest === -Infinity) return probs;
  let total = 0;
  for (let item = 0; item < probs.length; item++) total += probs[item] = Math.exp(logWeights[item]! - largest);
  for (let item = 0; item < probs.length; item++) probs[item]! /= total;
  return probs;
}

/** Something seen, with the items sorted into classes that make it equally likely. */
export interface Observation {
  classes: ArrayLike<number>;
  classCount: number;
  /** p(what was seen | class), up to a constant. Asked once for each class that occurs. */
  likelihoodOf(itemClass: number): number;
}

/** Bayes' rule, in place. */
export function observe(logWeights: Float64Array, { classes, classCount, likelihoodOf }: Observation): void {
  const logLikelihoods = new Float64Array(classCount).fill(NaN);
  for (let item = 0; item < logWeights.length; item++) {
    const itemClass = classes[item]!;
    if (Number.isNaN(logLikelihoods[itemClass])) logLikelihoods[itemClass] = Math.log(likelihoodOf(itemClass));
    logWeights[item]! += logLikelihoods[itemClass]!;
  }
}

/** Bayes' rule with no logarithms, for observations too few to underflow. */
export function posterior(prior: Float64Array, observations: readonly Observation[]): Float64Array {
  const probs = prior.slice();
  let total = 1;
  for (const observation of observations) total = weigh(probs, observation);
  if (total > 0) for (let item = 0; item < probs.length; item++) probs[item]! /= total;
  return probs;
}

/** Returns the sum of the new weights. */
function weigh(weights: Float64Array, { classes, classCount, likelihoodOf }: Observation): number {
  const likelihoods = new Float64Array(classCount);
  let total = 0;
  for (let item = 0; item < weights.length; item++) {
    const itemClass = classes[item]!;
    total += weights[item]! *= likelihoods[itemClass] ||= likelihoodOf(itemClass);
  }
  return total;
}
