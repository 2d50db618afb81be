import { type Result, runEval, type RunOptions, type SolverContext } from "../../harness/run.ts";
import { type Play, playGame, type Score, scoreOf } from "../game.ts";
import { Consultant } from "../learners/consultant.ts";
import { DirectAgent } from "../learners/direct.ts";
import { Machine } from "../learners/machine.ts";
import type { LearnerSettings } from "../learners/settings.ts";
import type { Agent } from "../types.ts";
import type { Game } from "./games.ts";

export interface GameRecord extends Play {
  /** The player's best rule at the end, if it keeps one. */
  guess?: { text: string; code?: string };
  /** The score had the game stopped after 0, 1, 2 … experiments. */
  curve?: number[];
  unusableReplies?: number;
}

export type GameResult = Result<Game, GameRecord, Score>;

export interface Player {
  name: string;
  /** Absent for an outside agent, which may change between runs and is never resumed. */
  settings?: LearnerSettings;
  play(game: Game, experiments: number, context: SolverContext): Promise<GameRecord>;
}

export function learnerPlayer(settings: LearnerSettings): Player {
  const { learner, likelihood, choice, budget } = settings;
  return {
    name: learner === "direct" ? "direct" : `${learner}, ${likelihood}, ${choice}, budget ${budget}`,
    settings,
    async play(game, experiments, { random, model }) {
      const consultant = model && new Consultant(model);
      if (learner === "direct") {
        const agent = new DirectAgent(consultant!, random);
        const play = await playGame(game, agent, experiments, random);
        return {
          ...play,
          guess: agent.guess ? { text: agent.guess } : undefined,
          unusableReplies: consultant?.unusableReplies,
        };
      }
      const machine = new Machine(settings, random, consultant);
      const play = await playGame(game, machine, experiments, random);
      const scenes = game.tests.map(({ scene }) => scene);
      const curve: number[] = [];
      for (let seen = 1; seen <= play.history.length; seen++)
        curve.push(scoreOf(game.tests, await machine.predict(play.history.slice(0, seen), scenes)).score);
      const best = (await machine.belief(play.history))[0]?.hypothesis;
      return {
        ...play,
        curve,
        guess: best && { text: best.text, code: best.code },
        unusableReplies: consultant?.unusableReplies,
      };
    },
  };
}

export function agentPlayer(name: string, newAgent: () => Agent): Player {
  return { name, play: (game, experiments, { random }) => playGame(game, newAgent(), experiments, random) };
}

export interface Standing {
  player: Player;
  published: GameResult[];
  generated: GameResult[];
}

export interface Schedule {
  published: Game[];
  generated: Game[];
  experiments: number;
}

export async function playAll(player: Player, schedule: Schedule, options: RunOptions): Promise<Standing> {
  const { experiments } = schedule;
  const run = async (set: string, dataset: Game[]): Promise<GameResult[]> =>
    dataset.length === 0
      ? []
      : runEval(
          {
            name: `zendo ${set}: ${player.name}`,
            dataset,
            settings: { ...player.settings, experiments },
            solver: (game, context) => player.play(game, experiments, context),
            scorer: ({ predictions }: GameRecord, { tests }) => scoreOf(tests, predictions),
          },
          player.settings ? options : { ...options, folder: undefined, concurrency: 1 },
        );
  return {
    player,
    published: await run("published", schedule.published),
    generated: await run("generated", schedule.generated),
  };
}

/** The results that count towards a mean. */
export function scored(results: readonly GameResult[]): GameResult[] {
  return results.filter(({ sample }) => !sample.extra);
}
