import type { Observation, Scene } from "../types.ts";
import type { Verdict } from "./likelihood.ts";

export interface Hypothesis {
  text: string;
  logPrior: number;
  /** The share of random scenes that it accepts, where that is known. */
  share?: number;
  /** Present when a language model wrote it. */
  code?: string;
  judge(scenes: readonly Scene[]): Verdict[] | Promise<Verdict[]>;
}

/** Where one game's hypotheses come from. It sees labelled scenes and nothing else. */
export interface Proposer {
  /** Simple rules that explain the given scene. */
  first(history: readonly Observation[]): Promise<Hypothesis[]>;
  /** About `count` rules for the history. `current` is what the learner believes, if it carries anything over. */
  propose(history: readonly Observation[], current: readonly Hypothesis[], count: number): Promise<Hypothesis[]>;
  /** Small edits of a rule that would account for these observations. */
  revise(hypothesis: Hypothesis, observations: readonly Observation[]): Promise<Hypothesis[]>;
}
