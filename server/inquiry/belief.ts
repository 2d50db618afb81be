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
export function observe(logWeights: Float64Array, observation: Observation): void {
  const { classes } = observation;
  const logLikelihoods = likelihoodsOf(observation).map(Math.log);
  for (let item = 0; item < logWeights.length; item++) logWeights[item]! += logLikelihoods[classes[item]!]!;
}

/** Bayes' rule with no logarithm or exponential, for observations too few to underflow. */
export function posterior(prior: Float64Array, observations: readonly Observation[]): Float64Array {
  const probs = prior.slice();
  let total = 1;
  for (const observation of observations) {
    const { classes } = observation;
    const likelihoods = likelihoodsOf(observation);
    total = 0;
    for (let item = 0; item < probs.length; item++) total += probs[item]! *= likelihoods[classes[item]!]!;
  }
  if (total > 0) for (let item = 0; item < probs.length; item++) probs[item]! /= total;
  return probs;
}

/** By class, and NaN for a class that does not occur. */
function likelihoodsOf({ classes, classCount, likelihoodOf }: Observation): Float64Array {
  const likelihoods = new Float64Array(classCount).fill(NaN);
  for (let item = 0; item < classes.length; item++)
    if (Number.isNaN(likelihoods[classes[item]!])) likelihoods[classes[item]!] = likelihoodOf(classes[item]!);
  return likelihoods;
}
