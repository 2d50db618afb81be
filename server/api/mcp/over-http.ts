import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import type { Request, Response } from "express";
import { Refusal } from "../../shop/refusal.ts";
import type { Doors } from "../doors.ts";
import { createMcpServer } from "./server.ts";

/** Stateless: a server and a transport for each request, so that any node can answer. */
export async function serveMcpRequest({ shop, problemOf }: Doors, request: Request, response: Response): Promise<void> {
  // MCP dropped batches in 2025, and one would carry many calls past the rate limit as a single request.
  if (Array.isArray(request.body)) throw new Refusal("bad-request", "Send one JSON-RPC message a request.");
  const server = createMcpServer(shop, problemOf);
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
  response.on("close", () => void server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response, request.body ?? {});
}
