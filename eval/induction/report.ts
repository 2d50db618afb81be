import type { Block, Chart, Report, Table, Transcript } from "../harness/report.ts";
import { mean, pairedDifference, sum } from "../harness/statistics.ts";
import { submitted } from "./attempt.ts";
import type { Measurement } from "./benchmark.ts";
import { type Condition, nameOf, type Sweep } from "./conditions.ts";
import { drawExample } from "./draw.ts";
import { callOf } from "./prompts.ts";
import * as published from "./published.ts";

const PUBLISHED: Record<Sweep, Block> = {
  methods: published.BY_METHOD,
  effort: published.BY_METHOD,
  single: published.SINGLE,
  scaling: published.SCALING,
  diversity: published.DIVERSITY,
  concepts: published.CONCEPTS,
  temperature: { kind: "text", text: published.TEMPERATURE },
};

/** `tasks` and `accuracy` are those of the first condition, averaged over the datasets as the paper does. */
export function inductionJson(measurements: Measurement[], modelName?: string): object {
  const first = byCondition(measurements)[0]!;
  return {
    tasks: sum(first.map(({ tasks }) => tasks.length)),
    accuracy: mean(first.map(({ accuracy }) => accuracy.mean)),
    proposer: first[0]!.condition.method === "search" ? "symbolic search" : modelName,
    results: measurements.map(({ tasks, accuracy, condition, ...rest }) => ({
      ...condition,
      ...rest,
      tasks: tasks.length,
      accuracy: accuracy.mean,
      standardError: accuracy.standardError,
      solved: tasks.filter(({ solved }) => solved > 0).map(({ task }) => task.id),
    })),
  };
}

export function inductionReport(measurements: Measurement[], sweep: Sweep = "methods", modelName?: string): Report {
  const groups = byCondition(measurements);
  const source = measurements.every(({ condition }) => condition.method === "search")
    ? "Hypotheses come from symbolic search, not from a language model."
    : `Hypotheses come from ${modelName}, except in rows marked symbolic search.`;
  const caveat =
    "The paper's models wrote Python, on samples of tasks that were not published, so its figures are only a guide.";
  return {
    title: "Inductive reasoning",
    summary: `${source} A task is solved when the first hypothesis that fits its train examples also fits every test example.`,
    sections: [
      { title: "Results", blocks: [...tables(groups), ...charts(groups)] },
      { title: "Published by Lee et al. (2025)", blocks: [{ kind: "text", text: caveat }, PUBLISHED[sweep]] },
      ...groups.at(-1)!.map((one) => ({
        title: `${published.DATASET_TITLES[one.dataset]}: ${nameOf(one.condition)}`,
        blocks: one.tasks.map(transcript),
      })),
    ],
  };
}

function byCondition(measurements: Measurement[]): Measurement[][] {
  return [...new Set(measurements.map(({ condition }) => condition))].map((condition) =>
    measurements.filter((one) => one.condition === condition),
  );
}

function tables(groups: Measurement[][]): Table[] {
  const baselines = groups[0]!;
  const solved = ({ tasks }: Measurement): number[] => tasks.map((task) => task.solved);
  const perDataset = baselines.map((baseline, index): Table => ({
    kind: "table",
    title: `${published.DATASET_TITLES[baseline.dataset]}, ${baseline.tasks.length} tasks`,
    columns: [
      "Method",
      "Accuracy",
      "Fits train",
      "Unique",
      "Unique, unsolved",
      "Degenerate",
      "Calls",
      "Seconds a task",
      ...(groups.length > 1 ? ["Against first row"] : []),
    ],
    rows: groups.map((group) => {
      const one = group[index]!;
      const seconds = one.cost.seconds / sum(one.tasks.map(({ attempts }) => attempts.length));
      const gain = one === baseline ? [] : [pairedDifference(solved(one), solved(baseline))];
      return [
        nameOf(one.condition),
        one.accuracy,
        one.fitted,
        one.unique,
        one.uniqueWhenUnsolved,
        one.degenerate,
        one.cost.calls,
        seconds,
        ...gain,
      ];
    }),
  }));
  if (baselines.length === 1) return perDataset;
  const rows = groups.map((group) => [
    nameOf(group[0]!.condition),
    mean(group.map(({ accuracy }) => accuracy.mean)),
    mean(group.map(({ unique }) => unique)),
  ]);
  return [
    ...perDataset,
    { kind: "table", title: "Mean over the datasets", columns: ["Method", "Accuracy", "Unique"], rows },
  ];
}

