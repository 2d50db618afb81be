import * as fc from "fast-check";
import { behaviourOf, Enumerator } from "../../../eval/induction/search/enumerator.ts";
import { apply, evaluate } from "../../../eval/induction/search/grammar.ts";
import { primitivesFor, searchProposer } from "../../../eval/induction/search/proposer.ts";
import { hypothesisOf } from "../../../eval/induction/search/render.ts";
import { mistakesOf, signatureOf } from "../../../eval/induction/task.ts";
import { runCode } from "../../../eval/sandbox/sandbox.ts";
import { seeded } from "../../../server/inquiry/random.ts";
import { examples } from "./support.ts";

const random = seeded(1);
const list = (length: number, highest = 30) => Array.from({ length }, () => Math.floor(random() * highest));
const LISTS = [5, 8, 3, 9, 6, 7, 4, 8, 6, 9, 5, 7].map((length) => list(length));
const GRIDS = LISTS.slice(0, 7).map(() => list(5).map(() => list(6, 14).map((cell) => (cell < 3 ? cell : 0))));
const NAMES = [
  "Ada Lovelace",
  "Alan Turing",
  "Émilie Châtelet",
  "Kurt Gödel",
  "Emmy Noether",
  "Al Khwarizmi",
  "Mary Ross",
];

test.each<[string, any[], (input: any) => unknown]>([
  ["filters and sorts", LISTS, (xs) => xs.filter((x) => x % 2).sort((a, b) => a - b)],
  ["joins parts and constants", LISTS, (xs) => [Math.max(...xs), 77, 78, ...xs.slice(1), xs.length]],
  ["branches", LISTS, (xs) => (xs.length < 7 ? xs.toReversed() : xs.slice(2))],
  ["rearranges text", NAMES, (name) => `${name.split(" ")[1].toUpperCase()}, ${name[0]}.`],
  ["converts units", [0, 100, 37, -40, 21.5, 3], (celsius) => celsius * 1.8 + 32],
  ["layers grids", GRIDS, (rows) => rows.map((row) => row.map((cell, at) => cell || (row.at(-1 - at) && 7)))],
])("%s, and is right on inputs that it has not seen", async (_, inputs, rule) => {
  const all = examples(...inputs.map((input): [any, any] => [input, rule(input)]));
  const [best] = await searchProposer(1, 0.05)({ examples: all.slice(0, -3) });
  expect(await mistakesOf(best, { examples: all })).toEqual([]);
});

test("says the rule in words", async () => {
  const [best] = await searchProposer(1, 0.02)({ examples: examples(["a@x.org", "X.ORG"], ["bo@yz.com", "YZ.COM"]) });
  expect(best.rule).toBe('The last part, split at each "@", of the upper case of the input.');
});

test("heeds a late example among many", async () => {
  const many = examples(
    ...Array.from({ length: 200 }, (_, n): [any, any] => [`id-${n + 100}`, `${n + 100}`]),
    ["code-7", "7"],
    ["a-12345", "12345"],
  );
  const [best] = await searchProposer(1, 0.02)({ examples: many });
  expect(await mistakesOf(best, { examples: many })).toEqual([]);
});

test("builds on a hypothesis that it is shown again", async () => {
  const inner = (xs) => xs.map((x) => x % 3);
  const problem = (rule) => ({ examples: examples(...LISTS.slice(0, 4).map((xs): [any, any] => [xs, rule(xs)])) });
  const outer = problem((xs) => inner(xs).toReversed().slice(1));
  const propose = searchProposer(1, 0.02);
  const fits = async (found) => found.length > 0 && (await mistakesOf(found[0], outer)).length === 0;
  expect(await fits(await propose(outer))).toBe(false);
  expect(await fits(await propose(outer, await propose(problem(inner))))).toBe(true);
});

test("does not memorise outputs that follow no rule", async () => {
  const noise = { examples: examples(...LISTS.slice(0, 8).map((xs): [any, any] => [xs, list(5)])) };
  expect(await searchProposer(8, 0.02)(noise)).toEqual([]);
});

