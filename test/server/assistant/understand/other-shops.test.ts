import { describeWithShared } from "../../../support/needs.ts";
import { converse, each, readShared, sharedProducts, shopOf, testScripts } from "./shopper.ts";

const everyNth =
  (name: string, n: number, also = new Set<string>()) =>
  () =>
    sharedProducts(name).filter(({ id }, place) => place % n === 0 || also.has(id));

describeWithShared("a laptop shop, whose listings hardly say laptop", () =>
  testScripts(
    shopOf(() => sharedProducts("laptops")),
    {
      ...each(["I need a laptop", "looking for a new computer", "pc"], { chips: [] }),
      "laptop under 1.2k": { chips: ["!Under €1,200"], price: [0, 1200] },
      "between 1.000 and 1.500 euros": { price: [1000, 1500] },
      "gaming laptop with at least 16gb ram": { top: /Gaming/, never: /"memory":"\d(GB)|"12GB"/ },
      "at least 512GB": { chips: ["!Storage at least 512 GB"] },
      'screen at least 17"': { top: /1[78]\.\d/ },
      "no heavier than 3 pounds": { never: /"(1\.[4-9]|[2-4])[\d.]*kg"/ },
      "15 inch": { top: /"15/ },
      "dell or hp, not chrome os": { top: /Dell|HP/, never: /Chrome OS/ },
      "a lightweight laptop": { top: /"(0\.|1\.[0-4])\d*kg"/ },
      "lenovo >> more ram": {
        also: (now, before) =>
          expect(parseInt(now.products[0].facts.Memory)).toBeGreaterThan(parseInt(before.products[0].facts.Memory)),
      },
      "asus >> how much ram does the second one have?": { says: /memory: \d+GB/ },
      "asus >> does it have a backlit keyboard?": { says: /the listing doesn't say/ },
      ...each(["a printer", "laptop bag", "lawn mower"], { notice: "not-sold" }),
    },
  ),
);

describeWithShared("a coffee shop, where flavours are in the descriptions", () =>
  testScripts(
    shopOf(() => sharedProducts("coffee")),
    {
      "looking for some good coffee": { chips: [] },
      "fruity coffee from Ethiopia": { top: [/fruit/i, /Ethiopia/] },
      "something citrusy under $8": { top: /citr/i, price: [0, 8] },
      "no nuts": { never: /\b(nuts?|almond|hazelnut|walnut)\b/i },
      "dark roast": { top: /"roast":"[\w-]*Dark"/ },
      "rated 95 or higher": { top: /"rating":9[5-9]/ },
      expresso: { top: /espresso/i },
      "a coffee grinder": { notice: "not-sold" },
    },
  ),
);

describeWithShared("a fashion shop", () =>
  testScripts(shopOf(everyNth("fashion", 4)), {
    "red dress under Rs. 1,500": { top: [/Dress/, /Red/], price: [0, 1500] },
    "saree below ₹2000/-": { top: /Saree/, price: [0, 2000] },
    "kurta 500-1000": { top: /Kurta/, price: [500, 1000] },
    "shoes for men, not black": { top: [/shoes/i, /Men/], never: /\bblack\b/i },
    "a shirt for my 6 year old son": { top: /Boys/ },
    trainers: { top: /Sneakers/ },
    "laptop bag": { top: /Laptop/ },
    ...each(["lawn mower", "leather sofa", "laptop", "guitar"], { notice: "not-sold" }),
  }),
);

describeWithShared("a grocery", () =>
  testScripts(shopOf(everyNth("grocery", 4)), {
    "sausages, bacon & salami": { top: /Sausages, Bacon & Salami/ },
    "shampoo under 200 rupees": { top: /Shampoo/, price: [0, 200] },
    "biscuits without chocolate": { top: /Biscuit/, never: /chocolate/i },
    "sugar free biscuits": {
      also: ({ products }) => expect(products[0].title).toMatch(/sugar[ -]?free|no (added )?sugar/i),
    },
    crisps: { top: /Chips|Crisps/ },
    "something for dry skin": { top: [/dry/i, /skin/i] },
    "lawn mower": { notice: "not-sold" },
  }),
);

describeWithShared("a hardware store", () => {
  const tasks = () => readShared("hardware.tasks.jsonl");
  const shop = shopOf(() => everyNth("hardware", 9, new Set(tasks().map(({ target }) => target)))());
  testScripts(shop, {
    "55 in. vanity top": {
      chips: ["55 in. vanity top"],
      also: ({ products }) => expect(products[0].title).toMatch(/55 in.*Vanity Top/),
    },
    "20v max drill": { chips: ["20v max drill"] },
    "under cabinet lighting": { top: /Under.?Cabinet/i },
    "vynal windows": { top: /Vinyl/ },
    "kitchen tap": { top: /Faucet/ },
    fridge: { top: /Refrigerator|Fridge/ },
    "ladder at least 8 ft": { chips: ["ladder", "!At least 8 ft"] },
    "chrome faucet >> actually bronze": { top: [/Faucet/, /Bronze/] },
    "drill under $100": { notice: "nothing-matches", says: /don't give prices/ },
  });

  test("real searches set no hard limits and are almost never told “not sold”", async () => {
    const turns = [];
    for (const { opening } of tasks().slice(0, 150)) turns.push(...(await converse(await shop(), opening)));
    expect(turns.flatMap(({ chips }) => chips.filter(({ hard }) => hard))).toEqual([]);
    expect(turns.filter(({ notice }) => notice?.kind === "not-sold").length).toBeLessThan(0.03 * turns.length);
  });
});

describe("shops whose titles are only names", () => {
  const shopOfTitles = (titles: string[], descriptions: string[]) =>
    shopOf(() =>
      Array.from({ length: 40 }, (_, i) => ({
        id: `p${i}`,
        title: `${titles[i % titles.length]} ${1980 + i}`,
        description: descriptions[i % descriptions.length],
        price: 10 + i,
      })),
    );

  testScripts(
    shopOfTitles(
      ["Casa Verde Merlot", "Stonegate Riesling", "Le Clos Chardonnay", "Marchesi Chianti"],
      ["Dry and bright.", "Soft and round."],
    ),
    {
      "I'd like some wine under 20": { chips: ["!Under 20"] },
      "a dry wine": { chips: ["dry"] },
    },
  );
  testScripts(
    shopOfTitles(
      ["The Silent Year", "Northward", "A Long Goodbye"],
      ["A book about grief.", "A thriller.", "A love story.", "A memoir."],
    ),
    {
      "I'm looking for a book": { chips: [] },
      "lawn mower": { notice: "nothing-matches", says: /No listing here mentions “lawn mower”/ },
    },
  );
});
