import type { ChatCompletionCreateParamsNonStreaming as Body } from "openai/resources/chat/completions";

/** Room for the hidden reasoning that max_completion_tokens also counts. */
const REASONING_TOKENS = 4000;
const FEWEST_COMPLETION_TOKENS = 16;

interface Concession {
  /** Matches a refusal that this may cure. */
  refusal: RegExp;
  rewrite(body: Body): Body;
}

/** In the order in which they are tried and applied. */
const CONCESSIONS: Concession[] = [
  {
    // Ollama obeys only max_tokens, so that is tried first. OpenAI's reasoning models refuse it.
    refusal: /max_tokens/,
    rewrite: ({ max_tokens, ...body }) => ({
      ...body,
      max_completion_tokens: max_tokens && Math.max(max_tokens, FEWEST_COMPLETION_TOKENS),
    }),
  },
  {
    // A model that always reasons.
    refusal: /unsupported value.*reasoning.effort|temperature|top_p\b/i,
    rewrite: (body) => ({
      ...without(body, "temperature", "top_p", "logprobs", "top_logprobs"),
      reasoning_effort: "low",
      max_completion_tokens: body.max_completion_tokens && body.max_completion_tokens + REASONING_TOKENS,
    }),
  },
  // Older releases of vLLM list the efforts that they take.
  { refusal: /reasoning.effort|thinking|'low', 'medium'/, rewrite: (body) => without(body, "reasoning_effort") },
  { refusal: /logprobs/, rewrite: (body) => without(body, "logprobs", "top_logprobs") },
  { refusal: /\bstop\b/, rewrite: (body) => without(body, "stop") },
  {
    // Some servers take a schema but not its bounds, which only small models need.
    refusal: /maxLength|m(in|ax)Items/,
    rewrite: (body) =>
      JSON.parse(JSON.stringify(body), (key, value) => (/^(maxLength|m(in|ax)Items)$/.test(key) ? undefined : value)),
  },
];

/** OpenAI-compatible servers differ in the parameters that they take. This learns one server's from its refusals. */
export class Dialect {
  private readonly made = new Set<Concession>();

  /** Rises with each concession. */
  get version(): number {
    return this.made.size;
  }

  phrase({ max_completion_tokens, ...rest }: Body): Body {
    const plain: Body = { ...rest, max_tokens: rest.max_tokens ?? max_completion_tokens, reasoning_effort: "none" };
    return CONCESSIONS.filter((concession) => this.made.has(concession)).reduce(
      (body, concession) => concession.rewrite(body),
      plain,
    );
  }

  learn(refusal: string): void {
    // A prompt that is too long is also blamed on max_tokens.
    if (/context (length|size|window)|too large/i.test(refusal)) return;
    const concession = CONCESSIONS.find((candidate) => !this.made.has(candidate) && candidate.refusal.test(refusal));
    if (concession) this.made.add(concession);
  }
}

function without(body: Body, ...parameters: (keyof Body)[]): Body {
  return { ...body, ...Object.fromEntries(parameters.map((parameter) => [parameter, undefined])) };
}
