import { z } from "zod";
import { turnSchema } from "../assistant/turn.ts";
import type { Route } from "./route.ts";
import { problemSchema } from "./schemas.ts";
import { VERSION } from "./version.ts";

const NAMED = { Turn: turnSchema, Problem: problemSchema };

export function openApiDocument(routes: Route[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) (paths[route.path.replace(":id", "{id}")] ??= {})[route.method] = operationOf(route);
  return {
    openapi: "3.1.0",
    info: { title: "Whittle", version: VERSION, license: { name: "MIT", identifier: "MIT" } },
    servers: [{ url: "/" }],
    paths,
    components: {
      schemas: Object.fromEntries(Object.entries(NAMED).map(([name, schema]) => [name, jsonSchemaOf(schema)])),
      securitySchemes: { adminToken: { type: "http", scheme: "bearer" } },
    },
  };
}

export function jsonSchemaOf(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  return { ...z.toJSONSchema(schema, { io: "input" }), $schema: undefined };
}

function operationOf({ method, path, summary, body, takesFile, query, reply, replyType }: Route): object {
  const { properties = {}, required = [] } = query ? jsonSchemaOf(query) : {};
  const content = takesFile ? { "application/octet-stream": {} } : body && contentOf(body);
  return {
    operationId: method + path.replace("/api", "").replace(/\W+(\w)/g, (_, letter: string) => letter.toUpperCase()),
    summary,
    security: path.startsWith("/api/admin/") ? [{ adminToken: [] }] : [],
    parameters: [
      ...(path.includes(":id") ? [{ name: "id", in: "path", required: true, schema: { type: "string" } }] : []),
      ...Object.entries(properties).map(([name, schema]) => ({
        name,
        in: "query",
        required: required.includes(name),
        schema,
      })),
    ],
    requestBody: content && { required: true, content },
    responses: {
      ...(reply
        ? { 200: { description: "Done.", content: contentOf(reply, replyType) } }
        : { 204: { description: "Done." } }),
      default: { description: "Refused or failed.", content: contentOf(problemSchema, "application/problem+json") },
    },
  };
}

function contentOf(schema: z.ZodType, mediaType = "application/json"): object {
  const [name] = Object.entries(NAMED).find(([, named]) => named === schema) ?? [];
  return { [mediaType]: { schema: name ? { $ref: `#/components/schemas/${name}` } : jsonSchemaOf(schema) } };
}
