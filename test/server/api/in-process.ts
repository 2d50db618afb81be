import { startServer } from "../../../server/api/server.ts";
import { SILENT } from "../../../server/shop/log.ts";
import { Shop } from "../../../server/shop/shop.ts";
import { IN_MEMORY } from "../../../server/store/location.ts";
import { ADMIN_TOKEN } from "../../support/serve.ts";
import { clientOf, smallCatalog } from "../../support/shop.ts";

/** Gives the suite a function that serves a new shop in this process. Each ends with its test. */
export function useShops() {
  const closers = [];
  afterEach(() => Promise.all(closers.splice(0).map((close) => close())));
  return async function serveShop({
    catalog = smallCatalog(),
    log = SILENT,
    model = { kind: "none" },
    ...options
  } = {}) {
    const shop = await Shop.open({ catalog, data: IN_MEMORY, model }, log);
    const server = await startServer(shop, { host: "127.0.0.1", port: 0, adminToken: ADMIN_TOKEN, ...options });
    closers.push(() => server.close().then(() => shop.close()));
    return { shop, server, ...clientOf(server.url) };
  };
}
