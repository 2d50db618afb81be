import { constant, parameter, type Primitive, primitive } from "./grammar.ts";
import * as math from "./library/arithmetic.ts";

/** The scale of the Erlang prior on the length of a range, as in Tenenbaum (1999). */
const RANGE_SCALE = 10;

const upTo = (from: number, to: number): number[] => Array.from({ length: to - from + 1 }, (_, index) => from + index);

/** Properties of a number from 1 to `highest`. Costs are in nats: rules and ranges have about half of the prior each. */
export function conceptGrammar(highest: number): Primitive[] {
  const ranges = upTo(1, highest).flatMap((low) =>
    upTo(low, highest).map((high) => {
      const length = high - low + 1;
      const prior = ((length / RANGE_SCALE ** 2) * Math.exp(-length / RANGE_SCALE)) / (highest - length + 1);
      return constant([low, high], "range", Math.round(-Math.log(prior)) - 1, `${low} to ${high}`);
    }),
  );
  return [
    parameter(0, "n", "number", "n"),
    ...upTo(2, 12).map((factor) => constant(factor, "factor", factor <= 5 || factor === 10 ? 1 : 2)),
    ...upTo(0, 9).map((digit) => constant(digit, "digit", 3)),
    ...ranges,
    primitive(math.isEven, "number -> boolean", 1, "even numbers"),
    primitive(math.isOdd, "number -> boolean", 1, "odd numbers"),
    primitive(math.isSquare, "number -> boolean", 2, "squares"),
    primitive(math.isPrime, "number -> boolean", 2, "primes"),
    primitive(math.isCube, "number -> boolean", 4, "cubes"),
    primitive(math.isMultiple, "number, factor -> boolean", 1, "multiples of $1"),
    primitive(math.isPower, "number, factor -> boolean", 2, "powers of $1"),
    primitive(math.endsIn, "number, digit -> boolean", 1, "numbers that end in $1"),
    primitive(math.hasDigit, "number, digit -> boolean", 1, "numbers with the digit $1"),
    primitive(math.isBetween, "number, range -> boolean", 1, "numbers from $1"),
    primitive(math.not, "boolean -> boolean", 5, "all but $0"),
    primitive(math.both, "boolean, boolean -> boolean", 4, "$0 that are also $1"),
  ];
}
