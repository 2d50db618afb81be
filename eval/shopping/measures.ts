import { type Calibration, calibration, estimate, type Estimate, mean } from "../harness/statistics.ts";
import type { Episode, Exchange, Moment } from "./episode.ts";

/** The figures of one episode, each a list by question count from zero. */
export type Score = Record<Measure, number[]>;
export type Measure = (typeof MEASURES)[number];

export const MEASURES = ["top1", "top5", "mrr", "reward", "gainBits", "calls", "tokens", "seconds"] as const;

/** An episode that ends early keeps its last standing, and gains nothing more. */
export function scoreEpisode({ moments }: Episode, questions: number): Score {
  const at = (count: number): Moment => moments[Math.max(0, Math.min(count, moments.length - 1))]!;
  const curve = (measure: (now: Moment, before: Moment) => number): number[] =>
    Array.from({ length: questions + 1 }, (_, count) => measure(at(count), at(count - 1)));
  return {
    top1: curve(({ rank }) => Number(rank === 1)),
    top5: curve(({ rank }) => Number(rank !== null && rank <= 5)),
    mrr: curve(({ rank }) => (rank === null ? 0 : 1 / rank)),
    reward: curve(({ reward }) => reward),
    gainBits: curve((now, before) => before.entropyBits - now.entropyBits),
    calls: curve(({ cost }) => cost.calls),
    tokens: curve(({ cost }) => cost.inputTokens + cost.outputTokens),
    seconds: curve(({ cost }) => cost.seconds),
  };
}

export interface Played {
  output: Episode;
  score: Score;
}

export function curveOf(played: readonly Played[], measure: Measure): Estimate[] {
  return played[0]!.score[measure].map((_, count) => estimate(played.map(({ score }) => score[measure][count]!)));
}

export function finalScores(played: readonly Played[], measure: Measure): number[] {
  return played.map(({ score }) => score[measure].at(-1)!);
}

/**
 * Whether the first suggestion is the target as often as the policy says. Early turns state small probabilities, which
 * are easy to get right, so the last turn is also judged alone.
 */
export function calibrationOf(
  played: readonly Played[],
): { everyTurn: Calibration; lastTurn: Calibration } | undefined {
  const calibrate = (moments: Moment[]): Calibration =>
    calibration(
      moments.flatMap(({ stated, rank }) =>
        stated === undefined ? [] : { probability: stated, happened: rank === 1 },
      ),
    );
  const everyTurn = calibrate(played.flatMap(({ output }) => output.moments));
  if (everyTurn.bins.length === 0) return undefined;
  return { everyTurn, lastTurn: calibrate(played.map(({ output }) => output.moments.at(-1)!)) };
}

/** How many questions were asked in a task, and the share of them that met with each kind of answer. */
export function answersOf(played: readonly Played[]): Record<"asked" | "wrong" | "inDoubt" | "cannotTell", number> {
  const exchanges = played.flatMap(({ output }) => output.exchanges);
  const share = (manner: Exchange["manner"]): number =>
    mean(exchanges.map((exchange) => Number(exchange.manner === manner)));
  return {
    asked: exchanges.length / played.length,
    wrong: share("wrong"),
    inDoubt: share("in-doubt"),
    cannotTell: share("cannot-tell"),
  };
}
