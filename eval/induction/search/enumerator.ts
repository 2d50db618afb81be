import type { Json } from "../../sandbox/sandbox.ts";
import { apply, evaluate, type Primitive, sizeOf, type Term, type Type, type Value } from "./grammar.ts";

interface Entry extends Term {
  /** Whether it is the same for every input. Constants are not combined into more constants. */
  fixed: boolean;
  /** Worked out again on first use: most entries are never used, and keeping their values would fill the heap. */
  values: Value[] | undefined;
}

/** `isNew` is false for a term that behaves as a cheaper one does. `values` is reused after the call. */
export type Visit = (term: Term, values: readonly Value[], isNew: boolean) => void;

const WORK_PER_CALL = 10;

/** Builds terms from the bottom up, cheapest first, and keeps one term for each behaviour on the inputs. */
export class Enumerator {
  /** Items read and written so far: a measure of time that is the same on every machine. */
  work = 0;
  private readonly banks = new Map<Type, { byCost: Entry[][]; behaviours: Set<number> }>();
  private readonly callWork: number[];
  private readonly values: Value[] = [];

  /** `seeds` are ready-made terms to build on, beside the grammar's leaves. */
  constructor(
    private readonly primitives: readonly Primitive[],
    private readonly inputs: readonly Json[][],
    private readonly seeds: readonly Term[] = [],
  ) {
    this.callWork = inputs.map(workOfCall);
    for (const type of primitives.flatMap(({ takes, gives }) => [...takes, gives])) {
      this.banks.set(type, { byCost: [], behaviours: new Set() });
    }
  }

  /** Makes and keeps the terms of this cost, after those of each lower cost. False if the work ran out first. */
  grow(cost: number, workLimit: number, visit: Visit): boolean {
    const keep = (term: Term, values: readonly Value[], fixed: boolean): void => {
      const bank = this.banks.get(term.primitive.gives)!;
      const behaviour = behaviourOf(values);
      if (Number.isNaN(behaviour)) return;
      const isNew = !bank.behaviours.has(behaviour);
      if (isNew) {
        bank.behaviours.add(behaviour);
        (bank.byCost[cost] ??= []).push({ primitive: term.primitive, args: term.args, cost, fixed, values: undefined });
      }
      visit(term, values, isNew);
    };
    const leaves = this.primitives.filter(({ takes }) => takes.length === 0);
    for (const term of [...leaves.map((leaf) => apply(leaf)), ...this.seeds]) {
      if (term.cost !== cost) continue;
      const values = this.valuesOf(term);
      if (values) keep(term, values, term.primitive.isConstant);
    }
    return this.combine(this.primitives, cost, workLimit, undefined, (term) => keep(term, this.values, false));
  }

  /**
   * Tries terms of this cost and type without keeping them, and gives one up at the first input on which it is of no
   * use. That is several times cheaper than growing, so it reaches rules a step or two longer.
   */
  probe(cost: number, workLimit: number, goal: Goal, visit: Visit): boolean {
    const primitives = this.primitives.filter(({ gives }) => gives === goal.type);
    return this.combine(primitives, cost, workLimit, goal, (term) => visit(term, this.values, true));
  }

  private combine(
    primitives: readonly Primitive[],
    cost: number,
    workLimit: number,
    goal: Goal | undefined,
    found: (term: Term) => void,
  ): boolean {
    const fill = (primitive: Primitive, args: Entry[], costLeft: number): boolean => {
      const isLast = args.length === primitive.takes.length - 1;
      const { byCost } = this.banks.get(primitive.takes[args.length]!)!;
      for (let argCost = isLast ? costLeft : 1; argCost <= costLeft && argCost < byCost.length; argCost++) {
        for (const entry of byCost[argCost] ?? []) {
          if (++this.work > workLimit) return false;
          args.push(entry);
          if (!isLast) {
            if (!fill(primitive, args, costLeft - argCost)) return false;
          } else if (this.run(primitive, args, goal)) found({ primitive, args: [...args], cost });
          args.pop();
        }
      }
      return true;
    };
    return primitives.every((primitive) => primitive.takes.length === 0 || fill(primitive, [], cost - primitive.cost));
  }

  /** Leaves the results in `this.values`. This is the inner loop, hence the three arguments spelled out. */
  private run(primitive: Primitive, args: Entry[], goal: Goal | undefined): boolean {
    let fixed = true;
    for (const arg of args) {
      fixed &&= arg.fixed;
      arg.values ??= this.valuesOf(arg);
    }
    if (fixed) return false;
    const first = args[0]!.values!;
    const second = args[1]?.values ?? first;
    const third = args[2]?.values ?? first;
    for (let index = 0; index < first.length; index++) {
      this.work += this.callWork[index]!;
      if (primitive.accepts?.(first[index]!, second[index]!, third[index]!) === false) return false;
      const value = primitive.run(first[index]!, second[index]!, third[index]!);
      this.work += sizeOf(value);
      if (goal && !goal.isUseful(value, index)) return false;
      this.values[index] = value;
    }
    return true;
  }

  private valuesOf(term: Term): Value[] | undefined {
    const values = this.inputs.map((input) => evaluate(term, input));
    return values.includes(undefined) ? undefined : (values as Value[]);
  }
}

/** Some list primitives compare every item with every other, in a tight loop. That tells only on long lists. */
function workOfCall(input: Json[]): number {
  const longestList = Math.max(0, ...input.map((arg) => (Array.isArray(arg) ? arg.length : 0)));
  return WORK_PER_CALL + sizeOf(input) + Math.floor(longestList ** 2 / 200);
}

export interface Goal {
  type: Type;
  isUseful(value: Value, inputIndex: number): boolean;
}

const hashes = new Int32Array(2);

/** A 53-bit hash of the values, or NaN if a number among them is not finite. */
export function behaviourOf(values: readonly Value[]): number {
  hashes.fill(1);
  return absorb(values as Json[]) ? hashes[0]! * 2 ** 21 + (hashes[1]! >>> 11) : NaN;
}

function absorb(value: Value): boolean {
  if (typeof value === "number" && (value | 0) === value) {
    mix(value);
  } else if (Array.isArray(value)) {
    mix(~value.length);
    for (const item of value) if (!absorb(item)) return false;
  } else if (typeof value === "boolean") {
    mix(Number(value));
  } else {
    if (typeof value === "number" && !Number.isFinite(value)) return false;
    const text = String(value);
    mix(~text.length);
    for (let index = 0; index < text.length; index++) mix(text.charCodeAt(index));
  }
  return true;
}

function mix(word: number): void {
  const high = Math.imul(hashes[0]! ^ word, 0x85ebca6b);
  const low = Math.imul(hashes[1]! + word, 0xc2b2ae35);
  hashes[0] = high ^ (high >>> 15);
  hashes[1] = low ^ (low >>> 13);
}
