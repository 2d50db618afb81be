import type { Chart, Report } from "../harness/report.ts";
import type { JudgeResult } from "./benchmark.ts";

export function judgesReport(results: readonly JudgeResult[], sources: readonly string[]): Report {
  const reliability = (title: string, quality: "raw" | "tempered"): Chart => ({
    kind: "chart",
    title,
    x: { label: "Stated probability", domain: [0, 1] },
    y: { label: "Share that was true", domain: [0, 1] },
    diagonal: true,
    series: results.map((result) => ({
      name: result.judge,
      points: result[quality].calibration.bins.map(({ stated, observed }) => ({ x: stated, y: observed })),
    })),
  });
  return {
    title: "Judges",
    summary: `${results[0]!.pairs} product and question pairs from ${sources.join(", ")}. Each answer is a catalog field that was hidden from the judge.`,
    sections: [
      {
        title: "Accuracy and speed",
        blocks: [
          {
            kind: "table",
            columns: ["Judge", "AUC", "Judgements a second", "Calls", "Tokens", "Unusable replies"],
            rows: results.map(({ judge, auc, judgementsPerSecond, cost, unusable }) => [
              judge,
              auc,
              judgementsPerSecond,
              cost.calls,
              cost.inputTokens + cost.outputTokens,
              unusable,
            ]),
          },
        ],
      },
      {
        title: "Calibration and trust",
        blocks: [
          {
            kind: "table",
            columns: ["Judge", "Error", "Bits", "Trust", "Error, tempered", "Bits, tempered"],
            rows: results.map(({ judge, raw, trust, tempered }) => [
              judge,
              raw.calibration.error,
              raw.bits,
              trust,
              tempered.calibration.error,
              tempered.bits,
            ]),
          },
          {
            kind: "text",
            text:
              "Error is the expected calibration error. Bits are what a judgement adds over chance; below 0, it misleads. " +
              "Tempered figures use a trust that was fitted on other probes.",
          },
          reliability("As the judge states it", "raw"),
          reliability("Tempered by trust", "tempered"),
        ],
      },
    ],
  };
}
