import type { Json } from "../../sandbox/sandbox.ts";
import type { Example } from "../task.ts";

export type Value = Json | RegExp;

/** A type of data as `typeOf` names it, or a grammar's own, such as "direction". */
export type Type = string;

export interface Primitive {
  takes: Type[];
  gives: Type;
  /** A whole number that stands for description length. The cheapest rule that fits is preferred. */
  cost: number;
  /** A phrase in which $0, $1 … stand for the arguments. */
  words: string;
  /** A leaf's source text. Any other primitive is written as a call of `run`, a function from library/. */
  code?: string;
  isConstant: boolean;
  /** A leaf is given the example's arguments. */
  run(...args: Value[]): Value;
  /** Keeps the search from arguments that would take too long or give too much. */
  accepts?(...args: Value[]): boolean;
}

export interface Term {
  primitive: Primitive;
  args: Term[];
  cost: number;
}

/** Primitives and constants for one kind of data. Constants may be drawn from the examples. */
export type Grammar = (examples: readonly Example[]) => Primitive[];

/** `signature` reads "number[], number -> number[]". */
export function primitive<Args extends unknown[]>(
  run: (...args: Args) => Value,
  signature: string,
  cost: number,
  words: string,
  accepts?: (...args: NoInfer<Args>) => boolean,
): Primitive {
  const [takes, gives] = signature.split(" -> ") as [string, string];
  return {
    takes: takes.split(", "),
    gives,
    cost,
    words,
    isConstant: false,
    run: run as never,
    accepts: accepts as never,
  };
}

export function constant(value: Value, gives: Type, cost: number, words = JSON.stringify(value)): Primitive {
  const code = value instanceof RegExp ? String(value) : JSON.stringify(value);
  return { takes: [], gives, cost, words, code, isConstant: true, run: () => value };
}

export function parameter(index: number, name: string, gives: Type, words: string): Primitive {
  return { takes: [], gives, cost: 1, words, code: name, isConstant: false, run: (...args) => args[index]! };
}

export function apply(primitive: Primitive, args: Term[] = []): Term {
  return { primitive, args, cost: args.reduce((cost, arg) => cost + arg.cost, primitive.cost) };
}

/** Undefined where a primitive does not accept its arguments. */
export function evaluate({ primitive, args }: Term, input: readonly Json[]): Value | undefined {
  if (args.length === 0) return primitive.run(...input);
  const values = args.map((arg) => evaluate(arg, input)) as Value[];
  if ((values as unknown[]).includes(undefined) || primitive.accepts?.(...values) === false) return undefined;
  return primitive.run(...values);
}

/** The items found in at least `share` of the lists, in order of first appearance. */
export function recurring<T>(lists: readonly Iterable<T>[], share: number): T[] {
  const counts = new Map<T, number>();
  for (const list of lists) for (const item of new Set(list)) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].filter(([, count]) => count >= share * lists.length).map(([item]) => item);
}

/** How many numbers and letters a value holds. */
export function sizeOf(value: Value): number {
  if (typeof value === "string") return value.length;
  if (!Array.isArray(value)) return 1;
  return typeof value[0] === "number" ? value.length : value.reduce((size: number, item) => size + sizeOf(item), 0);
}
