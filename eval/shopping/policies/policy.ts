import type { Option, Opening } from "../../../server/assistant/turn.ts";
import type { SolverContext } from "../../harness/run.ts";
import type { Asked } from "../shoppers/shopper.ts";

/** Starts a dialogue. A policy hears the opening and the answers; it never sees the target. */
export type Policy = (opening: Opening, context: SolverContext) => Dialogue | Promise<Dialogue>;

export interface Dialogue {
  standing(): Standing | Promise<Standing>;
  /** Undefined when the policy has nothing more to ask. */
  ask(): Asked | undefined | Promise<Asked | undefined>;
  /** Takes the answer to the question just asked. */
  hear(option: Option): void | Promise<void>;
}

export interface Standing {
  /** The ids of the suggestions, best first. */
  shown: string[];
  /** Probability by product id. It also ranks the products that are not shown. */
  belief: ReadonlyMap<string, number>;
  /** The probability that the policy claims for its first suggestion, if it makes such claims. */
  stated?: number;
}

export const SHOWN = 5;
export const NOT_SURE: Option = { id: "unsure", label: "Not sure", kind: "unsure" };

/** A policy that is ready to run. */
export interface Entrant {
  policy: Policy;
  /** It learns from one task to the next, so its tasks run in order and a resumed run replays them from the start. */
  learns?: boolean;
  /** Frees what the policy holds, and returns anything that a reader of its figures must know. */
  finish?(): Promise<string | undefined>;
}
