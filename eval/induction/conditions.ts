/** Which ways of proposing a run compares. Each sweep is one of the paper's experiments. */
import { UserError } from "../../catalog/errors.ts";
import type { MethodSettings } from "./methods.ts";
import { SCALING_K } from "./published.ts";

export const METHODS = ["search", "iid", "greedy", "ihr", "moc"] as const;
export type Method = (typeof METHODS)[number];

export type Condition = MethodSettings | { method: "search"; hypotheses: number; effort: number };

/** Every combination of the listed values is run. */
export interface Grid {
  method?: Method[];
  k?: number[];
  perConcept?: number[];
  rounds?: number;
  temperature?: number[];
  topP?: number[];
  effort?: number[];
  maxTokens?: number;
}

export const DEFAULT_MAX_TOKENS = 1000;

const SWEEP_GRIDS = {
  methods: [{ method: ["iid", "ihr", "moc"] }],
  single: [{ method: ["greedy", "moc"], k: [1], temperature: [0] }],
  scaling: [{ method: ["iid", "moc"], k: SCALING_K }],
  diversity: [{ method: ["iid"], k: [2, 4, 8, 16, 32] }],
  concepts: [
    { method: ["moc"], k: [16, 32], perConcept: [1, 2, 4] },
    { method: ["moc"], k: [128], perConcept: [2] },
    { method: ["moc"], k: [256], perConcept: [4] },
  ],
  temperature: [
    { method: ["iid"], k: [4, 8, 16], temperature: [0, 0.33, 0.67, 1, 1.33, 1.67, 2] },
    { method: ["iid"], k: [4, 8, 16], temperature: [1.67, 2], topP: [0.95] },
  ],
  effort: [{ method: ["search"], effort: [0.01, 0.03, 0.1, 0.3, 1] }],
} satisfies Record<string, Grid[]>;

export type Sweep = keyof typeof SWEEP_GRIDS;
export const SWEEPS = Object.keys(SWEEP_GRIDS) as Sweep[];

/** What `chosen` sets takes the place of the sweep's values. */
export function conditionsOf(chosen: Grid, sweep: Sweep | undefined, hasModel: boolean): Condition[] {
  const grids: Grid[] = sweep ? SWEEP_GRIDS[sweep] : [{ method: [hasModel ? "moc" : "search"] }];
  const all = grids.flatMap((grid) => expand({ ...grid, ...chosen }));
  const needy = all.find(({ method }) => method !== "search");
  if (needy && !hasModel) {
    throw new UserError(
      `The method ${needy.method} samples a language model: add --model openai:NAME. Without one, use --method search or --sweep effort.`,
    );
  }
  return [...new Map(all.map((condition) => [nameOf(condition), condition])).values()];
}

function expand(grid: Grid): Condition[] {
  const { k = [8], perConcept = [1], rounds = 2, temperature = [1], topP = [undefined], effort = [1] } = grid;
  const { maxTokens = DEFAULT_MAX_TOKENS } = grid;
  return grid.method!.flatMap((method) =>
    k.flatMap((hypotheses): Condition[] => {
      if (method === "search") return effort.map((effort) => ({ method, hypotheses, effort }));
      if (method === "greedy") return [{ method, hypotheses: 1, perConcept: 1, rounds: 1, temperature: 0, maxTokens }];
      return (method === "moc" ? perConcept : [1]).flatMap((perConcept) => {
        const [flag, parts] = method === "ihr" ? ["--rounds", rounds] : ["--per-concept", perConcept];
        if (hypotheses % parts !== 0)
          throw new UserError(`For ${method}, -k (${hypotheses}) must be a multiple of ${flag} (${parts}).`);
        return temperature.flatMap((temperature) =>
          topP.map((topP) => ({ method, hypotheses, perConcept, rounds, temperature, topP, maxTokens })),
        );
      });
    }),
  );
}

export function nameOf(condition: Condition): string {
  const { method, hypotheses } = condition;
  if (condition.method === "search")
    return `symbolic search K=${hypotheses}${condition.effort === 1 ? "" : ` effort ${condition.effort}`}`;
  const { perConcept, rounds, temperature, topP } = condition;
  if (method === "greedy") return method;
  const size =
    method === "moc"
      ? `${hypotheses / perConcept}×${perConcept}`
      : method === "ihr"
        ? `T=${rounds} N=${hypotheses / rounds}`
        : `K=${hypotheses}`;
  return [method, size, temperature !== 1 && `temp ${temperature}`, topP && `top-p ${topP}`].filter(Boolean).join(" ");
}
