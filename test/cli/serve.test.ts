import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { listen } from "../../server/api/listen.ts";
import { refusal, startMockOpenAi } from "../support/mock-openai.ts";
import { describeWithPostgres, usePostgres } from "../support/postgres.ts";
import { useFolders, useServers, WHITTLE } from "../support/serve.ts";
import { answerTo, clientOf, connectSocket, eventually, jsonLines, say, smallCatalog } from "../support/shop.ts";

const spawnServer = useServers();
const newFolder = useFolders();

async function serve(flags, env?) {
  const server = await spawnServer(flags, env);
  const client = clientOf(server.url);
  return { ...server, ...client, catalog: async () => (await client.admin("GET", "/catalog")).body };
}

function catalogFile(text = jsonLines(smallCatalog())) {
  const path = join(newFolder(), "catalog.jsonl");
  writeFileSync(path, text);
  return path;
}

const listeners = [];
afterAll(() => listeners.forEach((server) => server.close()));

async function listenWith(handler?) {
  listeners.push(createServer(handler));
  return new URL(await listen(listeners.at(-1), { host: "127.0.0.1", port: 0 }));
}

const run = (args, input?) =>
  spawnSync(process.execPath, [WHITTLE, ...args], { encoding: "utf8", input, cwd: newFolder() });

/** Shoppers type until the server stops answering. Resolves to each one's conversation and the inputs that it sent. */
async function shopUntilStopped(server, signal) {
  let acknowledged = 0;
  let exitCode;
  const shopper = async () => {
    const [turn, sent] = [await server.open(), []];
    for (;;) {
      sent.push(say("wool"));
      if ((await server.send(turn, sent.at(-1)).catch(() => ({}))).status !== 200) return { turn, sent };
      if (++acknowledged === 80) exitCode = server.stop(signal);
    }
  };
  return { shoppers: await Promise.all(Array.from({ length: 8 }, shopper)), exitCode: await exitCode };
}

/** Every input but the last was acknowledged. The last is sent again, as a client would. */
async function expectNoneLostOrDoubled(server, shoppers) {
  for (const { turn, sent } of shoppers) {
    const { body } = await server.send(turn, sent.at(-1));
    expect(body.turn).toBe(sent.length);
    expect(body.history.map(({ turnId }) => turnId)).toEqual(sent.map(({ id }) => id));
  }
}

test("the token is shown once, and no turn is lost to kill -9 or to SIGTERM", async () => {
  const flags = ["--data", newFolder(), "--catalog", catalogFile()];
  const first = await serve(flags, { WHITTLE_ADMIN_TOKEN: "" });
  const [, token] = /#token=(\S+)/.exec(first.output.stdout);
  const killed = await shopUntilStopped(first, "SIGKILL");

  const second = await serve(flags, { WHITTLE_ADMIN_TOKEN: "" });
  expect(second.output.stdout + first.output.stderr).not.toContain(token);
  const { body } = await second.call("GET", "/api/admin/catalog", undefined, { authorization: `Bearer ${token}` });
  // Read before the first server logged it, so this one has it from the snapshot.
  expect(Date.parse(body.loadedAt)).toBeLessThanOrEqual(JSON.parse(first.output.stderr.split("\n")[0]).time);
  await expectNoneLostOrDoubled(second, killed.shoppers);
  const drained = await shopUntilStopped(second, "SIGTERM");
  expect(drained.exitCode).toBe(0);
  await expectNoneLostOrDoubled(await serve(flags), drained.shoppers);
});

