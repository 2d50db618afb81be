import type { Estimate, Interval } from "./statistics.ts";

/** What an eval has to say. The terminal shows its text and tables; the HTML page shows all of it. */
export interface Report {
  title: string;
  /** What was run, on what, with which model. */
  summary: string;
  sections: Section[];
}

export interface Section {
  title: string;
  blocks: Block[];
}

export type Block = { kind: "text"; text: string } | Table | Chart | Transcript | ({ kind: "drawing" } & Drawing);

/** A fraction is shown with three decimals, an estimate as "mean ± error", an interval as "mean [low, high]". */
export type Cell = string | number | Estimate | Interval | undefined;

export interface Table {
  kind: "table";
  title?: string;
  columns: string[];
  rows: Cell[][];
}

export interface Chart {
  kind: "chart";
  title: string;
  x: Axis;
  y: Axis;
  series: Series[];
  /** Draws the line y = x. */
  diagonal?: boolean;
}

export interface Axis {
  label: string;
  domain?: [number, number];
  log?: boolean;
  percent?: boolean;
}

export interface Series {
  name: string;
  /** By default a line. Bars of several series stand side by side, and their x may be a name. */
  mark?: "line" | "dashed" | "dots" | "bars";
  points: { x: number | string; y: number; error?: number }[];
}

/** Folded until the reader opens it. */
export interface Transcript {
  kind: "transcript";
  title: string;
  lines: { speaker: string; text: string; code?: string; drawings?: Drawing[] }[];
}

/** `svg` is the one thing that is not escaped, so it must come from Whittle's own code. */
export interface Drawing {
  svg: string;
  caption?: string;
}

export function formatCell(cell: Cell): string {
  if (typeof cell === "string") return cell;
  if (typeof cell !== "object") return Number.isInteger(cell) ? String(cell) : decimal(cell);
  if (!Number.isFinite(cell.standardError)) return decimal(cell.mean);
  if ("low" in cell) return `${signed(cell.mean)} [${signed(cell.low)}, ${signed(cell.high)}]`;
  return `${decimal(cell.mean)} ± ${decimal(cell.standardError)}`;
}

/** Columns of figures are aligned to the right. */
export function numericColumns({ columns, rows }: Table): boolean[] {
  const isFigure = (cell: Cell): boolean => typeof cell !== "string" || !/\p{L}/u.test(cell);
  return columns.map((_, column) => column > 0 && rows.every((row) => isFigure(row[column])));
}

function decimal(value = NaN): string {
  return Number.isFinite(value) ? value.toFixed(Math.abs(value) < 100 ? 3 : 0) : "–";
}

function signed(value: number): string {
  return (value > 0 ? "+" : "") + decimal(value);
}
