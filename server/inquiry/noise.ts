export interface Noise {
  /** The share of all answers that are wrong. */
  wrongRate: number;
  /** The share of all answers that are "Not sure". */
  unsureRate: number;
}

/** How people answer questions about a product that they want (Zou, Kanoulas and Liu, CIKM 2020). */
export const HUMAN_NOISE: Noise = { wrongRate: 0.173, unsureRate: 0.096 };
export const NO_NOISE: Noise = { wrongRate: 0, unsureRate: 0 };

/** The chance that an answer other than "Not sure" is wrong. */
export function slipRate({ wrongRate, unsureRate }: Noise): number {
  return wrongRate / (1 - unsureRate);
}

/** p(choice), given p(choice is the true one). A slip lands evenly on the other choices. */
export function withSlips(truthProbs: readonly number[], slip: number): number[] {
  const stray = slip / (truthProbs.length - 1);
  return truthProbs.map((truth) => truth * (1 - slip) + (1 - truth) * stray);
}
