import { jest } from "@jest/globals";
import { demoProducts } from "../../../../catalog/demo/shop.ts";
import { Meaning } from "../../../../server/models/embedding/meaning.ts";
import { describeWithEmbeddedModel } from "../../../support/embedded-model.ts";
import { converse, shopOf, testScripts } from "./shopper.ts";

describeWithEmbeddedModel("needs, with the embedded model", () => {
  let meaning: Meaning;
  const shop = shopOf(
    () => demoProducts().filter((_, place) => place % 2 === 0),
    async (shelf) => {
      meaning = new Meaning(shelf);
      await meaning.ready;
      return meaning;
    },
  );
  beforeAll(shop, 240_000);

  testScripts(shop, {
    "something to keep coffee hot": {
      also: ({ products }) => expect(products.map(({ title }) => title).join()).toMatch(/Insulated/),
    },
    "something for rainy days": { top: /Rain Jacket/ },
    "something to keep my head warm": {
      also: ({ products }) => expect(products.map(({ title }) => title).join()).toMatch(/Beanie/),
    },
    "anything to block out noise, under 250": { top: /Headphones/, price: [0, 250] },
    "something that smells nice": { top: /Candle/ },
    "something to grow herbs in": { top: /Planter/ },
    "something to mow my lawn": { notice: "not-sold" },
    "lawn mower": { notice: "not-sold" },
    "I love my cat": { notice: "not-understood" },
  });

  test("the model is not asked when words are enough", async () => {
    const locate = jest.spyOn(meaning, "locate");
    await converse(await shop(), "a waterproof jakcet for my wife under 200 >> no wool >> cheaper >> is it warm?");
    expect(locate).not.toHaveBeenCalled();
    await converse(await shop(), "something to chop onions");
    expect(locate).toHaveBeenCalled();
  });
});
