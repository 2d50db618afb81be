/** The ways of drawing hypotheses from a language model that Lee et al. (NAACL 2025) compare. */
import type { ChatModel } from "../../server/models/chat-model.ts";
import { proposeConcepts } from "../../server/models/concepts.ts";
import { unlessUnusable } from "../harness/metered-model.ts";
import { type Hypothesis, parseHypotheses, ruleIn } from "./hypothesis.ts";
import * as prompts from "./prompts.ts";
import { refine } from "./refine.ts";
import { type Mistake, mistakesOf, type Proposer } from "./task.ts";

export interface Sampling {
  temperature: number;
  topP?: number;
  /** For one hypothesis. */
  maxTokens: number;
}

export interface MethodSettings extends Sampling {
  method: "iid" | "greedy" | "ihr" | "moc";
  /** K */
  hypotheses: number;
  /** S, for Mixture of Concepts, which asks for C = K / S concepts. */
  perConcept: number;
  /** T, for refinement, which draws N = K / T rules a round. */
  rounds: number;
}

export function modelProposer(model: ChatModel, settings: MethodSettings): Proposer {
  const { method, hypotheses, perConcept, rounds, temperature, topP, maxTokens } = settings;
  const sampling = { temperature, topP, maxTokens };
  const greedy = { temperature: 0, maxTokens };

  async function draw(prompt: string, how: Sampling, sample?: number): Promise<Hypothesis | null> {
    return (await parseHypotheses(await ask(model, prompt, how, sample))).at(-1) ?? null;
  }

  return async (problem) => {
    const puzzle = prompts.puzzleOf(problem.examples);
    switch (method) {
      case "greedy":
        return [await draw(prompts.hypothesisPrompt(puzzle), greedy)];
      case "iid":
        return times(hypotheses, (sample) => draw(prompts.hypothesisPrompt(puzzle), sampling, sample));
      case "moc": {
        const count = hypotheses / perConcept;
        const request = { problem: puzzle.statement, purpose: "might bear on the rule", count, temperature, topP };
        const concepts = (await unlessUnusable(proposeConcepts(model, request))) ?? [];
        // A short list is gone through again, and an empty one gives no hints, so that K stays K.
        return times(hypotheses, (sample) =>
          draw(prompts.hypothesisPrompt(puzzle, concepts[sample % concepts.length]), sampling, sample),
        );
      }
      case "ihr": {
        const perRound = hypotheses / rounds;
        const round = (prompt: string, number: number): Promise<Hypothesis[]> =>
          times(perRound, async (index) => {
            const sample = (number - 1) * perRound + index;
            const rule = ruleIn(await ask(model, prompt, sampling, sample)) ?? "";
            const translated = await draw(prompts.translationPrompt(puzzle, rule), greedy);
            return { rule, code: translated?.code ?? "" };
          });
        const all = await refine<Hypothesis, Mistake>({
          rounds,
          propose: () => round(prompts.rulePrompt(puzzle), 1),
          mistakes: (hypothesis) => mistakesOf(hypothesis, problem),
          revise: ({ rule }, mistakes, number) => round(prompts.revisionPrompt(puzzle, rule, mistakes), number),
        });
        return all.map((hypothesis) => (hypothesis.code ? hypothesis : null));
      }
    }
  };
}

/** Up to `count` hypotheses from one call that shows the current ones. */
export async function proposeBatch(
  model: ChatModel,
  puzzle: prompts.Puzzle,
  current: readonly Hypothesis[],
  { count, temperature, topP, maxTokens, sample }: Sampling & { count: number; sample?: number },
): Promise<Hypothesis[]> {
  const prompt = prompts.batchPrompt(puzzle, count, current);
  const reply = await ask(model, prompt, { temperature, topP, maxTokens: Math.min(maxTokens * count, 4096) }, sample);
  return (await parseHypotheses(reply)).slice(0, count);
}

async function ask(model: ChatModel, content: string, sampling: Sampling, sample?: number): Promise<string> {
  return (await unlessUnusable(model.text({ ...sampling, sample, messages: [{ role: "user", content }] }))) ?? "";
}

/** One after another: the harness already runs tasks side by side, up to the limit that the user set. */
async function times<T>(count: number, make: (index: number) => Promise<T>): Promise<T[]> {
  const made: T[] = [];
  for (let index = 0; index < count; index++) made.push(await make(index));
  return made;
}
