import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { readCatalog } from "../../../catalog/formats/read.ts";

type Route = (query: URLSearchParams, response: ServerResponse, request: IncomingMessage) => unknown;

let server: Server;
afterEach(() => {
  server.closeAllConnections();
  server.close();
});

/** A route answers with what it returns, as JSON, unless it returns the response. */
async function shop(routes: Record<string, Route>) {
  server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url!, "http://shop");
    const route = routes[pathname];
    if (!route) return response.writeHead(pathname === "/" ? 200 : 404, { "content-type": "text/html" }).end("<html>");
    const body = route(searchParams, response, request);
    if (body !== response) response.end(JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const pageOf = <T>(items: T[], query: URLSearchParams, size: string) =>
  items.slice((Number(query.get("page")) - 1) * Number(query.get(size))).slice(0, Number(query.get(size)));

const tees = Array.from({ length: 260 }, (_, id) => ({
  ...{ id, title: `Tee ${id}`, handle: `tee-${id}`, body_html: "" },
  variants: [{ id: 1000 + id, option1: "Default Title", price: "9.50", available: true }],
}));

test("finds Shopify behind a home page, pages through it and retries when told to wait", async () => {
  const asked: string[] = [];
  const address = await shop({
    "/cart.js": () => ({ currency: "CAD" }),
    "/products.json": (query, response) => {
      asked.push(query.get("page")!);
      if (asked.length === 2) return response.writeHead(429, { "retry-after": "0" }).end();
      if (asked.length === 3) return response.destroy();
      return { products: pageOf(tees, query, "limit") };
    },
  });
  const { products } = await readCatalog(address);
  expect(asked).toEqual(["1", "2", "2", "2", "3"]);
  expect(products).toHaveLength(260);
  expect(products[259]).toMatchObject({
    currency: "CAD",
    url: `${address}/products/tee-259`,
    cartUrl: `${address}/cart/1259:1?storefront=true`,
  });
});

test.each([
  [503, "0", /answered 503/],
  [429, "3600", /wait of 3600 seconds/],
  [404, "0", /Page 2 .* 404/],
])("a later page that answers %d gives no partial catalog", async (status, wait, message) => {
  const address = await shop({
    "/products.json": (query, response) =>
      query.get("page") === "1" ? { products: tees } : response.writeHead(status, { "retry-after": wait }).end(),
  });
  await expect(readCatalog(address)).rejects.toThrow(message);
});

test("stops at a saved products.json that ignores paging", async () => {
  const address = await shop({ "/products.json": () => ({ products: tees }) });
  expect((await readCatalog(`${address}/products.json`)).report).toMatchObject({ products: 260, skippedCount: 0 });
});

test("reads WooCommerce in a folder, with minor units and each variation's own price and stock", async () => {
  const prices = (price: string) => ({ price, regular_price: "2000", currency_code: "EUR", currency_minor_unit: 2 });
  const tee = {
    ...{ id: 500, name: "Tom&#8217;s Tee", type: "variable", prices: prices("1500") },
    categories: [
      { name: "Tees", link: "https://x.example/c/tops/tees/" },
      { name: "Tops", link: "https://x.example/c/tops/" },
    ],
    attributes: [
      {
        name: "Size",
        terms: [
          { name: "Small", slug: "s" },
          { name: "Large", slug: "l" },
        ],
      },
    ],
    variations: [
      { id: 501, attributes: [{ name: "Size", value: "s" }] },
      { id: 502, attributes: [{ name: "Size", value: "l" }] },
    ],
  };
  const products = [...Array.from({ length: 100 }, (_, id) => ({ id, name: `Mug ${id}`, prices: prices("995") })), tee];
  const variations = [
    { id: 501, name: "Tee", prices: prices("1500"), is_in_stock: false },
    { id: 502, name: "Tee", prices: prices("2000"), is_in_stock: true },
  ];
  const address = await shop({
    "/shop/wp-json/wc/store/v1/products": (query, response) => {
      const items: object[] = query.get("type") === "variation" ? variations : products;
      response.setHeader("X-WP-TotalPages", Math.ceil(items.length / 100));
      return pageOf(items, query, "per_page");
    },
  });
  const catalog = await readCatalog(`${address}/shop/`);
  expect(catalog.products).toHaveLength(101);
  expect(catalog.products[100]).toMatchObject({
    ...{ title: "Tom’s Tee", category: "Tops > Tees", price: 15, compareAtPrice: 20, currency: "EUR" },
    variants: [
      { options: { size: "Small" }, price: 15, inStock: false },
      { options: { size: "Large" }, price: 20, inStock: true, cartUrl: `${address}/shop/?add-to-cart=502` },
    ],
  });
});

test("reads a feed behind a password, and keeps the password and query out of links and errors", async () => {
  const address = await shop({
    "/feed.csv": (_query, response, request) =>
      request.headers.authorization === `Basic ${btoa("jo:p@ss")}`
        ? response.end("name,url\nMug,/mug\n")
        : response.writeHead(401).end(),
  });
  const withLogin = (password: string) => `${address.replace("//", `//jo:${password}@`)}/feed.csv?token=t0ken`;
  expect((await readCatalog(withLogin("p%40ss"))).products).toMatchObject([{ url: `${address}/mug` }]);
  await expect(readCatalog(withLogin("100%"))).rejects.toThrow(
    `Cannot read ${address}/feed.csv: The server answered 401.`,
  );
});

test("refuses a download that breaks off at the end of a row", async () => {
  const address = await shop({
    "/feed.csv": (_query, response) => {
      response.writeHead(200, { "content-length": 1000 }).write("name\nMug\n", () => response.destroy());
      return response;
    },
  });
  await expect(readCatalog(`${address}/feed.csv`)).rejects.toThrow(/broke off/);
});

test("says so when a site is no known shop, or is down", async () => {
  const address = await shop({});
  await expect(readCatalog(address)).rejects.toThrow(/neither Shopify/);
  server.closeAllConnections();
  await once(server.close(), "close");
  await expect(readCatalog(address)).rejects.toThrow(/cannot be reached/);
});
