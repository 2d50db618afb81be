export interface Noise {
  /** The share of all answers that are wrong. */
  wrongRate: number;
  /** The share of all answers that are "Not sure". */
  unsureRate: number;
  /** The standard deviation of the log of a number as a person knows it. 0.15 unless given. */
  numberBlur?: number;
}

/** How people answer questions about a product that they want (Zou, Kanoulas and Liu, CIKM 2020). */
export const HUMAN_NOISE: Noise = { wrongRate: 0.173, unsureRate: 0.096 };
export const NO_NOISE: Noise = { wrongRate: 0, unsureRate: 0, numberBlur: 0 };

/** The chance that an answer other than "Not sure" is wrong. */
export function slipRate({ wrongRate, unsureRate }: Noise): number {
  return wrongRate / (1 - unsureRate);
}

/** p(choice), given p(choice is the true one). A slip lands evenly on the other choices. */
export function withSlips(truthProbs: readonly number[], slip: number): number[] {
  return truthProbs.map((truth) => withSlip(truth, truthProbs.length, slip));
}

/** The same for one of `count` choices. */
export function withSlip(truthProb: number, count: number, slip: number): number {
  return truthProb * (1 - slip) + (1 - truthProb) * (slip / (count - 1));
}

/** The share of slips that come from being mistaken about a subject, which asking again does not cure. */
const LASTING_SHARE = 0.5;

/** The slip rate on a subject, supposing that the last answer on it was right or wrong. */
export function slipRateAfter(noise: Noise, wasWrong: boolean): number {
  const slip = slipRate(noise);
  const passing = (slip * (1 - LASTING_SHARE)) / (1 - slip * LASTING_SHARE);
  return wasWrong ? LASTING_SHARE + (1 - LASTING_SHARE) * passing : passing;
}

/** p(a person puts the amount in each of the intervals that the ascending edges divide the numbers into). */
export function blurOver(edges: readonly number[], { numberBlur = 0.15 }: Noise): (amount: number) => number[] {
  // A logistic curve: close to the normal one, with tails that forgive a far miss a little more.
  const raise = (amount: number): number => (amount / edges[0]!) ** (1.75 / numberBlur);
  const raisedEdges = edges.map(raise);
  const even = [...edges, 0].map(() => 1 / (edges.length + 1));
  return (amount) => {
    const [probs, raised] = [even.slice(), raise(amount)];
    let below = 0;
    for (let place = 0; place < edges.length; place++) {
      const upTo = numberBlur > 0 ? 1 / (1 + raised / raisedEdges[place]!) : Number(amount < edges[place]!);
      probs[place] = upTo - below;
      below = upTo;
    }
    probs[edges.length] = 1 - below;
    return probs;
  };
}
