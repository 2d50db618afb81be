import { HUMAN_NOISE } from "../../server/inquiry/noise.ts";
import type { Block, Cell, Chart, Report, Section, Series, Table, Transcript } from "../harness/report.ts";
import type { Estimate } from "../harness/statistics.ts";
import type { Findings, PolicyRun, Trial } from "./experiment.ts";
import { answersOf, calibrationOf, curveOf, type Measure } from "./measures.ts";
import { POLICIES, type PolicyName } from "./policies/names.ts";
import { pooled, whittleLead } from "./results.ts";
import { type FindingSet } from "./tasks.ts";

const TRANSCRIPTS = { whittle: 6, other: 2 };
const QUESTIONS_AXIS = { label: "Questions answered" };
const FOUND_AXIS: Chart["y"] = { label: "Share of shoppers", domain: [0, 1], percent: true };

export function toReport(findings: Findings): Report {
  const { runs, sweep } = findings;
  const hasShortlists = runs.every(({ set }) => set.tasks.every(({ productIds }) => productIds));
  const sections = [
    findingSection(findings),
    informationSection(runs, hasShortlists),
    calibrationSection(runs),
    costSection(runs),
    ...(sweep.length > 0 ? [sweepSection(findings)] : []),
    { title: "Conversations", blocks: runs.flatMap(transcripts) },
  ];
  return {
    title: "Shopping eval",
    summary: summaryOf(findings),
    sections: sections.filter(({ blocks }) => blocks.length > 0),
  };
}

/** The top-five rate by question count. */
export function headlineChart(runs: readonly PolicyRun[]): Chart {
  return { ...curveChart(runs, "top5", "The shopper's product is in the top five"), y: FOUND_AXIS };
}

function summaryOf({ plan, seed, model, runs }: Findings): string {
  const sets = [...new Set(runs.map(({ set }) => set))].map(
    ({ name, products }) => `${name} (${products.length.toLocaleString("en")} products)`,
  );
  const percent = (rate: number): string => `${(100 * rate).toFixed(1)}%`;
  const errors = plan.careful
    ? "no added errors"
    : `${percent(HUMAN_NOISE.wrongRate)} wrong and ${percent(HUMAN_NOISE.unsureRate)} unsure answers`;
  const shopper = plan.shopper === "model" ? "played by the language model" : "rule-based";
  return `${pooled(runs)[0]![1].length} tasks on ${sets.join(", ")}. Simulated shopper: ${shopper}, with ${errors}. Model: ${model}. Seed ${seed}. ± is one standard error.`;
}

function findingSection({ runs, plan, skipped }: Findings): Section {
  const bySet = [...Map.groupBy(runs, ({ set }) => set)];
  const notes = [
    ...[...Map.groupBy(skipped, ({ needs }) => needs)].map(
      ([needs, policies]) =>
        `Not run without ${needs}: ${policies.map(({ policy }) => POLICIES[policy].label).join(", ")}.`,
    ),
    ...runs.flatMap(({ policy, set, note }) => (note ? `${POLICIES[policy].label} on ${set.name}: ${note}.` : [])),
  ].map((text): Block => ({ kind: "text", text }));
  const setTable: Table = {
    kind: "table",
    title: `Top five after ${plan.questions} questions, by set`,
    columns: ["Set", ...pooled(runs).map(([policy]) => POLICIES[policy].label), "Whittle's calibration error"],
    rows: bySet.map(([{ name }, own]) => {
      const whittle = own.find(({ policy }) => policy === "whittle");
      return [
        name,
        ...own.map(({ trials }) => last(trials, "top5")),
        whittle && calibrationOf(whittle.trials)?.everyTurn.error,
      ];
    }),
  };
  const blocks = [
    policyTable(
      runs,
      `After ${plan.questions} questions`,
      ["Top five", "Top one", "MRR", "Whittle's top-five lead, 95% interval"],
      (trials, policy) => [
        last(trials, "top5"),
        last(trials, "top1"),
        last(trials, "mrr"),
        whittleLead(runs, policy, "top5"),
      ],
    ),
    headlineChart(runs),
    { ...curveChart(runs, "top1", "The shopper's product comes first"), y: FOUND_AXIS },
    curveTable(runs, "top5", "Top five, by questions answered"),
  ];
  return { title: "Finding the product", blocks: [...blocks, ...(bySet.length > 1 ? [setTable] : []), ...notes] };
}

function informationSection(runs: PolicyRun[], hasShortlists: boolean): Section {
  const published: Block = {
    kind: "text",
    text: "Published for ten products, read from a figure: a reward after four yes/no questions of about 0.69 for the published method, 0.52 for a plain LLM and 0.43 for ReAct. The shopper there was a language model, and the tasks were another draw.",
  };
  const gain = curveChart(runs, "gainBits", "Information gained from each question", "Bits");
  const blocks = [
    curveChart(runs, "reward", "Expected binary reward", "Belief in the shopper's product"),
    {
      ...gain,
      x: { label: "Question" },
      series: gain.series.map((series) => ({ ...series, points: series.points.slice(1) })),
    },
    curveTable(runs, "reward", "Expected binary reward, by questions answered"),
  ];
  return { title: "Reward and information", blocks: hasShortlists ? [...blocks, published] : blocks };
}

