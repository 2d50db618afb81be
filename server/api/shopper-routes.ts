import { inputSchema, turnSchema } from "../assistant/turn.ts";
import type { Shop } from "../shop/shop.ts";
import type { Doors } from "./doors.ts";
import { type Route, route } from "./route.ts";
import { healthSchema, publicSettingsSchema, shopperEventSchema, startSchema } from "./schemas.ts";

export function shopperRoutes({ shop, gate }: Doors): Route[] {
  const { conversations, catalog, settings } = shop;
  return [
    route({
      method: "post",
      path: "/api/conversations/:id/turns",
      summary: "Send an input. It is stored before the reply, and the same input id again changes nothing.",
      body: inputSchema,
      reply: turnSchema,
      handle: ({ id, body }) => conversations.send(id, body),
    }),
    route({
      method: "post",
      path: "/api/conversations",
      summary: "Start a conversation.",
      body: startSchema,
      reply: turnSchema,
      handle: ({ body }) => conversations.open(body),
    }),
    route({
      method: "get",
      path: "/api/conversations/:id",
      summary: "The current turn, with the history.",
      reply: turnSchema,
      handle: ({ id }) => conversations.view(id),
    }),
    route({
      method: "post",
      path: "/api/conversations/:id/events",
      summary: "Report a click or an add to cart.",
      body: shopperEventSchema,
      handle: ({ id, body }) => conversations.track(id, body),
    }),
    route({
      method: "get",
      path: "/api/settings",
      summary: "How the widget should look.",
      reply: publicSettingsSchema,
      handle: () => ({
        ...settings.current.shop.widget,
        shopUrl: gate.allowedOrigins[0],
        examples: catalog.current.stock.examples,
        products: catalog.current.shelf.productCount,
      }),
    }),
  ];
}

export function healthRoute(shop: Shop): Route {
  return route({
    method: "get",
    path: "/healthz",
    summary: "200 while this node can serve; 503 while its database is away or it is shutting down.",
    reply: healthSchema,
    handle() {
      if (shop.outage) throw shop.outage;
      const { meaning, shelf } = shop.catalog.current;
      return { preparing: meaning?.preparing ?? false, products: shelf.productCount };
    },
  });
}
