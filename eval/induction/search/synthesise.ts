import type { Json } from "../../sandbox/sandbox.ts";
import { matches, type Problem } from "../task.ts";
import { assemble, assemblyFor, type Piece } from "./assemble.ts";
import { behaviourOf, Enumerator, type Goal, type Visit } from "./enumerator.ts";
import { apply, type Primitive, primitive, type Term, type Type, type Value } from "./grammar.ts";
import { choose } from "./library/arithmetic.ts";

export interface Search extends Problem {
  primitives: Primitive[];
  returns: Type;
  seeds: Term[];
  work: number;
  count: number;
}

/** Sets of examples are bits of one integer. */
export const MOST_EXAMPLES = 30;
const GROWING_SHARE = 0.45;
const MOST_PIECES = 2500;
const HIGHEST_COST = 36;
const BRANCH_COST = 4;

/** Up to `count` terms: those that fit every example, cheapest first, and then those that fit the most. */
export function synthesise(search: Search): Term[] {
  const { examples, returns, tolerance, work, count } = search;
  const outputs = examples.map(({ output }) => output);
  const everyExample = 2 ** examples.length - 1;
  const enumerator = new Enumerator(
    search.primitives,
    examples.map(({ args }) => args),
    search.seeds,
  );
  const assembly = assemblyFor(returns, outputs);

  const solutions: Term[] = [];
  /** The cheapest term that is right on, or true of, exactly these examples. */
  const byExamplesFitted = new Map<number, Term>();
  const conditions = new Map<number, Term>();
  const pieces = new Map<number, Piece>();

  const visit: Visit = (term, values, isNew) => {
    const type = term.primitive.gives;
    if (type === "boolean" && isNew) conditions.set(bitsOf(values, Boolean), term);
    if (type !== returns || (!isNew && solutions.length === 0)) return;
    const fitted = bitsOf(values, (value, index) => matches(value as Json, outputs[index]!, tolerance));
    if (fitted === everyExample) solutions.push(term);
    else if (!byExamplesFitted.has(fitted)) byExamplesFitted.set(fitted, term);
    if (isNew && pieces.size < MOST_PIECES && assembly && values.every(assembly.couldBePart)) {
      const behaviour = behaviourOf(values);
      if (!pieces.has(behaviour)) pieces.set(behaviour, { term, values: [...values] });
    }
  };
  const goal: Goal = {
    type: returns,
    isUseful: assembly?.couldBePart ?? ((value, index) => matches(value as Json, outputs[index]!, tolerance)),
  };

  const worthwhile = assembly?.costLimit ?? HIGHEST_COST;
  const bestCost = (): number => solutions.reduce((best, { cost }) => Math.min(best, cost), worthwhile);
  const compose = (): void => {
    const assembled = assembly && assemble(assembly, [...pieces.values()], bestCost());
    if (assembled) solutions.push(assembled);
    const branched = branch(conditions, byExamplesFitted, everyExample, returns);
    if (branched && branched.cost < bestCost()) solutions.push(branched);
  };

  let growing = true;
  let composeAt = work / 100;
  for (let cost = 1; cost <= Math.min(bestCost(), HIGHEST_COST); cost++) {
    growing &&= enumerator.grow(cost, work * GROWING_SHARE, visit);
    if (!growing && !enumerator.probe(cost, work, goal, visit)) break;
    if (enumerator.work < composeAt) continue;
    compose();
    composeAt = 5 * enumerator.work;
  }
  compose();

  const nearMisses = [...byExamplesFitted]
    .filter(([fitted]) => fitted > 0)
    .sort(([a], [b]) => bitCount(b) - bitCount(a))
    .map(([, term]) => term);
  return [...solutions.sort((a, b) => a.cost - b.cost), ...nearMisses].slice(0, count);
}

/** The cheapest "if, then, otherwise" that fits. Each side must explain two examples, lest it excuse a lone exception. */
function branch(
  conditions: Map<number, Term>,
  byExamplesFitted: Map<number, Term>,
  everyExample: number,
  type: Type,
): Term | undefined {
  const partial = [...byExamplesFitted];
  const fitting = (wanted: number): Term | undefined =>
    bitCount(wanted) < 2 ? undefined : partial.find(([fitted]) => (fitted & wanted) === wanted)?.[1];
  const choice = primitive(
    choose<Value>,
    `boolean, ${type}, ${type} -> ${type}`,
    BRANCH_COST,
    "$1 if $0, and otherwise $2",
  );
  let best: Term | undefined;
  for (const [holds, condition] of [...conditions].slice(0, 1000)) {
    const then = fitting(holds);
    const otherwise = then && fitting(everyExample & ~holds);
    const term = otherwise && apply(choice, [condition, then, otherwise]);
    if (term && term.cost < (best?.cost ?? Infinity)) best = term;
  }
  return best;
}

function bitsOf<T>(items: readonly T[], test: (item: T, index: number) => boolean): number {
  let bits = 0;
  for (let index = 0; index < items.length; index++) if (test(items[index]!, index)) bits |= 1 << index;
  return bits;
}

function bitCount(bits: number): number {
  return bits === 0 ? 0 : 1 + bitCount(bits & (bits - 1));
}
