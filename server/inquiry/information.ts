/** H = -sum_i p_i log2 p_i, with 0 log 0 = 0. */
export function entropyBits(probs: ArrayLike<number>): number {
  let nats = 0;
  for (let index = 0; index < probs.length; index++) {
    const prob = probs[index]!;
    if (prob > 0) nats -= prob * Math.log(prob);
  }
  return nats / Math.LN2;
}

/** p(answer) = sum_i p(i) p(answer | i). */
export function predictAnswers(probs: ArrayLike<number>, answerProbsByItem: readonly ArrayLike<number>[]): number[] {
  const predicted = new Array<number>(answerProbsByItem[0]?.length ?? 0).fill(0);
  for (let item = 0; item < probs.length; item++) {
    const row = answerProbsByItem[item]!;
    for (let answer = 0; answer < row.length; answer++) predicted[answer]! += probs[item]! * row[answer]!;
  }
  return predicted;
}

/**
 * I(item; answer) = H(answer) - sum_i p(i) H(answer | i).
 * Items that answer alike may be passed as one with their summed probability; the result is the same.
 */
export function expectedGainBits(probs: ArrayLike<number>, answerProbsByItem: readonly ArrayLike<number>[]): number {
  let noiseBits = 0;
  for (let item = 0; item < probs.length; item++) noiseBits += probs[item]! * entropyBits(answerProbsByItem[item]!);
  return Math.max(0, entropyBits(predictAnswers(probs, answerProbsByItem)) - noiseBits);
}
