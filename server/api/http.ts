import compression from "compression";
import cors from "cors";
import express, { type ErrorRequestHandler, type Express, type RequestHandler, Router } from "express";
import helmet from "helmet";
import { clientPath } from "../paths.ts";
import { Refusal } from "../shop/refusal.ts";
import { adminRoutes } from "./admin-routes.ts";
import { checkToken } from "./admin-token.ts";
import type { Doors } from "./doors.ts";
import { LIMITS } from "./limits.ts";
import { openApiDocument } from "./openapi.ts";
import { handlerOf, type Route } from "./route.ts";
import { healthRoute, shopperRoutes } from "./shopper-routes.ts";
import { ucpProfile } from "./mcp/ucp-profile.ts";

// Any content type: `curl -d` and sendBeacon label JSON as something else, and no cookie makes a request count.
const readJson = express.json({ limit: LIMITS.requestBytes, type: () => true });

export function createApp(doors: Doors, adminToken?: string): Express {
  const { shop, gate, metrics } = doors;
  const app = express().disable("x-powered-by").disable("etag").set("trust proxy", gate.trusts);
  const add = (route: Route, ...guards: RequestHandler[]): void => {
    app[route.method](route.path, ...guards, ...(route.body ? [readJson] : []), handlerOf(route) as RequestHandler);
  };
  const adminOnly: RequestHandler = (request, _, next) => {
    checkToken(request, shop.settings, adminToken);
    next();
  };

  const [health, shopper, admin] = [healthRoute(shop), shopperRoutes(doors), adminRoutes(shop)];
  add(health, (_request, _response, next) => (doors.checkOpen(), next()));
  // Every origin may read the reply, so that a site that is not allowed can be told so.
  app.use(["/api", "/mcp"], cors({ maxAge: 7200, exposedHeaders: "retry-after" }), admission(doors));
  for (const route of shopper) add(route);
  app.use("/api/admin", adminOnly);
  for (const route of admin) add(route);

  let document: object | undefined;
  app.get(["/api/openapi.json", "/openapi.json"], (_, response) => {
    response.json((document ??= openApiDocument([health, ...shopper, ...admin])));
  });
  app.post("/mcp", readJson, async (request, response) => {
    const { serveMcpRequest } = await import("./mcp/over-http.ts");
    await serveMcpRequest(doors, request, response);
  });
  app.all("/mcp", (_, response) => {
    response.setHeader("allow", "POST");
    throw new Refusal("method-not-allowed", "This MCP server is stateless: it takes POST alone.");
  });
  app.get("/.well-known/ucp", (request, response) => {
    response.set("cache-control", "public, max-age=3600").json(ucpProfile(`${request.protocol}://${request.host}/mcp`));
  });
  app.get("/metrics", admission(doors), adminOnly, async (_, response) => {
    response.type(metrics.registry.contentType).send(await metrics.registry.metrics());
  });

  app.use(pages());
  app.use((request) => {
    throw new Refusal("not-found", `There is no ${request.method} at this address. See /api/openapi.json.`);
  });
  return app.use(replyWithProblem(doors));
}

function admission({ gate, metrics, checkOpen }: Doors): RequestHandler {
  return async (request, response, next) => {
    const startedAt = performance.now();
    response.on("finish", () => {
      const operation = request.route ? `${request.method} ${request.route.path}` : "none";
      metrics.observe("http", operation, response.locals.problem ?? "ok", startedAt);
    });
    response.setHeader("cache-control", "no-store").setHeader("x-content-type-options", "nosniff");
    checkOpen();
    gate.checkOrigin(request);
    await gate.admit(gate.clientOf(request));
    next();
  };
}

function pages(): Router {
  const headers = helmet({
    // Shops keep their pictures anywhere, and Whittle does not know whether it is reached over TLS.
    contentSecurityPolicy: { directives: { imgSrc: ["*", "data:"], upgradeInsecureRequests: null } },
    crossOriginResourcePolicy: { policy: "cross-origin" },
    strictTransportSecurity: false,
  });
  return Router()
    .use(headers, compression())
    .get("/demo/:name.svg", async (request, response, next) => {
      const { demoImage } = await import("../../catalog/demo/shop.ts");
      const image = demoImage(request.params.name);
      if (!image) return next();
      response.type("svg").set("cache-control", "public, max-age=86400").send(image);
    })
    .get("/console", (_, response, next) => {
      response.sendFile("index.html", { root: clientPath("console") }, (error) => error && next());
    })
    .use(express.static(clientPath()));
}

function replyWithProblem({ problemOf }: Doors): ErrorRequestHandler {
  return (error, _request, response, next) => {
    if (response.headersSent) return next(error);
    const problem = problemOf(error);
    response.locals.problem = problem.code;
    if (problem.retryAfterSeconds) response.setHeader("retry-after", problem.retryAfterSeconds);
    if (problem.code === "unauthorized") response.setHeader("www-authenticate", "Bearer");
    response.status(problem.status).type("application/problem+json").json(problem);
  };
}
