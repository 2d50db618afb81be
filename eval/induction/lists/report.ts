import type { Block, Report, Series, Transcript } from "../../harness/report.ts";
import { estimate, mean, pairedDifference } from "../../harness/statistics.ts";
import { callOf } from "../prompts.ts";
import { fitToPeople, type HumanFit, nearestCounts } from "./human-fit.ts";
import { accuracyOf, type LearnerName, type LearnerRun } from "./learn.ts";
import { type HumanAccuracy, TRIAL_COUNT } from "./trials.ts";

const TITLES: Record<LearnerName, string> = {
  smc: "SMC-S, global",
  local: "SMC-S, local",
  importance: "Importance sampling",
};
const TRIALS = Array.from({ length: TRIAL_COUNT - 1 }, (_, index) => index + 2);
const ACCURACY = { label: "Accuracy", percent: true, domain: [0, 1] as [number, number] };

const PUBLISHED =
  "Piriyakulkij et al., with GPT-4 and five proposals a trial: of functions 1 to 100, the curve nearest to people's was " +
  "LLM-SMC-S's for 70, importance sampling's for 17, and that of the symbolic search HL for 13.";

export function listResults(
  runs: LearnerRun[],
  human: HumanAccuracy | undefined,
  modelName?: string,
): { json: object; report: Report } {
  const fits = human && runs.map((run) => fitToPeople(run, human));
  const nearest = fits && nearestCounts(fits);
  const byFunction = runs.map(({ functions }) =>
    functions.map(({ predictions }) => mean(predictions.map((one) => accuracyOf(one)))),
  );
  const curves = runs.map(({ learner, functions }) =>
    curve(TITLES[learner], (trial) =>
      functions.flatMap(({ predictions }) =>
        predictions.filter((one) => one.trial === trial).map((one) => accuracyOf(one)),
      ),
    ),
  );
  const { functions } = runs[0]!;
  const people = human
    ? [curve("People", (trial) => functions.flatMap(({ id }) => human.get(id)?.get(trial) ?? []))]
    : [];
  const proposer = modelName ?? "symbolic search";

  const learning: Block[] = [
    {
      kind: "table",
      columns: ["Learner", "Accuracy", "At the last trial", "Calls", "Against first row"],
      rows: runs.map(({ learner, calls }, index) => [
        TITLES[learner],
        estimate(byFunction[index]!),
        curves[index]!.points.at(-1)!.y,
        calls,
        index > 0 ? pairedDifference(byFunction[index]!, byFunction[0]!) : undefined,
      ]),
    },
    { kind: "chart", title: "Learning curves", x: { label: "Trial" }, y: ACCURACY, series: [...curves, ...people] },
  ];
  const fitting: Block[] = fits
    ? fitBlocks(runs, fits, nearest!)
    : [{ kind: "text", text: "Pass --human FILE to fit these curves to people's." }];

  return {
    json: {
      functions: functions.length,
      accuracy: mean(byFunction[0]!),
      proposer,
      learners: runs.map(({ learner, calls }, index) => ({
        learner,
        calls,
        accuracy: mean(byFunction[index]!),
        curve: curves[index]!.points.map(({ x, y }) => ({ trial: x, accuracy: y })),
        humanFit: fits && { ...fits[index], nearest: nearest![index] },
      })),
    },
    report: {
      title: "List functions, trial by trial",
      summary: `${functions.length} functions, with hypotheses from ${proposer}. Accuracy is the posterior mass on the right output, before it is shown.`,
      sections: [
        { title: "Learning", blocks: learning },
        { title: "Fit to people", blocks: [...fitting, { kind: "text", text: PUBLISHED }] },
        { title: `Each function: ${TITLES[runs[0]!.learner]}`, blocks: functions.map(transcript) },
      ],
    },
  };
}

function curve(name: string, accuraciesAt: (trial: number) => number[]): Series {
  const points = TRIALS.map((trial) => ({ trial, ...estimate(accuraciesAt(trial)) })).filter(({ count }) => count > 0);
  return {
    name,
    points: points.map(({ trial, mean, standardError }) => ({ x: trial, y: mean, error: standardError })),
  };
}

function fitBlocks(runs: LearnerRun[], fits: HumanFit[], nearest: number[]): Block[] {
  const names = runs.map(({ learner }) => TITLES[learner]);
  return [
    {
      kind: "table",
      title: `${fits[0]!.functions.length} functions, θ by cross-validation`,
      columns: ["Learner", "R²", "MSE", "θ", "Functions nearest"],
      rows: fits.map((fit, index) => [names[index], fit.rSquared, fit.meanSquaredError, fit.theta, nearest[index]]),
    },
    {
      kind: "chart",
      title: "Mean accuracy on each function",
      x: { ...ACCURACY, label: "People" },
      y: { ...ACCURACY, label: "Model" },
      diagonal: true,
      series: fits.map((fit, index) => ({
        name: names[index]!,
        mark: "dots",
        points: fit.functions.map(({ people, model }) => ({ x: people, y: model })),
      })),
    },
  ];
}

function transcript({ id, trials, predictions }: LearnerRun["functions"][number]): Transcript {
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  return {
    kind: "transcript",
    title: `Function ${id}: ${percent(mean(predictions.map((one) => accuracyOf(one))))}`,
    lines: trials.map((example, index) => {
      const prediction = predictions[index - 1];
      const guess = prediction
        ? `; given ${percent(accuracyOf(prediction))}. ${prediction.likeliest?.rule ?? "No hypothesis."}`
        : "";
      return { speaker: `Trial ${index + 1}`, text: `${callOf(example)} = ${JSON.stringify(example.output)}${guess}` };
    }),
  };
}
