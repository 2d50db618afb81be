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

  test("the ingredients that products are free of are one choice", () => {
    const snacks = ["gluten free", "sugar free", "cruelty free"].map((tag) => ({
      title: "Biscuit",
      attributes: { features: [tag] },
    }));
    expect(questionsFor(snacks)["Which matters most to you?"]).toEqual(["Gluten free", "Sugar free"]);
  });
});

test.each([
  ["Graphics", ["Integrated", "Discrete"], "What kind of graphics would you like?"],
  ["Lighting", ["Warm", "Cool"], "What kind of lighting would you like?"],
  ["Weight", ["1 kg", "3 kg"], "How much should it weigh?"],
  ["Choose your Metal", ["Gold", "Silver"], "Which metal would you like?"],
  ["FINISH", ["Matte", "Gloss"], "Which finish would you like?"],
  ["ram", ["8 GB", "16 GB"], "How much RAM?"],
  ["Title", ["Boxed", "Loose"], "Which version would you like?"],
  ["Roast", ["Light", "Dark"], "Which roast would you like?"],
])("the field %s is worded by its grammar", (name, values, text) => {
  const asked = questionsFor(values.map((value) => ({ title: "Thing", attributes: { [name]: value } })));
  expect(Object.keys(asked)).toEqual([text]);
});

test.each(["new", "On sale", "is_featured", "Staff recommends"])("the promotion %s is not asked", (name) =>
  expect(questionsFor(["Yes", "No"].map((value) => ({ title: "Thing", attributes: { [name]: value } })))).toEqual({}),
);

test("a description's bare figures are asked only if they count something", () => {
  const asked = (name) => questionsFor([2, 5].map((count) => ({ title: "Thing", description: `${name}: ${count}` })));
  expect(asked("Next week")).toEqual({});
  expect(Object.keys(asked("Stems"))).toEqual(["Stems: how many?"]);
});

describe("amounts", () => {
  test("inches in titles are never cut into decimal ranges", () => {
    const sizes = ["3/8", "7/16", "1/2", "9/16", "5/8", "11/16", "3/4", "13/16", "7/8", "15/16", "1-1/8", "1-1/4"];
    const choices = questionsFor(sizes.map((size) => `${size} in. Socket`))["What size do you need?"];
    expect(choices).toEqual(["1 in or more", "Under 1 in"]);
  });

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

  test("sizes that nobody could tell apart are one option", () => {
    const drives = questionsFor(["500GB Drive", "512GB Drive", "2TB Drive", "4TB Drive"]);
    expect(drives["How much storage?"]).toEqual(["2TB", "4TB", "500GB or 512GB"]);
  });

  test("one of a unit is singular", () =>
    expect(questionsFor(["Flour 1 lb", "Flour 2 lbs", "Flour 5 lbs"])["What size would you like?"]).toEqual([
      "1 lb",
      "2 lbs",
      "5 lbs",
    ]));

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

  test("styles and occasions are read from titles", () => {
    expect(questionsFor(["Garland, Boho, Xmas", "Garland, Retro, Birthday"])).toMatchObject({
      "Which style do you like?": ["Bohemian", "Vintage"],
      "Which occasion is it for?": ["Birthday", "Christmas"],
    });
  });

  test("a verdict is no property", () => {
    const asked = (word) => Object.keys(questionsFor([`Oak ${word} Desk`, "Oak Desk"]));
    expect([asked("Adjustable"), asked("Comfortable")]).toEqual([["Should it be adjustable?"], []]);
  });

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

  test("food with one colour word in its name is not asked its colour", () => {
    const asked = questionsFor(["Muffin Mix, Red Mill", "Muffin Mix"].map((title) => ({ title, category: "Food" })));
    expect(asked).not.toHaveProperty(["Would you like it in red?"]);
  });

  test("pets are not offered beside people", () => {
    expect(questionsFor(["Coat, Men, Dog", "Coat, Women, Cat"])).toMatchObject({
      "Who is it for?": ["Men", "Women"],
      "Which pet is it for?": ["Cat", "Dog"],
    });
  });

  test("a form such as powder is named with what it is made from", () => {
    const spices = questionsFor([
      "Cumin Powder",
      "Chilli Powder",
      "Garlic Powder",
      "Onion Powder",
      "Pepper Powder",
      "Ginger Powder",
      "Rock Salt",
    ]);
    expect(spices["What kind of product are you after?"]).not.toContain("Powder");
    expect(spices["What kind of product are you after?"].join()).toContain("Chilli powder");
  });

  test("a shop of metal goods is asked about finishes too", () =>
    expect(questionsFor(["Lamp, Steel", "Lamp, Aluminum"])).toHaveProperty(["Any material or finish in mind?"]));

  test("a category that lists another is one option with it", () => {
    const filed = ["Concealer", "Concealers & Neutralizers", "Brushes"].map((category) => ({
      title: "Thing",
      category,
    }));
    expect(questionsFor(filed)["Which category fits best?"]).toEqual(["Brushes", "Concealer"]);
  });

  test("a name said again in another language is no kind of product", () => {
    const staples = questionsFor(["Turmeric Powder/Haldi", "Wheat Flour/Atta", "Rock Salt"]);
    expect(staples["What kind of product are you after?"]).toEqual(["Rock salt", "Turmeric powder", "Wheat flour"]);
  });
});

