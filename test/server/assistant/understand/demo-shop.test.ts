import * as fc from "fast-check";
import { demoProducts } from "../../../../catalog/demo/shop.ts";
import { turnSchema, type Turn } from "../../../../server/assistant/turn.ts";
import { converse, each, shopOf, testScripts } from "./shopper.ts";

const shop = shopOf(demoProducts);
const JACKET = /Jacket/;
const ids = ({ products }: Turn) => products.map(({ id }) => id);

describe("budgets", () =>
  testScripts(shop, {
    ...each(
      [
        "jacket under $100",
        "jacket below 100",
        "jacket < 100",
        "jacket for less than a hundred bucks",
        "JACKET UNDER 100 USD",
        "jacket cheaper than 100 dollars",
        "a sub-$100 jacket",
        "jacket >> which ones are under $100?",
        "jacket >> anything under 100 is fine",
      ],
      { chips: ["jacket", "!Under $100"], top: JACKET, price: [0, 99.99] },
    ),
    ...each(
      [
        "jacket, 100 max",
        "jacket 100$ or less",
        "jacket, upto 100",
        "jacket, my budget is 100",
        "nothing over $100, a jacket",
        "I don't want to spend more than 100 on a jacket",
        "a jacket, and it shouldn't cost more than one hundred",
        "I have $100 to spend on a jacket",
        "jacket, can't go above 100",
        "jacket within 0.1k",
        "jacket >> I don't think I could justify more than 100",
        "jacket >> I don't mind paying up to 100",
        "jacket with free shipping for at most $100",
      ],
      { chips: ["jacket", "!Up to $100"], top: JACKET, price: [0, 100] },
    ),
    ...each(
      ["tent between 100 and 250", "tent $100-250", "tent from 100 to 250 dollars", "tent, price range 100 - 250"],
      {
        chips: ["tent", "!$100 to $250"],
        price: [100, 250],
      },
    ),
    ...each(["jacket at least $150", "jacket from $150", "jacket, no less than 150", "jacket $150+"], {
      chips: ["jacket", "!At least $150"],
      price: [150, Infinity],
    }),
    ...each(["a lamp around $60", "lamp 60ish", "a lamp for about sixty dollars", "a lamp for $60"], {
      chips: ["lamp", "Around $60"],
      top: /Lamp/,
    }),
    "a lamp, more than 50 but less than 100": { price: [50.01, 99.99], top: /Lamp/ },
    "shoes with no leather under $100": { chips: ["shoes", "!No leather", "!Under $100"], price: [0, 100] },
    "boots, no more than one fifty": { chips: ["boots", "!Up to $150"] },
    "boots around €120": { chips: ["boots", "Around $120"], says: /in USD/ },
    "a cheap tent": { top: /Tent/, also: ({ products }) => expect(products[0].price).toBeLessThan(150) },
  }));

describe("quantities", () =>
  testScripts(shop, {
    "a bottle that holds at least 1 litre": { chips: ["bottle", "!Volume at least 1 L"], never: /"[5-9]\d\dml"/ },
    "a pot of at least four litres": { chips: ["pot", "!Capacity at least 4 L"], never: /"[1-3](\.\d)?L"/ },
    "backpack between 20 and 30 litres": { top: /"(2\d|30)L"/ },
    "shoes lighter than 10 oz": { top: /"2[0-8]\dg"/ },
    "a pan no bigger than 24cm": { never: /"(2[5-9]|3\d)cm"/, top: /Pan/ },
    "speaker with 12+ hours battery": { chips: ["speaker", "!Battery life at least 12 hours"], never: /"\d hours"/ },
    "a 21 litre backpack": { chips: ["backpack", "Around 21 litre"], top: /"(1[5-9]|2\d)L"/ },
    "half a litre mug": { top: /500ml/ },
    "a tent that sleeps at least three": { top: /Tent/, never: /1 person|2 people/ },
    ...each(["a two-person tent", "tent for 2 people", "2 man tent"], { top: [/Tent/, /2 people/] }),
    ...each(["jacket in size M", "jacket >> medium"], { top: [JACKET, /"size":"M"/] }),
  }));

describe("refusals", () =>
  testScripts(shop, {
    ...each(
      [
        "shoes, no leather",
        "shoes without leather",
        "non-leather shoes",
        "leather-free shoes",
        "shoes, anything but leather",
        "shoes that aren't made of leather",
        "I can't stand leather. Shoes please",
        "shoes >> I don't wear leather",
      ],
      { chips: ["shoes", "!No leather"], never: /leather|suede/i },
    ),
    "sweater, I'm allergic to wool": { top: /Sweaters/, never: /wool/i },
    "a jacket but not black, navy or red": {
      chips: ["jacket", "!No black", "!No navy", "!No red"],
      never: /"(Black|Navy|Red)"/,
    },
    "jacket with no hood": { top: JACKET, never: /hood/i },
    "headphones but not in-ear": { never: /In-ear/ },
    "a jacket, not from Northfold": { top: JACKET, never: /Northfold/ },
    "non-stick frying pan": { top: /Nonstick/ },
  }));

