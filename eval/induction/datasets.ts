import { z } from "zod";
import { UserError } from "../../catalog/errors.ts";
import { seeded, shuffled } from "../../server/inquiry/random.ts";
import { readJsonLines } from "../harness/json-lines.ts";
import type { Json } from "../sandbox/sandbox.ts";
import { jsonOrText, readText, upstreamFile } from "./files.ts";
import type { DatasetName } from "./published.ts";
import type { Example, Task } from "./task.ts";

const QIU = "linlu-qiu/lm-inductive-reasoning/0eae21f3d301/data";
const PLAYGOL_PAIRS = 5;

const numbers = z.array(z.number());
/** Upstream writes a list as JSON inside a string. */
const list = z.preprocess((value) => (typeof value === "string" ? jsonOrText(value) : value), numbers);
const grid = z.array(numbers);

const DATASETS: Record<DatasetName, { upstream?: string; read(path: string): Promise<Task[]> }> = {
  "list-functions": {
    upstream: `${QIU}/list_function.jsonl`,
    read: jsonTasks(
      list.transform((one) => [one]),
      list,
    ),
  },
  miniarc: {
    upstream: `${QIU}/miniarc.jsonl`,
    read: jsonTasks(
      grid.transform((one) => [one]),
      grid,
    ),
  },
  mbpp: { read: jsonTasks(z.array(z.json()), z.json()) },
  playgol: { upstream: "andrewcropper/ijcai19-playgol/128a00ae7315/e2-strings/probs.txt", read: readPlaygol },
};

export async function loadDataset(name: DatasetName, file?: string): Promise<Task[]> {
  const { upstream, read } = DATASETS[name];
  const path = file ?? (upstream && (await upstreamFile(upstream)));
  if (!path) {
    throw new UserError(
      "MBPP+ is published without outputs. Derive them with scripts/derive-mbpp.py, and pass the result with --file.",
    );
  }
  return read(path);
}

function jsonTasks(input: z.ZodType<Json[]>, output: z.ZodType<Json>): (path: string) => Promise<Task[]> {
  const examples = z
    .array(z.object({ input, output }).transform((pair): Example => ({ args: pair.input, output: pair.output })))
    .min(1);
  const task = z.object({
    idx: z.union([z.number(), z.string()]).optional(),
    atol: z.number().nonnegative().optional(),
    train: examples,
    test: examples,
  });
  return async (path) =>
    (await readJsonLines(path, task)).map(({ idx, atol, train, test }, row) => ({
      id: String(idx ?? row),
      train,
      test,
      tolerance: atol,
    }));
}

/** As upstream does, this leaves out tasks with under ten pairs and shuffles the rest. A task's split never changes. */
async function readPlaygol(path: string): Promise<Task[]> {
  const problems: { id: string; pairs: Example[] }[] = [];
  for (const line of (await readText(path)).split(/\r\n?|\n/)) {
    const id = /^%\s*(p\d+)\s*$/.exec(line)?.[1];
    const [input, output] = line.split("=>").map((side) => side.trim());
    if (id) problems.push({ id, pairs: [] });
    else if (output !== undefined && !/^[%#]/.test(line)) problems.at(-1)?.pairs.push({ args: [input!], output });
  }
  const usable = problems.filter(({ pairs }) => pairs.length >= 2 * PLAYGOL_PAIRS);
  if (usable.length === 0) {
    throw new UserError(
      `${path} has no Playgol task: a line such as "%p1", then at least ten lines of "input => output".`,
    );
  }
  return usable.map(({ id, pairs }) => {
    const order = shuffled(pairs, seeded("playgol", id));
    return { id, train: order.slice(0, PLAYGOL_PAIRS), test: order.slice(PLAYGOL_PAIRS, 2 * PLAYGOL_PAIRS) };
  });
}
