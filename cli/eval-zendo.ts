import { UserError } from "../catalog/errors.ts";
import type { Protocol } from "../eval/zendo/benchmark/benchmark.ts";
import {
  CHOICES,
  combinations,
  LEARNERS,
  LIKELIHOOD_NAMES,
  type Lineup,
  RULES_PER_CALL,
} from "../eval/zendo/learners/settings.ts";
import { DEFAULT_PROTOCOL, MOVE_TIMEOUT_SECONDS } from "../eval/zendo/protocol.ts";
import { evalCommand, type EvalFlags, publish, runOptions } from "./eval-options.ts";
import { listOf, oneOf } from "./induction-options.ts";
import { wholeNumber } from "./options.ts";

export const command = evalCommand("zendo")
  .description("score rule learners, or your own agent, at the game of Zendo")
  .usage("[options] [-- agent...]")
  .argument("[agent...]", "a program and its arguments, to play in place of Whittle's learners")
  .option("--games <file>", "the published start and test scenes (default: scenes generated for the published rules)")
  .option("--humans <file>", "people's answers to the published tests")
  .option("--seeds <n>", "games of each published rule", wholeNumber(1, 1000), DEFAULT_PROTOCOL.seeds)
  .option("--generated <n>", "games of generated rules", wholeNumber(0, 10_000), DEFAULT_PROTOCOL.generated)
  .option("--experiments <n>", "experiments in a game", wholeNumber(0, 50), DEFAULT_PROTOCOL.experiments)
  .option(
    "--learner <list>",
    `${LEARNERS.join(", ")} (default: global, or online with a model)`,
    listOf(oneOf(LEARNERS)),
  )
  .option("--likelihood <list>", `${LIKELIHOOD_NAMES.join(", ")} (default: hard)`, listOf(oneOf(LIKELIHOOD_NAMES)))
  .option(
    "--choice <list>",
    `how experiments are chosen: ${CHOICES.join(", ")} (default: gain)`,
    listOf(oneOf(CHOICES)),
  )
  .option("--budget <list>", "rules revised or proposed in a round", listOf(wholeNumber(1, 5000)))
  .option("--no-balance", "do not tell the global learner that a test is as likely to follow the rule as not")
  .option("--rules-per-call <n>", "rules that a model writes in one reply", wholeNumber(1, 30), RULES_PER_CALL)
  .option("--timeout <seconds>", "how long an agent may take over a move", wholeNumber(1, 86_400), MOVE_TIMEOUT_SECONDS)
  .action(async (agent: string[], flags: EvalFlags & Protocol & Lineup & { timeout: number }) => {
    const { benchmarkJson, runBenchmark } = await import("../eval/zendo/benchmark/benchmark.ts");
    const { AgentProgram } = await import("../eval/zendo/benchmark/program.ts");
    const { reportOf } = await import("../eval/zendo/benchmark/report.ts");
    const { agentPlayer, learnerPlayer } = await import("../eval/zendo/benchmark/run.ts");
    const options = await runOptions(flags);
    if (agent.length > 0 && (options.model ?? flags.learner ?? flags.likelihood ?? flags.choice ?? flags.budget))
      throw new UserError(
        `"${agent.join(" ")}" was taken for an agent's command, which cannot go with a learner's flags. Lists take commas.`,
      );
    const program = new AgentProgram(agent, 1000 * flags.timeout);
    const players =
      agent.length > 0
        ? [agentPlayer(agent.join(" "), () => program.newAgent())]
        : combinations(flags, options.model !== undefined).map(learnerPlayer);
    const benchmark = await runBenchmark(players, flags, options).finally(() => program.stop());
    await publish("zendo", { json: benchmarkJson(benchmark), report: reportOf(benchmark) }, flags);
  });
