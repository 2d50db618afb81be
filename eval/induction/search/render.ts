import type { Hypothesis } from "../hypothesis.ts";
import type { Term } from "./grammar.ts";
import * as arithmetic from "./library/arithmetic.ts";
import * as grids from "./library/grids.ts";
import * as lists from "./library/lists.ts";
import * as sequences from "./library/sequences.ts";
import * as text from "./library/text.ts";

/** The code that the search ran is the code that it prints. */
const SOURCES = new Map(
  [arithmetic, grids, lists, sequences, text]
    .flatMap((module) => Object.entries(module))
    .map(([name, run]) => [name, String(run)]),
);

export function hypothesisOf(term: Term, parameters: readonly string[]): Hypothesis {
  const used = new Set(functionsIn(term));
  // A set visits what is added to it on the way, so this finds the helpers' helpers too.
  for (const name of used) {
    for (const [, called] of SOURCES.get(name)!.matchAll(/(?<!\w|[^.]\.)(\w+)\(/g))
      if (SOURCES.has(called!)) used.add(called!);
  }
  const main = `function f(${parameters.join(", ")}) {\n    return ${codeOf(term)};\n}`;
  return {
    rule: sentenceOf(term),
    code: [main, ...[...used].map((name) => SOURCES.get(name))].join("\n\n"),
  };
}

function functionsIn({ primitive, args }: Term): string[] {
  return args.length === 0 ? [] : [primitive.run.name, ...args.flatMap(functionsIn)];
}

function codeOf({ primitive, args }: Term): string {
  return primitive.code ?? `${primitive.run.name}(${args.map(codeOf).join(", ")})`;
}

function sentenceOf(term: Term): string {
  const words = wordsOf(term).replace(/\b(first|last) 1 (item|character)s\b/g, "$1 $2");
  return `${words.replace(/^\(*(?!input)[a-z]/, (start) => start.toUpperCase())}.`;
}

/** "$*" followed by a separator lists all the arguments. */
function wordsOf({ primitive: { words }, args }: Term): string {
  if (args.length === 0) return words;
  if (words.startsWith("$*")) return args.map(wordsOf).join(words.slice(2));
  return words.replace(/\$(\d)/g, (slot, index: string, at: number) => {
    const arg = args[Number(index)]!;
    const endsPhrase = at + slot.length === words.length;
    // "the sum of the reverse of the input" can be read only one way; other nestings need brackets.
    const isPlain = arg.args.length === 0 || (endsPhrase && /^[^$].*\$\d$/.test(arg.primitive.words));
    return isPlain ? wordsOf(arg) : `(${wordsOf(arg)})`;
  });
}
