import { compiles, runCode } from "../../../eval/sandbox/sandbox.ts";

const run = async (body: string, input: unknown = 0) => (await runCode(`function f(x) { ${body} }`, [[input]]))[0];

test("passes JSON in and out, with a fresh copy of the arguments for each call", async () => {
  const list = [3, 1];
  expect(
    await runCode("const f = (xs, y) => (xs.push(y), { xs })", [
      [list, "é\0😀"],
      [list, null],
    ]),
  ).toEqual([{ value: { xs: [3, 1, "é\0😀"] } }, { value: { xs: [3, 1, null] } }]);
});

test("a call that fails leaves the other calls their results", async () => {
  const code = "function f(x) { while (x === 1); if (x === 2) throw new RangeError('no'); if (x !== 3) return x }";
  expect(await runCode(code, [[0], [1], [2], [3], [4]])).toEqual([
    { value: 0 },
    { error: "took too long" },
    { error: "RangeError: no" },
    { error: "returned nothing" },
    { value: 4 },
  ]);
});

test.each([
  ["an endless loop that catches errors", "for (;;) try { for (;;); } catch {}", /too long/],
  ["a built-in that never yields", "return Array.prototype.indexOf.call({ length: 2 ** 53 - 1 }, 1)", /too long/],
  ["large allocations", "const all = []; for (;;) all.push(new Uint8Array(4e6))", /memory/],
  ["small allocations", "let all = null; for (;;) all = { all, more: [1, 2, 3, 4, 5, 6, 7, 8] }", /memory|too long/],
  ["endless recursion", "return f(x) + 1", /stack|memory/],
  ["deep nesting in a built-in", "return JSON.parse('['.repeat(1e6))", /stack|memory/],
  ["a huge output", "return 'x'.repeat(1e6)", /too long/],
  ["a syntax error", "return (", /SyntaxError/],
])("survives %s", async (_, body, error) => {
  expect((await run(body)).error).toMatch(error);
  expect(await run("return x + 1", 1)).toEqual({ value: 2 });
});

test("allows honest work: deep recursion and long loops", async () => {
  expect(await run("return x ? 1 + f(x - 1) : 0", 500)).toEqual({ value: 500 });
  expect(await run("let sum = 0; for (let i = 0; i < x; i++) sum += 2; return sum", 5e5)).toEqual({ value: 1e6 });
});

test("sees nothing of the host or of earlier programs", async () => {
  await run("globalThis.left = 1; Array.prototype.map = null; return 0");
  const names = ["process", "require", "fetch", "std", "os", "left"];
  expect(await run("return x.map((name) => typeof globalThis[name])", names)).toEqual({
    value: names.map(() => "undefined"),
  });
});

test("checks syntax without running anything", async () => {
  expect(await compiles("for (;;);")).toBe(true);
  expect(await compiles("def f(x): pass")).toBe(false);
});
