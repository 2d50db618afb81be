import { logLengthPrior, parseHypotheses } from "../../../eval/induction/hypothesis.ts";
import { runCode } from "../../../eval/sandbox/sandbox.ts";

const fence = (code, language = "js") => "```" + `${language}\n${code}\n` + "```";
const DOUBLE = "function f(x) {\n  return 2 * x;\n}";

test.each([
  ["the format asked for", `Rule: Double it.\n${fence(DOUBLE)}`],
  ["Markdown and chatter", `Let me think.\n\n**Rule:** Double it.\n\nThe code:\n${fence(DOUBLE, "javascript")}\nDone!`],
  ["no label", `Double it.\n${fence(DOUBLE, "")}`],
  ["no fence", `Rule: Double it.\n${DOUBLE}\nThat is all.`],
  ["an unclosed fence", "Rule: Double it.\n```js\n" + DOUBLE],
  [
    "another name",
    `Rule: Double it.\n${fence("const two = () => 2;\nexport const g = (x) => two() * x;\nconsole.log(g(1))")}`,
  ],
])("reads a reply with %s", async (_, reply) => {
  const [hypothesis, ...others] = await parseHypotheses(reply);
  expect([hypothesis.rule, others]).toEqual(["Double it.", []]);
  expect(await runCode(hypothesis.code, [[4]])).toEqual([{ value: 8 }]);
});

test("pairs each of several functions with its own rule", async () => {
  const reply = `1. Rule: One.\n${fence("const f = () => 1")}\n### Rule 2: Two.\n${fence("const f = () => 2")}`;
  expect((await parseHypotheses(reply)).map(({ rule }) => rule)).toEqual(["One.", "Two."]);
});

test.each(["", "Rule: Double it.", fence("def f(x):\n  return x", "python"), fence("function f(x) { return (")])(
  "finds nothing in the degenerate reply %j",
  async (reply) => expect(await parseHypotheses(reply)).toEqual([]),
);

test("the prior is inverse to the number of words", () => {
  expect(Math.exp(logLengthPrior({ rule: " keep the  even numbers" }))).toBeCloseTo(1 / 4);
});