function calibrationSection(runs: PolicyRun[]): Section {
  const judged = pooled(runs).flatMap(([policy, trials]) => {
    const found = calibrationOf(trials);
    return found ? [{ name: POLICIES[policy].label, ...found }] : [];
  });
  const chart = (turns: "everyTurn" | "lastTurn", title: string): Chart => ({
    kind: "chart",
    title: `${judged[0]!.name}: ${title}`,
    x: { label: "Probability stated for the first suggestion", domain: [0, 1], percent: true },
    y: { label: "How often it was the product", domain: [0, 1], percent: true },
    diagonal: true,
    series: [
      {
        name: judged[0]!.name,
        points: judged[0]![turns].bins.map(({ stated, observed, count }) => ({
          x: stated,
          y: observed,
          error: Math.sqrt((stated * (1 - stated)) / count),
        })),
      },
    ],
  });
  const table: Table = {
    kind: "table",
    title: "Expected calibration error of the first suggestion",
    columns: ["Policy", "Every turn", "Last turn"],
    rows: judged.map(({ name, everyTurn, lastTurn }) => [name, everyTurn.error, lastTurn.error]),
  };
  const blocks = judged.length > 0 ? [table, chart("everyTurn", "every turn"), chart("lastTurn", "last turn")] : [];
  return { title: "Calibration", blocks };
}

function costSection(runs: PolicyRun[]): Section {
  const columns = ["Questions", "Wrong", "In doubt", "Unanswerable", "Model calls", "Tokens", "Seconds"];
  const table = policyTable(runs, "For one task, with the share of each kind of answer", columns, (trials) => {
    const { asked, wrong, inDoubt, cannotTell } = answersOf(trials);
    const [calls, tokens, seconds] = (["calls", "tokens", "seconds"] as const).map(
      (measure) => last(trials, measure).mean,
    );
    return [asked.toFixed(1), wrong, inDoubt, cannotTell, calls!.toFixed(1), Math.round(tokens!), seconds];
  });
  return { title: "Answers and cost", blocks: [table] };
}

function sweepSection({ sweep, plan }: Findings): Section {
  const byRate = [...Map.groupBy(sweep, ({ wrongRate }) => wrongRate)].map(([rate, runs]) => ({
    rate,
    trials: new Map(pooled(runs)),
  }));
  const top5 = (policy: PolicyName): Estimate[] => byRate.map(({ trials }) => last(trials.get(policy)!, "top5"));
  const title = `Top five after ${plan.questions} questions`;
  const series = pooled(sweep).map(([policy]) => seriesOf(policy, top5(policy), (index) => byRate[index]!.rate));
  return {
    title: "Wrong answers",
    blocks: [
      policyTable(
        sweep,
        `${title}, by the rate of wrong answers`,
        byRate.map(({ rate }) => `${100 * rate}%`),
        (_, policy) => top5(policy),
      ),
      { kind: "chart", title, x: { label: "Wrong answers", percent: true }, y: FOUND_AXIS, series },
    ],
  };
}

function transcripts({ policy, set, trials }: PolicyRun): Transcript[] {
  const talked = trials.filter(({ output }) => output.exchanges.length > 0);
  return talked
    .slice(0, policy === "whittle" ? TRANSCRIPTS.whittle : TRANSCRIPTS.other)
    .map((trial) => transcript(POLICIES[policy].label, set, trial));
}

function transcript(
  speaker: string,
  { products }: FindingSet,
  { sample, output: { moments, exchanges } }: Trial,
): Transcript {
  const titleOf = (id?: string): string => products.find((product) => product.id === id)?.title ?? "nothing";
  const place = (count: number): string => {
    const { rank } = moments[count]!;
    return rank === null ? "ruled out" : `rank ${Math.round(rank).toLocaleString("en")}`;
  };
  const lines = exchanges.flatMap(({ question, options, answer, manner }, index) => [
    { speaker, text: `${question}\n${options.join(" · ")}` },
    {
      speaker: "Shopper",
      text: `${answer}${manner === "right" ? "" : ` (${manner.replace("-", " ")})`} → ${place(index + 1)}`,
    },
  ]);
  return {
    kind: "transcript",
    title: `${speaker}, ${place(exchanges.length)}: ${titleOf(sample.target)}`,
    lines: [
      { speaker: "Shopper", text: `${sample.opening ?? "(no opening)"} → ${place(0)}` },
      ...lines,
      { speaker, text: `Suggests ${titleOf(moments.at(-1)!.leader)}` },
    ],
  };
}

function last(trials: Trial[], measure: Measure): Estimate {
  return curveOf(trials, measure).at(-1)!;
}

function policyTable(
  runs: readonly PolicyRun[],
  title: string,
  columns: string[],
  cells: (trials: Trial[], policy: PolicyName) => Cell[],
): Table {
  const rows = pooled(runs).map(([policy, trials]) => [POLICIES[policy].label, ...cells(trials, policy)]);
  return { kind: "table", title, columns: ["Policy", ...columns], rows };
}

function curveTable(runs: PolicyRun[], measure: Measure, title: string): Table {
  const counts = runs[0]!.trials[0]!.score[measure].map((_, count) => String(count));
  return policyTable(runs, title, counts, (trials) => curveOf(trials, measure).map(({ mean }) => mean.toFixed(3)));
}

function curveChart(runs: readonly PolicyRun[], measure: Measure, title: string, label = ""): Chart {
  const series = pooled(runs).map(([policy, trials]) => seriesOf(policy, curveOf(trials, measure), (count) => count));
  return { kind: "chart", title, x: QUESTIONS_AXIS, y: { label }, series };
}

function seriesOf(policy: PolicyName, estimates: Estimate[], xAt: (index: number) => number): Series {
  const { label, ablation } = POLICIES[policy];
  const points = estimates.map(({ mean, standardError }, index) => ({ x: xAt(index), y: mean, error: standardError }));
  return { name: label, mark: ablation ? "dashed" : "line", points };
}
