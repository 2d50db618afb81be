import { each, shopOf, testScripts } from "./shopper.ts";

/** A product with one variant for each set of options. */
const listing = (title, category, description, price, ...options) => ({
  id: title,
  title,
  category,
  description,
  price,
  variants: options.map(({ price, inStock, ...own }, place) => ({
    id: `${title} ${place}`,
    options: own,
    price,
    inStock,
  })),
});
const inColours = (...colours) => colours.map((Colour) => ({ Colour }));
const inSizes = (...sizes) => sizes.map((Size) => ({ Size }));

const SHOP = [
  listing("Aria Dress", "Dresses", "Hem of 40 in. Made in Peru. Cut from linen.", 120, ...inColours("Black", "Red")),
  listing("Bella Dress", "Dresses", "Hem of 38 in. Trimmed with a blue ribbon.", 320, ...inColours("Black")),
  listing("Cora Dress", "Dresses", "It has 4 pockets.", 90, ...inColours("Blue")),
  listing("Signet Ring (Gold)", "Rings", "", 80, { Metal: "Silver" }, { Metal: "Gold", price: 140 }),
  listing("Silver Moon Pendant", "Pendants", "", 60, { Metal: "Silver", inStock: false }, { Metal: "Gold" }),
  listing("Powder Skis", "Skis", "A waist of 98 cm.", 500, ...inSizes("150cm", "170cm")),
  listing("Piste Skis", "Skis", "A waist of 72 cm.", 400, ...inSizes("160cm")),
  listing("Women's Ridge Jacket", "Jackets", "For days on skis. Full zip.", 200, ...inSizes("S", "M", "L", "XL")),
  listing("Harbour Jacket", "Jackets", "Pulls on.", 150, ...inSizes("S", "M", "L")),
  listing("Summit Helmet", "Helmets", "Has a goggle clip.", 90, ...inSizes("M", "L")),
  listing("Glare Goggles", "Goggles", "Fit any helmet.", 70, ...inColours("White")),
  listing("Plain Tee", "Tees", "", 20, { Logo: "No" }, { Logo: "Yes" }),
  listing("Calm Soap", "Soaps", "Made with green tea. Weighs 4 oz. Measures 3 inches.", 5, ...inColours("White")),
  listing("Plain Soap", "Soaps", "", 5, ...inColours("Green", "White")),
  {
    ...listing("Black Diamond Headlamp", "Headlamps", "", 40, { Colour: "Black", inStock: false }, { Colour: "Red" }),
    attributes: { brand: "Black Diamond" },
  },
  {
    ...listing("Slim Wallet", "Wallets", "", 40, { Colour: "Natural Leather", inStock: false }, { Colour: "Red" }),
    attributes: { material: "Leather" },
  },
  listing("Wool Beanie", "Beanies", "", 15),
];

const first = (wanted) => ({ also: ({ products }) => expect(products[0]).toMatchObject(wanted) });
const meeting = (wish, titles) => ({
  also: ({ products }) =>
    expect(
      products
        .filter(({ reasons }) => reasons.some(({ text, status }) => text === wish && status === "meets"))
        .map(({ title }) => title),
    ).toEqual(titles),
});

describe("a shop whose fields and variants know better than its text", () =>
  testScripts(
    shopOf(() => SHOP),
    {
      ...each(["dress under 200 in black", "dress 100 to 200 in black", "under 200 in black for a dress"], {
        price: [0, 200],
        ...first({ title: "Aria Dress", variant: { options: { Colour: "Black" } } }),
      }),
      ...each(["dress under 39 in long", "dress under 39 in length", "under 39 in dress"], {
        chips: ["dress", "!Under 39 in"],
      }),
      "skis longer than 160": { chips: ["skis"], notice: "not-understood", says: /without a unit/ },
      "skis over 165 cm": first({ title: "Powder Skis", variant: { options: { Size: "170cm" } } }),
      "blue dress": meeting("Blue", ["Cora Dress"]),
      "gold signet ring": first({ variant: { options: { Metal: "Gold" } } }),
      "tee with a logo": first({ variant: { options: { Logo: "Yes" } } }),
      "women's skis": { chips: ["skis"], says: /No listing for “skis” mentions “women”/ },
      "skis for my wife": { chips: ["skis"] },
      helmet: meeting("Helmet", ["Summit Helmet"]),
      "helmet >> actually I need goggles": { chips: ["goggles"] },
      "helmet >> what about one with a goggle clip": first({ title: "Summit Helmet" }),
      "dress length under 39 in black": { chips: ["dress", "black", "!Under 39 in"] },
      "soap without green tea": { never: /Calm Soap/ },
      "calm soap >> how big is it?": { says: /3 inches/ },
      "black diamond headlamp": first({ title: "Black Diamond Headlamp" }),
      "wallet >> is it leather?": { says: /^Yes/ },
      "jacket without a zipper": { never: /Full zip/ },
      "a hat": first({ title: "Wool Beanie" }),
      "a shirt": first({ title: "Plain Tee" }),
      "harbour jacket >> what sizes are available?": { says: /S, M, L\.$/ },
      "aria dress >> where is it made?": { says: /Made in Peru/ },
      "aria dress >> what is it made of?": { says: /linen/ },
      "cora dress >> how many pockets are there?": { says: /4 pockets/ },
      "signet ring >> how much is it?": { says: /80, with options from 80 to 140/ },
      "moon pendant >> is it available in silver?": { says: /^No\..*out of stock/ },
    },
  ));

describe("a shop of drinkware", () => {
  const colours = inColours("Ash", "Cream", "Fog", "Meadow", "Plum", "Pool", "Rust", "Sand");
  testScripts(
    shopOf(() => [
      listing("Voyager Tumbler | 30 OZ", "Cups", "Also made in a 40 size.", 35, ...colours),
      listing("Voyager Straw Tumbler | 40 OZ", "Cups", "", 45, ...inColours("Ash")),
      listing("Camp Tumbler | 12 OZ", "Cups", "", 20, ...inColours("Ash")),
      { ...listing("Holiday Voyager Tumbler | 30 OZ", "Voyager", "", 50), inStock: false },
      listing("Tumbler Lid", "Spares", "", 5),
    ]),
    {
      "40 oz tumbler": first({ title: "Voyager Straw Tumbler | 40 OZ" }),
      "30 oz voyager": first({ title: "Voyager Tumbler | 30 OZ" }),
      "tumbler under 10": { notice: "nothing-matches" },
      "camp tumbler >> how much does it hold?": { says: /“Camp Tumbler \| 12 OZ”/ },
    },
  );
});
