/** What a language model is told. Data always appears as JSON, so no example can pass for an instruction. */
import { type Hypothesis, replyFormat } from "./hypothesis.ts";
import { type Example, type Mistake, signatureOf } from "./task.ts";

/** The data to explain, and the parameters of the function that is to explain it. */
export interface Puzzle {
  statement: string;
  parameters: string;
}

export function puzzleOf(examples: readonly Example[]): Puzzle {
  const { parameters, returns } = signatureOf(examples);
  const typed = parameters.map(({ name, type }) => `${name}: ${type}`).join(", ");
  const pairs = examples.map((example) => `${callOf(example)} = ${JSON.stringify(example.output)}`);
  return {
    statement: `One rule turns each input into its output. Its type is (${typed}) => ${returns}.\n\n${pairs.join("\n")}`,
    parameters: parameters.map(({ name }) => name).join(", "),
  };
}

export function hypothesisPrompt(puzzle: Puzzle, concept?: string): string {
  const hint = concept === undefined ? "" : ` Hint: think about ${JSON.stringify(concept)}.`;
  return `${puzzle.statement}\n\nFind a general rule and write it in JavaScript.${hint} ${inFormat(puzzle)}`;
}

/** Asks for several hypotheses in one reply, as sequential inference does. */
export function batchPrompt(puzzle: Puzzle, count: number, current: readonly Hypothesis[]): string {
  const guesses = current.map(({ rule }) => `- ${JSON.stringify(rule)}`).join("\n");
  const memory = guesses && `Your guesses before the last example, likeliest first:\n${guesses}\n\n`;
  const ask = `Give ${count} different ${guesses && "new or mended "}rules that could explain all the examples.`;
  return `${puzzle.statement}\n\n${memory}${ask} Write each in this format:\n\n${replyFormat(puzzle.parameters)}`;
}

export function rulePrompt(puzzle: Puzzle): string {
  return `${puzzle.statement}\n\nFind a general rule. ${RULE_ONLY}`;
}

export function revisionPrompt(puzzle: Puzzle, rule: string, mistakes: readonly Mistake[]): string {
  const lines = mistakes.map(({ actual, ...example }) => {
    const result =
      actual.error === undefined ? JSON.stringify(actual.value) : `the error ${JSON.stringify(actual.error)}`;
    return `${callOf(example)} should be ${JSON.stringify(example.output)} but gave ${result.slice(0, 400)}`;
  });
  return `${puzzle.statement}\n\nThe rule ${JSON.stringify(rule)} fails here:\n${lines.join("\n")}\n\nFind a better rule. ${RULE_ONLY}`;
}

export function translationPrompt(puzzle: Puzzle, rule: string): string {
  return `${puzzle.statement}\n\nWrite the rule ${JSON.stringify(rule)} in JavaScript. ${inFormat(puzzle)}`;
}

const RULE_ONLY = "Write no code. Reply in this format:\n\nRule: <the rule in one sentence>";

function inFormat({ parameters }: Puzzle): string {
  return `Reply in this format:\n\n${replyFormat(parameters)}`;
}

export function callOf({ args }: Pick<Example, "args">): string {
  return `f(${args.map((arg) => JSON.stringify(arg)).join(", ")})`;
}
