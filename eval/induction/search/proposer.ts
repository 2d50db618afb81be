import type { Hypothesis } from "../hypothesis.ts";
import { type Example, matches, type Proposer, type Signature, signatureOf } from "../task.ts";
import type { Json } from "../../sandbox/sandbox.ts";
import { arithmeticGrammar } from "./arithmetic-grammar.ts";
import { evaluate, parameter, type Primitive, sizeOf, type Term } from "./grammar.ts";
import { listGrammar } from "./list-grammar.ts";
import { gridGrammar } from "./grid-grammar.ts";
import { hypothesisOf } from "./render.ts";
import { MOST_EXAMPLES, synthesise } from "./synthesise.ts";
import { textGrammar } from "./text-grammar.ts";

/** The work of one search at effort 1: about a second when no short rule ends it early. */
const WORK = 40_000_000;
const FIRST_EXAMPLES = 10;
const MOST_SEARCHES = 5;

/** Proposes up to `count` hypotheses by symbolic search. Those shown to it again are parts at half their cost. */
export function searchProposer(count: number, effort = 1): Proposer {
  const termsByCode = new Map<string, Term>();
  return async ({ examples, tolerance }, current = []) => {
    if (examples.length === 0) return [];
    const signature = signatureOf(examples);
    const seeds = current
      .flatMap(({ code }) => termsByCode.get(code) ?? [])
      .map((term) => ({ ...term, cost: Math.ceil(term.cost / 2) }));

    // Of many examples a few are searched on, and those that the result gets wrong join them.
    const studied = examples.slice(0, FIRST_EXAMPLES);
    let terms: Term[] = [];
    for (let searches = 0; searches < MOST_SEARCHES; searches++) {
      // The longest output rules out a wrong term soonest.
      studied.sort((a, b) => sizeOf(b.output) - sizeOf(a.output));
      const primitives = primitivesFor(signature, studied);
      const known = new Set(primitives.map(({ gives }) => gives));
      terms = synthesise({
        examples: studied,
        tolerance,
        primitives,
        returns: signature.returns,
        seeds: seeds.filter((seed) => known.has(seed.primitive.gives)),
        work: WORK * effort,
        count,
      });
      const wrong = examples.filter(
        ({ args, output }) => !terms[0] || !matches(evaluate(terms[0], args) as Json, output, tolerance),
      );
      if (wrong.length === 0 || wrong.some((example) => studied.includes(example))) break;
      studied.push(...wrong.slice(0, (MOST_EXAMPLES - FIRST_EXAMPLES) / MOST_SEARCHES));
    }

    const hypotheses = new Map<string, Hypothesis>();
    for (const term of terms) {
      const hypothesis = hypothesisOf(
        term,
        signature.parameters.map(({ name }) => name),
      );
      termsByCode.set(hypothesis.code, term);
      hypotheses.set(hypothesis.code, hypothesis);
    }
    return [...hypotheses.values()];
  };
}

/** The parameters, and the grammar of each kind of data that the examples hold. */
export function primitivesFor({ parameters, returns }: Signature, examples: readonly Example[]): Primitive[] {
  const types = new Set([...parameters.map(({ type }) => type), returns]);
  const grammars = [
    types.has("number[]") && listGrammar,
    (types.has("number[]") || types.has("number") || types.has("boolean")) && arithmeticGrammar,
    types.has("string") && textGrammar,
    types.has("number[][]") && gridGrammar,
  ];
  return [
    ...parameters.map(({ name, type }, index) =>
      parameter(index, name, type, parameters.length === 1 ? "the input" : name),
    ),
    ...grammars.flatMap((grammar) => (grammar ? grammar(examples) : [])),
  ];
}
