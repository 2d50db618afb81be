import { seeded } from "../../../server/inquiry/random.ts";
import { type Belief, normalised } from "../learners/belief.ts";
import { Machine } from "../learners/machine.ts";
import { GRAMMAR_LEARNER } from "../learners/settings.ts";
import { EXPERIMENTS } from "../protocol.ts";
import type { KeeperView, Observation } from "../types.ts";
import { evidenceOf, hintOf } from "./pictures.ts";

export const MAX_HISTORY = 30;

const LEADERS = 6;
const SURE = 0.9;

/**
 * The machine's turn in a game in which a person keeps the rule. It depends only on the answers so far and on the
 * guesses that the person has turned down, so an answer can be taken back.
 */
export async function keeperView(history: readonly Observation[], rejected: readonly string[]): Promise<KeeperView> {
  const machine = new Machine(GRAMMAR_LEARNER, seeded("keeper"));
  const now = standing(await machine.belief(history), rejected);
  const earlier = history.length > 1 ? standing(await machine.belief(history.slice(0, -1)), rejected) : now;
  const probabilityIn = (belief: Belief, text: string): number =>
    belief.find(({ hypothesis }) => hypothesis.text === text)?.probability ?? 0;
  const [best] = now;
  const spent = history.length >= MAX_HISTORY;
  // Past the last experiment it guesses now and then, not after every answer.
  const due = spent || history.length > EXPERIMENTS + 2 * rejected.length;
  return {
    history: history.map(evidenceOf),
    leaders: now
      .slice(0, LEADERS)
      .map(({ hypothesis: { text }, probability }) => ({ text, probability, before: probabilityIn(earlier, text) })),
    fallen: earlier
      .slice(0, LEADERS)
      .filter(({ hypothesis }) => probabilityIn(now, hypothesis.text) === 0)
      .map(({ hypothesis: { text }, probability }) => ({ text, before: probability })),
    guess: best && (best.probability >= SURE || due) ? best.hypothesis.text : undefined,
    next: best && !spent ? await hintOf(now, seeded("keeper", JSON.stringify(history))) : undefined,
  };
}

function standing(belief: Belief, rejected: readonly string[]): Belief {
  return normalised(belief.filter(({ fits, hypothesis }) => fits && !rejected.includes(hypothesis.text)));
}
