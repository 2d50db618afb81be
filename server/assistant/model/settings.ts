import { z } from "zod";
import { UserError } from "../../../catalog/errors.ts";
import { type BudgetSettings, DEFAULT_BUDGET } from "../../models/budget.ts";
import { BATCH_SIZE } from "./judge.ts";

export interface ModelSettings {
  budget: BudgetSettings;
  batchSize: number;
  concurrency: number;
  /** Takes the place of the measured trust. */
  trust?: number;
}

export const DEFAULT_CONCURRENCY = 8;

export function readSettings(env: NodeJS.ProcessEnv): ModelSettings {
  function read(name: string, kind: "whole number" | "number", min: number, max: number): number | undefined {
    if (!env[name]?.trim()) return undefined;
    const parsed = (kind === "number" ? z.number() : z.int()).min(min).max(max).safeParse(Number(env[name]));
    if (!parsed.success) throw new UserError(`${name} must be a ${kind} from ${min} to ${max}, not "${env[name]}".`);
    return parsed.data;
  }
  return {
    budget: {
      tokensPerConversation:
        read("WHITTLE_TOKENS_PER_CONVERSATION", "whole number", 0, 1e12) ?? DEFAULT_BUDGET.tokensPerConversation,
      tokensPerDay: read("WHITTLE_TOKENS_PER_DAY", "whole number", 0, 1e12) ?? DEFAULT_BUDGET.tokensPerDay,
      inputPrice: read("WHITTLE_INPUT_PRICE", "number", 0, 10_000) ?? DEFAULT_BUDGET.inputPrice,
      outputPrice: read("WHITTLE_OUTPUT_PRICE", "number", 0, 10_000) ?? DEFAULT_BUDGET.outputPrice,
    },
    batchSize: read("WHITTLE_MODEL_BATCH", "whole number", 1, BATCH_SIZE) ?? BATCH_SIZE,
    concurrency: read("WHITTLE_MODEL_CONCURRENCY", "whole number", 1, 256) ?? DEFAULT_CONCURRENCY,
    trust: read("WHITTLE_MODEL_TRUST", "number", 0, 1),
  };
}
