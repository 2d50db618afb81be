import { cpus } from "node:os";
import type { Cell, Report, Section } from "../harness/report.ts";
import type { BenchResult, SizeResult, Timing } from "./bench.ts";
import type { CrowdResult } from "./crowd.ts";
import { PEERS } from "./peers.ts";

const tenths = (value: number | undefined): Cell =>
  value === undefined || !Number.isFinite(value) ? undefined : value.toFixed(1);
const whole = (value: number | undefined): Cell => value && Math.round(value);
const sizeOf = ({ size, isReal }: SizeResult): string => size.toLocaleString("en") + (isReal ? "" : " *");

export function benchReport({ sizes, crowd }: BenchResult, source: string, model: string): Report {
  return {
    title: "Speed",
    summary: `${source}, with --model ${model}, on ${cpus().length} cores (${cpus()[0]?.model}), Node.js ${process.versions.node}. A * marks an enlarged catalog.`,
    sections: [...(sizes.length > 0 ? [sideBySide(sizes), otherPaths(sizes)] : []), ...(crowd ? [crowded(crowd)] : [])],
  };
}

function timingsOf({ whittle, peers }: SizeResult): [string, Timing | { failure: string }][] {
  return [["Whittle", whittle], ...Object.entries(peers)];
}

function sideBySide(sizes: SizeResult[]): Section {
  const rows = sizes.flatMap((result) =>
    timingsOf(result).map(([name, timing]): Cell[] =>
      "failure" in timing
        ? [sizeOf(result), `${name} (${timing.failure})`, ...new Array<Cell>(6).fill(undefined)]
        : [
            sizeOf(result),
            name,
            timing.count,
            tenths(timing.meanMs),
            tenths(timing.p50Ms),
            tenths(timing.p99Ms),
            tenths(timing.readySeconds),
            whole(timing.peakMB),
          ],
    ),
  );
  const lead = ({ whittle, peers }: SizeResult, at: "meanMs" | "p50Ms" | "p99Ms"): Cell =>
    tenths(
      Math.min(...Object.values(peers).flatMap((timing) => ("failure" in timing ? [] : timing[at]))) / whittle[at],
    );
  const series = ["Whittle", ...PEERS].map((name, place) => ({
    name,
    points: sizes.flatMap((result) => {
      const timing = timingsOf(result)[place]![1];
      return "failure" in timing ? [] : { x: result.size, y: timing.p50Ms };
    }),
  }));
  return {
    title: "A step over HTTP",
    blocks: [
      {
        kind: "text",
        text: "Whittle's step is a whole stored turn, openings included. A peer's is one search with a filter and counts for every facet.",
      },
      {
        kind: "table",
        columns: ["Products", "Engine", "Steps", "Mean ms", "Median ms", "p99 ms", "Start s", "Peak MB"],
        rows,
      },
      {
        kind: "table",
        title: "The faster peer's time over Whittle's",
        columns: ["Products", "Mean", "Median", "p99"],
        rows: sizes.map((result) => [
          sizeOf(result),
          lead(result, "meanMs"),
          lead(result, "p50Ms"),
          lead(result, "p99Ms"),
        ]),
      },
      {
        kind: "chart",
        title: "Median time of a step",
        x: { label: "Products", log: true },
        y: { label: "Milliseconds", log: true },
        series,
      },
    ],
  };
}

function otherPaths(sizes: SizeResult[]): Section {
  const rows = sizes.map((result) => {
    const { typing, restartSeconds } = result.whittle;
    return [sizeOf(result), tenths(typing.p50Ms), tenths(typing.p99Ms), tenths(restartSeconds)];
  });
  return {
    title: "Typed text, undo and resuming",
    blocks: [{ kind: "table", columns: ["Products", "Median ms", "p99 ms", "Restart s"], rows }],
  };
}

function crowded({ sockets, turnsPerSecond, count, failed, p50Ms, p99Ms, kilobytesEach }: CrowdResult): Section {
  const columns = ["Sockets", "Turns a second", "Turns", "Failed", "Median ms", "p99 ms", "kB a socket"];
  return {
    title: "A crowd",
    blocks: [
      {
        kind: "table",
        columns,
        rows: [[sockets, turnsPerSecond, count, failed, tenths(p50Ms), tenths(p99Ms), whole(kilobytesEach)]],
      },
    ],
  };
}
