import type { Block, Chart, Report, Section, Table, Transcript } from "../../harness/report.ts";
import { estimate } from "../../harness/statistics.ts";
import { TESTS } from "../protocol.ts";
import { drawScene } from "../scenes/draw.ts";
import type { Benchmark } from "./benchmark.ts";
import { humanFits, LEAST_PROBABILITY } from "./humans.ts";
import { type GameResult, scored, type Standing } from "./run.ts";
import { byGroup, figuresOf, leadOf, meanScoreOf, summarise } from "./summary.ts";

const PAPER: Table = {
  kind: "table",
  title: "Published by Piriyakulkij et al. (2024), with GPT-4 Turbo",
  columns: ["Player", "Score", "R²", "Log likelihood"],
  rows: [
    ["People (30)", "5.26", undefined, undefined],
    ["direct", "4.60 ± 0.19", "0.25", undefined],
    ["batch, fuzzy", "4.57 ± 0.15", "0.05", -1661],
    ["online, fuzzy", "5.35 ± 0.09", "0.57", -1479],
    ["batch, hard", "6.01 ± 0.19", "0.00", -2921],
    ["refine, hard", "6.18 ± 0.14", "0.00", -3500],
    ["online, hard", "6.55 ± 0.13", "0.10", -5210],
    ["online, hard, random experiments", "5.84", undefined, undefined],
    ["online, hard, the model's experiments", "4.72", undefined, undefined],
  ],
};

const SETS = [
  ["published", "Published rules"],
  ["generated", "Generated rules"],
] as const;
const SCORE_AXIS: Chart["y"] = { label: `Score out of ${TESTS}`, domain: [0, TESTS] };
const BALANCE_NOTE =
  " Unlike the published learners, the global learner allows for a test being as likely to follow the rule as not.";
const DRAWING_SCALE = 0.6;

export function reportOf(benchmark: Benchmark): Report {
  const { standings, scenes, model, experiments } = benchmark;
  const main = standings[0]!;
  const hypotheses = model
    ? `The language model is ${model}.`
    : `Hypotheses come from symbolic search, not from a language model.${main.player.settings?.balance ? BALANCE_NOTE : ""}`;
  const played =
    scenes === "published"
      ? "on their published scenes"
      : "on start and test scenes that Whittle generated, not on the published ones";
  return {
    title: "Zendo",
    summary:
      `The published rules were played ${played}, with ${experiments} experiments a game. ${main.player.settings ? hypotheses : ""}`.trim(),
    sections: [
      {
        title: "Scores",
        blocks: [...SETS.flatMap(([set, title]) => scoreTable(standings, set, title)), ...faults(standings), PAPER],
      },
      { title: "By rule", blocks: ruleBlocks(main) },
      { title: "By budget", blocks: [...experimentCharts(standings), ...budgetChart(standings)] },
      humanSection(benchmark),
      {
        title: "Games",
        blocks: byGroup([...main.published, ...main.generated]).map(([, results]) => transcript(results[0]!)),
      },
    ].filter(({ blocks }) => blocks.length > 0),
  };
}

const FIGURE_COLUMNS = ["Games", "Score", "Right", "Following", "Others"];

function figureCells(results: readonly GameResult[]): Table["rows"][number] {
  const { games, meanCorrect, accuracyFollowing, accuracyOthers } = figuresOf(results);
  return [games, meanScoreOf(results), meanCorrect.toFixed(2), accuracyFollowing.toFixed(2), accuracyOthers.toFixed(2)];
}

function scoreTable(standings: Standing[], set: "published" | "generated", title: string): Block[] {
  const first = standings[0]![set];
  if (first.length === 0) return [];
  const rows = standings.map((standing, index) => [
    standing.player.name,
    ...figureCells(scored(standing[set])),
    index === 0 ? undefined : leadOf(first, standing[set]),
  ]);
  const table: Table = {
    kind: "table",
    title,
    columns: ["Player", ...FIGURE_COLUMNS, "First player's lead (95%)"],
    rows,
  };
  const key = `Score is the probability given to the right labels of ${TESTS} tests. Right counts the tests passed when each is answered yes or no. Following and Others are the accuracy on tests that follow the rule and on the rest.`;
  return set === "published" ? [{ kind: "text", text: key }, table] : [table];
}

function faults(standings: Standing[]): Block[] {
  return standings.map(summarise).flatMap(({ player, forfeits, unusableReplies, cost }): Block[] => {
    const reasons = [...new Set(forfeits.map(({ reason }) => reason))];
    const rows = reasons.map((reason) => [reason, forfeits.filter((forfeit) => forfeit.reason === reason).length]);
    if (rows.length > 0)
      return [{ kind: "table", title: "Forfeits, which score 0", columns: ["Reason", "Games"], rows }];
    if (cost.calls === 0) return [];
    return [
      { kind: "text", text: `${player}: ${cost.calls} model calls, of which ${unusableReplies} gave no usable reply.` },
    ];
  });
}

