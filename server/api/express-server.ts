import { createServer, IncomingMessage, ServerResponse, type Server, type ServerOptions } from "node:http";
import type { Express } from "express";

/**
 * An HTTP server whose requests and responses are born with the app's prototypes. Express would otherwise swap them in
 * on every request, which leaves all of Node's HTTP code on V8's slow paths.
 */
export function serverFor(app: Express, options: ServerOptions = {}): Server {
  class Request extends IncomingMessage {}
  class Response<Asked extends IncomingMessage> extends ServerResponse<Asked> {}
  app.request = Object.setPrototypeOf(Request.prototype, app.request);
  app.response = Object.setPrototypeOf(Response.prototype, app.response);
  return createServer({ ...options, IncomingMessage: Request, ServerResponse: Response }, app);
}
