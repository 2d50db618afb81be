// One peer behind HTTP, as a process of its own: peer-server PEER CATALOG.
import type { AddressInfo } from "node:net";
import express from "express";
import { z } from "zod";
import { readCatalog } from "../../catalog/formats/read.ts";
import { serverFor } from "../../server/api/express-server.ts";
import { PEERS, searchSchema, startEngine } from "./peers.ts";

const [peer, catalog] = z.tuple([z.enum(PEERS), z.string()]).parse(process.argv.slice(2));
const engine = await startEngine(peer, (await readCatalog(catalog)).products);
const app = express()
  .set("etag", false)
  .post("/search", express.json(), async (request, response) =>
    response.json(await engine(searchSchema.parse(request.body))),
  );
const server = serverFor(app).listen(0, "127.0.0.1", () =>
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`),
);
