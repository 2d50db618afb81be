import type { Product } from "../../catalog/product.ts";
import { entropyBits } from "../../server/inquiry/information.ts";
import { type Cost, totalCost } from "../harness/metered-model.ts";
import type { SolverContext } from "../harness/run.ts";
import { sum } from "../harness/statistics.ts";
import type { Policy, Standing } from "./policies/policy.ts";
import type { Answer, Shopper } from "./shoppers/shopper.ts";
import type { Task } from "./tasks.ts";

/** How things stand after the opening, or after an answer. */
export interface Moment {
  /** The target's place, from 1; null if the policy has ruled it out. */
  rank: number | null;
  /** The belief in the target: the published "expected binary reward". */
  reward: number;
  entropyBits: number;
  stated?: number;
  /** The id of the first suggestion. */
  leader?: Product["id"];
  /** What the policy has spent so far. The shopper's calls and the measuring are left out. */
  cost: Cost;
}

export interface Exchange {
  question: string;
  options: string[];
  answer: string;
  manner: Answer["manner"];
}

/** One dialogue. It has one more moment than it has exchanges, and ends early if the policy stops asking. */
export interface Episode {
  moments: Moment[];
  exchanges: Exchange[];
}

export interface Match {
  task: Task;
  /** The target and any listing identical to it. */
  targetIds: string[];
  policy: Policy;
  shopper: Shopper;
  questions: number;
}

export async function playEpisode(
  { task, targetIds, policy, shopper, questions }: Match,
  context: SolverContext,
): Promise<Episode> {
  const bill = new Bill(context);
  const dialogue = await bill.for(() => policy({ message: task.opening, productIds: task.productIds }, context));
  const now = async (): Promise<Moment> => ({ ...assess(await dialogue.standing(), targetIds), cost: bill.total() });
  const episode: Episode = { moments: [await now()], exchanges: [] };
  while (episode.exchanges.length < questions) {
    const question = await bill.for(() => dialogue.ask());
    if (!question) break;
    const { option, manner } = await shopper(question);
    await bill.for(() => dialogue.hear(option));
    const options = question.options.map(({ label }) => label);
    episode.exchanges.push({ question: question.text, options, answer: option.label, manner });
    episode.moments.push(await now());
  }
  episode.moments.at(-1)!.cost = bill.total();
  return episode;
}

function assess({ shown, belief, stated }: Standing, targetIds: string[]): Omit<Moment, "cost"> {
  const onTarget = targetIds.map((id) => belief.get(id) ?? 0);
  const probs = [...belief.values()];
  const place = shown.findIndex((id) => targetIds.includes(id));
  const best = Math.max(...onTarget);
  const shownProbs = shown.map((id) => belief.get(id) ?? 0);
  const hidden = (test: (prob: number) => boolean): number =>
    probs.filter(test).length - shownProbs.filter(test).length;
  // Off the screen, the target stands in the middle of the products that are as likely as it is.
  const hiddenRank =
    best > 0 ? shown.length + hidden((prob) => prob > best) + (hidden((prob) => prob === best) + 1) / 2 : null;
  return {
    rank: place >= 0 ? place + 1 : hiddenRank,
    reward: sum(onTarget),
    entropyBits: entropyBits(probs),
    stated,
    leader: shown[0],
  };
}

/** Adds up the calls and time of chosen stretches of a sample. */
class Bill {
  private readonly spent = totalCost([]);

  constructor(private readonly context: SolverContext) {}

  async for<T>(work: () => T | Promise<T>): Promise<T> {
    const before = this.meter();
    const result = await work();
    const after = this.meter();
    for (const name of Object.keys(after) as (keyof Cost)[]) this.spent[name] += after[name] - before[name];
    return result;
  }

  total(): Cost {
    return { ...this.spent };
  }

  private meter(): Cost {
    const cost = this.context.model?.cost ?? totalCost([]);
    return { ...cost, seconds: cost.seconds + performance.now() / 1000 };
  }
}