test("a changed file reaches open conversations, and a broken one does not", async () => {
  const path = catalogFile();
  const server = await serve(["--catalog", path]);
  const turn = await server.open({ message: "blue linen scarf" });
  const price = async () => (await server.view(turn)).body.products[0].price;
  writeFileSync(path, jsonLines(smallCatalog(36, 2)));
  await eventually(async () => expect(await price()).toBe(2 * turn.products[0].price));

  for (const [text, cause] of [
    ["", /empty|no products/],
    [jsonLines(smallCatalog(12)), /half-written/],
  ]) {
    writeFileSync(path, text);
    await eventually(async () => expect((await server.catalog()).failure.message).toMatch(cause));
    expect(await price()).toBe(2 * turn.products[0].price);
  }
  expect(server.output.stderr).toMatch("the last good catalog is serving");
  const { body } = await server.admin("POST", "/catalog/reload");
  expect([body.products, body.failure]).toEqual([12, undefined]);
});

test("an upload replaces the demo and outlives a restart; a bad one changes nothing", async () => {
  const flags = ["--data", newFolder()];
  const server = await serve(flags);
  const [{ image }] = (await server.open()).products;
  expect((await server.call("GET", image)).body).toMatch("<svg");
  const refused = await server.admin("PUT", "/catalog/file?name=mine.csv", "");
  expect(refused).toMatchObject({ status: 422, body: { detail: expect.stringContaining("mine.csv") } });
  expect((await server.catalog()).source.kind).toBe("demo");
  await server.admin("PUT", "/catalog/file?name=mine.jsonl", jsonLines(smallCatalog()));
  await server.stop();
  expect(await (await serve(flags)).catalog()).toMatchObject({ source: { name: "mine.jsonl" }, products: 36 });
});

test("a feed is read again on schedule, and its last copy serves while it is away", async () => {
  let products = smallCatalog(12);
  const feed = await listenWith((_, response) =>
    products ? response.end(jsonLines(products)) : response.writeHead(404).end(),
  );
  const url = `${feed.origin}/feed.jsonl?key=hush`;
  const flags = ["--data", newFolder(), "--catalog", url, "--refresh", "0.01"];
  const server = await serve(flags);
  products = smallCatalog();
  await eventually(async () => expect((await server.catalog()).products).toBe(36));
  await server.stop();
  products = undefined;
  const restarted = await serve(flags);
  expect((await restarted.catalog()).products).toBe(36);
  // After a quick restart the copy is still fresh, so the feed is first missed at the next refresh.
  await eventually(async () =>
    expect(await restarted.catalog()).toMatchObject({
      products: 36,
      failure: { message: expect.stringContaining("404") },
    }),
  );
  await restarted.stop();
  expect(JSON.stringify([server.output, restarted.output])).not.toContain("hush");
});

test("models that cannot be had are reported, and shoppers are served without them", async () => {
  const mock = await startMockOpenAi(() => refusal(401, "Incorrect API key provided: mock-key"));
  const emptyHub = await listenWith((_, response) => response.writeHead(404).end());
  const env = { ...mock.env, HF_ENDPOINT: emptyHub.origin };
  const server = await serve(["--catalog", catalogFile(), "--model", "openai:mock"], env);
  await eventually(async () => expect((await server.catalog()).modelFailure).toMatch(/key/i));
  expect((await server.open({ message: "scarf" })).question).not.toBeNull();
  expect(await server.stop()).toBe(0);
  expect(server.output.stderr).not.toContain("mock-key");
  await mock.close();
});

test("what cannot start says why, with no stack trace", async () => {
  const busy = await listenWith();
  for (const [flags, cause] of [
    [["--port", busy.port], /already in use/],
    [["--port", "http"], /--port/],
    [["--catalog", "nowhere.csv"], /nowhere\.csv/],
    [["--data", catalogFile()], /Cannot use the database/],
  ]) {
    const { status, stderr } = run(["serve", "--model", "none", ...flags]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(cause)]);
    expect(stderr).not.toMatch(/^\s+at /m);
  }
});

test("whittle chat converses over standard input", () => {
  const { stdout, status } = run(
    ["chat", "--model", "none", "--catalog", catalogFile()],
    "scarf\n9\n1\nundo\nblue linen\n",
  );
  expect([status, stdout]).toEqual([0, expect.stringContaining("Choose from 1 to")]);
  expect(stdout.match(/a\) .*/g).at(-1)).toMatch("Blue Linen Scarf");
});

