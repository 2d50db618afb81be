import { type Interval, pairedDifference } from "../harness/statistics.ts";
import type { Findings, PolicyRun, Trial } from "./experiment.ts";
import { answersOf, calibrationOf, curveOf, finalScores, type Measure, MEASURES } from "./measures.ts";
import type { PolicyName } from "./policies/names.ts";

/** Each policy's trials on all the sets together. Every policy has the same tasks, in the same order. */
export function pooled(runs: readonly PolicyRun[]): [PolicyName, Trial[]][] {
  return [...Map.groupBy(runs, ({ policy }) => policy)].map(([policy, own]) => [
    policy,
    own.flatMap(({ trials }) => trials),
  ]);
}

/** Whittle's lead over another policy after the last question, task by task. */
export function whittleLead(runs: readonly PolicyRun[], policy: PolicyName, measure: Measure): Interval | undefined {
  const trials = new Map(pooled(runs));
  const whittle = trials.get("whittle");
  if (!whittle || policy === "whittle") return undefined;
  return pairedDifference(finalScores(whittle, measure), finalScores(trials.get(policy)!, measure));
}

/** What --json prints. */
export function toJson({ plan, seed, model, runs, sweep, skipped }: Findings): object {
  const { questions, shopper, careful } = plan;
  return {
    questions,
    shopper,
    careful,
    model,
    seed,
    ...figuresOf(runs),
    skipped,
    sets: [...Map.groupBy(runs, ({ set }) => set)].map(([{ name, products }, own]) => ({
      name,
      products: products.length,
      ...figuresOf(own),
    })),
    sweep: [...Map.groupBy(sweep, ({ wrongRate }) => wrongRate)].map(([wrongRate, own]) => ({
      wrongRate,
      ...figuresOf(own),
    })),
  };
}

function figuresOf(runs: readonly PolicyRun[]): { tasks: number; policies: object } {
  const byPolicy = pooled(runs);
  const policies = byPolicy.map(([policy, trials]) => {
    const curves = (part: "mean" | "standardError"): object =>
      Object.fromEntries(MEASURES.map((measure) => [measure, curveOf(trials, measure).map((point) => point[part])]));
    const figures = {
      ...curves("mean"),
      standardErrors: curves("standardError"),
      whittleLead: whittleLead(runs, policy, "top5"),
      calibration: calibrationOf(trials),
      answers: answersOf(trials),
      notes: runs.flatMap((run) => (run.policy === policy && run.note) || []),
    };
    return [policy, figures];
  });
  return { tasks: byPolicy[0]![1].length, policies: Object.fromEntries(policies) };
}
