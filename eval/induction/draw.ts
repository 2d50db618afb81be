import { z } from "zod";
import type { Drawing } from "../harness/report.ts";
import type { Example } from "./task.ts";

const PALETTE = [
  "#1c1c1c",
  "#2f7de1",
  "#e5484d",
  "#30a46c",
  "#f5d90a",
  "#a0a0a0",
  "#d6409f",
  "#f76b15",
  "#7ce2fe",
  "#8c2f39",
];
const CELL = 16;

const picturesSchema = z.array(z.array(z.array(z.int().min(0).max(9)).min(2)).min(2)).length(2);

/** The input and the output side by side, if both are grids of colours. */
export function drawExample({ args, output }: Example): Drawing | undefined {
  const grids = picturesSchema.safeParse([...args, output]).data;
  if (!grids) return undefined;
  const [input, result] = grids as [number[][], number[][]];
  const gap = input[0]!.length;
  const cells = (grid: number[][], left: number): string[] =>
    grid.flatMap((row, y) =>
      row.map((colour, x) => `<rect x="${left + x}" y="${y}" width=".94" height=".94" fill="${PALETTE[colour]}"/>`),
    );
  const [width, height] = [gap + 2 + result[0]!.length, Math.max(input.length, result.length)];
  const arrow = `<path d="M${gap + 0.4} ${height / 2}h1.1m-.4 -.4l.4 .4l-.4 .4" fill="none" stroke="#747d8a" stroke-width=".12"/>`;
  const body = [...cells(input, 0), arrow, ...cells(result, gap + 2)].join("");
  return {
    svg: `<svg role="img" aria-label="An input grid and its output" width="${width * CELL}" height="${height * CELL}" viewBox="0 0 ${width} ${height}">${body}</svg>`,
  };
}
