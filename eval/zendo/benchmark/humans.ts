import { z } from "zod";
import { readJsonLines } from "../../harness/json-lines.ts";
import { mean, rSquared, sum } from "../../harness/statistics.ts";
import { scoreOf } from "../game.ts";
import { TESTS } from "../protocol.ts";
import { ruleNameSchema } from "./published-scenes.ts";
import type { GameResult } from "./run.ts";

const answersSchema = z
  .object({
    sample: z.string(),
    rule: ruleNameSchema,
    participants: z.int().positive(),
    /** For each test scene, how many said that it follows the rule. */
    saidYes: z.array(z.int().min(0)).length(TESTS),
  })
  .refine(({ saidYes, participants }) => Math.max(...saidYes) <= participants, "saidYes exceeds participants");
export type HumanAnswers = z.infer<typeof answersSchema>;

export const readHumanAnswers = (path: string): Promise<HumanAnswers[]> => readJsonLines(path, answersSchema);

/** A learner that is certain would otherwise find one careless answer infinitely unlikely. */
export const LEAST_PROBABILITY = 0.01;

export interface HumanFit {
  sample: string;
  rules: number;
  humanScore: number;
  learnerScore: number;
  /** Over accuracy by rule, on rule-following tests and on the others. NaN for a single rule. */
  rSquared: number;
  /** Of every human answer, under the learner's mean prediction for that test. */
  logLikelihood: number;
  answers: number;
  points: { human: number; learner: number }[];
}

export function humanFits(results: readonly GameResult[], humans: readonly HumanAnswers[]): HumanFit[] {
  const compared = humans.flatMap(({ sample, rule, participants, saidYes }) => {
    const played = results.filter(({ sample: game, output }) => game.group === rule && output.predictions);
    if (played.length === 0) return [];
    const { tests } = played[0]!.sample;
    const predictions = tests.map((_, test) => mean(played.map(({ output }) => output.predictions![test]!)));
    const logLikelihoods = predictions.map((prediction, test) => {
      const yes = Math.min(1 - LEAST_PROBABILITY, Math.max(LEAST_PROBABILITY, prediction));
      return saidYes[test]! * Math.log(yes) + (participants - saidYes[test]!) * Math.log(1 - yes);
    });
    const human = scoreOf(
      tests,
      saidYes.map((count) => count / participants),
    );
    return [{ sample, participants, human, learner: scoreOf(tests, predictions), logLikelihood: sum(logLikelihoods) }];
  });
  return [...new Set(compared.map(({ sample }) => sample))].map((sample) => {
    const rules = compared.filter((row) => row.sample === sample);
    const points = rules.flatMap(({ human, learner }) =>
      (["following", "others"] as const).map((half) => ({ human: human[half], learner: learner[half] })),
    );
    return {
      sample,
      rules: rules.length,
      humanScore: mean(rules.map(({ human }) => human.score)),
      learnerScore: mean(rules.map(({ learner }) => learner.score)),
      rSquared:
        rules.length > 1
          ? rSquared(
              points.map(({ human }) => human),
              points.map(({ learner }) => learner),
            )
          : NaN,
      logLikelihood: sum(rules.map(({ logLikelihood }) => logLikelihood)),
      answers: TESTS * sum(rules.map(({ participants }) => participants)),
      points,
    };
  });
}
