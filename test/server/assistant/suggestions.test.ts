import { createWhittle } from "../../../server/library.ts";

const sized = (size: string, more = {}) => ({ id: size, options: { size }, ...more });

async function suggested(product: object) {
  const whittle = await createWhittle({ catalog: [{ id: "1", title: "Tee", price: 10, ...product }], model: "none" });
  const { products } = await whittle.start("tee");
  await whittle.close();
  return products[0];
}

test("a product with several variants lists those in stock, even if only one is left", async () => {
  const variants = [sized("S", { inStock: false }), sized("M", { price: 12, cartUrl: "/cart/m" })];
  expect((await suggested({ variants })).variants).toEqual([sized("M", { price: 12, cartUrl: "/cart/m" })]);
});

test("a lone variant leaves nothing to choose, and too many are not listed", async () => {
  expect((await suggested({ variants: [sized("S")] })).variants).toBeUndefined();
  const variants = Array.from({ length: 101 }, (_, n) => sized(String(n)));
  expect((await suggested({ variants })).variants).toEqual([]);
});

test("a cart link that the variants share gives way to the product's page", async () => {
  const product = await suggested({ url: "/tee", cartUrl: "/cart/tee", variants: [sized("S"), sized("M")] });
  expect([product, ...product.variants].map(({ cartUrl }) => cartUrl)).toEqual([undefined, undefined, undefined]);
});
