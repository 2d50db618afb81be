import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { clientPath } from "../../../server/paths.ts";

test("widget.js is 35 kB gzipped or less", () => {
  expect(gzipSync(readFileSync(clientPath("widget.js"))).length).toBeLessThanOrEqual(35_000);
});
