import { compareFacts } from "../../../client/conversation/facts.ts";
import { formatPrice, webUrl } from "../../../client/conversation/format.ts";
import { chooseTexts, fill, TEXTS } from "../../../client/conversation/texts/languages.ts";

describe("webUrl", () => {
  const resolve = (address) => webUrl(address, new URL("https://w.example/whittle/"), "https://shop.example/a/b");

  test.each([
    ["https://cdn.example/x.png", "https://cdn.example/x.png"],
    ["/products/mug", "https://shop.example/products/mug"],
    ["/demo/mug.svg", "https://w.example/whittle/demo/mug.svg"],
  ])("resolves %s", (address, expected) => expect(resolve(address)).toBe(expected));

  test.each(["javascript:alert(1)", " JaVa\nScript:alert(1)", "data:text/html,<b>", "http://", "", undefined])(
    "refuses %j",
    (address) => expect(resolve(address)).toBeUndefined(),
  );
});

test.each([
  [89, "USD", "en", "$89"],
  [89.9, "USD", "en", "$89.90"],
  [1299.5, "EUR", "de", "1.299,50\u00a0€"],
  [1299.5, undefined, "en", "1,299.50"],
  [120, "zł", "en", "120 zł"],
])("the price %d %s in %s reads %s", (amount, currency, locale, expected) => {
  expect(formatPrice(amount, currency, locale)).toBe(expected);
});

test("a comparison lists differences first, and a missing fact is a difference", () => {
  const rows = compareFacts([
    { facts: { brand: "A", weight: "1 kg", constructor: "x" } },
    { facts: { brand: "A", weight: "2 kg" } },
  ]);
  expect(rows).toEqual([
    { name: "weight", values: ["1 kg", "2 kg"], same: false },
    { name: "constructor", values: ["x", undefined], same: false },
    { name: "brand", values: ["A", "A"], same: true },
  ]);
});

describe("texts", () => {
  test("the first wanted language that there are texts for wins, or else English", () => {
    expect(chooseTexts("auto", "", "ja", "DE-at", "fr").language).toBe("de");
    expect(chooseTexts("ja", "constructor").language).toBe("en");
  });

  test.each(Object.keys(TEXTS))("%s has a place for every value that English has", (language) => {
    const withValues = (texts) => Object.keys(texts).filter((key) => texts[key].includes("{}"));
    expect(withValues(TEXTS[language])).toEqual(withValues(TEXTS.en));
  });

  test("a value is put in as it is", () => expect(fill("Drop {}", "under $$20 $&")).toBe("Drop under $$20 $&"));
});
