import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export interface MockReply {
  /** An object is sent as JSON text. */
  content?: string | object | null;
  /** More fields of the message, such as tool_calls or refusal. */
  message?: object;
  finishReason?: string;
  logprobs?: object;
  status?: number;
  headers?: Record<string, string>;
  /** Replaces the whole body. */
  body?: unknown;
}

export const refusal = (status: number, message: string, headers?: Record<string, string>): MockReply => ({
  status,
  headers,
  body: { error: { message } },
});

/** An OpenAI-compatible server on loopback. `env` points a process or openChatModel at it. */
export async function startMockOpenAi(
  script: (body: any, index: number) => string | MockReply | Promise<string | MockReply>,
) {
  const requests: any[] = [];
  const server = createServer(async (request, response) => {
    const body: any = await json(request);
    const scripted = await script(body, requests.push(body) - 1);
    const reply = typeof scripted === "string" ? { content: scripted } : scripted;
    const content = reply.content && typeof reply.content === "object" ? JSON.stringify(reply.content) : reply.content;
    const message = { role: "assistant", content: content ?? null, ...reply.message };
    const completion = {
      id: `mock-${requests.length}`,
      model: body.model,
      choices: [{ index: 0, message, finish_reason: reply.finishReason ?? "stop", logprobs: reply.logprobs }],
      usage: { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 },
    };
    response.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    response.end(JSON.stringify(reply.body ?? completion));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return {
    baseUrl,
    env: { OPENAI_BASE_URL: baseUrl, OPENAI_API_KEY: "mock-key" },
    requests,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
