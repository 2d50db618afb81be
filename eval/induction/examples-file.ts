/** A user's own examples, for `whittle induce`. */
import { extname } from "node:path";
import { z } from "zod";
import { UserError } from "../../catalog/errors.ts";
import { readJsonLines } from "../harness/json-lines.ts";
import type { Json } from "../sandbox/sandbox.ts";
import { jsonOrText, readTable, readText } from "./files.ts";
import { type Example, signatureOf, typeOf } from "./task.ts";

const MOST_EXAMPLES = 10_000;
const LONGEST_EXAMPLE = 10_000;
const ARROW = /=>|->|→/;

const pairSchema = z
  .object({ input: z.json(), output: z.json() })
  .transform(({ input, output }): Example => ({ args: [input], output }));
const pairsSchema = z.union([
  z.array(pairSchema),
  z.object({ train: z.array(pairSchema) }).transform(({ train }) => train),
]);

type Note = (message: string) => void;

/** `note` is told how a table's columns were understood. */
export async function readExamples(path: string, note?: Note): Promise<Example[]> {
  const examples = await readAnyFormat(path, note);
  if (examples.length < 2)
    throw new UserError(
      `${path} has ${examples.length === 1 ? "one example" : "no examples"}; a rule needs at least two.`,
    );
  if (examples.length > MOST_EXAMPLES)
    throw new UserError(`${path} has ${examples.length} examples; the limit is ${MOST_EXAMPLES}.`);
  const outputs = new Map<string, string>();
  for (const [index, example] of examples.entries()) {
    const [input, output] = [JSON.stringify(example.args).slice(1, -1), JSON.stringify(example.output)];
    if (input.length + output.length > LONGEST_EXAMPLE)
      throw new UserError(`${path}: example ${index + 1} is longer than ${LONGEST_EXAMPLE} characters.`);
    const earlier = outputs.get(input) ?? output;
    if (earlier !== output)
      throw new UserError(`${path}: no rule can turn ${input} into both ${earlier} and ${output}.`);
    outputs.set(input, output);
  }
  return examples;
}

async function readAnyFormat(path: string, note?: Note): Promise<Example[]> {
  const extension = extname(path).toLowerCase();
  if (extension === ".jsonl" || extension === ".ndjson") return readJsonLines(path, pairSchema);
  if (extension === ".csv" || extension === ".tsv") return fromTable(await readTable(path), path, note);
  const text = await readText(path);
  if (extension !== ".json") return fromLines(text, path);
  const pairs = pairsSchema.safeParse(jsonOrText(text));
  if (!pairs.success) throw new UserError(`${path}: expected a JSON array of {"input": …, "output": …}.`);
  return pairs.data;
}

/** Under a header, the column named "output", or else the last, is the output. The others are inputs. */
function fromTable([header = [], ...rows]: string[][], path: string, note?: Note): Example[] {
  const columns = [...header.keys()].filter((column) => header[column]);
  if (columns.length < 2)
    throw new UserError(`${path}: expected a header row that names an input column and an output column.`);
  const output = columns.find((column) => header[column]!.toLowerCase() === "output") ?? columns.at(-1)!;
  const order = [...columns.filter((column) => column !== output), output];
  const ragged = rows.find((row) => row.length <= columns.at(-1)! || row.slice(header.length).some(Boolean));
  if (ragged)
    throw new UserError(`${path}: the row ${JSON.stringify(ragged)} does not have the header's number of cells.`);
  const names = order.map((column) => JSON.stringify(header[column]));
  note?.(`Finding ${names.pop()} from ${names.join(", ")}. For another column, name it "output".`);
  return typed(rows.map((row) => order.map((column) => row[column]!)));
}

function fromLines(text: string, path: string): Example[] {
  const arrow = text.includes("=>") ? "=>" : ARROW;
  const rows = text.split(/\r\n?|\n/).flatMap((line, index) => {
    const sides = line.split(arrow).map((side) => side.trim());
    if (sides.length === 2) return [sides];
    if (/^\s*(#|$)/.test(line)) return [];
    throw new UserError(`${path}, line ${index + 1}: expected "input => output", with one arrow.`);
  });
  return typed(rows);
}

/** A column is JSON if all of its cells are. Beside plain text, figures stay text: they are usually cut and pasted. */
function typed(rows: string[][]): Example[] {
  const isJson = (rows[0] ?? []).map((_, column) => rows.every((row) => jsonOrText(row[column]!) !== row[column]));
  return rows.map((row) => {
    const cells = row.map((cell, column) => {
      const value = isJson[column] ? jsonOrText(cell) : cell;
      return typeof value === "number" && isJson.includes(false) ? cell : value;
    });
    return { args: cells.slice(0, -1), output: cells.at(-1)! };
  });
}

/** Reads an input typed on the command line as the examples' inputs are read. Several go in a JSON array. */
export function argumentsOf(text: string, examples: readonly Example[]): Json[] {
  const types = signatureOf(examples).parameters.map(({ type }) => type);
  const args = types.length > 1 ? jsonOrText(text) : [types[0] === "string" ? text : jsonOrText(text)];
  if (
    Array.isArray(args) &&
    args.length === types.length &&
    types.every((type, index) => type === "any" || typeOf([args[index]!, examples[0]!.args[index]!]) === type)
  )
    return args;
  throw new UserError(
    `Cannot apply the rule to ${text}: expected ${types.length > 1 ? `[${types.join(", ")}]` : types[0]}, as JSON.`,
  );
}
