import { readFileSync } from "node:fs";
import iconv from "iconv-lite";
import { readCatalog } from "../../../catalog/formats/read.ts";
import { importReportSchema } from "../../../catalog/formats/report.ts";
import { productSchema } from "../../../catalog/product.ts";
import { describeWithShared, sharedPath } from "../../support/needs.ts";
import { NOW, productsOf } from "./support.ts";

const exported = (file: string) => sharedPath("data/exports", file);

describeWithShared("real exports", () => {
  test("each converts as expected.json says", async () => {
    const expectations = JSON.parse(readFileSync(exported("expected.json"), "utf8"));
    expect(expectations.length).toBeGreaterThan(20);
    for (const { file, products: count, samples, inStockAtLeast = 0, neverShown = [] } of expectations) {
      const { products, report } = await readCatalog(exported(file), { now: NOW });
      const [fewest, most] = [count, count].flat();
      const shown = JSON.stringify(products);
      expect({
        file,
        countFits: products.length >= fewest && products.length <= most,
        samples: samples.map(({ title }) => products.find((product) => product.title === title)),
        enoughInStock: products.filter(({ inStock, price }) => inStock && price).length >= inStockAtLeast,
        leaks: neverShown.filter((text) => shown.includes(text)),
      }).toMatchObject({ file, countFits: true, samples, enoughInStock: true, leaks: [] });
      productSchema.array().parse(products);
      importReportSchema.parse(report);
    }
  });

  test.each([
    ["woo-russian.csv", "windows-1251"],
    ["woo-russian.csv", "utf16"],
    ["sheet-vendure.csv", "windows-1252"],
    ["shopify-apparel.csv", "windows-1252"],
  ])("%s reads the same in %s", async (file, encoding) => {
    const bytes = iconv.encode(readFileSync(exported(file), "utf8").replaceAll("\ufeff", ""), encoding);
    expect(await productsOf(bytes)).toEqual(await productsOf(iconv.decode(bytes, encoding)));
  });

  test("a catalog in Whittle's own format is unchanged", async () => {
    const path = sharedPath("data/finding/coffee.catalog.jsonl");
    const { products } = await readCatalog(path);
    const written = readFileSync(path, "utf8").trim().split("\n");
    expect(products.map((product) => JSON.stringify(product))).toEqual(
      written.map((line) => JSON.stringify(JSON.parse(line))),
    );
  });
});
