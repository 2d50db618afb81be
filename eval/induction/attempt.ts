import type { Hypothesis } from "./hypothesis.ts";
import { matches, outcomesOf, type Proposer, type Task } from "./task.ts";

export interface Attempt {
  /** In the order proposed. Null stands for a degenerate reply. */
  proposals: (Verdict | null)[];
  /** How many differ in their outputs on the train and test inputs. */
  unique: number;
}

export interface Verdict extends Hypothesis {
  fitsTrain: boolean;
  fitsTest: boolean;
}

/** Shows the proposer the train examples alone, and runs what it proposes on all of them. */
export async function attempt({ train, test, tolerance }: Task, propose: Proposer): Promise<Attempt> {
  const examples = [...train, ...test];
  const behaviours = new Set<string>();

  async function judge({ rule, code }: Hypothesis): Promise<Verdict> {
    const values = (await outcomesOf({ rule, code }, examples)).map(({ value }) => value);
    behaviours.add(JSON.stringify(values.map((value) => ({ value }))));
    const right = examples.map(({ output }, index) => matches(values[index], output, tolerance));
    return {
      rule,
      code,
      fitsTrain: right.slice(0, train.length).every(Boolean),
      fitsTest: right.slice(train.length).every(Boolean),
    };
  }

  const proposed = await propose({ examples: train, tolerance });
  const proposals = await Promise.all(proposed.map(async (hypothesis) => hypothesis && judge(hypothesis)));
  return { proposals, unique: behaviours.size };
}

/** The first hypothesis that reproduces every train example. */
export function submitted({ proposals }: Attempt): Verdict | undefined {
  return proposals.find((verdict) => verdict?.fitsTrain) ?? undefined;
}
