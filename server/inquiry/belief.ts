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

/** Bayes' rule, in place, for items sorted into classes that share a likelihood. */
export function observe(logWeights: Float64Array, classOf: ArrayLike<number>, likelihoods: readonly number[]): void {
  const logLikelihoods = Float64Array.from(likelihoods, Math.log);
  for (let item = 0; item < logWeights.length; item++) logWeights[item]! += logLikelihoods[classOf[item]!]!;
}
