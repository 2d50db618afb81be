import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { modelJudge } from "../../../server/assistant/model/judge.ts";
import { type AdviserOptions, ModelAdviser } from "../../../server/assistant/model/model-adviser.ts";
import { readSettings } from "../../../server/assistant/model/settings.ts";
import { type ChatModel, ModelError } from "../../../server/models/chat-model.ts";
import { IN_MEMORY, openStore } from "../../../server/store/database.ts";
import { ModelStore } from "../../../server/store/model-store.ts";
import type { Entrant } from "./policy.ts";
import { type Variant, whittle } from "./whittle.ts";

const PATIENCE_MS = 24 * 3_600_000;

/**
 * Whittle with a language model. As in a shop, one adviser serves every shopper and keeps its judgements, and each call
 * is billed to the task that caused it. Unlike in a shop, a slow model is waited for and an outage stops the run.
 */
export async function advisedWhittle(
  shelf: Shelf,
  variant: Variant,
  modelName: string,
  options: AdviserOptions,
): Promise<Entrant> {
  let billed: ChatModel;
  let outage: unknown;
  const noteOutage = (error: unknown): never => {
    if (error instanceof ModelError && error.failure === "unavailable") outage ??= error;
    throw error;
  };
  const relay: ChatModel = {
    name: modelName,
    text: (request) => billed.text(request).catch(noteOutage),
    structured: (request, schema) => billed.structured(request, schema).catch(noteOutage),
  };
  const { batchSize, ...settings } = readSettings(process.env);
  const store = await openStore(IN_MEMORY);
  const adviser = new ModelAdviser(relay, new ModelStore(store.db), {
    ...settings,
    judge: modelJudge(modelName, batchSize),
    ...options,
  });

  const { policy } = whittle(shelf, (context) => ({ ...variant(context), adviser, adviserMs: PATIENCE_MS }));
  return {
    learns: true,
    async policy(opening, context) {
      billed = context.model!;
      await adviser.start(shelf);
      const dialogue = await policy(opening, context);
      return { ...dialogue, standing: () => (outage ? Promise.reject(outage) : dialogue.standing()) };
    },
    async finish() {
      const { trust, inUse } = adviser.status();
      adviser.close();
      await store.close();
      return `trust in the judge was ${trust ?? "not measurable"}${inUse ? "" : ", so the language model was not used"}`;
    },
  };
}
