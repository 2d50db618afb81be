import { deserialize, serialize } from "node:v8";
import * as fc from "fast-check";
import { buildIndex } from "../../../catalog/facets/build.ts";
import { findAmounts } from "../../../catalog/facets/quantities.ts";
import { Shelf } from "../../../catalog/facets/shelf.ts";
import { deniedTerm, spellingKey, termsOf } from "../../../catalog/facets/words.ts";

const shelve = (listings) =>
  new Shelf(buildIndex(listings.map((listing, number) => ({ id: `p${number}`, title: "Thing", ...listing }))));
const labelsOf = (shelf, name) => {
  const facet = shelf.facet(name);
  return facet ? shelf.index.valueLabels.slice(facet.firstValue, facet.endValue) : [];
};
/** Every way to pick one entry from each list. */
const crossed = (...lists) =>
  lists.reduce((rows, list) => rows.flatMap((row) => list.map((entry) => [...row, entry])), [[]]);

describe("amounts", () => {
  test.each([
    ["1.37kg", 1370, "weight"],
    ['13.3"', 0.33782, "length"],
    ["1TB", 1000, "data"],
    ["7-1/2 in.", 0.1905, "length"],
    ["1,5 l", 1.5, "volume"],
    ["12,000 BTU", 12000, "heat"],
    ["18-Volt", 18, "voltage"],
    ["Set of 4", 4, "pack"],
  ])("reads %s", (text, base, dimension) => expect(findAmounts(text)).toMatchObject([{ base, unit: { dimension } }]));

  test.each(["2 in 1 laptop", "5G phone", "model X200g"])("finds none in %s", (text) =>
    expect(findAmounts(text)).toEqual([]),
  );

  test("spellings of one amount share a search term", () => expect(termsOf("1000ml")[0]).toBe(termsOf("1 Litre")[0]));
});

describe("attributes", () => {
  test("spellings merge under the commonest", () => {
    const shelf = shelve(
      ["Navy Blue", "navy-blue", "Navy Blue", "Gray", "grey", "grey", "n/a"].map((colour) => ({
        attributes: { colour },
      })),
    );
    expect(labelsOf(shelf, "attribute:colour")).toEqual(["Blue", "Grey", "Navy Blue"]);
    expect(spellingKey("C++")).not.toBe(spellingKey("C"));
  });

  test("amounts in different units line up, and a unit in the name counts", () => {
    const shelf = shelve(
      ["1TB", "256GB", "512 GB"].map((storage, place) => ({ attributes: { storage, "weight (kg)": 1 + place } })),
    );
    expect(labelsOf(shelf, "attribute:storage")).toEqual(["256GB", "512 GB", "1TB"]);
    expect(shelf.facet("attribute:weight (kg)")).toMatchObject({ form: "amount", dimension: "weight" });
  });

  test("tags are yes/no questions, and a choice where they end alike", () => {
    const shelf = shelve([["rubber sole", "vegan"], ["leather sole"]].map((tags) => ({ attributes: { tags } })));
    expect(shelf.facet("tags:tags").form).toBe("flags");
    expect(labelsOf(shelf, "slot:sole")).toEqual(["Leather sole", "Rubber sole"]);
  });

  test("model codes give way to the families that people know", () => {
    const shelf = shelve(
      ["Acme Turbo 7200U", "Acme Turbo 8250U", "Acme Eco N3350"].map((processor) => ({ attributes: { processor } })),
    );
    expect(labelsOf(shelf, "attribute:processor")).toEqual(["Acme", "Acme Eco", "Acme Turbo"]);
  });

  test.each([
    ["sku", ["red-shoe", "blue-shoe"]],
    ["releaseDate", ["spring", "autumn"]],
    ["launched", ["2021-03-04", "2022-05-06"]],
    ["internal", ["AB1234", "AB1299"]],
    ["number", [40012345, 40012346]],
    ["page", ["https://shop.example/a", "https://shop.example/b"]],
  ])("%s is never asked about", (name, values) =>
    expect(
      shelve(values.map((value) => ({ attributes: { [name]: value } }))).facet(`attribute:${name}`).answerable,
    ).toBe(0),
  );
});