describe("who it is for", () =>
  testScripts(shop, {
    ...each(["a jacket for my wife", "women's jacket", "ladies jackets", "jacket >> I'm a woman"], {
      top: [JACKET, /Women|Unisex/],
    }),
    ...each(["boots for my dad", "mens boots", "boots for him"], { top: [/Boot/, /"Men"|Unisex/] }),
    "a mug for my mum": { chips: ["mug"] },
    "birthday present for my sister, she likes candles": { top: /Candle/ },
  }));

describe("spelling and other names", () =>
  testScripts(shop, {
    "watreproof jakcet": { chips: ["waterproof", "jacket"], top: [JACKET, /waterproof/] },
    hedphones: { chips: ["headphones"] },
    "electrik kettel": { top: [/Kettle/, /electric/] },
    ...each(["back pack", "rucksack", "knapsack"], { top: /Backpacks/ }),
    sleepingbag: { top: /Sleeping Bag/ },
    ...each(["tshirt", "t shirt", "a tee"], { top: /T-Shirt/ }),
    "coffee mug": { top: /Mug/ },
    skillet: { top: /Frying Pan/ },
    trousers: { top: /Pants/ },
    "a jumper": { top: /Sweaters/ },
    footwear: { top: /Shoes/ },
    "crimson jacket": { top: [JACKET, /"Red"/] },
    "a black or grey jacket": { top: [JACKET, /"(Black|Grey)"/] },
  }));

describe("chatty messages", () =>
  testScripts(shop, {
    "Hi there! I'm looking for a nice sweater for my husband, ideally blue, under 100 dollars. Thanks": {
      chips: ["sweater", "blue", "For men", "!Under $100"],
    },
    "Hey, do you guys have any rain jackets that are less than 160?": { top: /Rain Jacket/, price: [0, 160] },
    "my old tent leaks and I'm off to Scotland next week so I need a new one": { chips: ["tent"] },
    "I have a jacket already, need boots": { chips: ["boots"] },
    "boots to go with my blue jacket": { chips: ["boots"] },
    "I want a jacket and I don't care about the colour": { chips: ["jacket"] },
    "my husband needs new boots, he's a size 11 and hates brown": {
      chips: ["boots", "size 11", "For men", "!No brown"],
    },
    "never bought a tent before, what do you suggest": { chips: ["tent"] },
    "anything in the 50-100 range?": { chips: ["!$50 to $100"] },
    "jacket size L or XL": { chips: ["jacket", "size L or size XL"] },
    ...each(["do you not have any lamps?", "why not lamps"], { chips: ["lamps"] }),
    "need a new kettle asap!!!": { chips: ["kettle"] },
    "I'd like a mug that can go in the microwave": { top: [/Mug/, /microwave/] },
    "which headphones are best for travel": { top: /Travel Headphones/ },
    ...each(["hello", "thanks!", "help"], { chips: [], says: /\w/ }),
    "what's your return policy?": { chips: [], says: /only know the products/ },
    ...each(["asdfgh", "tell me a joke", "👟", "what is the capital of France?", "I love my cat"], {
      chips: [],
      notice: "not-understood",
    }),
  }));