test("ends quietly on any JSON", () =>
  fc.assert(
    fc.asyncProperty(
      fc
        .constantFrom<fc.Arbitrary<any>>(
          fc.jsonValue(),
          fc.string({ unit: "binary" }),
          fc.double({ noNaN: true, noDefaultInfinity: true }),
          fc.array(fc.integer()),
          fc.array(fc.array(fc.nat(3), { maxLength: 2 })),
        )
        .chain((value) => fc.array(fc.tuple(value, value), { minLength: 1, maxLength: 3 })),
      async (pairs) =>
        void expect((await searchProposer(3, 0.001)({ examples: examples(...pairs) })).length).toBeLessThanOrEqual(3),
    ),
  ));

describe("the grammars", () => {
  const input = [[3, 1, 4, 1, 5], "Ab (cd) 12, e-F 3.5 () x", GRIDS[0], 4];
  const all = [{ args: input, output: "a-b" }];
  const primitives = primitivesFor(signatureOf(all), all);
  const names = signatureOf(all).parameters.map(({ name }) => name);

  test("every primitive gives in the sandbox what it gave in the search", async () => {
    const samples = new Map();
    const termOf = (primitive) =>
      apply(
        primitive,
        primitive.takes.map((type) => samples.get(type)),
      );
    for (const primitive of [...primitives, ...primitives]) {
      if (!samples.has(primitive.gives) && primitive.takes.every((type) => samples.has(type)))
        samples.set(primitive.gives, termOf(primitive));
    }
    for (const primitive of primitives.filter(({ takes }) => takes.length > 0)) {
      const term = termOf({ ...primitive, accepts: undefined });
      const { rule, code } = hypothesisOf(term, names);
      expect(rule).not.toContain("$");
      expect([rule, await runCode(code, [input])]).toEqual([
        rule,
        [{ value: JSON.parse(JSON.stringify(evaluate(term, input))) }],
      ]);
    }
  });

  test("no pattern matches the empty text", () => {
    const patterns = primitives.filter(({ gives }) => gives === "pattern").map(({ run }) => run() as RegExp);
    expect(patterns.flatMap((pattern) => (input[1] as string).match(pattern))).not.toContain("");
  });

  test("pruning by behaviour loses nothing that plain enumeration finds", () => {
    const lists = examples(...LISTS.slice(0, 3).map((xs): [any, any] => [xs, xs]));
    const grammar = primitivesFor(signatureOf(lists), lists);
    const termsOf = (type, cost) =>
      grammar
        .filter((primitive) => primitive.gives === type && primitive.cost <= cost)
        .flatMap((primitive) => argsOf(primitive.takes, cost - primitive.cost).map((args) => apply(primitive, args)));
    const argsOf = ([type, ...rest], cost) =>
      type
        ? termsOf(type, cost).flatMap((term) => argsOf(rest, cost - term.cost).map((args) => [term, ...args]))
        : [[]];
    const isFixed = (term) => (term.args.length > 0 ? term.args.every(isFixed) : term.primitive.isConstant);
    const isBuilt = (term) => term.args.length === 0 || (!isFixed(term) && term.args.every(isBuilt));
    const plain = termsOf("number[]", 6)
      .filter(isBuilt)
      .map((term) => lists.map(({ args }) => evaluate(term, args)))
      .filter((values) => !values.includes(undefined) && !Number.isNaN(behaviourOf(values)));

    const kept: string[] = [];
    const enumerator = new Enumerator(
      grammar,
      LISTS.slice(0, 3).map((xs) => [xs]),
    );
    for (let cost = 1; cost <= 6; cost++) {
      enumerator.grow(
        cost,
        Infinity,
        (term, values, isNew) => isNew && term.primitive.gives === "number[]" && kept.push(JSON.stringify(values)),
      );
    }
    // Constants are not combined, so only behaviours that depend on the input are compared.
    const varying = (all: string[]) => all.filter((json) => new Set(JSON.parse(json).map(String)).size > 1).sort();
    expect(varying(kept)).toEqual(varying([...new Set<string>(plain.map((values) => JSON.stringify(values)))]));
    expect(kept.length).toBeLessThan(plain.length);
  });
});
