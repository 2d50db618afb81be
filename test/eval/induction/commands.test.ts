import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { useFiles } from "./support.ts";

const { folder, write } = useFiles();
const whittle = (...args: string[]) => spawnSync(process.execPath, ["dist/cli/main.js", ...args], { encoding: "utf8" });

test("induce prints a rule in words and in code that runs alone", () => {
  const file = write("mail.txt", "ada@x.org => Ada\nkurt@math.at => Kurt\nemmy@uni.de => Emmy");
  const { rule, code, applied } = JSON.parse(whittle("induce", file, "--json", "--apply", "al@b.c").stdout);
  expect(rule).toMatch(/case/);
  expect(applied).toEqual([{ args: ["al@b.c"], actual: { value: "Al" } }]);
  expect(new Function(`${code}\nreturn f("mary@y.com")`)()).toBe("Mary");
});

test("induce shows the example that breaks the best rule, and fails", () => {
  const { stdout, stderr, status } = whittle(
    "induce",
    write("typo.txt", "ab => AB\ncde => CDE\nf => F\ngh => QZ"),
    "--effort",
    "0.01",
  );
  expect(stdout).toContain('It fits 3 of 4 examples.\n  f("gh") = "GH", not "QZ"');
  expect([status, stderr]).toEqual([1, expect.stringContaining("No rule was found")]);
});

test("eval induction scores a file with no model, and saves a report", () => {
  const pairs = (rule, ...inputs) => inputs.map((input) => ({ input: [input], output: rule(input) }));
  const task = (testRule) =>
    JSON.stringify({ train: pairs((s) => s.toUpperCase(), "<b>", "cd"), test: pairs(testRule, "ef") });
  const file = write("tasks.jsonl", [task((s) => s.toUpperCase()), task((s) => s)].join("\n"));
  const { stdout } = whittle("eval", "induction", "--dataset", "mbpp", "--file", file, "--json", "--out", folder);
  expect(JSON.parse(stdout)).toMatchObject({ tasks: 2, accuracy: 0.5, proposer: "symbolic search" });
  expect(readFileSync(join(folder, "induction-mbpp.html"), "utf8")).toContain("&lt;B&gt;");
});
