import { type Cost, totalCost } from "../../harness/metered-model.ts";
import { type Estimate, estimate, type Interval, mean, pairedDifference, sum } from "../../harness/statistics.ts";
import { type GameResult, scored, type Standing } from "./run.ts";

export interface Figures {
  games: number;
  meanScore: number;
  standardError: number;
  meanCorrect: number;
  accuracyFollowing: number;
  accuracyOthers: number;
}

export const scoresOf = (results: readonly GameResult[]): number[] => results.map(({ score }) => score.score);

export const meanScoreOf = (results: readonly GameResult[]): Estimate => estimate(scoresOf(results));

export function figuresOf(results: readonly GameResult[]): Figures {
  const { mean: meanScore, standardError } = meanScoreOf(results);
  return {
    games: results.length,
    meanScore,
    standardError,
    meanCorrect: mean(results.map(({ score }) => score.correct)),
    accuracyFollowing: mean(results.map(({ score }) => score.following)),
    accuracyOthers: mean(results.map(({ score }) => score.others)),
  };
}

export function byGroup(results: readonly GameResult[]): [group: string, results: GameResult[]][] {
  const groups = [...new Set(results.map(({ sample }) => sample.group))];
  return groups.map((group) => [group, results.filter(({ sample }) => sample.group === group)]);
}

/** How far `first` leads `second`, game by game. */
export function leadOf(first: readonly GameResult[], second: readonly GameResult[]): Interval {
  return pairedDifference(scoresOf(scored(first)), scoresOf(scored(second)));
}

/** The figures at the top are for the published rules. */
export interface Summary extends Figures {
  player: string;
  byRule: Record<string, Figures>;
  generated: Figures & { byGrade: Record<string, Figures> };
  forfeits: { game: string; reason: string }[];
  unusableReplies: number;
  cost: Cost;
}

export function summarise({ player, published, generated }: Standing): Summary {
  const grouped = (results: GameResult[]): Record<string, Figures> =>
    Object.fromEntries(byGroup(results).map(([group, own]) => [group, figuresOf(own)]));
  const all = [...published, ...generated];
  return {
    ...figuresOf(scored(published)),
    player: player.name,
    byRule: grouped(published),
    generated: { ...figuresOf(generated), byGrade: grouped(generated) },
    forfeits: all.flatMap(({ sample, output }) =>
      output.forfeit ? [{ game: sample.id, reason: output.forfeit }] : [],
    ),
    unusableReplies: sum(all.map(({ output }) => output.unusableReplies ?? 0)),
    cost: totalCost(all.map(({ cost }) => cost)),
  };
}
