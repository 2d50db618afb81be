import { UserError } from "../../../catalog/errors.ts";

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
  /** Whether predictions allow for a test being as likely to follow the rule as not. The published learners do not. */
  balance: boolean;
}

export const RULES_PER_CALL = 15;

function defaultBudget(learner: LearnerSettings["learner"], hasModel: boolean): number {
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
  balance: true,
};

export interface Lineup {
  learner?: LearnerSettings["learner"][];
  likelihood?: LearnerSettings["likelihood"][];
  choice?: LearnerSettings["choice"][];
  budget?: number[];
  rulesPerCall?: number;
  balance?: boolean;
}

/** What the grammar's default run compares its learner with. */
const RIVALS: Partial<LearnerSettings>[] = [{ choice: "random" }, { budget: 10 }, { budget: 1 }];

/** Every combination of the listed settings. With none listed and no model, the default learner and its rivals. */
export function combinations(lineup: Lineup, hasModel: boolean): LearnerSettings[] {
  const { balance: mayBalance = true } = lineup;
  if (!hasModel && !(lineup.learner ?? lineup.likelihood ?? lineup.choice ?? lineup.budget))
    return [{}, ...RIVALS].map((difference) => ({ ...GRAMMAR_LEARNER, balance: mayBalance, ...difference }));
  const {
    learner = [hasModel ? "online" : "global"],
    likelihood = ["hard"],
    choice = ["gain"],
    rulesPerCall = RULES_PER_CALL,
  } = lineup;
  if (!hasModel && (learner.includes("direct") || choice.includes("model")))
    throw new UserError("--learner direct and --choice model need a language model: add --model openai:NAME.");
  return learner.flatMap((learner): LearnerSettings[] => {
    if (learner === "direct")
      return [{ learner, likelihood: "hard", choice: "model", budget: 1, rulesPerCall, balance: false }];
    const balance = mayBalance && learner === "global" && !hasModel;
    const budgets = lineup.budget ?? [defaultBudget(learner, hasModel)];
    return likelihood.flatMap((likelihood) =>
      choice.flatMap((choice) =>
        budgets.map((budget) => ({ learner, likelihood, choice, budget, rulesPerCall, balance })),
      ),
    );
  });
}
