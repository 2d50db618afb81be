import * as fc from "fast-check";
import { demoProducts } from "../../../catalog/demo/shop.ts";
import { surveyCatalog } from "../../../server/assistant/survey.ts";
import { turnSchema } from "../../../server/assistant/turn.ts";
import { entropyBits } from "../../../server/inquiry/information.ts";
import { HUMAN_NOISE, slipRate } from "../../../server/inquiry/noise.ts";
import { assistantFor, chat } from "./chat.ts";

const COLOURS = ["Red", "Blue", "Green", "Black"];
const mugs = (extra = () => ({})) =>
  Array.from({ length: 16 }, (_, number) => ({
    id: `m${number}`,
    title: "Mug",
    attributes: { colour: COLOURS[number % 4] },
    ...extra(number),
  }));
const twoFacets = mugs((number) => ({
  attributes: { colour: COLOURS[number % 4], glaze: ["Matt", "Gloss"][(number >> 2) % 2] },
}));
const priced = Array.from({ length: 60 }, (_, number) => ({
  id: `m${number}`,
  title: "Mug",
  price: Math.round(10 * 1.07 ** number),
  currency: "EUR",
}));

describe("answers", () => {
  test("a tap moves the belief exactly as Bayes' rule says, and removes nothing", async () => {
    const talk = await chat(assistantFor(mugs()));
    await talk.tap("Blue");
    const slip = slipRate(HUMAN_NOISE);
    const [agrees, clashes] = [1 - slip, slip / 4];
    const belief = await talk.belief();
    expect(belief.get("m1")).toBeCloseTo(agrees / (4 * agrees + 12 * clashes), 9);
    expect(belief.get("m0")).toBeCloseTo(clashes / (4 * agrees + 12 * clashes), 9);
    expect(talk.turn.products[0].reasons).toEqual([{ text: "Colour: Blue", status: "meets" }]);
    expect(talk.turn.products[5].reasons).toEqual([{ text: "Colour: Blue", status: "misses" }]);
  });

  test("the stated gain is the mean fall in entropy over the answers", async () => {
    const assistant = assistantFor(mugs());
    const { question } = (await chat(assistant)).turn;
    const slip = slipRate(HUMAN_NOISE);
    let fall = 0;
    for (const { label } of question.options.filter(({ kind }) => kind !== "unsure")) {
      const talk = await chat(assistant);
      await talk.tap(label);
      const chance = COLOURS.includes(label) ? (1 - slip) / 4 + (3 * slip) / 16 : slip / 4;
      fall += chance * (4 - entropyBits([...(await talk.belief()).values()]));
    }
    expect(question.gainBits).toBeCloseTo(fall * 0.9 * (1 - HUMAN_NOISE.unsureRate), 3);
  });

  test("a product that lacks the value stands between a match and a mismatch", async () => {
    const talk = await chat(assistantFor([...mugs(), { id: "blank", title: "Mug" }]));
    await talk.tap("Blue");
    const belief = await talk.belief();
    expect(belief.get("blank")).toBeGreaterThan(belief.get("m0"));
    expect(belief.get("blank")).toBeLessThan(belief.get("m1"));
  });

  test("several options mean that any will do", async () => {
    const talk = await chat(assistantFor(mugs()));
    await talk.tap("Red", "Blue");
    const belief = await talk.belief();
    expect(belief.get("m0")).toBeCloseTo(belief.get("m1"), 12);
    expect(belief.get("m0")).toBeGreaterThan(5 * belief.get("m2"));
  });

  test("ranges are round and gapless, and a near miss costs less than a far one", async () => {
    const talk = await chat(assistantFor(priced));
    const ranges = talk.turn.question.options.filter(({ kind }) => kind === "range");
    expect(ranges.map(({ label }) => label)).toEqual([
      "Under €20",
      "€20 to €40",
      "€40 to €70",
      "€70 to €150",
      "€150 to €300",
      "€300 or more",
    ]);
    expect(ranges.slice(1).map(({ min }) => min)).toEqual(ranges.slice(0, -1).map(({ max }) => max));
    await talk.tap("€40 to €70");
    const belief = await talk.belief();
    const at = (price) => belief.get(priced.find((mug) => mug.price >= price).id);
    expect(at(55)).toBeGreaterThan(at(80));
    expect(at(80)).toBeGreaterThan(2 * at(300));
  });

  test("a product that meets every typed wish leads, however faintly it meets them", async () => {
    const faint = {
      id: "faint",
      title: "Large Handmade Kitchen Mug",
      description: "In blue stoneware.",
      popularity: 0,
    };
    const strong = mugs(() => ({ title: "Blue Mug", popularity: 9 }));
    const others = mugs((number) => ({ id: `b${number}`, title: "Stoneware Bowl" }));
    const { turn } = await chat(assistantFor([...strong, ...others, faint]), { message: "blue stoneware mug" });
    expect(turn.products[0].id).toBe("faint");
  });

  test("what was tapped and then typed counts once", async () => {
    const assistant = assistantFor(twoFacets);
    const [both, typed] = [await chat(assistant), await chat(assistant)];
    await both.tap("Blue");
    await Promise.all([both.say("blue"), typed.say("blue")]);
    expect(await both.belief()).toEqual(await typed.belief());
  });
});

