import { once } from "node:events";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import * as fc from "fast-check";
import { sql } from "kysely";
import * as schemas from "../../../server/api/admin-schemas.ts";
import { networkOf } from "../../../server/api/gate.ts";
import { LIMITS } from "../../../server/api/limits.ts";
import { turnSchema } from "../../../server/assistant/turn.ts";
import { MAX_TURNS } from "../../../server/shop/conversations.ts";
import { DAY_MS } from "../../../server/store/values.ts";
import { ADMIN_TOKEN } from "../../support/serve.ts";
import { answerTo, connectSocket, eventually, say, smallCatalog } from "../../support/shop.ts";
import { useShops } from "./in-process.ts";

const serveShop = useShops();

async function mcpClient(url) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", url)));
  // From here on the client checks each result against the tool's output schema.
  await client.listTools();
  return async (name, args): Promise<any> => {
    const result = await client.callTool({ name, arguments: args });
    return result.structuredContent ?? result;
  };
}

describe("HTTP", () => {
  test("a conversation is opened, answered, undone and resumed", async () => {
    const api = await serveShop();
    const first = turnSchema.parse(await api.open({ message: "shirt" }));
    const second = (await api.send(first, answerTo(first))).body;
    expect([first.turn, second.turn]).toEqual([0, 1]);
    expect((await api.view(first)).body).toEqual(second);
    const undone = (await api.send(first, { id: "u", type: "undo" })).body;
    expect(undone).toMatchObject({ turn: 2, products: first.products });
  });

  test("copies of one input are stored once, and of two answers to one question one wins", async () => {
    const api = await serveShop();
    const turn = await api.open();
    const input = say("wool");
    const copies = await Promise.all([1, 2, 3, 4].map(() => api.send(turn, input)));
    expect(copies.map(({ body }) => body.turn)).toEqual([1, 1, 1, 1]);
    const rivals = await Promise.all([1, 2].map(() => api.send(turn, answerTo(copies[0].body))));
    expect(rivals.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect((await api.view(turn)).body.turn).toBe(2);
  });

  test("each bad request gets a problem that names its cause, and stores nothing", async () => {
    const api = await serveShop();
    const turn = await api.open();
    const cases = [
      [api.view({ conversationId: "nobody" }), 404, "unknown-conversation", /no such conversation/],
      [api.send(turn, { ...answerTo(turn), questionId: "old" }), 409, "stale-question", /question/i],
      [api.send(turn, { ...answerTo(turn), optionIds: ["zzz"] }), 400, "unknown-option", /option|choice/i],
      [api.send(turn, { id: "a", type: "text" }), 400, "bad-request", /^text:/],
      [api.send(turn, { ...say("wool"), id: "opening" }), 400, "bad-request", /^id:/],
      [api.send(turn, say("x".repeat(2001))), 400, "bad-request", /2000/],
      [api.send(turn, "{not json"), 400, "bad-request", /JSON/],
      [api.send(turn, say("x".repeat(LIMITS.requestBytes))), 413, "too-large", /256 kB/],
      [api.call("GET", "/api/conversations/%E0"), 400, "bad-request", /decode/],
      [api.call("GET", "/api/nothing"), 404, "not-found", /openapi/],
    ];
    for (const [reply, status, code, detail] of cases) {
      expect(await reply).toMatchObject({ status, body: { status, code, detail: expect.stringMatching(detail) } });
      expect((await reply).headers.get("content-type")).toMatch("application/problem+json");
    }
    expect((await api.view(turn)).body.turn).toBe(0);
  });

  test("a full conversation takes no more inputs, and still acknowledges its last", async () => {
    const { shop, ...api } = await serveShop();
    const turn = await api.open();
    const inputs = Array.from({ length: MAX_TURNS }, (_, n) => (n % 2 ? { id: `u${n}`, type: "undo" } : say("wool")));
    for (const input of inputs) await shop.conversations.send(turn.conversationId, input);
    expect((await api.send(turn, say("red"))).body.code).toBe("too-many-turns");
    expect((await api.send(turn, inputs.at(-1))).body.turn).toBe(MAX_TURNS);
  });

  test("a full disk is named, loses nothing, and passes by itself", async () => {
    const { shop, ...api } = await serveShop();
    const turn = await api.open();
    await sql`pragma max_page_count = 1`.execute(shop.store.db);
    const { input, reply } = await eventually(async () => {
      const input = say(`wool ${"soft ".repeat(390)}`);
      const reply = await api.send(turn, input);
      expect(reply.status).toBe(503);
      return { input, reply };
    });
    expect(reply.body.detail).toMatch("disk is full");
    const stored = (await api.view(turn)).body.turn;
    await sql`pragma max_page_count = 100000`.execute(shop.store.db);
    expect((await api.send(turn, input)).body.turn).toBe(stored + 1);
  });

  test("the OpenAPI document describes the routes", async () => {
    const { body } = await (await serveShop()).call("GET", "/api/openapi.json");
    const { requestBody, responses, security } = body.paths["/api/conversations/{id}/turns"].post;
    expect(requestBody.content["application/json"].schema.oneOf).toHaveLength(4);
    expect(responses[200].content["application/json"].schema.$ref).toBe("#/components/schemas/Turn");
    expect(body.components.schemas.Turn.required).toContain("conversationId");
    expect([security, body.paths["/api/admin/results"].get.security]).toEqual([[], [{ adminToken: [] }]]);
  });

  test("the log holds no shopper's text, conversation id or token", async () => {
    const lines = [];
    const write = (...entry) => lines.push(JSON.stringify(entry));
    const api = await serveShop({ log: { debug: write, info: write, warn: write, error: write } });
    const turn = await api.open({ message: "wool for Zebulon" });
    await api.send(turn, '{"text": Zebulon}');
    await api.admin("GET", `/conversations/${turn.conversationId}`);
    await eventually(() => expect(lines.filter((line) => line.includes("Request"))).toHaveLength(3));
    expect(lines.join()).not.toMatch(new RegExp(`Zebulon|${turn.conversationId}|${ADMIN_TOKEN}`, "i"));
  });
});

describe("Socket.IO", () => {
  test("it carries the same conversation as HTTP, and only its own tabs hear of a turn", async () => {
    const api = await serveShop();
    const [tab, otherTab, stranger] = await Promise.all([
      connectSocket(api.url),
      connectSocket(api.url, { transports: ["polling"] }),
      connectSocket(api.url),
    ]);
    const overheard = [];
    for (const socket of [tab, stranger]) socket.on("turn", (turn) => overheard.push(turn));
    await stranger.emitWithAck("open", {});
    const { value: turn } = await tab.emitWithAck("open", { message: "scarf" });
    const { conversationId } = turn;
    expect(await otherTab.emitWithAck("resume", { conversationId })).toEqual({ ok: true, value: turn });

    const pushed = once(otherTab, "turn");
    const message = { conversationId, input: answerTo(turn) };
    const reply = await tab.emitWithAck("input", message);
    expect(await pushed).toEqual([reply.value]);
    expect(await tab.emitWithAck("input", message)).toEqual(reply);
    expect((await api.view(turn)).body).toEqual(reply.value);
    expect((await stranger.emitWithAck("resume", { conversationId: "x" })).problem.code).toBe("unknown-conversation");
    expect(overheard).toEqual([]);
    otherTab.close();
  });

  test("a message past the size limit ends the connection", async () => {
    const socket = await connectSocket((await serveShop()).url);
    await expect(socket.emitWithAck("open", { message: "x".repeat(LIMITS.requestBytes) })).rejects.toThrow(
      "disconnected",
    );
  });

  test("an address may hold only so many sockets at a time", async () => {
    const { url } = await serveShop();
    const sockets = await Promise.all(Array.from({ length: LIMITS.socketsPerAddress }, () => connectSocket(url)));
    await expect(connectSocket(url)).rejects.toThrow();
    sockets[0].close();
    await eventually(() => connectSocket(url));
  });

  test("a shutdown answers the input under way, and takes no other", async () => {
    const { shop, server, url } = await serveShop();
    const socket = await connectSocket(url);
    const { value: turn } = await socket.emitWithAck("open", {});
    let closing, late;
    shop.store.flushed = async () => {
      closing = server.close();
      late = await socket.emitWithAck("open", {});
    };
    const reply = await socket.emitWithAck("input", { conversationId: turn.conversationId, input: say("wool") });
    expect([reply.value.turn, late.problem.code]).toEqual([1, "unavailable"]);
    await closing;
  });
});

describe("MCP", () => {
  test("the SDK's client finds a product by answering questions", async () => {
    const call = await mcpClient((await serveShop()).url);
    const target = smallCatalog()[17];
    const facts = JSON.stringify(target).toLowerCase();
    const isTrue = ({ kind, label, min = 0, max = Infinity }) =>
      kind === "range"
        ? target.price >= min && target.price < max
        : kind === "value" && facts.includes(label.toLowerCase());
    let turn = await call("start_conversation", {});
    const { conversationId } = turn;
    while (turn.question && turn.turn < 6) {
      const { id, options } = turn.question;
      const option = options.find(isTrue) ?? options.find(({ kind }) => kind === "unsure");
      turn = await call("answer_question", { conversationId, questionId: id, optionIds: [option.id] });
    }
    expect(turn.products[0].id).toBe(target.id);
    const rejected = await call("reject_product", { conversationId, productId: target.id });
    expect(rejected.products.map(({ id }) => id)).not.toContain(target.id);
    expect((await call("undo", { conversationId })).products[0].id).toBe(target.id);
    expect(await call("send_message", { conversationId: "x", text: "red" })).toMatchObject({ isError: true });
  });

  test("search_catalog keeps its filters and pages through every match once", async () => {
    const call = await mcpClient((await serveShop()).url);
    const search = (catalog) => call("search_catalog", { meta: { "ucp-agent": { profile: "x" } }, catalog });
    const first = await search({ query: "scarf" });
    const second = await search({ query: "scarf", pagination: { cursor: first.pagination.cursor } });
    expect([first.products.length, second.pagination]).toEqual([10, { has_next_page: false, total_count: 12 }]);
    const scarves = smallCatalog()
      .slice(12, 24)
      .map(({ id }) => id);
    expect([...first.products, ...second.products].map(({ id }) => id).sort()).toEqual(scarves);

    // At $15, size S of product 5 is in stock and size M of product 0 is not.
    const priced = await search({ filters: { categories: ["Clothing"], price: { min: 1500, max: 1500 } } });
    expect(priced.products).toMatchObject([{ variants: [{ id: "p5-s", price: { amount: 1500, currency: "USD" } }] }]);
    expect((await search({ query: "wool", filters: { categories: ["Home > Blankets"] } })).products).toHaveLength(4);
    expect((await search({ filters: { categories: ["Garden"] } })).products).toEqual([]);
    expect((await search({ query: "lawnmower" })).products).toEqual([]);
  });

  test("lookup_catalog and get_product resolve products and variants", async () => {
    const call = await mcpClient((await serveShop()).url);
    const found = await call("lookup_catalog", { catalog: { ids: ["p1", "p1-m", "p1", "gone"] } });
    expect(found.messages).toMatchObject([{ code: "not_found", content: "gone" }]);
    expect(found.products).toMatchObject([{ price_range: { min: { amount: 1100 }, max: { amount: 1600 } } }]);
    expect(found.products[0].variants.map(({ id, inputs }) => [id, inputs])).toEqual([
      ["p1-s", [{ id: "p1", match: "featured" }]],
      ["p1-m", [{ id: "p1-m", match: "exact" }]],
    ]);
    await expect(call("lookup_catalog", { catalog: { ids: Array(101).fill("p1") } })).rejects.toMatchObject({
      code: -32602,
    });

    const selected = [
      { name: "size", label: "M" },
      { name: "fit", label: "Slim" },
    ];
    const { product } = await call("get_product", { catalog: { id: "p0", selected } });
    expect(product).toMatchObject({ selected: [selected[0]], variants: [{ id: "p0-m" }] });
    expect(product.options[0].values).toEqual([
      { label: "S", exists: true, available: true },
      { label: "M", exists: true, available: false },
    ]);
    expect((await call("get_product", { catalog: { id: "gone" } })).ucp.status).toBe("error");
  });
});

describe("the gate", () => {
  test("only allowed origins pass, at every door", async () => {
    const api = await serveShop();
    const from = (origin) =>
      Promise.all([
        api.call("POST", "/api/conversations", {}, { origin }).then(({ status }) => status !== 403),
        api.call("POST", "/mcp", {}, { origin }).then(({ status }) => status !== 403),
        connectSocket(api.url, { extraHeaders: { origin } }).then(
          () => true,
          () => false,
        ),
      ]);
    expect(await from(api.url)).toEqual([true, true, true]);
    expect(await from("https://shop.example")).toEqual([false, false, false]);
    await api.admin("PATCH", "/settings", { allowedOrigins: ["https://Shop.example/products/"] });
    expect(await from("https://shop.example")).toEqual([true, true, true]);
    expect(await from("https://shop.example.other.example")).toEqual([false, false, false]);
  });

  test("one rate limit holds over all doors, whatever the client claims to be", async () => {
    const api = await serveShop({ rateLimit: 3 });
    const socket = await connectSocket(api.url);
    expect((await socket.emitWithAck("open", {})).ok).toBe(true);
    expect((await api.open()).turn).toBe(0);
    const refused = await api.call("POST", "/api/conversations", {}, { "x-forwarded-for": "192.0.2.1" });
    expect([refused.status, Number(refused.headers.get("retry-after")) > 0]).toEqual([429, true]);
    expect((await socket.emitWithAck("open", {})).problem.code).toBe("rate-limited");
    expect((await api.call("POST", "/mcp", {})).status).toBe(429);
    expect((await api.call("GET", "/healthz")).status).toBe(200);
  });

  test("behind a trusted proxy, the client is the address that the proxy saw", async () => {
    const api = await serveShop({ rateLimit: 1, trustProxy: "1" });
    const statuses = [];
    for (const chain of ["192.0.2.1", "192.0.2.2", "192.0.2.9, 192.0.2.1"]) {
      statuses.push((await api.call("GET", "/api/settings", undefined, { "x-forwarded-for": chain })).status);
    }
    expect(statuses).toEqual([200, 200, 429]);
    await expect(connectSocket(api.url, { extraHeaders: { "x-forwarded-for": "192.0.2.2" } })).rejects.toThrow();
    await connectSocket(api.url, { extraHeaders: { "x-forwarded-for": "192.0.2.3" } });
  });

  test.each([
    ["::ffff:192.0.2.1", "192.0.2.1"],
    ["192.0.2.1:5050", "192.0.2.1"],
    ["2001:db8::1", "2001:db8:0:0"],
    ["[2001:0DB8:0:0:ffff::2]:443", "2001:db8:0:0"],
    ["nonsense", "unknown"],
  ])("%s counts as %s", (address, network) => expect(networkOf(address)).toBe(network));

  test("malformed input at any door is refused and never a failure", async () => {
    const errors = [];
    const log = { debug() {}, info() {}, warn() {}, error: (fields) => errors.push(fields) };
    const api = await serveShop({ rateLimit: false, log });
    const [socket, call, turn] = await Promise.all([connectSocket(api.url), mcpClient(api.url), api.open()]);
    const { conversationId } = turn;
    const text = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.constantFrom("\0", "__proto__", "\ud800", "p1", turn.question.id),
    );
    const value = fc.oneof({ weight: 6, arbitrary: text }, fc.jsonValue({ maxDepth: 2 }));
    const list = fc.oneof(fc.array(text, { maxLength: 3 }), value);
    const type = fc.constantFrom("answer", "text", "undo", "reject", "opening");
    const fields = {
      id: value,
      type,
      text: value,
      message: value,
      questionId: value,
      optionIds: list,
      productIds: list,
    };
    const body = fc.record(
      { ...fields, turnId: value, productId: value, query: value, ids: list },
      { requiredKeys: ["id", "type"] },
    );
    const tool = fc.constantFrom(
      "search_catalog",
      "lookup_catalog",
      "get_product",
      "start_conversation",
      "send_message",
      "undo",
    );
    const property = fc.asyncProperty(body, tool, value, async (input, name, junk) => {
      const path = new URLSearchParams({ id: JSON.stringify(junk) }).toString().slice(3);
      const replies = await Promise.all([
        api.call("POST", "/api/conversations", input),
        api.send(turn, input),
        api.call("POST", "/mcp", JSON.stringify(junk), { "content-type": "application/json" }),
        api.admin("GET", `/conversations/${path}?cursor=${path}`),
        api.admin("PATCH", "/settings", { allowedOrigins: [junk], widget: { title: junk } }),
      ]);
      for (const { status } of replies) expect(status).toBeLessThan(500);
      expect(await socket.emitWithAck("input", { conversationId, input })).toHaveProperty("ok");
      expect(await socket.emitWithAck(String(input.type), junk)).toHaveProperty("problem.code", "not-found");
      expect(await socket.emitWithAck("track", junk)).toHaveProperty("problem.code", "bad-request");
      await call(name, { ...input, conversationId, catalog: input }).catch((error) => expect(error.code).toBe(-32602));
      expect(errors).toEqual([]);
    });
    await fc.assert(property, { numRuns: 40 });
  });
});

