import type { Request, RequestHandler } from "express";
import type { z } from "zod";
import { checked } from "../shop/refusal.ts";

/** One HTTP operation. Express and the OpenAPI document are both made from these. */
export interface Route<Body = unknown, Query = unknown, Reply = unknown> {
  method: "get" | "post" | "put" | "patch" | "delete";
  /** May hold `:id`. */
  path: string;
  summary: string;
  body?: z.ZodType<Body>;
  /** The body is a file, to be read from the request. */
  takesFile?: boolean;
  query?: z.ZodType<Query>;
  /** Without one, the reply is 204. */
  reply?: z.ZodType<Reply>;
  /** The media type of a reply that is text and not JSON. */
  replyType?: string;
  handle(given: { id: string; body: Body; query: Query; request: Request }): NoInfer<Reply> | Promise<NoInfer<Reply>>;
}

export function route<Body = undefined, Query = undefined, Reply = void>(definition: Route<Body, Query, Reply>): Route {
  return definition as Route;
}

export function handlerOf({ body, query, reply, replyType, handle }: Route): RequestHandler<{ id: string }> {
  return async (request, response) => {
    const value = await handle({
      id: request.params.id,
      body: body && checked(body, request.body ?? {}),
      query: query && checked(query, request.query),
      request,
    });
    if (!reply) return void response.status(204).end();
    response.setHeader("content-type", replyType ?? "application/json; charset=utf-8");
    response.end(replyType ? value : JSON.stringify(value));
  };
}
