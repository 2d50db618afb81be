import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { jest } from "@jest/globals";
import { downloadOnce } from "../../../../server/models/embedding/download.ts";

const WEIGHTS = Buffer.alloc(50_000, "weights");
let respond: (response: ServerResponse) => void;
let requests: number;
let folder: string;
const hub = createServer((_, response) => {
  requests++;
  respond(response);
});

function download() {
  const url = `http://127.0.0.1:${(hub.address() as AddressInfo).port}/model.onnx`;
  const sha256 = createHash("sha256").update(WEIGHTS).digest("hex");
  return downloadOnce("Model", new Map([[join(folder, "model.onnx"), { url, bytes: WEIGHTS.length, sha256 }]]));
}

beforeAll(() => once(hub.listen(0, "127.0.0.1"), "listening"));
afterAll(() => void hub.close().closeAllConnections());
beforeEach(() => {
  requests = 0;
  folder = mkdtempSync(join(tmpdir(), "whittle-download-"));
  jest.spyOn(process.stderr, "write").mockReturnValue(true);
});
afterEach(() => {
  jest.restoreAllMocks();
  rmSync(folder, { recursive: true });
});

test("fetches a file once, and shows its progress", async () => {
  respond = (response) => response.end(WEIGHTS);
  await download();
  await download();
  expect(readFileSync(join(folder, "model.onnx")).equals(WEIGHTS)).toBe(true);
  expect(requests).toBe(1);
  expect(jest.mocked(process.stderr.write).mock.calls.join()).toMatch(/Model.*100%/);
});

test("two downloads at once leave one whole file", async () => {
  respond = (response) => response.end(WEIGHTS);
  await Promise.all([download(), download()]);
  expect(readdirSync(folder)).toEqual(["model.onnx"]);
  expect(readFileSync(join(folder, "model.onnx")).equals(WEIGHTS)).toBe(true);
});

test.each<[string, typeof respond, RegExp]>([
  ["a refusal", (response) => response.writeHead(403).end(), /answered 403/],
  ["a login page", (response) => response.end("<html>Sign in</html>"), /not the expected file/],
  ["a cut connection", (response) => response.write(WEIGHTS.subarray(0, 999), () => response.destroy()), /terminated/],
])("%s leaves nothing behind, and the next try succeeds", async (_, fail, message) => {
  respond = fail;
  await expect(download()).rejects.toThrow(message);
  expect(readdirSync(folder)).toEqual([]);
  respond = (response) => response.end(WEIGHTS);
  await download();
  expect(readdirSync(folder)).toEqual(["model.onnx"]);
});