function ruleBlocks({ player, published, generated }: Standing): Block[] {
  const rules = byGroup(published).map(([, results]) => {
    const { rule, extra } = results[0]!.sample;
    return [extra ? `${rule.text} (not in the mean)` : rule.text, ...figureCells(results)];
  });
  const grades = byGroup(generated).map(([grade, results]) => [`generated, ${grade}`, ...figureCells(results)]);
  return [{ kind: "table", title: player.name, columns: ["Rule", ...FIGURE_COLUMNS], rows: [...rules, ...grades] }];
}

function scorePoint(x: number, scores: number[]): Chart["series"][number]["points"][number] {
  const { mean, standardError } = estimate(scores);
  return { x, y: mean, error: standardError };
}

function experimentCharts(standings: Standing[]): Chart[] {
  return SETS.flatMap(([set, title]): Chart[] => {
    const series = standings.flatMap((standing) => {
      const curves = scored(standing[set]).flatMap(({ output }) => (output.curve ? [output.curve] : []));
      const points = curves[0]?.map((_, count) =>
        scorePoint(
          count,
          curves.map((curve) => curve[count]!),
        ),
      );
      return points ? [{ name: standing.player.name, points }] : [];
    });
    return series.length > 0
      ? [{ kind: "chart", title: `${title}, by experiments made`, x: { label: "Experiments" }, y: SCORE_AXIS, series }]
      : [];
  });
}

/** Compares the players that differ from the first in budget alone. */
function budgetChart(standings: Standing[]): Chart[] {
  const kindOf = ({ player }: Standing): string => JSON.stringify({ ...player.settings, budget: 0 });
  const budgetOf = ({ player }: Standing): number => player.settings!.budget;
  const alike = standings.filter((standing) => kindOf(standing) === kindOf(standings[0]!));
  if (alike.length < 2) return [];
  alike.sort((a, b) => budgetOf(a) - budgetOf(b));
  const series = SETS.filter(([set]) => alike[0]![set].length > 0).map(([set, name]) => ({
    name,
    points: alike.map((standing) =>
      scorePoint(
        budgetOf(standing),
        scored(standing[set]).map(({ score }) => score.score),
      ),
    ),
  }));
  return [
    {
      kind: "chart",
      title: "By rules revised or proposed in a round",
      x: { label: "Budget", log: true },
      y: SCORE_AXIS,
      series,
    },
  ];
}

function humanSection({ standings, humans }: Benchmark): Section {
  const title = "Fit to people";
  const fits = standings.map(({ player, published }) => ({ player, samples: humanFits(published, humans) }));
  if (fits[0]!.samples.length === 0) return { title, blocks: [] };
  const rows = fits.flatMap(({ player, samples }) =>
    samples.map((fit) => [
      player.name,
      fit.sample,
      fit.rules,
      fit.humanScore,
      fit.learnerScore,
      fit.rSquared,
      Math.round(fit.logLikelihood),
      fit.answers,
    ]),
  );
  const text = `R² is over accuracy by rule and kind of test. The log likelihood is of every human answer, with predictions kept ${LEAST_PROBABILITY} away from certainty. The paper's people and rules differ, so its fits are a guide only.`;
  const accuracy = (label: string): Chart["x"] => ({ label, domain: [0, 1], percent: true });
  const series = fits[0]!.samples.map(({ sample, points }) => ({
    name: sample,
    mark: "dots" as const,
    points: points.map(({ human, learner }) => ({ x: learner, y: human })),
  }));
  return {
    title,
    blocks: [
      { kind: "text", text },
      {
        kind: "table",
        columns: ["Player", "People", "Rules", "Their score", "Its score", "R²", "Log likelihood", "Answers"],
        rows,
      },
      {
        kind: "chart",
        title: "Accuracy by rule and kind of test",
        x: accuracy(fits[0]!.player.name),
        y: accuracy("People"),
        series,
        diagonal: true,
      },
    ],
  };
}

function transcript({ sample, output, score }: GameResult): Transcript {
  const label = (follows: boolean): string => (follows ? "✓ follows" : "✗ does not");
  const seen = output.history.map(({ scene, follows }) => ({
    svg: drawScene(scene, DRAWING_SCALE),
    caption: label(follows),
  }));
  const tests = sample.tests.map(({ scene, follows }, test) => ({
    svg: drawScene(scene, DRAWING_SCALE),
    caption: label(follows) + (output.predictions ? `, given ${Math.round(100 * output.predictions[test]!)}%` : ""),
  }));
  return {
    kind: "transcript",
    title: `${sample.id}: ${sample.rule.text} (${score.score.toFixed(1)} of ${TESTS})`,
    lines: [
      { speaker: "Given", text: "", drawings: seen.slice(0, 1) },
      { speaker: "Experiments", text: output.forfeit ?? "", drawings: seen.slice(1) },
      ...(output.guess ? [{ speaker: "Best guess", ...output.guess }] : []),
      { speaker: "Tests", text: "", drawings: tests },
    ],
  };
}
