import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { mean } from "../../../eval/harness/statistics.ts";
import { modelKnowledge } from "../../../eval/shopping/shoppers/model-knowledge.ts";
import { marketOf, RuleKnowledge } from "../../../eval/shopping/shoppers/rule-knowledge.ts";
import { type Asked, fallibleShopper, oneVariantOf } from "../../../eval/shopping/shoppers/shopper.ts";
import { HUMAN_NOISE, NO_NOISE } from "../../../server/inquiry/noise.ts";
import { seeded } from "../../../server/inquiry/random.ts";
import { scriptedModel } from "../../support/scripted-model.ts";

const flask = {
  id: "flask",
  title: "Acme XR200 Flask with 5/8 in. spout",
  description: "Dark green lid, milk white body. Keeps berries cold. BPA-free.",
  category: "Kitchen > Bottles, Jars & Flasks",
  price: 30,
  attributes: { brand: "Acme", colour: "Navy Blue", weight: "1.2kg", rating: 4.5, insulated: true, folding: false },
};
const market = marketOf([flask, { id: "mug", title: "Mug", attributes: { brand: "Zenith", material: "Clay" } }]);

function ask(topic: string, choices: (string | object)[], unit?: string): Asked {
  const options = [...choices, { label: "Something else", kind: "other" }, { label: "Not sure", kind: "unsure" }];
  const filled = options.map((option, id) => ({
    id: `${id}`,
    kind: "value",
    ...(typeof option === "string" ? { label: option } : option),
  }));
  return { text: `Which ${topic}?`, topic, unit, options: filled as Asked["options"] };
}
const yesNo = (topic: string) =>
  ask(topic, [
    { label: "Yes", kind: "yes" },
    { label: "No", kind: "no" },
  ]);
const split = (topic: string, at: number, unit?: string) =>
  ask(
    topic,
    [
      { label: "less", kind: "range", max: at },
      { label: "more", kind: "range", min: at },
    ],
    unit,
  );

function truths(question: Asked, character = {}) {
  const knowledge = new RuleKnowledge(flask, market, { knowsBrand: false, vagueness: 0, seed: 1, ...character });
  return knowledge
    .trueOptions(question)
    .map(({ label }) => label)
    .join(" + ");
}