describe("choosing questions", () => {
  test('"Not sure" changes nothing and is never asked again', async () => {
    const talk = await chat(assistantFor(twoFacets));
    const before = await talk.belief();
    expect((await talk.tap("Not sure")).question.topic).toBe("glaze");
    expect(await talk.belief()).toEqual(before);
    expect((await talk.tap("Not sure")).question).toBeNull();
  });

  test("an answer is checked once, worded as a check", async () => {
    const talk = await chat(assistantFor(mugs()));
    expect((await talk.tap("Blue")).question.text).toBe("Just to check: which colour would you like?");
    expect((await talk.tap("Blue")).question).toBeNull();
  });

  test.each([
    [{ answered: 200, unsure: 180 }, { topic: "glaze" }],
    [{ answered: 0, unsure: 0, hidden: true }, { topic: "glaze" }],
    [{ answered: 0, unsure: 0, text: "Favourite colour?" }, { text: "Favourite colour?" }],
  ])("follows the shop's tuning %j", async (colour, expected) => {
    const talk = await chat(assistantFor(twoFacets, { tuning: () => new Map([["colour", colour]]) }));
    expect(talk.turn.question).toMatchObject(expected);
  });

  test("a size that every product comes in is asked last, to settle the variant", async () => {
    const variants = ["S", "M", "L"].map((size) => ({ id: size, options: { size } }));
    const talk = await chat(assistantFor(mugs(() => ({ variants }))));
    await talk.tap("Blue");
    expect((await talk.tap("Blue")).question.topic).toBe("size");
    expect((await talk.tap("L")).question).toBeNull();
    expect(talk.turn.products[0].variant.id).toBe("L");
  });

  test("categories are descended", async () => {
    const departments = ["Home", "Garden", "Toys", "Sport", "Books"];
    const talk = await chat(
      assistantFor(
        priced.map(({ id, title }, number) => ({
          id,
          title,
          category: `${departments[number % 5]} > ${departments[number % 5]} ${"ABC"[number % 3]}`,
        })),
      ),
    );
    await talk.tap("Garden");
    expect(talk.turn.question.options.map(({ label }) => label)).toEqual(
      expect.arrayContaining(["Garden A", "Garden B", "Garden C"]),
    );
  });

  test("best sellers come first until something is said", async () => {
    const { turn } = await chat(assistantFor(mugs((number) => ({ popularity: number }))));
    expect(turn.products.map(({ id }) => id).slice(0, 2)).toEqual(["m15", "m14"]);
  });
});

describe("changes of mind", () => {
  test("undo brings back the question and the belief, and can reach an earlier answer", async () => {
    const talk = await chat(assistantFor(twoFacets));
    const opening = talk.turn;
    await talk.tap("Blue");
    expect(await talk.send({ type: "undo" })).toEqual({ ...opening, turn: 2 });
    await talk.tap("Blue");
    await talk.say("matt");
    const { history, products } = await talk.send({ type: "undo", turnId: "i3" });
    expect(history.map(({ said }) => said)).toEqual(["matt"]);
    expect(products[0].probability).toBeCloseTo(products[5].probability, 12);
  });

  test("an earlier answer can be changed in place", async () => {
    const talk = await chat(assistantFor(twoFacets));
    const { question } = talk.turn;
    await talk.tap("Blue");
    await talk.say("matt");
    const red = question.options.find(({ label }) => label === "Red");
    const { history, products } = await talk.send({
      type: "answer",
      questionId: question.id,
      optionIds: [red.id],
      replaces: "i1",
    });
    expect(history.map(({ said }) => said)).toEqual(["Red", "matt"]);
    expect(products[0].facts).toEqual({ Colour: "Red", Glaze: "Matt" });
  });

  test("a rejected product is gone until that is undone", async () => {
    const talk = await chat(assistantFor(mugs()));
    await talk.send({ type: "reject", productId: "m0" });
    expect((await talk.belief()).has("m0")).toBe(false);
    expect((await talk.send({ type: "undo" })).products[0].id).toBe("m0");
  });

  test.each([
    [{ type: "answer", questionId: "old", optionIds: ["o1"] }, "stale-question"],
    [{ type: "reject", productId: "none" }, "unknown-product"],
    [{ type: "undo" }, "unknown-turn"],
    [{ type: "undo", turnId: "never" }, "unknown-turn"],
  ])("refuses %j", async (input, code) => {
    await expect((await chat(assistantFor(mugs()))).send(input)).rejects.toMatchObject({ code });
  });
});

