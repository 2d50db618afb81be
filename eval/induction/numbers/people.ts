/** The stimuli of two studies of the number game, and readers for what people answered. */
import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { z } from "zod";
import { UserError } from "../../../catalog/errors.ts";
import { readJsonLines } from "../../harness/json-lines.ts";
import { figureSchema, readTable, upstreamFile } from "../files.ts";
import { NUMBERS } from "./concepts.ts";

const UPSTREAM = "ellisk42/humanlike_fewshot_learning/70e29b1753f9/tenenbaum_data";

/** Tenenbaum (1999). */
const SETS = [
  [16],
  [60],
  [16, 8, 2, 64],
  [23, 16, 19, 20],
  [25, 4, 36, 81],
  [60, 52, 57, 55],
  [80, 10, 60, 30],
  [98, 81, 86, 93],
];

/** Thaker, Tenenbaum and Gershman (2017). 31 is the one example that is no multiple of 3. */
export const ORDERS = { early: [30, 31, 33, 24, 21, 36, 39], late: [30, 33, 24, 21, 36, 31, 39] };

export interface RatedSet {
  examples: number[];
  /** People's mean belief that each of some numbers belongs. Empty when there are no data. */
  ratings: { number: number; rating: number }[];
}

export interface Group {
  sequence: number[];
  distracted: boolean;
  /** shares[t][y - 1] picked y after example t + 1. */
  shares: number[][];
}

export interface People {
  sets: RatedSet[];
  groups: Group[];
}

export const UNRATED_SETS: RatedSet[] = SETS.map((examples) => ({ examples, ratings: [] }));

const inRange = z.int().min(1).max(NUMBERS.length);
const ratingSchema = z.tuple([figureSchema.pipe(inRange), figureSchema.pipe(z.number().min(0).max(1))]);
const groupSchema = z
  .object({
    condition: z.string(),
    sequence: z.array(inRange).min(1),
    participants: z.int().positive(),
    counts: z.array(z.array(z.number().nonnegative()).length(NUMBERS.length)),
  })
  .refine(({ sequence, counts }) => sequence.length === counts.length, "expected one row of counts for each example");

export async function downloadRatings(): Promise<People> {
  const sets: RatedSet[] = [];
  for (const examples of SETS) {
    sets.push(
      await readRatings(
        await upstreamFile(`${UPSTREAM}/${examples.length > 1 ? JSON.stringify(examples) : examples[0]}.csv`),
      ),
    );
  }
  return { sets, groups: [] };
}

/** Finds rating files such as "[16,8,2,64].csv" anywhere under the folder, and order_effects.jsonl in it. */
export async function readPeople(folder: string): Promise<People> {
  const files = await readdir(folder, { recursive: true }).catch(() => []);
  const rated = files.filter((file) => /^\[?\d+(, ?\d+)*\]?\.csv$/.test(basename(file))).sort();
  const orders = join(folder, "order_effects.jsonl");
  if (rated.length === 0 && !existsSync(orders)) {
    throw new UserError(
      `Expected ${folder} to be a folder with ratings such as "[16,8,2,64].csv", or with order_effects.jsonl.`,
    );
  }
  const groups = (existsSync(orders) ? await readJsonLines(orders, groupSchema) : []).map(
    ({ condition, sequence, participants, counts }) => ({
      sequence,
      distracted: condition.startsWith("distractor"),
      shares: counts.map((row) => row.map((count) => count / participants)),
    }),
  );
  const sets = await Promise.all(rated.map((file) => readRatings(join(folder, file))));
  return { sets: sets.length > 0 ? sets : UNRATED_SETS, groups };
}

async function readRatings(path: string): Promise<RatedSet> {
  const examples = z.array(inRange).safeParse(basename(path).match(/\d+/g)!.map(Number));
  if (!examples.success) throw new UserError(`${path}: the examples in the file's name must be from 1 to 100.`);
  const rows = (await readTable(path)).filter((row, index) => index > 0 || /\d/.test(row[0]!));
  const ratings = rows.map((row) => {
    const parsed = ratingSchema.safeParse(row.slice(0, 2));
    if (!parsed.success)
      throw new UserError(
        `${path}: in the row ${JSON.stringify(row)}, expected a number from 1 to 100 and a rating from 0 to 1.`,
      );
    return { number: parsed.data[0], rating: parsed.data[1] };
  });
  return { examples: examples.data, ratings };
}
