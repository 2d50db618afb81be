import type { Shelf } from "../../catalog/facets/shelf.ts";
import { Assistant, type AssistantOptions } from "../assistant/assistant.ts";
import type { ModelAdviser } from "../assistant/model/model-adviser.ts";
import type { ModelChoice } from "../models/choice.ts";
import type { Meaning } from "../models/embedding/meaning.ts";
import { type Database, IN_MEMORY, openStore } from "../store/database.ts";

type Warn = (message: string) => void;

export interface AssemblyOptions extends Omit<AssistantOptions, "adviser" | "meaning"> {
  /** One that outlives this catalog, and that the caller closes. */
  adviser?: ModelAdviser;
  /** Where a language model's judgements and spending are kept. By default, in memory. */
  db?: Database;
  warn?: Warn;
}

export interface Assembly {
  assistant: Assistant;
  meaning?: Meaning;
  /** Resolves when the models' background work on this catalog is done. The assistant serves before then. */
  ready: Promise<unknown>;
  close(): void;
}

/** An assistant for the shelf, with the models that a --model flag names. A model's code loads only if it is used. */
export async function assembleAssistant(
  shelf: Shelf,
  model: ModelChoice,
  { db, warn = () => {}, ...options }: AssemblyOptions = {},
): Promise<Assembly> {
  const adviser = options.adviser ?? (await adviserFor(model, warn, db));
  const meaning =
    model.kind === "none" ? undefined : new (await import("../models/embedding/meaning.ts")).Meaning(shelf, { warn });
  return {
    assistant: new Assistant(shelf, { ...options, adviser, meaning }),
    meaning,
    ready: Promise.all([meaning?.ready, adviser?.start(shelf)]),
    close() {
      meaning?.close();
      if (!options.adviser) adviser?.close();
    },
  };
}

export async function adviserFor(model: ModelChoice, warn: Warn, db?: Database): Promise<ModelAdviser | undefined> {
  if (model.kind !== "openai") return undefined;
  const { openAdviser } = await import("../assistant/model/open.ts");
  return openAdviser(model, { db: db ?? (await openStore(IN_MEMORY)).db, warn });
}
