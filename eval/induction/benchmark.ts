import type { ChatModel } from "../../server/models/chat-model.ts";
import { type Cost, totalCost } from "../harness/metered-model.ts";
import { type Result, type RunOptions, runEval } from "../harness/run.ts";
import { type Estimate, estimate, mean } from "../harness/statistics.ts";
import { type Attempt, attempt, submitted } from "./attempt.ts";
import { type Condition, nameOf } from "./conditions.ts";
import { modelProposer } from "./methods.ts";
import type { DatasetName } from "./published.ts";
import { searchProposer } from "./search/proposer.ts";
import type { Proposer, Task } from "./task.ts";

/** One condition on one dataset. */
export interface Measurement {
  dataset: DatasetName;
  condition: Condition;
  /** For each task, an attempt from each run and the share of them that solved it. */
  tasks: { task: Task; attempts: Attempt[]; solved: number }[];
  accuracy: Estimate;
  /** The share of attempts with a hypothesis that fits the train examples. */
  fitted: number;
  unique: number;
  uniqueWhenUnsolved: number;
  degenerate: number;
  cost: Cost;
}

export function proposerFor(condition: Condition, model?: ChatModel): Proposer {
  return condition.method === "search"
    ? searchProposer(condition.hypotheses, condition.effort)
    : modelProposer(model!, condition);
}

export async function measure(
  dataset: DatasetName,
  all: Task[],
  condition: Condition,
  runCount: number,
  options: RunOptions,
): Promise<Measurement> {
  const run = (tasks: Task[]): Promise<Result<Task, Attempt, number>[]> =>
    runEval(
      {
        name: `${dataset} ${nameOf(condition)}`,
        dataset: tasks,
        settings: condition,
        solver: (task, { model }) => attempt(task, proposerFor(condition, model)),
        scorer: (output) => Number(isSolved(output)),
      },
      options,
    );
  const runs = [await run(all)];
  const drawn = runs[0]!.map(({ sample }) => sample);
  // Under another id a task gets fresh samples from the model.
  while (runs.length < runCount)
    runs.push(await run(drawn.map((task) => ({ ...task, id: `${task.id} run ${runs.length + 1}` }))));

  const tasks = drawn.map((task, index) => {
    const results = runs.map((results) => results[index]!);
    return { task, attempts: results.map(({ output }) => output), solved: mean(results.map(({ score }) => score)) };
  });
  const attempts = tasks.flatMap((task) => task.attempts);
  return {
    dataset,
    condition,
    tasks,
    accuracy: estimate(tasks.map(({ solved }) => solved)),
    fitted: mean(attempts.map((one) => Number(submitted(one) !== undefined))),
    unique: mean(attempts.map(({ unique }) => unique)),
    uniqueWhenUnsolved: mean(attempts.filter((one) => !isSolved(one)).map(({ unique }) => unique)),
    degenerate: mean(attempts.flatMap(({ proposals }) => proposals.map((proposal) => Number(proposal === null)))) || 0,
    cost: totalCost(runs.flat().map(({ cost }) => cost)),
  };
}

function isSolved(one: Attempt): boolean {
  return submitted(one)?.fitsTest ?? false;
}