describe("facets read out of text", () => {
  const taps = shelve(
    crossed(
      ["Aquor", "Brisko", "Corvan"],
      ["1-Handle", "2-Handle"],
      ["Kitchen", "Bathroom"],
      ["Chrome", "Brushed Nickel", "White", "Almond"],
    ).map(([brand, handles, room, finish]) => ({ title: `${brand} 8 in. ${handles} ${room} Faucet in ${finish}` })),
  );

  test("brands, kinds, counts and finishes each make their own facet", () => {
    expect(labelsOf(taps, "brand")).toEqual(["Aquor", "Brisko", "Corvan"]);
    expect(labelsOf(taps, "kind")).toEqual(["Bathroom faucet", "Faucet", "Kitchen faucet"]);
    expect(labelsOf(taps, "count:handle")).toEqual(["1-Handle", "2-Handle"]);
    expect(labelsOf(taps, "text:colour")).toEqual(
      expect.arrayContaining(["Chrome", "Brushed nickel", "White", "Almond"]),
    );
  });

  test("almond is a flavour among biscuits and not among faucets", () => {
    const biscuits = shelve(
      ["Almond", "Lemon", "Orange", "Hazelnut"].map((flavour) => ({ title: `${flavour} Cookies` })),
    );
    expect(labelsOf(biscuits, "text:flavour or scent")).toEqual(
      expect.arrayContaining(["Almond", "Nuts", "Citrus", "Lemon"]),
    );
    expect(taps.facet("text:flavour or scent")).toBeUndefined();
  });

  test("words that fill one slot and exclude each other become a question", () => {
    const shirts = shelve(
      crossed(["long", "short"], ["mandarin", "spread"], [1, 2]).map(([sleeves, collar]) => ({
        title: "Linen Shirt",
        description: `It has a ${collar} collar, and ${sleeves} sleeves.`,
      })),
    );
    expect(labelsOf(shirts, "slot:sleeve")).toEqual(["Long sleeves", "Short sleeves"]);
    expect(shirts.facet("slot:collar").question).toBe("What kind of collar?");
  });

  test("another language gets no English grammar", () => {
    const shelf = shelve(
      crossed(["Chemisier", "Manteau", "Chaussure"], ["soyeux", "doublé", "fleuri"]).map((words) => ({
        title: words.join(" "),
      })),
    );
    expect(shelf.facets).toEqual([]);
    expect(shelf.postingsOfAll(termsOf("double"))).toHaveLength(3);
  });
});

describe("search terms", () => {
  test("what a listing denies is not what it has", () => {
    const shelf = shelve([{ title: "Sugar-free jam" }, { title: "Jam with no sugar" }, { title: "Jam with sugar" }]);
    expect(shelf.postings("sugar")).toHaveLength(1);
    expect(shelf.postings(deniedTerm("sugar"))).toHaveLength(2);
  });

  test("a variant does not take its siblings' options from the description", () => {
    const variants = ["red", "blue"].map((colour) => ({ id: colour, options: { colour } }));
    const shelf = shelve([{ description: "Comes in red and blue.", variants }]);
    expect([0, 1].map((offer) => shelf.mentions(offer, "blue"))).toEqual([false, true]);
  });
});

test("any products are indexed, found again, and survive a trip to disk", () => {
  const text = fc.oneof(
    fc.string({ unit: "grapheme", maxLength: 20 }),
    fc.constantFrom("0 kg", "1/0 in", "__proto__", "constructor", "red 2-Pack", " > "),
  );
  const listing = fc.record(
    {
      title: text.filter((title) => title !== ""),
      description: text,
      category: text,
      price: fc.nat(100),
      attributes: fc.dictionary(
        fc.constantFrom("size", "brand", "constructor", ""),
        fc.oneof(text, fc.integer(), fc.boolean(), fc.array(text)),
      ),
      variants: fc.array(
        fc.record({ id: fc.constant("v"), options: fc.record({ size: text }), inStock: fc.boolean() }),
        { maxLength: 3 },
      ),
    },
    { requiredKeys: ["title"] },
  );
  fc.assert(
    fc.property(fc.array(listing, { minLength: 1, maxLength: 8 }), (listings) => {
      const shelf = new Shelf(deserialize(serialize(shelve(listings).index)));
      listings.forEach(({ title }, number) => expect(shelf.find(`p${number}`).title).toBe(title));
      for (const facet of shelf.facets)
        for (let value = facet.firstValue; value < facet.endValue; value++)
          expect(shelf.valueOf(facet, shelf.index.valueKeys[value])).toBe(value);
    }),
  );
});
