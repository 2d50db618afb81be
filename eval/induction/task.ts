import { type Json, type Outcome, runCode } from "../sandbox/sandbox.ts";
import type { Hypothesis } from "./hypothesis.ts";

export interface Example {
  args: Json[];
  output: Json;
}

/** All that a proposer may see of a task. */
export interface Problem {
  examples: readonly Example[];
  /** How far a number may be from the one expected. */
  tolerance?: number;
}

export interface Task {
  id: string;
  train: Example[];
  test: Example[];
  tolerance?: number;
}

/** Gives one entry for each attempt, null where it held no function. `current` are hypotheses to improve on. */
export type Proposer = (problem: Problem, current?: readonly Hypothesis[]) => Promise<(Hypothesis | null)[]>;

export interface Mistake extends Example {
  actual: Outcome;
}

export function outcomesOf({ code }: Hypothesis, examples: readonly Pick<Example, "args">[]): Promise<Outcome[]> {
  return runCode(
    code,
    examples.map(({ args }) => args),
  );
}

export async function mistakesOf(hypothesis: Hypothesis, { examples, tolerance }: Problem): Promise<Mistake[]> {
  const outcomes = await outcomesOf(hypothesis, examples);
  return examples
    .map((example, index) => ({ ...example, actual: outcomes[index]! }))
    .filter(({ actual, output }) => !matches(actual.value, output, tolerance));
}

const ROUNDING_ERROR = 1e-9;

/** Deep equality. Whole numbers must be equal unless there is a tolerance; fractions may differ by rounding. */
export function matches(actual: Json | undefined, expected: Json, tolerance = 0): boolean {
  if (actual === expected) return true;
  if (typeof actual === "number" && typeof expected === "number") {
    const whole = Number.isInteger(actual) && Number.isInteger(expected);
    return Math.abs(actual - expected) <= tolerance + (whole ? 0 : ROUNDING_ERROR * Math.max(1, Math.abs(expected)));
  }
  if (typeof actual !== "object" || typeof expected !== "object" || !actual || !expected) return false;
  if (Array.isArray(actual) || Array.isArray(expected)) {
    if (!Array.isArray(actual) || !Array.isArray(expected) || actual.length !== expected.length) return false;
    return expected.every((item, index) => matches(actual[index], item, tolerance));
  }
  const keys = Object.keys(expected);
  return (
    keys.length === Object.keys(actual).length && keys.every((key) => matches(actual[key], expected[key]!, tolerance))
  );
}

/** The type that all the values share, as TypeScript writes it, such as "number[]"; or "any". */
export function typeOf(values: readonly Json[]): string {
  if (values.length === 0) return "number";
  if (values.every(Array.isArray)) return `${typeOf((values as Json[][]).flat())}[]`;
  const types = new Set(values.map((value) => (value === null || Array.isArray(value) ? "any" : typeof value)));
  return types.size === 1 ? [...types][0]! : "any";
}

export interface Signature {
  parameters: { name: string; type: string }[];
  returns: string;
}

export function signatureOf(examples: readonly Example[]): Signature {
  const arity = examples.reduce((most, { args }) => Math.max(most, args.length), 0);
  const parameters = Array.from({ length: arity }, (_, index) => ({
    name: arity === 1 ? "input" : `input${index + 1}`,
    type: typeOf(examples.map(({ args }) => args[index] ?? null)),
  }));
  return { parameters, returns: typeOf(examples.map(({ output }) => output)) };
}
