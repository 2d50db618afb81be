import { SaxesParser } from "saxes";
import { demoImage, demoProducts } from "../../../catalog/demo/shop.ts";
import { productSchema } from "../../../catalog/product.ts";

const products = demoProducts();
const variants = products.flatMap((product) => product.variants!);

test("is the same valid catalog of several hundred products on every call", () => {
  expect(products.length).toBeGreaterThan(300);
  expect(products.map((product) => productSchema.parse(product))).toEqual(demoProducts());
  expect(new Set([...products, ...variants].map(({ id }) => id)).size).toBe(products.length + variants.length);
});

test("has sales, sold-out products and sold-out variants of products in stock", () => {
  expect(products.some((product) => product.compareAtPrice! > product.price!)).toBe(true);
  expect(products.some((product) => !product.inStock)).toBe(true);
  expect(products.some((product) => product.inStock && product.variants!.some(({ inStock }) => !inStock))).toBe(true);
});

test("serves a well-formed picture for every image address, and nothing else", () => {
  for (const url of new Set(variants.map(({ image }) => image!))) {
    const svg = demoImage(/^\/demo\/(.+)\.svg$/.exec(url)![1]!);
    expect(svg).toMatch(/^<svg /);
    new SaxesParser().write(svg!).close();
  }
  for (const name of ["", "mug", "mug-plaid", "constructor-red", "../mug-red"]) expect(demoImage(name)).toBeUndefined();
});
