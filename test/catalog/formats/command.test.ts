import { jest } from "@jest/globals";
import { command } from "../../../cli/catalog.ts";
import { lines, saved } from "./support.ts";

const EXPORT = lines(
  "SKU,Thing,Colour,Price,Supplier,Status",
  ...["Red", "Blue", "Green"].flatMap((colour) => [1, 2, 3, 4].map((n) => `${colour}${n},Mug,${colour},9,Acme,active`)),
  "X,Secret jug,Red,5,Acme,draft",
);

async function run(...args: string[]) {
  const printed = { out: "", err: "" };
  jest.spyOn(process.stdout, "write").mockImplementation((text) => Boolean((printed.out += text)));
  jest.spyOn(console, "log").mockImplementation((text) => (printed.out += text));
  jest.spyOn(console, "error").mockImplementation((text) => (printed.err += text));
  await command
    .parseAsync([...args, saved(EXPORT), "--column", "Thing=title"], { from: "user" })
    .finally(() => jest.restoreAllMocks());
  return printed;
}

test("convert prints only products, and tells the merchant the rest on standard error", async () => {
  const { out, err } = await run("convert");
  expect(
    out
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).title),
  ).toEqual(Array(12).fill("Mug"));
  expect(out).not.toMatch(/Acme|Secret/);
  expect(err).toMatch(/12 products.*Withheld: Supplier.*line 14 \(Secret jug\)/s);
});

test("inspect tells the columns, skipped rows, questions and look-alikes", async () => {
  const { out } = await run("inspect");
  expect(out).toMatch(
    /title: Thing.*Withheld.*Supplier.*line 14 \(Secret jug\): Status is "draft".*Questions.*Blue.*Mug \[Red1\] = /s,
  );
});
