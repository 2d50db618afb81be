import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const folder = mkdtempSync(join(tmpdir(), "whittle-eval-shop-"));
afterAll(() => rmSync(folder, { recursive: true }));

const main = join(import.meta.dirname, "../../../dist/cli/main.js");
const evalShop = (...flags: string[]) =>
  promisify(execFile)(process.execPath, [main, "eval", "shop", "--model", "none", ...flags], { cwd: folder });

test("with no key it measures the demo shop, names what it left out, and saves a report and a chart", async () => {
  const { stdout } = await evalShop("--limit", "30", "--json", "--chart", "charts/top.svg");
  const { tasks, policies, skipped } = JSON.parse(stdout);
  expect(tasks).toBe(30);
  expect(policies.whittle.top5).toHaveLength(8);
  expect(policies.search.whittleLead.low).toBeGreaterThan(0);
  expect(skipped.map(({ policy }: any) => policy)).toEqual(["published", "plain", "react"]);
  expect(readFileSync(join(folder, ".whittle/evals/shop.html"), "utf8")).toContain("<details>");
  expect(readFileSync(join(folder, "charts/top.svg"), "utf8")).toContain("Filter quiz");
});

test("it makes tasks for a merchant's export, and does not reuse them once the export changes", async () => {
  const exportOf = (count: number) =>
    ["Title,Colour", ...Array.from({ length: count }, (_, n) => `Style ${n} Mug,Red`)].join("\n");
  const reward = async (count: number) => {
    writeFileSync(join(folder, "mugs.csv"), exportOf(count));
    return JSON.parse((await evalShop("--catalog", "mugs.csv", "--policies", "search", "--json")).stdout).policies
      .search.reward[0];
  };
  expect(await reward(4)).toBeCloseTo(1 / 4);
  expect(await reward(8)).toBeCloseTo(1 / 8);
});

test.each([
  [["--set", "nowhere"], /Cannot read nowhere.tasks.jsonl/],
  [["--policies", "react"], /needs a language model/],
])("%j is refused with the cause", async (flags, message) => {
  await expect(evalShop(...flags)).rejects.toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});