describe("stock and limits", () => {
  const variant = (colour, size, price, inStock = true) => ({
    id: `${colour}-${size}`,
    options: { colour, size },
    price,
    inStock,
  });
  const shirts = [
    {
      id: "apart",
      title: "Oxford Shirt",
      variants: [variant("Blue", "S", 30), variant("Red", "M", 30), variant("Blue", "M", 50)],
    },
    { id: "gone", title: "Poplin Shirt", variants: [variant("Blue", "M", 30, false), variant("Red", "M", 30)] },
    { id: "together", title: "Twill Shirt", variants: [variant("Red", "S", 20), variant("Blue", "M", 35)] },
    { id: "hat", title: "Straw Hat", price: 9, inStock: false },
    { id: "belt", title: "Leather Belt", description: "Goes with any shirt.", price: 5 },
  ];

  test("wishes hold for one variant together", async () => {
    const { products } = (await chat(assistantFor(shirts), { message: "blue shirt, size M, under $40" })).turn;
    expect(products[0]).toMatchObject({ id: "together", price: 35, variant: { id: "Blue-M" } });
    expect(products[0].reasons.every(({ status }) => status === "meets")).toBe(true);
    for (const other of products.slice(1)) expect(other.reasons.some(({ status }) => status === "misses")).toBe(true);
  });

  test("a limit that nothing keeps is named, nothing else is passed off, and it can be relaxed", async () => {
    const talk = await chat(assistantFor(shirts), { message: "shirt under $10" });
    expect(talk.turn).toMatchObject({
      products: [],
      notice: { kind: "nothing-matches", text: expect.stringContaining("10") },
    });
    const relaxed = await talk.send({ type: "undo", turnId: talk.turn.notice.relax[0].id });
    expect(relaxed.notice).toBeUndefined();
    expect(relaxed.products[0].title).toContain("Shirt");
  });

  test("what is sold out is said to be, and noted for the merchant", async () => {
    const talk = await chat(assistantFor(shirts), { message: "straw hat" });
    expect(talk.turn).toMatchObject({ products: [], notice: { kind: "out-of-stock" } });
    expect(talk.steps[0].unmet.kind).toBe("out-of-stock");
  });

  test("productIds confine the search", async () => {
    const talk = await chat(assistantFor(mugs()), { productIds: ["m3", "m1", "m1", "unknown"] });
    expect([...(await talk.belief())]).toEqual([
      ["m1", 0.5],
      ["m3", 0.5],
    ]);
  });

  test("a conversation goes on over a changed catalog", async () => {
    const talk = await chat(assistantFor(mugs()));
    await talk.tap("Blue");
    talk.assistant = assistantFor([
      { id: "new", title: "Mug", attributes: { colour: "blue" } },
      ...mugs((number) => ({ inStock: number % 4 !== 1 })),
    ]);
    expect((await talk.assistant.view("c", talk.steps)).products[0].id).toBe("new");
  });
});

describe("on the demo shop", () => {
  const assistant = assistantFor(demoProducts());

  test("any taps keep the contract, and a replay gives the same turns", () =>
    fc.assert(
      fc.asyncProperty(
        fc.constantFrom("", "jacket", "a gift under $60", "mug"),
        fc.array(fc.nat(6), { minLength: 6, maxLength: 6 }),
        async (message, taps) => {
          const talk = await chat(assistant, { message });
          const turns = [talk.turn];
          for (const tap of taps) {
            if (!talk.turn.question) break;
            const { options } = talk.turn.question;
            expect(options.length).toBeLessThanOrEqual(7);
            expect(options.at(-1).kind).toBe("unsure");
            expect(Math.max(...options.map(({ label }) => label.length))).toBeLessThanOrEqual(60);
            expect(new Set(options.map(({ label }) => label)).size).toBe(options.length);
            turns.push(await talk.tap(options[tap % options.length].label));
            expect(turnSchema.parse(talk.turn).products.length).toBeGreaterThanOrEqual(5);
          }
          expect([...(await talk.belief()).values()].reduce((a, b) => a + b)).toBeCloseTo(1, 9);
          expect((await assistant.replay("c", talk.steps)).map(({ turn }) => turn)).toEqual(turns);
        },
      ),
      { numRuns: 25 },
    ));

  test("the survey lists questions, and products that none can tell apart", () => {
    expect(surveyCatalog(assistant.shelf).questions.map(({ topic }) => topic)).toEqual(
      expect.arrayContaining(["price", "category"]),
    );
    expect(surveyCatalog(assistantFor(mugs()).shelf).lookalikes.map(({ length }) => length)).toEqual([4, 4, 4, 4]);
  });
});