describe("the console's API", () => {
  test("every route, and the metrics, are closed without the token", async () => {
    const api = await serveShop();
    const { paths } = (await api.call("GET", "/api/openapi.json")).body;
    const closed = Object.entries({ ...paths, "/metrics": { get: {} } }).filter(([path]) => /admin|metrics/.test(path));
    expect(closed.length).toBeGreaterThan(10);
    for (const [path, methods] of closed) {
      for (const method of Object.keys(methods)) {
        for (const headers of [{}, { authorization: "Bearer wrong" }]) {
          expect((await api.call(method.toUpperCase(), path, undefined, headers)).status).toBe(401);
        }
      }
    }
    await api.open();
    const metrics = await api.call("GET", "/metrics", undefined, { authorization: `Bearer ${ADMIN_TOKEN}` });
    expect(metrics.body).toMatch("whittle_turns_total 1\n");
  });

  test("a change of settings keeps the rest, and reaches the widget", async () => {
    const api = await serveShop();
    await api.admin("PATCH", "/settings", { widget: { title: "Ask Ada" } });
    await api.admin("PATCH", "/settings", { widget: { theme: "dark" }, retentionDays: 7 });
    expect((await api.admin("PATCH", "/settings", { widget: { accentColor: "red;}" } })).status).toBe(400);
    const { body } = await api.call("GET", "/api/settings");
    expect(body).toMatchObject({
      title: "Ask Ada",
      theme: "dark",
      products: 36,
      examples: ["Shirts", "Blankets", "Scarves"],
    });
    expect(body).not.toHaveProperty("retentionDays");
  });

  test("a question is counted, reworded and hidden", async () => {
    const api = await serveShop();
    const turn = await api.open();
    const { topic, gainBits, options } = turn.question;
    await api.send(
      turn,
      answerTo(
        turn,
        options.find(({ kind }) => kind === "unsure"),
      ),
    );
    const questions = schemas.questionStatsSchema.array().parse((await api.admin("GET", "/questions")).body);
    expect(questions.find((each) => each.topic === topic)).toMatchObject({
      asked: 1,
      unsureRate: 1,
      meanGainBits: gainBits,
    });
    await api.admin("PUT", "/questions", { topic, hidden: false, customText: "Well?" });
    expect((await api.open()).question).toMatchObject({ topic, text: "Well?" });
    await api.admin("PUT", "/questions", { topic, hidden: true, customText: null });
    expect((await api.open()).question.topic).not.toBe(topic);
  });

  test("results count shoppers and leave out the merchant's tries", async () => {
    const api = await serveShop();
    const [buyer, leaver, merchant] = [await api.open(), await api.open(), await api.open({ trial: true })];
    await api.send(buyer, answerTo(buyer));
    for (const { conversationId } of [buyer, merchant]) {
      await api.call("POST", `/api/conversations/${conversationId}/events`, { type: "add-to-cart", productId: "p1" });
    }
    const results = schemas.resultsSchema.parse((await api.admin("GET", "/results?days=7")).body);
    expect(results.totals).toEqual({ conversations: 2, clicked: 0, addedToCart: 1, modelTokens: 0, spendUsd: 0 });
    expect(results.dropOff[0]).toMatchObject({ topic: leaver.question.topic, left: 1 });
    expect(results.questionsUntil[1]).toEqual({ questions: 1, clicked: 0, addedToCart: 1 });
  });

  test("unmet demand is listed, and exported with formulas as text", async () => {
    const { shop, ...api } = await serveShop();
    const { conversationId } = await api.open({ message: "lawnmower" });
    await api.open({ message: "Lawnmower" });
    expect((await api.admin("GET", "/demand")).body).toMatchObject([{ want: "lawnmower", conversations: 2 }]);
    await shop.store.db
      .updateTable("demand")
      .set({ want: "=1+1;=2" })
      .where("conversation_id", "=", conversationId)
      .execute();
    expect((await api.admin("GET", "/demand.csv")).body).toMatch(`\n"'=1+1;=2","not-sold",1,`);
  });

  test("a conversation is replayed, deleted, or expires", async () => {
    const { shop, ...api } = await serveShop();
    const [deleted, expired] = [await api.open({ message: "shirt" }), await api.open()];
    await api.send(deleted, answerTo(deleted));
    const path = `/conversations/${deleted.conversationId}`;
    const replay = schemas.replaySchema.parse((await api.admin("GET", path)).body);
    expect(replay).toMatchObject({ conversation: { opening: "shirt", turns: 1 }, turns: { length: 2 } });
    expect((await api.admin("DELETE", path)).status).toBe(204);
    expect((await api.view(deleted)).status).toBe(404);
    await shop.deleteExpired(Date.now() + 89 * DAY_MS);
    expect((await api.view(expired)).status).toBe(200);
    await shop.deleteExpired(Date.now() + 91 * DAY_MS);
    expect((await api.admin("GET", "/conversations")).body).toEqual({ conversations: [] });
  });
});
