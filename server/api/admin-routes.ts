import { stringify } from "csv-stringify/sync";
import type { Request } from "express";
import { z } from "zod";
import { unknownConversation } from "../shop/conversations.ts";
import { Refusal } from "../shop/refusal.ts";
import type { Shop } from "../shop/shop.ts";
import { conversationPage, conversationSummary, demandOf, resultsOf } from "../store/reports.ts";
import * as schemas from "./admin-schemas.ts";
import { LIMITS } from "./limits.ts";
import { type Route, route } from "./route.ts";

const DEMAND_LISTED = 500;
const DEMAND_EXPORTED = 10_000;

export function adminRoutes(shop: Shop): Route[] {
  const routes = [...catalogRoutes(shop), ...settingsRoutes(shop), ...reportRoutes(shop), ...conversationRoutes(shop)];
  return routes.map((each) => ({ ...each, path: `/api/admin${each.path}` }));
}

function catalogRoutes({ catalog, adviser }: Shop): Route[] {
  const reply = schemas.catalogStatusSchema;
  const status = (): schemas.CatalogStatus => ({ ...catalog.status(), modelFailure: adviser?.status().failure });
  return [
    route({
      method: "get",
      path: "/catalog",
      summary: "The catalog in service, and its import report.",
      reply,
      handle: status,
    }),
    route({
      method: "put",
      path: "/catalog/file",
      summary: "Serve an uploaded export.",
      takesFile: true,
      query: schemas.catalogUploadSchema,
      reply,
      handle: ({ query, request }) => catalog.upload(query.name, bytesOf(request)).then(status),
    }),
    route({
      method: "put",
      path: "/catalog/url",
      summary: "Serve a live shop or a feed.",
      body: schemas.catalogAddressSchema,
      reply,
      handle: ({ body }) => catalog.useUrl(body.url).then(status),
    }),
    route({
      method: "post",
      path: "/catalog/reload",
      summary: "Read the catalog's source again now.",
      reply,
      handle: () => catalog.reload().then(status),
    }),
  ];
}

async function* bytesOf(request: Request): AsyncGenerator<Uint8Array> {
  const check = (size: number): void => {
    if (size <= LIMITS.uploadBytes) return;
    throw new Refusal("too-large", `An upload holds ${LIMITS.uploadBytes / 1024 ** 3} GB at most. Use --catalog.`);
  };
  check(Number(request.headers["content-length"] ?? 0));
  let size = 0;
  try {
    for await (const bytes of request.iterator({ destroyOnReturn: false })) {
      check((size += bytes.length));
      yield bytes;
    }
  } catch (error) {
    throw request.errored ? new Refusal("bad-request", "The upload was cut off.") : error;
  }
}

function settingsRoutes({ settings, questions, catalog }: Shop): Route[] {
  return [
    route({
      method: "get",
      path: "/settings",
      summary: "The shop's settings.",
      reply: schemas.settingsSchema,
      handle: () => settings.refresh().then(() => settings.current.shop),
    }),
    route({
      method: "patch",
      path: "/settings",
      summary: "Change the settings that are named.",
      body: schemas.settingsChangeSchema,
      reply: schemas.settingsSchema,
      async handle({ body }) {
        await settings.update(({ shop }) => ({
          shop: { ...shop, ...body, widget: { ...shop.widget, ...body.widget } },
        }));
        return settings.current.shop;
      },
    }),
    route({
      method: "get",
      path: "/questions",
      summary: "The questions and how they have fared, most asked first.",
      reply: z.array(schemas.questionStatsSchema),
      handle: () => settings.refresh().then(() => questions.list(catalog.current.stock.survey)),
    }),
    route({
      method: "put",
      path: "/questions",
      summary: "Hide or reword a question.",
      body: schemas.questionChangeSchema,
      handle: ({ body }) => questions.change(body),
    }),
  ];
}

function reportRoutes({ store, questions }: Shop): Route[] {
  const query = schemas.periodSchema;
  return [
    route({
      method: "get",
      path: "/results",
      summary: "Conversations, drop-off, questions until a click or an add to cart, and model spend.",
      query,
      reply: schemas.resultsSchema,
      async handle({ query: { days } }) {
        await questions.counts.save();
        return resultsOf(store.reports, days);
      },
    }),
    route({
      method: "get",
      path: "/demand",
      summary: "What shoppers wanted and the shop lacked, most wanted first.",
      query,
      reply: z.array(schemas.demandSchema),
      handle: ({ query: { days } }) => demandOf(store.reports, days, DEMAND_LISTED),
    }),
    route({
      method: "get",
      path: "/demand.csv",
      summary: "Unmet demand, for a spreadsheet.",
      query,
      reply: z.string(),
      replyType: "text/csv; charset=utf-8",
      handle: async ({ query: { days } }) =>
        stringify(await demandOf(store.reports, days, DEMAND_EXPORTED), {
          columns: Object.keys(schemas.demandSchema.shape),
          header: true,
          bom: true,
          // Quoted, a want stays one cell in the spreadsheets that split at semicolons.
          quoted_string: true,
          escape_formulas: true,
        }),
    }),
  ];
}

function conversationRoutes({ store, conversations }: Shop): Route[] {
  return [
    route({
      method: "get",
      path: "/conversations",
      summary: "Conversations, newest first.",
      query: schemas.pageSchema,
      reply: schemas.conversationPageSchema,
      handle: ({ query }) => conversationPage(store.db, query),
    }),
    route({
      method: "get",
      path: "/conversations/:id",
      summary: "Replay a conversation, with the belief and the candidate questions at each turn.",
      reply: schemas.replaySchema,
      async handle({ id }) {
        const turns = await conversations.replay(id);
        const conversation = await conversationSummary(store.db, id);
        if (!conversation) throw unknownConversation();
        return { conversation, turns };
      },
    }),
    route({
      method: "delete",
      path: "/conversations/:id",
      summary: "Delete a conversation and the demand that it recorded.",
      handle: ({ id }) => conversations.delete(id),
    }),
  ];
}
