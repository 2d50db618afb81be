import { z } from "zod";
import {
  isUnusable,
  type ChatModel,
  type ChatRequest,
  ModelError,
  type Reply,
  type Token,
} from "../../server/models/chat-model.ts";
import { digest } from "../../server/models/digest.ts";
import { Journal } from "./journal.ts";

const usageSchema = z.object({ inputTokens: z.number(), outputTokens: z.number() });

/** What a method spends. A call served from the cache counts as it did when it was made. */
export const costSchema = usageSchema.extend({ calls: z.number(), cachedCalls: z.number(), seconds: z.number() });
export type Cost = z.infer<typeof costSchema>;

export function totalCost(costs: readonly Cost[]): Cost {
  const total: Cost = { calls: 0, cachedCalls: 0, inputTokens: 0, outputTokens: 0, seconds: 0 };
  for (const cost of costs) for (const name of costSchema.keyof().options) total[name] += cost[name];
  return total;
}

const callSchema = z.object({
  value: z.unknown().optional(),
  tokens: z.custom<Token[]>().optional(),
  unusable: z.string().optional(),
  usage: usageSchema,
  seconds: z.number(),
});
type Call = z.infer<typeof callSchema>;

export class CallCache extends Journal<Call> {
  constructor(path?: string) {
    super(path, callSchema);
  }
}

/** A model that counts its calls and never pays for the same one twice. */
export class MeteredModel implements ChatModel {
  readonly name: string;
  /** Its seconds are those that the cache saved; the caller's clock sees the rest. */
  readonly cost = totalCost([]);

  /** `draw` names the run's seed and the sample. Only replies at temperature 0 are shared between draws. */
  constructor(
    private readonly model: ChatModel,
    private readonly cache: CallCache,
    private readonly draw: string,
  ) {
    this.name = model.name;
  }

  text(request: ChatRequest): Promise<Reply<string>> {
    return this.call(this.keyOf(request), () => this.model.text(request));
  }

  structured<T>(request: ChatRequest, schema: z.ZodType<T>): Promise<Reply<T>> {
    const shape = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
    return this.call([this.keyOf(request), shape], () => this.model.structured(request, schema));
  }

  /** Caches and counts a call made through another client. `key` must hold all that the reply depends on. */
  async call<T>(key: unknown, ask: () => Promise<Reply<T>>): Promise<Reply<T>> {
    const id = digest(key);
    const cached = this.cache.get(id);
    const { value, tokens, unusable, usage, seconds } = cached ?? this.cache.add(id, await record(ask));
    this.cost.calls++;
    this.cost.inputTokens += usage.inputTokens;
    this.cost.outputTokens += usage.outputTokens;
    if (cached) {
      this.cost.cachedCalls++;
      this.cost.seconds += seconds;
    }
    if (unusable !== undefined) throw new ModelError("unusable", unusable, usage);
    return { value: structuredClone(value) as T, usage, tokens };
  }

  private keyOf({ messages, maxTokens, temperature, topP, logprobs, sample }: ChatRequest): unknown {
    return { messages, maxTokens, temperature, topP, logprobs, sample, draw: temperature === 0 ? null : this.draw };
  }
}

/** An unusable reply is a result too: asking again until the model behaves would flatter it. */
async function record(ask: () => Promise<Reply<unknown>>): Promise<Call> {
  const started = performance.now();
  const outcome = await ask().catch((error: unknown) => {
    if (!isUnusable(error)) throw error;
    return { unusable: error.message, usage: error.usage ?? { inputTokens: 0, outputTokens: 0 } };
  });
  return { ...outcome, seconds: (performance.now() - started) / 1000 };
}

/** The reply's value, or undefined if the model refused, was cut off or broke the schema. An outage still throws. */
export async function unlessUnusable<T>(reply: Promise<Reply<T>>): Promise<T | undefined> {
  try {
    return (await reply).value;
  } catch (error) {
    if (isUnusable(error)) return undefined;
    throw error;
  }
}
