import type { Example } from "../task.ts";
import { constant, type Grammar, type Primitive, primitive, recurring } from "./grammar.ts";
import * as math from "./library/arithmetic.ts";

const MOST_CONSTANTS = 12;

export function smallNumbers(): Primitive[] {
  return [1, 2, 3, 0, 4, 5, 6, 7, 8, 9, 10].map((value) => constant(value, "number", value <= 3 ? 2 : 3));
}

export const arithmeticGrammar: Grammar = (examples) => [
  ...smallNumbers(),
  ...constantsFor(examples),
  primitive(math.add, "number, number -> number", 3, "$0 plus $1"),
  primitive(math.subtract, "number, number -> number", 3, "$0 minus $1"),
  primitive(math.multiply, "number, number -> number", 3, "$0 times $1"),
  primitive(math.divide, "number, number -> number", 4, "$0 divided by $1"),
  primitive(math.remainder, "number, number -> number", 4, "$0 modulo $1"),
  primitive(math.power, "number, number -> number", 5, "$0 to the power of $1"),
  primitive(math.smaller, "number, number -> number", 4, "the smaller of $0 and $1"),
  primitive(math.larger, "number, number -> number", 4, "the larger of $0 and $1"),
  primitive(math.floor, "number -> number", 1, "$0 rounded down"),
  primitive(math.absolute, "number -> number", 3, "the absolute value of $0"),
  primitive(math.equals, "number, number -> boolean", 1, "$0 equals $1"),
  primitive(math.isLess, "number, number -> boolean", 1, "$0 is less than $1"),
  primitive(math.isMultiple, "number, number -> boolean", 2, "$0 is a multiple of $1"),
  primitive(math.isSquare, "number -> boolean", 5, "$0 is a square"),
  primitive(math.isPrime, "number -> boolean", 5, "$0 is prime", (value) => value < 1e6),
  primitive(math.not, "boolean -> boolean", 2, "it is false that $0"),
];

function constantsFor(examples: readonly Example[]): Primitive[] {
  const outputs = examples.map(({ output }) => [output].flat().filter((value) => typeof value === "number"));
  const values = [-1, 100, ...recurring(outputs, 0.4).slice(0, MOST_CONSTANTS), ...lineThrough(examples)];
  const pi = outputs.flat().every(Number.isInteger)
    ? []
    : [{ ...constant(Math.PI, "number", 3, "π"), code: "Math.PI" }];
  return [...values.map((value) => constant(value, "number", 4)), ...pi];
}

/** The slope and intercept of the line through two examples, when each takes a number to a number. */
function lineThrough(examples: readonly Example[]): number[] {
  const points = examples.slice(0, 2).flatMap(({ args, output }) => [...args, output]);
  if (points.length !== 4 || !points.every((value) => typeof value === "number")) return [];
  const [x1, y1, x2, y2] = points as [number, number, number, number];
  const slope = (y2 - y1) / (x2 - x1);
  return [slope, y1 - slope * x1].map((value) => Number(value.toPrecision(12)));
}
