import { z } from "zod";
import { type Random, shuffled } from "../../server/inquiry/random.ts";
import { sum } from "../harness/statistics.ts";
import { TESTS } from "./protocol.ts";
import { factsOf } from "./rules/facts.ts";
import type { Rule } from "./rules/grammar.ts";
import { randomScene } from "./scenes/random.ts";
import { sceneSchema } from "./scenes/scene.ts";
import type { Agent, Observation, Scene } from "./types.ts";

export interface Puzzle {
  rule: Rule;
  /** It follows the rule. */
  start: Scene;
  tests: Observation[];
}

export function observe(rule: Rule, scene: Scene): Observation {
  return { scene, follows: rule.holds(factsOf(scene)) };
}

/** Draws a start scene and tests, half of which follow the rule. The rule must be playable. */
export function dealPuzzle(rule: Rule, random: Random): Puzzle {
  const dealt = new Set<string>();
  const deal = (follows: boolean): Observation => {
    for (;;) {
      const observation = observe(rule, randomScene(random));
      const key = JSON.stringify(observation.scene);
      // A lone block shows little, so it is seldom dealt; some rules allow nothing else.
      if (observation.follows !== follows || dealt.has(key) || (observation.scene.length === 1 && random() < 0.9))
        continue;
      dealt.add(key);
      return observation;
    }
  };
  return { rule, start: deal(true).scene, tests: Array.from({ length: TESTS }, (_, test) => deal(test < TESTS / 2)) };
}

/** An illegal move, a failure or a silence, which costs the agent the game. */
export class Forfeit extends Error {}

export interface Play {
  history: Observation[];
  /** P(follows) for each test, in the puzzle's order; absent after a forfeit. */
  predictions?: number[];
  forfeit?: string;
}

export async function playGame(puzzle: Puzzle, agent: Agent, experiments: number, random: Random): Promise<Play> {
  // The order of a puzzle's tests would give their labels away.
  const tests = shuffled(puzzle.tests, random);
  const history = [observe(puzzle.rule, puzzle.start)];
  try {
    for (let left = experiments; left > 0; left--) {
      const scene = legal(sceneSchema, await agent.experiment([...history], left), `experiment ${history.length}`);
      history.push(observe(puzzle.rule, scene));
    }
    const answers = await agent.predict(
      [...history],
      tests.map(({ scene }) => scene),
    );
    const schema = z.array(z.number().min(0).max(1)).length(tests.length, `expected ${tests.length} probabilities`);
    const predictions = legal(schema, answers, "prediction");
    return { history, predictions: puzzle.tests.map((test) => predictions[tests.indexOf(test)]!) };
  } catch (error) {
    if (!(error instanceof Forfeit)) throw error;
    return { history, forfeit: error.message };
  }
}

function legal<T>(schema: z.ZodType<T>, move: unknown, name: string): T {
  const result = schema.safeParse(move);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0]!;
  throw new Forfeit(`Illegal ${name}: ${path.length > 0 ? `at ${path.join(".")}: ` : ""}${message}.`);
}

export interface Score {
  /** The probability given to the right labels, summed over the tests: the published measure. */
  score: number;
  /** Tests right when each is answered yes or no, as people must; an even chance earns half. */
  correct: number;
  /** Mean probability given to the right label, on the tests that follow the rule and on the others. */
  following: number;
  others: number;
}

/** A forfeited game scores nothing. */
export function scoreOf(tests: readonly Observation[], predictions?: readonly number[]): Score {
  const credits = tests.map(({ follows }, test) =>
    !predictions ? 0 : follows ? predictions[test]! : 1 - predictions[test]!,
  );
  const accuracyOn = (label: boolean): number => {
    const own = credits.filter((_, test) => tests[test]!.follows === label);
    return sum(own) / own.length;
  };
  return {
    score: sum(credits),
    correct: sum(credits.map((credit) => (Math.sign(credit - 0.5) + 1) / 2)),
    following: accuracyOn(true),
    others: accuracyOn(false),
  };
}