describe("honesty", () =>
  testScripts(shop, {
    ...each(
      [
        "lawn mower",
        "leather sofa",
        "do you sell laptops?",
        "I need a coffee maker",
        "xbox",
        "iphone 15",
        "ice cream",
        "wedding dress",
        "phone charger",
        "a bike",
        "a big and comfy sofa",
        "guitar bag",
      ],
      { chips: [], notice: "not-sold" },
    ),
    sandals: { notice: "not-sold", says: /closest we have is “shoe/ },
    "jacket >> lawn mower": { chips: ["jacket"], notice: "not-sold" },
    "a silk jacket": { notice: "nothing-matches", says: /“silk”/, top: JACKET },
    "something to clean my car": { says: /No listing here mentions “car”/ },
    "jacket with epaulettes": { notice: "nothing-matches", says: /“epaulettes”/ },
    "waterproof jacket under $10": {
      notice: "nothing-matches",
      price: [0, 10],
      also: ({ notice }) => expect(notice!.relax!.map(({ label }) => label)).toEqual(["Under $10"]),
    },
    "a kettle of at least 2000 watts": { notice: "nothing-matches", says: /can't promise/ },
  }));

describe("changes of mind", () =>
  testScripts(shop, {
    ...each(
      [
        "red jacket >> actually blue",
        "red jacket >> no wait, blue",
        "red jacket >> blue instead of red",
        "red jacket >> do you have it in blue?",
      ],
      { chips: ["jacket", "blue"], top: /"Blue"/ },
    ),
    "red jacket >> or blue": { chips: ["jacket", "red or blue"] },
    ...each(
      [
        "red jacket >> any colour",
        "jacket under 100 >> forget the budget",
        "jacket under 100 >> price doesn't matter",
        "jacket, no wool >> wool is fine",
        "waterproof jacket >> it doesn't have to be waterproof",
      ],
      { chips: ["jacket"] },
    ),
    ...each(
      [
        "jacket under 100 >> make it 150",
        "jacket under 100 >> ok I can go up to 150",
        "jacket under 100 >> raise the budget to 150",
      ],
      { chips: ["jacket", "!Up to $150"] },
    ),
    ...each(["jacket under $10 >> yes", "jacket under $10 >> ok, relax it"], { chips: ["jacket"], top: JACKET }),
    "red jacket under 200 >> actually I need a tent": { chips: ["tent", "!Under $200"], top: /Tent/ },
    "leather shoes >> no leather": { chips: ["shoes", "!No leather"] },
    "jacket for men >> sorry, for women": { chips: ["jacket", "For women"] },
    "red jacket >> start over": { chips: [] },
    " >> tap:Clothing >> I changed my mind, show me kettles": {
      top: /Kettle/,
      also: ({ history }) => expect(history.map(({ type }) => type)).toEqual(["text"]),
    },
  }));

describe("the products on the screen", () =>
  testScripts(shop, {
    ...each(["tent >> cheaper", "tent >> that's too pricey", "tent >> is there anything a bit less expensive?"], {
      top: /Tent/,
      also: (now, before) =>
        expect(Math.max(...now.products.map(({ price }) => price!))).toBeLessThan(before.products[0].price!),
    }),
    "backpack under 25 litres >> something bigger": {
      also: (now, before) =>
        expect(parseFloat(now.products[0].facts.Capacity)).toBeGreaterThan(
          parseFloat(before.products[0].facts.Capacity),
        ),
    },
    ...each(["jacket >> more like the second one", "jacket >> similar to #2"], {
      also: (now, before) => expect(now.products[1].title.split(" ")[1]).toBe(before.products[1].title.split(" ")[1]),
    }),
    "jacket >> other brands?": {
      top: JACKET,
      also: (now, before) =>
        expect(now.products.map(({ facts }) => facts.Brand)).not.toContain(before.products[0].facts.Brand),
    },
    "rain jacket >> does it have a hood and a cape?": { says: /Hood\? Yes.*\nCape\? .*doesn't say/ },
    "jacket >> not the first one": { also: (now, before) => expect(ids(now)).not.toContain(ids(before)[0]) },
    "jacket >> I don't like these": {
      also: (now, before) => expect(ids(now).filter((id) => ids(before).includes(id))).toEqual([]),
    },
    "rain jacket >> is it waterproof?": { says: /^Yes.*waterproof/, chips: ["rain jacket"] },
    "jacket >> is the second one bulletproof?": { says: /the listing doesn't say/ },
    "porcelain mug >> is it made of glass?": { says: /material: Porcelain/ },
    "leather boots >> what's it made of?": { says: /material: Leather/ },
    "speaker >> how long does the battery last?": { says: /battery life: \d+ hours/ },
    "boots >> how much is the third one?": {
      also: (now, before) =>
        expect(now.reply).toBe(`${before.products[2].title} – price: $${before.products[2].price}.`),
    },
    "tent >> which is cheapest?": {
      also: (now, before) => expect(now.reply).toContain(`$${Math.min(...before.products.map(({ price }) => price!))}`),
    },
    ...each(["tent >> what's the difference between these two?", "tent >> compare 1 and 2"], {
      also: (now, before) =>
        before.products
          .slice(0, 2)
          .forEach(({ title, price }) => expect(now.reply).toContain(`${title} – price: $${price}`)),
    }),
    "blue jacket >> why this one?": { says: /fits “jacket” and “blue”/i },
    "jacket >> is the ninth one warm?": { says: /no such product/ },
  }));

test("a message with more than fifty points is refused and changes nothing", async () => {
  const turn = (await converse(await shop(), `jacket >> ${"no red, ".repeat(26)}`)).at(-1)!;
  expect(turn.notice?.text).toMatch(/more than I can take in/);
  expect(turn.chips).toHaveLength(1);
});

test("any text gets a well-formed turn, and a budget beside it holds", async () => {
  const assistant = await shop();
  const pieces =
    "no not the first or and , ? it is like cheaper jacket red 2 litres for my size than $ - free which constructor __proto__ 1/0 é".split(
      " ",
    );
  const text = fc.oneof(
    fc.string({ unit: "grapheme", minLength: 1 }),
    fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 9 }).map((words) => words.join(" ")),
  );
  await fc.assert(
    fc.asyncProperty(text, async (words) => {
      const turn = (await converse(assistant, `jacket >> ${words.replaceAll(">", "")}. Under $90!`)).at(-1)!;
      turnSchema.parse(turn);
      for (const { price } of turn.products) expect(price).toBeLessThan(90);
    }),
  );
});
