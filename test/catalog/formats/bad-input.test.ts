import { appendFileSync, truncateSync } from "node:fs";
import { tmpdir } from "node:os";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { zipSync } from "fflate";
import { UserError } from "../../../catalog/errors.ts";
import { LIMITS } from "../../../catalog/formats/limits.ts";
import { readCatalog } from "../../../catalog/formats/read.ts";
import { productSchema } from "../../../catalog/product.ts";
import { lines, read, saved, workbook } from "./support.ts";

const csv = lines("name,price,tags,status", 'Mug,9.50,"a, b",active', "Jug,12,c,active");
const records = [
  { name: "Mug", price: 9.5, variants: [{ size: "S" }] },
  { id: "j", title: "Jug" },
];
const SAMPLES = {
  CSV: csv,
  Shopify: lines("Handle,Title,Option1 Name,Option1 Value,Variant Price", "tee,Tee,Size,S,12", "tee,,,M,10"),
  WooCommerce: lines(
    "ID,Type,Name,Regular price,Parent,Attribute 1 name,Attribute 1 value(s)",
    '1,variable,Tee,,,Size,"S, M"',
    "2,variation,Tee,5,id:1,Size,S",
  ),
  Magento: lines(
    "sku,name,product_online,price,additional_attributes,configurable_variations",
    "S,Tee-S,1,5,a=b,",
    'T,Tee,1,,,"sku=S,size=S"',
  ),
  "JSON Lines": lines(...records),
  JSON: JSON.stringify({ products: records }),
  XML: "<rss><channel><item><title>Mug</title><g:price>9 USD</g:price></item><item><title>Jug</title></item></channel></rss>",
  gzip: gzipSync(csv),
  xlsx: workbook({
    Sheet: [
      ["name", "price"],
      ["Mug", 9.5],
    ],
  }),
};

async function expectCatalogOrUserError(content: Parameters<typeof read>[0]) {
  const outcome = await read(content).catch((error) => error);
  if (outcome instanceof UserError) return;
  if (!outcome.products) throw outcome;
  const ids = productSchema
    .array()
    .nonempty()
    .parse(outcome.products)
    .map(({ id }) => id);
  expect(new Set(ids).size).toBe(ids.length);
}

test.each(Object.entries(SAMPLES))("damaged %s gives a valid catalog or a clear error", (_name, sample) => {
  const edit = fc.tuple(
    fc.nat(),
    fc.nat(6),
    fc.string({ unit: fc.constantFrom(...'",;\n\r<>/&{}[]:=|\\-.0aé\0'), maxLength: 3 }),
  );
  return fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 4 }), (edits) => {
      const damaged = edits.reduce((bytes, [position, removed, added]) => {
        const at = position % bytes.length;
        return Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + removed)]);
      }, Buffer.from(sample));
      return expectCatalogOrUserError(damaged);
    }),
    { numRuns: 60 },
  );
});

test("records with any values in known fields give a valid catalog or a clear error", () => {
  const names = fc.constantFrom(
    ...`id title name price prices variants options attributes tags handle body_html status parent stock offers hasVariant @type @graph
      image currency popularity sale_price sale_end value toString constructor __proto__`.split(/\s+/),
  );
  const { record } = fc.letrec((tie) => ({
    record: fc.dictionary(names, tie("value"), { maxKeys: 6 }),
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, true, 0, -1, 1e21, "", " ", "a", "1.299", "Product", "draft"),
      tie("record"),
      fc.array(tie("value"), { maxLength: 2 }),
    ),
  }));
  return fc.assert(
    fc.asyncProperty(fc.array(record, { minLength: 2, maxLength: 4 }), (some) =>
      expectCatalogOrUserError(lines(...some.map((fields) => ({ title: "Mug", ...(fields as object) })))),
    ),
    { numRuns: 300 },
  );
});

test.each(["JSON", "XML", "gzip", "xlsx"] as const)("%s that is cut off anywhere is refused", (name) => {
  const bytes = Buffer.from(SAMPLES[name]);
  const spare = name === "xlsx" ? 22 : 1;
  return fc.assert(
    fc.asyncProperty(fc.nat(bytes.length - spare), (length) =>
      expect(read(bytes.subarray(0, length))).rejects.toThrow(UserError),
    ),
    { numRuns: 30 },
  );
});

