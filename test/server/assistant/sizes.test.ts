import { assistantFor, chat } from "./chat.ts";

const listing = (title, sizes, colours = ["Red", "Blue"]) => ({
  id: title,
  title,
  price: 20,
  variants: sizes.flatMap((size) =>
    colours.map((colour) => ({ id: `${title} ${size} ${colour}`, options: { Size: size, Colour: colour } })),
  ),
});

const shop = assistantFor([
  listing("Linen Shirt", ["XX-Large", "X-Large", "Large", "Medium", "Small"]),
  listing("Oxford Shirt", ["2XL", "XL", "L", "M", "S"]),
  listing("Madame L Shirt", ["XS/S"]),
  listing("Night Shirt", ["XXS-XS"]),
  listing("Desert Boot", ["38 1/2", "38", "39", "45 1/2"]),
  listing("Wrap Dress", ["10", "UK 10", "UK 12"]),
  listing("Court Shoe", ["8 M", "10 M"]),
  listing("Pleated Skirt", ["S (4-6)", "L (12-14)"]),
  listing("Park Snowboard", ["153cm", "158cm"]),
]);

const sizesMeeting = ({ products }) =>
  products
    .filter(({ reasons }) => reasons.every(({ status }) => status === "meets"))
    .map(({ variant }) => variant.options.Size)
    .sort();

test.each([
  ["shirt size L", ["L", "Large"]],
  ["large shirt", ["L", "Large"]],
  ["shirt in XL", ["X-Large", "XL"]],
  ["extra large shirt", ["X-Large", "XL"]],
  ["shirt, size xxl", ["2XL", "XX-Large"]],
  ["shirt size extra small", ["XS/S", "XXS-XS"]],
  ["a shirt, I'm a medium", ["M", "Medium"]],
  ["boot size 38", ["38"]],
  ["size 38 red boot", ["38"]],
  ["boot size 38.5", ["38 1/2"]],
  ["dress size uk 10", ["UK 10"]],
  ["shoe size 10", ["10 M"]],
  ["skirt size l", ["L (12-14)"]],
  ["snowboard size 158", ["158cm"]],
  ["dress size 12", ["UK 12"]],
])("%s is met by just its size, however the shop spells it", async (message, sizes) =>
  expect(sizesMeeting((await chat(shop, { message })).turn)).toEqual(sizes),
);

test.each(["shirt in 4XL", "boot size 45"])("%s, which the shop lacks, is owned up to", async (message) =>
  expect((await chat(shop, { message })).turn.notice.kind).toBe("nothing-matches"),
);

test("a size in a title counts beside other products' size fields", async () => {
  const products = [
    listing("Wrap Dress", ["10"]),
    { id: "a", title: "Boot, 10 Eyelets" },
    { id: "b", title: "Boot, Size 10" },
  ];
  const { turn } = await chat(assistantFor(products), { message: "boot size 10" });
  expect(turn.products[0]).toMatchObject({ id: "b", reasons: [{ status: "meets" }, { status: "meets" }] });
});

test("a refused size rules out its other spellings, and no other size", async () => {
  const talk = await chat(assistantFor([listing("Linen Shirt", ["X-Large"]), listing("Oxford Shirt", ["Large"])]), {
    message: "shirt, not XL",
  });
  expect([...(await talk.belief()).keys()]).toEqual(["Oxford Shirt"]);
});

test("X-Large alone does not make a shirt come in large", async () => {
  const talk = await chat(assistantFor([listing("Linen Shirt", ["X-Large"])]), { message: "shirt" });
  expect((await talk.say("does it come in large?")).reply).not.toMatch(/^Yes/);
  expect((await talk.say("does it come in XL?")).reply).toMatch(/^Yes/);
});

test.each([
  ["Size", ["L", "S", "XL", "Large", "M", "X-Large"], ["S", "M", "L", "XL"]],
  ["Taille", ["XL", "XS", "M", "XS"], ["XS", "M", "XL"]],
  ["Size", ["One Size", "UK 12", "UK 8", "UK 10"], ["UK 8", "UK 10", "UK 12", "One Size"]],
])("%s options come once each, smallest first", async (field, sizes, labels) => {
  const products = sizes.map((size, number) => ({ id: `${number}`, title: "Shirt", attributes: { [field]: size } }));
  const { question } = (await chat(assistantFor(products))).turn;
  expect(question.options.filter(({ kind }) => kind === "value").map(({ label }) => label)).toEqual(labels);
});

test("a typed size answers the question on the screen", async () => {
  const talk = await chat(assistantFor([listing("Linen Shirt", ["Small", "X-Large"], ["Red"])]));
  expect(talk.turn.question.topic).toBe("Size");
  await talk.say("xl please");
  expect(talk.turn.products[0].variant.options.Size).toBe("X-Large");
  expect(talk.turn.question).toBeNull();
});

test("a size and a colour that were typed are not asked", async () => {
  const talk = await chat(shop, { message: "red shirt in large" });
  const topics = [];
  for (; talk.turn.question; await talk.tap(talk.turn.question.options[0].label)) topics.push(talk.turn.question.topic);
  expect(topics).not.toContain("Size");
  expect(topics).not.toContain("Colour");
  expect(talk.turn.products[0].variant.options).toEqual({ Size: expect.stringMatching(/^L/), Colour: "Red" });
});
