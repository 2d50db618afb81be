import { surveyCatalog } from "../../../server/assistant/survey.ts";
import { assistantFor, chat } from "./chat.ts";

/** The best question on each topic, as its text and its named choices, for `copies` of each listing. */
function questionsFor(listings, copies = 4) {
  const products = listings
    .flatMap((listing) => Array(copies).fill(typeof listing === "string" ? { title: listing } : listing))
    .map((listing, number) => ({ id: `p${number}`, ...listing }));
  const { questions } = surveyCatalog(assistantFor(products).shelf);
  return Object.fromEntries(
    questions.map(({ text, choices }) => [text, choices.filter((choice) => choice !== "Something else").sort()]),
  );
}

const tagged = (field, ...tags) =>
  Object.keys(questionsFor([...tags.map((tag) => ({ title: "Lamp", attributes: { [field]: [tag] } })), "Lamp"]));

describe("tags", () => {
  test.each([
    ["waterproof", "Should it be waterproof?"],
    ["easy clean", "Should it be easy to clean?"],
    ["cruelty free", "Should it be cruelty free?"],
    ["power cord", "Would you like a power cord?"],
    ["teen girls", "Is it for teen girls?"],
  ])("%s is worded by its grammar", (tag, text) => expect(tagged("features", tag)).toEqual([text]));

  test.each(["great gift", "spring5", "bad breath", "machine wash", "hair salon"])(
    "%s fits no sentence and is not asked",
    (tag) => expect(tagged("features", tag)).toEqual([]),
  );

  test("a tag that no listing speaks of is filing", () => expect(tagged("tags", "waterproof")).toEqual([]));

  test("tags that end alike are a choice only if they name a part", () => {
    expect(tagged("features", "rubber base", "marble base")).toContain("What kind of base?");
    expect(tagged("features", "bad breath", "fresh breath")).not.toContain("What kind of breath?");
  });
});

describe("amounts", () => {
  test("the pieces of a set are not a pack", () => {
    expect(questionsFor(["3-Piece Patio Set", "5-Piece Patio Set", "2-Pack Bulb", "6-Pack Bulb"])).toMatchObject({
      "How many pieces?": ["3-Piece", "5-Piece"],
      "How many in the pack?": ["2-Pack", "6-Pack"],
    });
  });

  test("memory is not storage", () => {
    expect(questionsFor(["Laptop 8GB RAM 256GB SSD", "Laptop 16GB RAM 512GB SSD"])).toMatchObject({
      "How much memory?": ["16GB", "8GB"],
      "How much storage?": ["256GB", "512GB"],
    });
  });

  test("a load is not a weight", () => {
    const racks = questionsFor(["300 lb. Capacity Rack", "500 lb. Capacity Rack"]);
    expect(racks["How much weight should it take?"]).toEqual(["300 lb.", "500 lb."]);
  });

  test("a unit is spelt as the shop mostly spells it", () => {
    const drills = questionsFor(["12-Volt Drill", "18-Volt Drill", "20V Drill"]);
    expect(drills["Which voltage?"]).toEqual(["12-Volt", "18-Volt", "20-Volt"]);
  });
});

describe("words in listings", () => {
  const described = (title, ...descriptions) =>
    questionsFor(descriptions.map((description) => ({ title, description })));

  test("synonyms are one option", () => {
    const shirts = described("Shirt", "It has a big collar.", "It has a large collar.", "It has a narrow collar.");
    expect(shirts["What kind of collar?"]).toEqual(["Big collar", "Narrow collar"]);
  });

  test("a reviewer's comparisons are no question", () => {
    const bodies = (...words) => described("Wine", ...words.map((word) => `It has a ${word} body.`));
    expect(bodies("full", "medium", "thin")).toHaveProperty(["What kind of body?"]);
    expect(bodies("silky", "satiny", "velvety")).not.toHaveProperty(["What kind of body?"]);
  });

  test("a toiletry is asked its colour only where most of its kind state one", () => {
    const colours = (plain) => {
      const titles = ["Red Lipstick", "Yellow Lipstick", ...Array(plain).fill("Lipstick")];
      return questionsFor(titles.map((title) => ({ title, category: "Makeup" })))["Which colour would you like?"];
    };
    expect([colours(0), colours(4)]).toEqual([["Red", "Yellow"], undefined]);
  });

  test("a name said again in another language is no kind of product", () => {
    const staples = questionsFor(["Turmeric Powder/Haldi", "Wheat Flour/Atta", "Rock Salt"]);
    expect(staples["What kind of product are you after?"]).toEqual(["Rock salt", "Turmeric powder", "Wheat flour"]);
  });
});

test("kinds of product that are nothing like the rest are not offered beside them", async () => {
  const titles = ["Sofa", "Sofa", "Sofa", "Chair", "Chair", "Battery"].flatMap((kind) => Array(6).fill(kind));
  const products = titles.map((title, number) => ({ id: `p${number}`, title }));
  const similarity = (a, b) => ([a, b].includes("Battery") ? 0.1 : 0.6);
  const labels = async (meaning) =>
    (await chat(assistantFor(products, { meaning }))).turn.question.options.map(({ label }) => label);
  expect(await labels(undefined)).toContain("Battery");
  expect(await labels({ similarity })).toEqual(["Sofa", "Chair", "Something else", "Not sure"]);
});
