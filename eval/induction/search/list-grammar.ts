import { constant, type Grammar, type Primitive, primitive } from "./grammar.ts";
import * as list from "./library/lists.ts";
import * as sequence from "./library/sequences.ts";

const LONGEST_MADE = 200;

/** Lists are handled whole, with marks in place of predicates, so the search needs no functions as arguments. */
export const listGrammar: Grammar = () => [
  constant([], "number[]", 2, "the empty list"),
  ...sliceGrammar("number[]", "items"),
  primitive(list.first, "number[] -> number", 2, "the first item of $0"),
  primitive(list.last, "number[] -> number", 2, "the last item of $0"),
  primitive(list.itemAt, "number[], number -> number", 1, "item $1 of $0"),
  primitive(list.maximum, "number[] -> number", 2, "the largest item of $0"),
  primitive(list.minimum, "number[] -> number", 2, "the smallest item of $0"),
  primitive(list.sum, "number[] -> number", 3, "the sum of $0"),
  primitive(list.product, "number[] -> number", 3, "the product of $0"),
  primitive(list.countOf, "number[], number -> number", 3, "the number of times $1 occurs in $0"),
  primitive(list.positionOf, "number[], number -> number", 4, "the position of $1 in $0"),
  primitive(list.countMarks, "boolean[] -> number", 2, "the number of places $0"),
  primitive(list.contains, "number[], number -> boolean", 2, "$0 contains $1"),

  primitive(list.listOf, "number -> number[]", 1, "just $0"),
  primitive(list.repeat, "number, number -> number[]", 2, "$1 copies of $0", (_, count) => count <= LONGEST_MADE),
  primitive(
    list.range,
    "number, number -> number[]",
    3,
    "the numbers from $0 to $1",
    (from, to) => to - from < LONGEST_MADE,
  ),
  primitive(list.digits, "number -> number[]", 4, "the digits of $0"),
  primitive(list.positions, "number[] -> number[]", 2, "the positions in $0"),

  primitive(list.append, "number[], number -> number[]", 2, "$0 followed by $1"),
  primitive(list.prepend, "number[], number -> number[]", 2, "$1 followed by $0"),
  primitive(list.concatenate, "number[], number[] -> number[]", 3, "$0 followed by $1"),
  primitive(list.removeAt, "number[], number -> number[]", 2, "all but item $1 of $0"),
  primitive(list.replaceAt, "number[], number, number -> number[]", 2, "$0 with item $1 replaced by $2"),
  primitive(
    list.insertAt,
    "number[], number, number -> number[]",
    2,
    "$0 with $2 inserted at position $1",
    (...[, position]) => position >= 1,
  ),
  primitive(
    list.swap,
    "number[], number, number -> number[]",
    2,
    "$0 with items $1 and $2 swapped",
    (_, one, other) => one < other,
  ),
  primitive(list.without, "number[], number -> number[]", 2, "$0 with no $1"),
  primitive(list.reverse, "number[] -> number[]", 2, "the reverse of $0"),
  primitive(list.sort, "number[] -> number[]", 2, "the ascending order of $0"),
  primitive(list.distinct, "number[] -> number[]", 2, "the distinct items of $0"),
  primitive(list.rotate, "number[], number -> number[]", 3, "$0 rotated left by $1"),
  primitive(list.sortBy, "number[], number[] -> number[]", 4, "$0 sorted by $1"),
  primitive(list.pick, "number[], number[] -> number[]", 4, "the items of $0 at $1"),
  primitive(list.interleave, "number[], number[] -> number[]", 3, "$0 interleaved with $1"),
  primitive(list.runningSum, "number[] -> number[]", 4, "the running sum of $0"),
  primitive(list.runningMaximum, "number[] -> number[]", 4, "the running maximum of $0"),
  primitive(list.countEach, "number[], number[] -> number[]", 3, "how often each of $0 occurs in $1"),

  ...(["number", "number[]"] as const).flatMap((other) => [
    primitive(list.addEach, `number[], ${other} -> number[]`, 3, "each of $0 plus $1"),
    primitive(list.subtractEach, `number[], ${other} -> number[]`, 3, "each of $0 minus $1"),
    primitive(list.multiplyEach, `number[], ${other} -> number[]`, 3, "each of $0 times $1"),
    primitive(
      list.repeatEach,
      `number[], ${other} -> number[]`,
      4,
      "each of $0 repeated $1 times",
      (items, counts) =>
        items.reduce((total, _, index) => total + Math.abs(list.partner(counts, index)), 0) <= LONGEST_MADE,
    ),
    primitive(list.whereEqual, `number[], ${other} -> boolean[]`, 2, "where $0 equals $1"),
    primitive(list.whereGreater, `number[], ${other} -> boolean[]`, 2, "where $0 is above $1"),
  ]),
  primitive(list.quotientEach, "number[], number -> number[]", 3, "each of $0 divided by $1, rounded down"),
  primitive(list.remainderEach, "number[], number -> number[]", 3, "each of $0 modulo $1"),
  primitive(list.whereLess, "number[], number -> boolean[]", 2, "where $0 is below $1"),
  primitive(list.whereMultiple, "number[], number -> boolean[]", 1, "where $0 has a multiple of $1"),
  primitive(list.whereAmong, "number[], number[] -> boolean[]", 3, "where $0 has an item of $1"),
  primitive(list.keep, "number[], boolean[] -> number[]", 1, "the items of $0 $1"),
  primitive(list.discard, "number[], boolean[] -> number[]", 1, "the items of $0 except $1"),
  primitive(list.takeUntil, "number[], boolean[] -> number[]", 3, "$0 up to the first place $1"),
  primitive(list.replaceWhere, "number[], boolean[], number -> number[]", 3, "$0 with $2 $1"),
];

export function sliceGrammar(type: string, items: string): Primitive[] {
  return [
    primitive(sequence.take, `${type}, number -> ${type}`, 1, `the first $1 ${items} of $0`),
    primitive(sequence.drop, `${type}, number -> ${type}`, 1, `all but the first $1 ${items} of $0`),
    primitive(sequence.takeLast, `${type}, number -> ${type}`, 2, `the last $1 ${items} of $0`),
    primitive(sequence.dropLast, `${type}, number -> ${type}`, 1, `all but the last $1 ${items} of $0`),
    primitive(sequence.slice, `${type}, number, number -> ${type}`, 2, `${items} $1 to $2 of $0`),
    primitive(sequence.length, `${type} -> number`, 2, "the length of $0"),
  ];
}
