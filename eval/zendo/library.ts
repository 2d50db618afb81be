/** The `whittle/zendo` entry point, for scoring an agent written in JavaScript or TypeScript. */
import { messageOf } from "../../catalog/errors.ts";
import { type Protocol, runBenchmark } from "./benchmark/benchmark.ts";
import { agentPlayer } from "./benchmark/run.ts";
import { summarise, type Summary } from "./benchmark/summary.ts";
import { Forfeit } from "./game.ts";
import { MOVE_TIMEOUT_SECONDS } from "./protocol.ts";
import type { Agent } from "./types.ts";

export type { Agent, Block, Observation, Scene } from "./types.ts";
export type { Summary };

export interface ScoringOptions extends Omit<Protocol, "humans"> {
  seed?: number;
  timeoutSeconds?: number;
}

/** Plays the games of `whittle eval zendo` with a new agent for each. A throw or a silence forfeits one game. */
export async function scoreAgent(newAgent: () => Agent, options: ScoringOptions = {}): Promise<Summary> {
  const { seed = 1, timeoutSeconds = MOVE_TIMEOUT_SECONDS } = options;
  const player = agentPlayer("agent", () => {
    const agent = newAgent();
    // Copies keep the agent from changing the game's own scenes.
    return {
      experiment: (history, left) => refereed(() => agent.experiment(structuredClone(history), left), timeoutSeconds),
      predict: (...shown) => refereed(() => agent.predict(...structuredClone(shown)), timeoutSeconds),
    };
  });
  return summarise((await runBenchmark([player], options, { seed })).standings[0]!);
}

async function refereed<Move>(move: () => Promise<Move>, timeoutSeconds: number): Promise<Move> {
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<never>((_, reject) => {
    timer = setTimeout(
      () => reject(new Forfeit(`The agent was silent for ${timeoutSeconds} s.`)),
      1000 * timeoutSeconds,
    );
  });
  try {
    return await Promise.race([move(), silence]);
  } catch (error) {
    throw error instanceof Forfeit ? error : new Forfeit(`The agent threw: ${messageOf(error)}`);
  } finally {
    clearTimeout(timer);
  }
}