describe("the rule-based shopper", () => {
  test.each([
    ["prefers the exact value", ask("colour", ["Blue", "Navy Blue"]), "Navy Blue"],
    ["reads a field's question from that field alone", ask("colour", ["Green", "Red or Blue"]), "Red or Blue"],
    ["reads the words that a label covers", ask("use", [{ label: "Fruit", covers: ["berry"] }, "Soup"]), "Fruit"],
    ["does not join words across clauses", ask("finish", ["Dark white", "Matte"]), "Something else"],
    ["reads a category with commas", ask("category", ["Bottles, Jars & Flasks", "Pans"]), "Bottles, Jars & Flasks"],
    ["does not take a mixed department for its own kind", ask("kind", ["Jar", "Flask"]), "Flask"],
    ["reads a fraction", ask("size", ["3/8 in.", "5/8 in."]), "5/8 in."],
    ["converts units", split("weight", 1000, "g"), "more"],
    ["finds an amount in the title", split("length", 2, "cm"), "less"],
    ["knows its budget", split("price", 25), "more"],
    ["reads a denial", yesNo("BPA"), "No"],
    ["reads a denial as a feature", yesNo("BPA free"), "Yes"],
    ["reads a true flag", yesNo("insulated"), "Yes"],
    ["reads a false flag", yesNo("folding"), "No"],
  ])("%s", (_, question, expected) => expect(truths(question)).toBe(expected));

  test.each([
    ["a brand", ask("brand", ["Acme", "Zenith"])],
    ["a brand under another topic", ask("name", ["Zenith"])],
    ["a part number", ask("model", ["XR200", "XR300"])],
    ["a rating", split("rating", 4)],
    ["what its listing leaves out", ask("material", ["Clay", "Glass"])],
    ["an amount that its listing leaves out", split("capacity", 1, "l")],
    ["amounts a hair apart", ask("weight", ["1.2kg", "1.22kg"])],
  ])("cannot tell %s", (_, question) => expect(truths(question)).toBe(""));

  test("names the brand if it has one in mind", () => {
    expect(truths(ask("brand", ["Acme", "Zenith"]), { knowsBrand: true })).toBe("Acme");
  });

  test("recognises brands in a catalog with no brand field", () => {
    const titles = ["Acme Steel Pan", "Acme Steel Pot", "Steel Lid"];
    const { isBrand } = marketOf(titles.map((title) => ({ id: title, title })));
    expect([isBrand("Acme"), isBrand("Steel")]).toEqual([true, false]);
  });

  test("is vague about an amount near the line", () => {
    const answers = Array.from({ length: 1000 }, (_, seed) =>
      truths(split("price", 30 * Math.exp(0.15)), { vagueness: 0.15, seed }),
    );
    expect(mean(answers.map((answer) => Number(answer === "more")))).toBeCloseTo(0.16, 1);
  });

  test("wants one variant that is in stock", () => {
    const variants = [
      { id: "s", options: { Colour: "Red" }, inStock: false },
      { id: "m", options: { Colour: "Pink" }, price: 40 },
    ];
    const wanted = oneVariantOf({ ...flask, variants }, seeded(1));
    expect(wanted).toMatchObject({ price: 40, variants: [{ id: "m" }] });
    expect(wanted.attributes).not.toHaveProperty("colour");
  });

  test("imports none of the assistant's reading or likelihood", () => {
    const folder = join(import.meta.dirname, "../../../eval/shopping/shoppers");
    const code = [...readdirSync(folder), "../listing.ts"]
      .map((file) => readFileSync(join(folder, file), "utf8"))
      .join("\n");
    expect(code).not.toMatch(/catalog\/facets|server\/assistant\/(?!turn)|withSlips/);
  });
});

describe("a fallible shopper", () => {
  const question = ask("colour", ["Navy Blue", "Red", "Green"]);
  const twice = (noise: typeof NO_NOISE) =>
    Promise.all(
      Array.from({ length: 5000 }, async (_, seed) => {
        const shopper = fallibleShopper(({ options }) => [options[0]!], flask, noise, seed);
        return [await shopper(question), await shopper(question)] as const;
      }),
    );

  test("errs at the human rates, and asking again cures only some of it", async () => {
    const pairs = await twice(HUMAN_NOISE);
    const share = (test: (pair: (typeof pairs)[number]) => boolean) => pairs.filter(test).length / pairs.length;
    expect(Math.abs(share(([first]) => first.manner === "wrong") - 0.173)).toBeLessThan(0.015);
    expect(Math.abs(share(([first]) => first.manner === "in-doubt") - 0.096)).toBeLessThan(0.015);
    expect(share(([first, second]) => (first.manner === "in-doubt") !== (second.manner === "in-doubt"))).toBe(0);
    expect(share(([first, second]) => first.manner === "wrong" && first.option === second.option)).toBeCloseTo(0.09, 1);
  });

  test("never errs without noise", async () => {
    expect(new Set((await twice(NO_NOISE)).flat().map(({ option }) => option.label))).toEqual(new Set(["Navy Blue"]));
  });
});

test("the model shopper sees its product and the question, and an unusable reply is no answer", async () => {
  const model = scriptedModel((_, index) => ({ answer: ["Red", "Not sure", "Mauve"][index] }));
  const knowledge = modelKnowledge(model, flask, false);
  const question = ask("colour", ["Red", "Green"]);
  expect([await knowledge(question), await knowledge(question), await knowledge(question)]).toEqual([
    [question.options[0]],
    [],
    [],
  ]);
  expect(model.calls[0]!.prompt).toMatch(/do not know the brand[^]*XR200[^]*Which colour/);
});
