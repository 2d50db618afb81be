/** The number game: a concept is a set of the numbers from 1 to 100, learned from positive examples. */
import { pick, type Random } from "../../../server/inquiry/random.ts";
import type { Particle, Propose, Target } from "../../../server/inquiry/smc.ts";
import type { ChatModel } from "../../../server/models/chat-model.ts";
import { sum } from "../../harness/statistics.ts";
import { runCode } from "../../sandbox/sandbox.ts";
import { type Hypothesis, logLengthPrior } from "../hypothesis.ts";
import { proposeBatch, type Sampling } from "../methods.ts";
import { conceptGrammar } from "../search/concept-grammar.ts";
import { Enumerator } from "../search/enumerator.ts";
import { hypothesisOf } from "../search/render.ts";

export const NUMBERS = Array.from({ length: 100 }, (_, index) => index + 1);
/** ε: the chance that an example is drawn from all the numbers instead of from the concept. */
export const RUN_NOISE = 0.01;
const HIGHEST_COST = 13;

export interface Concept extends Hypothesis {
  /** Whether each of NUMBERS belongs. */
  members: boolean[];
  size: number;
  logPrior: number;
  /** Concepts of one form differ only in their constants. */
  form?: string;
}

/** The size principle: p(x | h) = (1 - ε) [x in C] / |C| + ε / 100. An empty concept is impossible. */
export function logLikelihood({ members, size }: Concept, examples: readonly number[], noise = RUN_NOISE): number {
  if (size === 0) return -Infinity;
  return sum(examples.map((x) => Math.log((members[x - 1] ? (1 - noise) / size : 0) + noise / NUMBERS.length)));
}

export const TARGET: Target<Concept, number> = {
  key: ({ rule }) => rule,
  logPrior: ({ logPrior }) => logPrior,
  logLikelihood,
};

/** P(y in concept) for each of NUMBERS. */
export function predict(particles: readonly Pick<Particle<Concept>, "hypothesis" | "probability">[]): number[] {
  const probs = NUMBERS.map(() => 0);
  for (const { hypothesis, probability } of particles) {
    for (let index = 0; index < probs.length; index++) if (hypothesis.members[index]) probs[index]! += probability;
  }
  return probs;
}

let space: Concept[] | undefined;

/** Every concept of the grammar up to a cost, each in its cheapest wording, with p(h) ∝ exp(-cost). */
export function conceptSpace(): Concept[] {
  if (space) return space;
  const concepts: Concept[] = [];
  const enumerator = new Enumerator(
    conceptGrammar(NUMBERS.length),
    NUMBERS.map((n) => [n]),
  );
  for (let cost = 1; cost <= HIGHEST_COST; cost++) {
    enumerator.grow(cost, Infinity, (term, values, isNew) => {
      if (!isNew || term.primitive.gives !== "boolean") return;
      concepts.push({ ...conceptOf(hypothesisOf(term, ["n"]), values), logPrior: -cost, form: term.primitive.words });
    });
  }
  return (space = concepts.filter(({ size }) => size > 0));
}

/**
 * Draws from the prior among the concepts that hold the newest example. Like a person or a language model, it leans on
 * what it already believes: half of its draws mend a current concept, keeping its form and the examples that it holds.
 */
export function symbolicProposer(count: number, random: Random): Propose<Concept, number> {
  return async (examples, current) =>
    Array.from({ length: count }, () => {
      const parent = current.length > 0 && random() < 0.5 ? pick(current, random) : undefined;
      const held = examples.filter((x, index) => index === examples.length - 1 || parent?.members[x - 1]);
      return drawHolding(held, parent?.form, random);
    }).flat();
}

const urns = new Map<string, { concepts: Concept[]; cumulative: number[] }>();

function drawHolding(examples: number[], form: string | undefined, random: Random): Concept[] {
  const key = `${examples} ${form}`;
  if (!urns.has(key)) {
    const concepts = conceptSpace().filter(
      (concept) => (form ?? concept.form) === concept.form && examples.every((x) => concept.members[x - 1]),
    );
    let total = 0;
    urns.set(key, { concepts, cumulative: concepts.map(({ logPrior }) => (total += Math.exp(logPrior))) });
  }
  const { concepts, cumulative } = urns.get(key)!;
  const point = random() * (cumulative.at(-1) ?? 0);
  return concepts.length > 0 ? [concepts[cumulative.findIndex((mass) => mass >= point)]!] : [];
}

export function modelProposer(model: ChatModel, sampling: Sampling & { count: number }): Propose<Concept, number> {
  let sample = 0;
  return async (examples, current) => {
    const statement =
      `A rule picks out some of the whole numbers from 1 to 100, and f(n) is true of just those. ` +
      `These were drawn from them at random: ${examples.join(", ")}.`;
    const concepts: Concept[] = [];
    for (const hypothesis of await proposeBatch(model, { statement, parameters: "n" }, current, {
      ...sampling,
      sample: sample++,
    })) {
      const outcomes = await runCode(
        hypothesis.code,
        NUMBERS.map((n) => [n]),
      );
      concepts.push({
        ...conceptOf(
          hypothesis,
          outcomes.map(({ value }) => value),
        ),
        logPrior: logLengthPrior(hypothesis),
      });
    }
    return concepts.filter(({ size }) => size > 0);
  };
}

function conceptOf(hypothesis: Hypothesis, values: readonly unknown[]): Omit<Concept, "logPrior"> {
  const members = values.map((value) => value === true);
  return { ...hypothesis, members, size: members.filter(Boolean).length };
}
