import { UserError } from "../../catalog/errors.ts";
import type { Product } from "../../catalog/product.ts";
import { HUMAN_NOISE, NO_NOISE, type Noise } from "../../server/inquiry/noise.ts";
import { digest } from "../../server/models/digest.ts";
import { type Result, runEval, type RunOptions, type SolverContext } from "../harness/run.ts";
import { type Episode, playEpisode } from "./episode.ts";
import { appearanceOf } from "./listing.ts";
import { type Score, scoreEpisode } from "./measures.ts";
import { Lineup, type Models } from "./policies/lineup.ts";
import { NEEDS, POLICIES, type PolicyName } from "./policies/names.ts";
import { modelKnowledge } from "./shoppers/model-knowledge.ts";
import { HUMAN_VAGUENESS, marketOf, RuleKnowledge } from "./shoppers/rule-knowledge.ts";
import { type Asked, fallibleShopper, oneVariantOf, type Shopper } from "./shoppers/shopper.ts";
import { type FindingSet, type Task } from "./tasks.ts";

const SWEPT_WRONG_RATES = [0, 0.1, 0.2, 0.3];

export interface Plan {
  policies: PolicyName[];
  questions: number;
  shopper: "rules" | "model";
  /** The shopper is never wrong, in doubt or vague about a number. */
  careful: boolean;
  /** Also runs each policy at several rates of wrong answers. */
  sweep: boolean;
}

export type Trial = Result<Task, Episode, Score>;

export interface PolicyRun {
  policy: PolicyName;
  set: FindingSet;
  trials: Trial[];
  note?: string;
}

export interface Findings {
  plan: Plan;
  seed: number;
  model: string;
  runs: PolicyRun[];
  sweep: (PolicyRun & { wrongRate: number })[];
  skipped: { policy: PolicyName; needs: string }[];
}

/** Plays every policy against the same shoppers on each set. */
export async function runExperiment(
  sets: FindingSet[],
  plan: Plan,
  models: Models,
  options: RunOptions,
): Promise<Findings> {
  const available = { model: models.language !== undefined, "model shopper": plan.shopper === "model" };
  const skipped = plan.policies.flatMap((policy) => {
    const { needs } = POLICIES[policy];
    return needs && !available[needs] ? [{ policy, needs: NEEDS[needs] }] : [];
  });
  const policies = plan.policies.filter((policy) => !skipped.some((other) => other.policy === policy));
  if (policies.length === 0) throw new UserError(`The policy "${skipped[0]!.policy}" needs ${skipped[0]!.needs}.`);
  const model = models.language?.name ?? (models.embedded ? "embedded" : "none");
  const findings: Findings = { plan, seed: options.seed, model, runs: [], sweep: [], skipped };
  const noise = plan.careful ? NO_NOISE : HUMAN_NOISE;
  for (const set of sets) {
    const play = player(set, plan, models, options);
    for (const policy of policies) {
      findings.runs.push(await play(policy, noise));
      for (const wrongRate of plan.sweep ? SWEPT_WRONG_RATES : []) {
        findings.sweep.push({ wrongRate, ...(await play(policy, { ...noise, wrongRate })) });
      }
    }
  }
  return findings;
}

function player(
  set: FindingSet,
  plan: Plan,
  models: Models,
  options: RunOptions,
): (name: PolicyName, noise: Noise) => Promise<PolicyRun> {
  const lineup = new Lineup(set, models);
  const { questions, careful } = plan;
  const data = digest(set);
  const market = marketOf(set.products);
  const products = new Map(set.products.map((product) => [product.id, product]));
  const namesakes = Map.groupBy(set.products, ({ title }) => title);
  const twinsOf = (target: Product): Product[] =>
    namesakes.get(target.title)!.filter((other) => appearanceOf(other) === appearanceOf(target));

  function shopperFor({ target, knowsBrand }: Task, noise: Noise, { random, model }: SolverContext): Shopper {
    const seed = random();
    const wanted = oneVariantOf(products.get(target)!, random);
    const rules = new RuleKnowledge(wanted, market, { knowsBrand, vagueness: careful ? 0 : HUMAN_VAGUENESS, seed });
    const knowledge =
      plan.shopper === "model"
        ? modelKnowledge(model!, wanted, knowsBrand)
        : (question: Asked) => rules.trueOptions(question);
    return fallibleShopper(knowledge, wanted, noise, seed);
  }

  return async (name, noise) => {
    const { policy, learns, finish } = await lineup.enter(name);
    const trials = await runEval(
      {
        name: `${set.name}: ${name}`,
        dataset: set.tasks,
        settings: { data, questions, shopper: plan.shopper, careful, noise, embedded: models.embedded },
        solver(task, context) {
          const targetIds = twinsOf(products.get(task.target)!).map(({ id }) => id);
          return playEpisode(
            { task, targetIds, policy, shopper: shopperFor(task, noise, context), questions },
            context,
          );
        },
        scorer: (episode) => scoreEpisode(episode, questions),
      },
      learns ? { ...options, concurrency: 1, fresh: true } : options,
    );
    return { policy: name, set, trials, note: await finish?.() };
  };
}