test("whittle mcp serves the SDK's client over stdio", async () => {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [WHITTLE, "mcp", "--model", "none"] }),
  );
  const result = await client.callTool({ name: "start_conversation", arguments: { message: "a mug" } });
  expect(result.structuredContent.products[0].title).toMatch(/mug/i);
  await client.close();
});

describeWithPostgres("two nodes on PostgreSQL", () => {
  const postgres = usePostgres();
  let a, b, path;
  beforeAll(async () => {
    const flags = ["--data", await postgres.newDatabase(), "--trust-proxy", "loopback"];
    a = await serve([...flags, "--catalog", (path = catalogFile())]);
    b = await serve([...flags, "--rate-limit", "1000"]);
  });

  test("share the catalog and the settings", async () => {
    expect((await b.catalog()).products).toBe(36);
    writeFileSync(path, jsonLines(smallCatalog(40)));
    await eventually(async () => expect((await b.catalog()).products).toBe(40));
    await b.admin("PUT", "/catalog/file", jsonLines(smallCatalog(44)));
    await b.admin("PATCH", "/settings", { widget: { title: "Both" } });
    await eventually(async () =>
      expect((await a.call("GET", "/api/settings")).body).toMatchObject({ title: "Both", products: 44 }),
    );
  });

  test("share one rate limit", async () => {
    const ask = async (node) =>
      (await node.call("GET", "/api/settings", undefined, { "x-forwarded-for": "192.0.2.1" })).status;
    for (let count = 0; count < 999; count += 9) await Promise.all(Array.from({ length: 9 }, () => ask(a)));
    expect([await ask(b), await ask(b)]).toEqual([200, 429]);
  });

  test("settle inputs that race", async () => {
    const turn = await a.open();
    const answers = await Promise.all([a, b].map((node) => node.send(turn, answerTo(turn))));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
    const copy = say("wool");
    await Promise.all([a.send(turn, copy), b.send(turn, copy), a.send(turn, say("red")), b.send(turn, say("blue"))]);
    expect((await a.view(turn)).body.turn).toBe(4);
    expect((await a.view(turn)).body).toEqual((await b.view(turn)).body);
  });

  test("say when the database is lost, and resume when it is back, pushes included", async () => {
    const socket = await connectSocket(b.url);
    const { value: turn } = await socket.emitWithAck("open", {});
    const input = say("wool");
    await postgres.stop();
    expect(await a.send(turn, input)).toMatchObject({
      status: 503,
      body: { detail: expect.stringContaining("database") },
    });
    await eventually(async () => expect((await b.call("GET", "/healthz")).status).toBe(503));
    await postgres.start();
    await eventually(async () => expect((await a.send(turn, input)).body.turn).toBe(1));
    let pushed;
    socket.on("turn", (next) => (pushed = next));
    await eventually(async () => {
      if (!pushed) await a.send(turn, say("red"));
      expect(pushed.conversationId).toBe(turn.conversationId);
    });
    await eventually(async () => expect((await b.call("GET", "/healthz")).status).toBe(200));
    socket.close();
  });

  test("go on with the conversations of one that is killed", async () => {
    await expectNoneLostOrDoubled(b, (await shopUntilStopped(a, "SIGKILL")).shoppers);
    expect(await b.stop()).toBe(0);
  });
});

test("an older Node.js is named", () => {
  const pretend = 'data:text/javascript,Object.defineProperty(process.versions, "node", { value: "24.1.0" })';
  const { status, stderr } = spawnSync(process.execPath, ["--import", pretend, WHITTLE, "serve"], { encoding: "utf8" });
  expect([status, stderr]).toEqual([1, "error: Whittle needs Node.js 26 or later, and this is 24.1.0.\n"]);
});
