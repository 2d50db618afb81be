export const LEARNERS = ["global", "online", "batch", "refine", "direct"] as const;
export const LIKELIHOOD_NAMES = ["hard", "fuzzy"] as const;
export const CHOICES = ["gain", "candidates", "random", "model"] as const;

export interface LearnerSettings {
  learner: (typeof LEARNERS)[number];
  likelihood: (typeof LIKELIHOOD_NAMES)[number];
  /** How experiments are chosen. */
  choice: (typeof CHOICES)[number];
  /** Rules revised in a round by the online learner, or proposed in a round by the others. */
  budget: number;
  /** How many rules a language model writes in one reply. */
  rulesPerCall: number;
}

export const RULES_PER_CALL = 15;

export function defaultBudget(learner: LearnerSettings["learner"], hasModel: boolean): number {
  if (learner === "online") return 5;
  if (learner === "global") return hasModel ? RULES_PER_CALL : 200;
  return 2 * RULES_PER_CALL;
}

/** The strongest player that needs no language model. */
export const GRAMMAR_LEARNER: LearnerSettings = {
  learner: "global",
  likelihood: "hard",
  choice: "gain",
  budget: defaultBudget("global", false),
  rulesPerCall: RULES_PER_CALL,
};