const long = "x".repeat(LIMITS.recordBytes * 1.2);

test.each<[string, () => string | Uint8Array, RegExp]>([
  ["an empty file", () => " \n", /is empty/],
  ["a header alone", () => "name,price\n", /no products/],
  ["an empty list", () => '{"products":[]}', /no products/],
  ["nothing but drafts", () => "name,status\nMug,draft\n", /line 2: status is "draft"/],
  ["a cut row", () => csv.slice(0, -12), /middle of line 3/],
  ["a cut quote", () => csv.slice(0, 36), /line 2 is never closed/],
  [
    "a stray quote",
    () => lines("name,price,size", '"Mug,5,S', "Jug,6,M", 'Pot,7,13" wide'),
    /quote that opens on line 2/,
  ],
  ["a cut line", () => SAMPLES["JSON Lines"].slice(0, -5), /line 2.*cut off/],
  ["mostly broken lines", () => lines(...Array(20).fill("{oops}"), records[0]!), /20 of 21 records/],
  ["an unclosed item", () => SAMPLES.XML.replace("</item>", ""), /Item 1 has no closing/],
  [
    "a picture",
    () => Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", "latin1"),
    /not a product export|not text/,
  ],
  ["an old workbook", () => Buffer.from("d0cf11e0a1b11ae1", "hex"), /Save it as xlsx/],
  ["an error page", () => "<!DOCTYPE html><h1>Not found</h1>", /web page/],
  ["a long CSV field", () => `${csv}${long},1,a,active\n`, /line 4 is longer than the limit/],
  ["a long line", () => lines(...records, { title: long }), /Line 3 is longer than the limit/],
  ["a long JSON text", () => `[{"title":"${long}"}]`, /longer than the limit/],
  ["a long XML text", () => `<rss><item><title>${long}</title></item></rss>`, /longer than the limit/],
  ["too many columns", () => `name${",a".repeat(6000)}\nMug\n`, /more columns than the limit/],
  ["a row of too many cells", () => `${csv}${",".repeat(6000)}\n`, /Line 4 has more columns/],
  ["deep JSON", () => "[".repeat(100_000), /nested deeper/],
  ["a deep line", () => lines(...records, `{"a":${"[".repeat(100)}${"]".repeat(100)}}`), /Line 3 is nested deeper/],
  ["deep HTML", () => `name,description\nMug,${"<div>".repeat(100_000)}\n`, /nested deeper/],
  ["deep XML", () => "<a>".repeat(100_000), /nested deeper/],
  [
    "XML entities",
    () => `<?xml version="1.0"?><!DOCTYPE r [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>${SAMPLES.XML}`,
    /declares entities/,
  ],
  ["a zip that expands", () => zipSync({ "a.csv": new Uint8Array(30e6) }, { level: 1 }), /unpacks to more than/],
  ["an archive in an archive", () => gzipSync(SAMPLES.gzip), /archive inside/],
  [
    "a cell in a far corner",
    () => workbook({ Sheet: '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>' }),
    /spans 1048576 rows/,
  ],
])("refuses %s", async (_name, content, message) => {
  const error = await read(content()).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toMatch(message);
});

test("a broken line among sound ones is skipped and reported", async () => {
  const { report } = await read(lines(records[0]!, "{oops", records[1]!));
  expect(report).toMatchObject({ products: 2, skipped: [{ place: "line 2", reason: "it is not valid JSON" }] });
});

test("refuses a missing file, a folder and a file past the limit", async () => {
  const huge = saved(csv);
  truncateSync(huge, LIMITS.sourceBytes + 1);
  await expect(readCatalog(huge)).rejects.toThrow(/larger than the limit of 2048 MB/);
  await expect(readCatalog(`${huge}.gone`)).rejects.toThrow(/no such file/);
  await expect(readCatalog(tmpdir())).rejects.toThrow(/folder/);
});

test("refuses a file that grows while it is read", async () => {
  const path = saved(csv);
  const onProgress = (done: number) => done === csv.length && appendFileSync(path, "Pot,3,d,active\n");
  await expect(readCatalog(path, { onProgress })).rejects.toThrow(/still being written/);
});

test("stops when asked", async () => {
  const stop = new AbortController();
  await expect(read(csv, { signal: stop.signal, onProgress: () => stop.abort(new Error("enough")) })).rejects.toThrow(
    "enough",
  );
});
