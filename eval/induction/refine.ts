/** Iterative hypothesis refinement (Qiu et al., 2024), for any kind of hypothesis and mistake. */
export interface Refinement<H, Mistake> {
  /** T, counting the first proposals as a round. */
  rounds: number;
  propose(): Promise<H[]>;
  /** The observations that the hypothesis gets wrong. */
  mistakes(hypothesis: H): Mistake[] | Promise<Mistake[]>;
  revise(hypothesis: H, mistakes: Mistake[], round: number): Promise<H[]>;
}

/** Revises the best hypothesis of each round until one makes no mistake. Returns all that were proposed, in order. */
export async function refine<H, Mistake>(refinement: Refinement<H, Mistake>): Promise<H[]> {
  let latest = await refinement.propose();
  const all = [...latest];
  for (let round = 2; round <= refinement.rounds; round++) {
    let best: { hypothesis: H; mistakes: Mistake[] } | undefined;
    for (const hypothesis of latest) {
      const mistakes = await refinement.mistakes(hypothesis);
      if (!best || mistakes.length < best.mistakes.length) best = { hypothesis, mistakes };
    }
    if (!best || best.mistakes.length === 0) break;
    latest = await refinement.revise(best.hypothesis, best.mistakes, round);
    all.push(...latest);
  }
  return all;
}
