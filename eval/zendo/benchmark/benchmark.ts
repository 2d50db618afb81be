import { UserError } from "../../../catalog/errors.ts";
import type { RunOptions } from "../../harness/run.ts";
import { DEFAULT_PROTOCOL, EXPERIMENTS } from "../protocol.ts";
import { generatedGames, publishedGames } from "./games.ts";
import { type HumanAnswers, humanFits, readHumanAnswers } from "./humans.ts";
import { readPublishedScenes } from "./published-scenes.ts";
import { type Player, playAll, type Standing } from "./run.ts";
import { leadOf, summarise } from "./summary.ts";

export interface Protocol {
  /** A file of the published start and test scenes. Without it, scenes are generated for the published rules. */
  games?: string;
  /** A file of people's answers to the published tests. */
  humans?: string;
  /** Games of each published rule. */
  seeds?: number;
  /** Games of generated rules. */
  generated?: number;
  experiments?: number;
}

export interface Benchmark {
  scenes: "published" | "generated";
  experiments: number;
  /** The language model that wrote the hypotheses, if one did. */
  model?: string;
  /** The first player is the one under study. */
  standings: Standing[];
  humans: HumanAnswers[];
}

export async function runBenchmark(players: Player[], protocol: Protocol, options: RunOptions): Promise<Benchmark> {
  const {
    games,
    seeds = DEFAULT_PROTOCOL.seeds,
    generated = DEFAULT_PROTOCOL.generated,
    experiments = EXPERIMENTS,
  } = protocol;
  if (protocol.humans && !games)
    throw new UserError("People answered the published scenes, so --humans needs --games.");
  const given = games === undefined ? undefined : await readPublishedScenes(games);
  const humans = protocol.humans === undefined ? [] : await readHumanAnswers(protocol.humans);
  const schedule = {
    // A run cut short spends its few games on rules that count.
    published: publishedGames(options.seed, seeds, given).filter(({ extra }) => !extra || options.limit === undefined),
    generated: generatedGames(options.seed, generated),
    experiments,
  };
  const standings: Standing[] = [];
  for (const player of players) standings.push(await playAll(player, schedule, options));
  return { scenes: given ? "published" : "generated", experiments, model: options.model?.name, standings, humans };
}

export function benchmarkJson({ standings, scenes, experiments, model, humans }: Benchmark): object {
  const [main, ...others] = standings.map((standing) => ({
    ...summarise(standing),
    humanFit: humanFits(standing.published, humans),
  }));
  const first = standings[0]!;
  return {
    ...main,
    scenes,
    experiments,
    hypotheses: first.player.settings ? (model ?? "symbolic search") : undefined,
    others: others.map((summary, index) => ({
      ...summary,
      behindBy: {
        published: leadOf(first.published, standings[index + 1]!.published),
        generated: leadOf(first.generated, standings[index + 1]!.generated),
      },
    })),
  };
}
