import { type ModelChoice, openChatModel } from "../../models/choice.ts";
import type { Database } from "../../store/database.ts";
import { ModelStore } from "../../store/model-store.ts";
import { modelJudge } from "./judge.ts";
import { ModelAdviser } from "./model-adviser.ts";
import { Preparation } from "./prepare.ts";
import { readSettings } from "./settings.ts";

/** No shopper waits for `whittle prepare`, and a long run is sure to meet a rate limit. */
const PREPARING_RETRIES = 5;

export interface AdviserSetting {
  db: Database;
  warn(message: string): void;
  env?: NodeJS.ProcessEnv;
}

/** The adviser for the chosen language model, if one was chosen. It makes no call before `start`. */
export async function openAdviser(
  choice: ModelChoice,
  { db, warn, env = process.env }: AdviserSetting,
): Promise<ModelAdviser | undefined> {
  const model = await openChatModel(choice, env);
  if (!model) return undefined;
  const { batchSize, ...settings } = readSettings(env);
  return new ModelAdviser(model, new ModelStore(db), { ...settings, warn, judge: modelJudge(model.name, batchSize) });
}

export async function openPreparation(choice: ModelChoice, db: Database, env = process.env): Promise<Preparation> {
  const model = await openChatModel(choice, env, PREPARING_RETRIES);
  return new Preparation(model!, new ModelStore(db), readSettings(env));
}