const MEASURES = [
  { label: "Accuracy", percent: true, of: (one: Measurement) => one.accuracy.mean },
  { label: "Unique hypotheses", percent: false, of: (one: Measurement) => one.unique },
  { label: "Degenerate replies", percent: true, of: (one: Measurement) => one.degenerate },
];

interface Setting {
  label: string;
  log: boolean;
  /** Undefined for a condition that does not have the setting. */
  of(condition: Condition): number | undefined;
  /** Names the line that a condition lies on. */
  line(condition: Condition): string;
  measures: number;
}

const SETTINGS: Setting[] = [
  {
    label: "temperature",
    log: false,
    of: (condition) =>
      condition.method === "search" || condition.method === "greedy" ? undefined : condition.temperature,
    line: (condition) => nameOf(condition).replace(/ temp \S+/, ""),
    measures: 3,
  },
  {
    label: "K",
    log: true,
    of: ({ method, hypotheses }) => (method === "greedy" ? undefined : hypotheses),
    line: (condition) =>
      nameOf(condition)
        .replace(/ [KN]=\d+/, "")
        .replace(/\d+×/, "C×"),
    measures: 2,
  },
  {
    label: "search effort",
    log: true,
    of: (condition) => (condition.method === "search" ? condition.effort : undefined),
    line: (condition) => nameOf(condition).replace(/ effort \S+/, ""),
    measures: 1,
  },
];

/** Curves over the first setting that varies, averaged over the datasets. */
function charts(groups: Measurement[][]): Chart[] {
  const setting = SETTINGS.find(({ of }) => new Set(groups.flatMap(([one]) => of(one!.condition) ?? [])).size > 1);
  if (!setting) return [];
  const plotted = groups.filter(([one]) => setting.of(one!.condition) !== undefined);
  const lines = [...new Set(plotted.map(([one]) => setting.line(one!.condition)))];
  const paper = Object.entries(published.MINI_SCALING).map(([method, percents]) => ({
    name: `published ${method}, GPT-4o-mini, four datasets`,
    mark: "dashed" as const,
    points: percents.map((percent, index) => ({ x: published.SCALING_K[index]!, y: percent / 100 })),
  }));
  return MEASURES.slice(0, setting.measures).map(({ label, percent, of }) => {
    const series = lines.map((name) => ({
      name,
      points: plotted
        .filter(([one]) => setting.line(one!.condition) === name)
        .map((group) => ({ x: setting.of(group[0]!.condition)!, y: mean(group.map(of)) }))
        .sort((a, b) => a.x - b.x),
    }));
    return {
      kind: "chart",
      title: `${label} by ${setting.label}`,
      x: { label: setting.label, log: setting.log },
      y: { label, percent, domain: percent ? [0, 1] : undefined },
      series: setting.label === "K" && label === "Accuracy" ? [...series, ...paper] : series,
    };
  });
}

function transcript({ task, attempts }: Measurement["tasks"][number]): Transcript {
  const chosen = submitted(attempts[0]!);
  const shown = chosen ?? attempts[0]!.proposals.find(Boolean);
  const verdict = !chosen ? "nothing fits the train examples" : chosen.fitsTest ? "solved" : "fails a test example";
  const examples = task.train.map((example) => {
    const drawing = drawExample(example);
    return drawing
      ? { speaker: "Example", text: "", drawings: [drawing] }
      : { speaker: "Example", text: `${callOf(example)} = ${JSON.stringify(example.output)}` };
  });
  return {
    kind: "transcript",
    title: `Task ${task.id}: ${verdict}`,
    lines: [
      ...examples,
      ...(shown ? [{ speaker: chosen ? "Submitted" : "Proposed", text: shown.rule, code: shown.code }] : []),
    ],
  };
}
