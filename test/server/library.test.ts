import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { createWhittle, Refusal } from "../../server/library.ts";
import { useFolders } from "../support/serve.ts";
import { smallCatalog } from "../support/shop.ts";

const newFolder = useFolders();

test("a program converses about its own products, and resumes from a copy of its database file", async () => {
  const options = { catalog: smallCatalog(), model: "none", data: newFolder() };
  const whittle = await createWhittle(options);
  const { conversationId } = await whittle.start("a scarf");
  const turn = await whittle.send(conversationId, { type: "text", text: "blue linen" });
  expect(turn.products[0].title).toBe("Blue Linen Scarf");
  await expect(whittle.send(conversationId, { type: "text" })).rejects.toThrow(Refusal);
  await whittle.close();

  const copy = newFolder();
  copyFileSync(join(options.data, "whittle.db"), join(copy, "whittle.db"));
  const reopened = await createWhittle({ ...options, data: copy });
  expect(await reopened.get(conversationId)).toEqual(turn);
  await reopened.close();
});

test("a bad product is refused by its place", async () => {
  const hat = { id: "1", title: "Hat" };
  await expect(createWhittle({ catalog: [hat, { id: "2" }] })).rejects.toThrow("catalog.1.title");
  await expect(createWhittle({ catalog: [hat, hat] })).rejects.toThrow("Two products have the id 1");
});

test("a program's drafts, costs and unsafe links are left out, as a file's are", async () => {
  const attributes = { cost: 4, vendor: "Acme" };
  const catalog = [
    { id: "1", title: "Hat", url: "javascript:alert(1)", attributes },
    { id: "2", title: "Next year's hat", status: "draft" },
  ];
  const whittle = await createWhittle({ catalog, columns: { vendor: "attribute" }, model: "none" });
  const { products } = await whittle.start("hat");
  await whittle.close();
  expect(products).toMatchObject([{ id: "1" }]);
  expect(JSON.stringify(products)).toMatch("Acme");
  expect(JSON.stringify(products)).not.toMatch(/cost|javascript/i);
  expect(attributes.cost).toBe(4);
});
