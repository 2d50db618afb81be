import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { UserError } from "../../../catalog/errors.ts";
import { loadDataset } from "../datasets.ts";
import { figureSchema, jsonOrText, readTable, readText } from "../files.ts";
import type { Example } from "../task.ts";

export const TRIAL_COUNT = 11;

/** `id` is the function's number, from 1 to 250. */
export interface ListFunction {
  id: string;
  trials: Example[];
}

const stimuliSchema = z.object({
  examples: z.array(z.object({ i: z.array(z.number()), o: z.array(z.number()) })).min(2),
});

/** From a folder of the trials that people saw, or else from List Functions, which has other examples of the same functions. */
export async function loadTrials(path?: string): Promise<ListFunction[]> {
  if (path && (await stat(path).catch(() => undefined))?.isDirectory()) return readStimuli(path);
  return (await loadDataset("list-functions", path)).map(({ id, train, test }) => ({
    id: String(Number(id) + 1),
    trials: [...train, ...test].slice(0, TRIAL_COUNT),
  }));
}

/** model/cNNN_K.json is function NNN and dataset/cNNN_K.json is function 100 + NNN. Of several orders K, the first is used. */
async function readStimuli(folder: string): Promise<ListFunction[]> {
  const functions = new Map<number, Example[]>();
  for (const file of (await readdir(folder, { recursive: true })).sort()) {
    const path = join(folder, file);
    const [, part, digits] = /(?:(model|dataset)[\\/])?c(\d+)_\d+\.json$/.exec(path) ?? [];
    const number = Number(digits) + (part === "dataset" ? 100 : 0);
    if (!digits || functions.has(number)) continue;
    const stimuli = stimuliSchema.safeParse(jsonOrText(await readText(path)));
    if (!stimuli.success)
      throw new UserError(`${path}: expected {"examples": [{"i": [numbers], "o": [numbers]}, …]} with two or more.`);
    functions.set(
      number,
      stimuli.data.examples.slice(0, TRIAL_COUNT).map(({ i, o }) => ({ args: [i], output: o })),
    );
  }
  if (functions.size === 0) throw new UserError(`${folder} has no trial files, such as model/c001_1.json.`);
  return [...functions].sort(([a], [b]) => a - b).map(([number, trials]) => ({ id: String(number), trials }));
}

/** For each function, people's accuracy by trial number. */
export type HumanAccuracy = Map<string, Map<number, number>>;

const COLUMNS = ["function", "trial", "accuracy"];
const rowSchema = z.tuple([
  figureSchema.pipe(z.int().min(1)),
  figureSchema.pipe(z.int().min(1).max(TRIAL_COUNT)),
  figureSchema.pipe(z.number().min(0).max(1)),
]);

/** Rows for the same function and trial, such as one for each person, are averaged. */
export async function readHumanAccuracy(path: string): Promise<HumanAccuracy> {
  const [header = [], ...rows] = await readTable(path);
  const columns = COLUMNS.map((name) => header.findIndex((cell) => cell.toLowerCase() === name));
  if (columns.includes(-1)) throw new UserError(`${path}: expected the columns ${COLUMNS.join(", ")}.`);
  const accuracy: HumanAccuracy = new Map();
  const counts = new Map<string, number>();
  for (const row of rows) {
    const parsed = rowSchema.safeParse(columns.map((column) => row[column]));
    if (!parsed.success) {
      throw new UserError(
        `${path}: in the row ${JSON.stringify(row)}, expected a function's number, a trial from 1 to ${TRIAL_COUNT} and an accuracy from 0 to 1.`,
      );
    }
    const [number, trial, value] = parsed.data;
    const curve = accuracy.get(String(number)) ?? new Map<number, number>();
    const count = (counts.get(`${number} ${trial}`) ?? 0) + 1;
    const before = curve.get(trial) ?? 0;
    counts.set(`${number} ${trial}`, count);
    accuracy.set(String(number), curve.set(trial, before + (value - before) / count));
  }
  return accuracy;
}