test("kinds of product that a search matched by accident are not offered beside the rest", async () => {
  const titles = ["Sofa", "Sofa", "Sofa", "Chair", "Chair", "Battery"].flatMap((kind) => Array(6).fill(kind));
  const products = titles.map((title, number) => ({ id: `p${number}`, title: `${title}, Black` }));
  const meaning = { similarity: (a, b) => ([a, b].includes("Battery") ? 0.1 : 0.6), locate: async () => undefined };
  const labels = async (options, message) =>
    (await chat(assistantFor(products, options), { message })).turn.question.options.map(({ label }) => label);
  expect(await labels({}, "black")).toContain("Battery");
  expect(await labels({ meaning }, "black")).toEqual(["Sofa", "Chair", "Something else", "Not sure"]);
  expect(await labels({ meaning })).toContain("Battery");
});

describe("a conversation", () => {
  const shop = (...listings) =>
    assistantFor(listings.map((listing, number) => ({ id: `p${number}`, title: "Lamp", ...listing })));
  const copies = (count, listing = {}) => Array(count).fill(listing);
  const featuring = (...features) => ({ attributes: { features } });

  test("what one product has is asked about on a shortlist, and not in a wide field", async () => {
    const asked = async (others) => (await chat(shop(featuring("waterproof"), ...copies(others)))).turn.question?.text;
    expect([await asked(7), await asked(15)]).toEqual(["Should it be waterproof?", undefined]);
  });

  test("a tag is not asked about again as an option's name", async () => {
    const straps = [...copies(8, featuring("ankle strap")), ...copies(8, featuring("buckle strap"))];
    const talk = await chat(shop(...straps, ...copies(24)));
    await talk.tap("Ankle strap");
    for (; talk.turn.question; await talk.tap(talk.turn.question.options[0].label))
      expect(talk.turn.question.text).toMatch(/^Just to check/);
  });

  test('"Not sure" about one colour ends questions about colour', async () => {
    const cheap = [...copies(8, { title: "White Lamp", price: 20 }), ...copies(8, { price: 20 })];
    const dear = [...copies(10, { title: "Red Lamp", price: 200 }), ...copies(10, { title: "Blue Lamp", price: 200 })];
    const assistant = shop(...cheap, ...dear);
    expect((await chat(assistant, { message: "over 100" })).turn.question.topic).toBe("colour");
    const talk = await chat(assistant, { message: "under 50" });
    expect(talk.turn.question.text).toBe("Would you like it in white?");
    await talk.tap("Not sure");
    expect((await talk.say("over 100")).question).toBeNull();
  });

  test("the kind of product is not asked of a shopper who typed it", async () => {
    const titled = (count, title) => copies(count, { title });
    const assistant = shop(...titled(20, "Sofa"), ...titled(1, "Sofa, Black"), ...titled(40, "Chair, Black"));
    const asked = async (message) => (await chat(assistant, { message })).turn.question?.topic;
    expect(await asked()).toBe("kind of product");
    expect(await asked("black sofa")).not.toBe("kind of product");
  });

  test("a card spells out the character references in a title", async () => {
    const { products } = (await chat(shop({ title: "Salt &amp; Pepper <b>Mill" }))).turn;
    expect(products[0].title).toBe("Salt & Pepper <b>Mill");
  });
});
