import { gzipSync } from "node:zlib";
import { stringify } from "csv-stringify/sync";
import { strToU8, zipSync } from "fflate";
import iconv from "iconv-lite";
import { lines, productsOf, read, workbook } from "./support.ts";

const ROWS = [
  ["SKU", "Product Name", "Category", "Price (EUR)", "Stock", "Weight (kg)", "Description"],
  ["A1", "Café crème cup", "Kitchen > Cups", "1299.50", "4", "0.3", 'The "best" of the cups, and the one for the home'],
  ["A2", "Teapot", "Kitchen", "39.9", "0", "1.25", "Holds a litre\nand keeps it warm"],
];
const CSV = stringify(ROWS);
const PRODUCTS = [
  {
    id: "A1",
    title: "Café crème cup",
    category: "Kitchen > Cups",
    price: 1299.5,
    inStock: true,
    attributes: { weight: "0.3 kg" },
  },
  { id: "A2", title: "Teapot", category: "Kitchen", price: 39.9, inStock: false, attributes: { weight: "1.25 kg" } },
].map((product, index) => ({ ...product, currency: "EUR", description: ROWS[index + 1]![6] }));

test.each(
  Object.entries({
    clean: CSV,
    "a byte-order mark": `\ufeff${CSV}`,
    "Windows-1252": iconv.encode(CSV, "windows-1252"),
    "UTF-16 with tabs": iconv.encode(stringify(ROWS, { delimiter: "\t" }), "utf16"),
    "decomposed accents": CSV.normalize("NFD"),
    "semicolons and decimal commas": stringify(ROWS, { delimiter: ";" })
      .replace(/(\d)\.(\d)/g, "$1,$2")
      .replace("1299", "1.299"),
    "Windows line ends": CSV.replaceAll("\n", "\r\n"),
    "old Mac line ends": CSV.replaceAll("\n", "\r"),
    "no last line end": CSV.trimEnd(),
    "an upper-case header": stringify([ROWS[0]!.map((name) => name.toUpperCase()), ...ROWS.slice(1)]),
    "reversed columns": stringify(ROWS.map((row) => row.toReversed())),
    "a title, notes and empty rows": `Spring range – 2027\nName,Our shop\n\n${CSV.replace("A2", ",,,,,,\n\nA2")}\n\n`,
    "a row of totals": `${CSV},Total,,1339.40,4,,\n`,
    gzip: gzipSync(CSV),
    zip: zipSync({ "export.csv": strToU8(CSV), "__MACOSX/._export.csv": strToU8("x") }),
    xlsx: workbook({
      Cover: [["Spring range"]],
      Products: ROWS.map((row) => row.map((cell) => (isNaN(+cell) ? cell : +cell))),
    }),
  }),
)("the same table gives the same products: %s", async (_name, content) => {
  expect(await productsOf(content)).toEqual(PRODUCTS);
});

test("the encoding is found when the first accent comes late", async () => {
  const filler = Array.from({ length: 1000 }, (_, n) => `Cup ${n},${"the one for the home and garden ".repeat(10)}`);
  const text = lines("name,description", ...filler, "Café à la crème,the best of the cups");
  for (const encoding of ["utf8", "latin1"] as const) {
    expect((await productsOf(Buffer.from(text, encoding))).at(-1)!.title).toBe("Café à la crème");
  }
});

test.each([
  "Artikelnummer;Bezeichnung;Warengruppe;VK-Preis inkl. MwSt.;Bestand;EK-Preis",
  "Référence;Désignation;Catégorie;Prix TTC;Quantité;Prix d'achat",
  "Código;Nombre del producto;Categoría;Precio (€);Existencias;Proveedor",
  "Артикул;Наименование;Категория;Цена, руб.;Остаток;Закупочная цена",
  "商品コード;商品名;カテゴリ;価格;在庫数;原価",
  "Item;Description;department;sellingPrice;qtyOnHand;unitCost",
])("knows the columns %s", async (header) => {
  const { products, report } = await read(lines(header, "7;Mug;Cups;12,5;0;4,1"));
  expect(products).toMatchObject([{ id: "7", title: "Mug", category: "Cups", price: 12.5, inStock: false }]);
  expect(products[0]!.attributes).toBeUndefined();
  expect(report.withheld).toEqual([header.split(";").at(-1)]);
});

test("reads lists and stock as people and scripts write them", async () => {
  const products = await productsOf(
    lines(
      "name;sizes;ports;availability",
      "A;38,40,42;['usb', 'hdmi'];3 in stock",
      "B;1,5 l, 2 l;[];Out of stock - due in May",
    ),
  );
  expect(products.map(({ attributes, inStock }) => [attributes, inStock])).toEqual([
    [{ sizes: ["38", "40", "42"], ports: ["usb", "hdmi"] }, true],
    [{ sizes: ["1,5 l", "2 l"] }, false],
  ]);
});

describe("mapping a column", () => {
  const csv = lines("Thing,Outlay,Cost,Notes", "Mug,3,9.50,citrus");

  test("is asked for when no title can be guessed", () => expect(read(csv)).rejects.toThrow(/--column.*Thing, Outlay/));

  test("overrides every guess", async () => {
    const columns = { thing: "title", Outlay: "private", Cost: "price", Notes: "attribute" };
    expect(await productsOf(csv, { columns })).toEqual([
      { id: "mug", title: "Mug", price: 9.5, inStock: true, attributes: { notes: "citrus" } },
    ]);
  });

  test("refuses an unknown use or column", async () => {
    await expect(read(csv, { columns: { Thing: "heading" } })).rejects.toThrow(/cannot be used as "heading"/);
    await expect(read(csv, { columns: { Thing: "title", Outly: "private" } })).rejects.toThrow(/no column "Outly"/);
  });
});

test("every row that is left out is reported with its line", async () => {
  const { products, report } = await read(
    lines(
      "Our range",
      "id,name,price,details",
      '1,Mug,5,"two\r\nlines"',
      "2,,6,x",
      "3,Jug, large,7,x",
      "",
      '1,Mug,5,"two\r\nlines"',
      "4,Pot,ask,x",
    ),
  );
  expect(products.map(({ title }) => title)).toEqual(["Mug", "Pot"]);
  expect(report.skipped).toMatchObject([
    { place: "line 5", reason: "it has no title" },
    { place: "line 6", reason: "it has 5 cells where the header has 4" },
    { place: "line 8", reason: "it repeats line 3" },
  ]);
  expect(report.warnings).toEqual([{ place: "line 10", title: "Pot", reason: '"ask" is not a price' }]);
});

test("ids that are made up outlast changes of price and order", async () => {
  const idsOf = async (...rows: string[]) =>
    Object.fromEntries(
      (await productsOf(lines("name,ram,price", ...rows))).map(({ id, attributes }) => [attributes!.ram, id]),
    );
  const before = await idsOf("Book,8GB,500", "Book,16GB,700", "Pad,4GB,200");
  expect(new Set(Object.values(before)).size).toBe(3);
  expect(await idsOf("Pad,4GB,210", "Book,16GB,650", "Book,8GB,450")).toEqual(before);
});

test.each([
  ["a shared id", "id,sku,name,size,price", "T,T-S,Tee,S,12", "T,T-M,Tee,M,10"],
  ["a parent row", "sku,parent sku,name,size,price", "T-S,T,Tee S,S,12", "T,,Tee,,", "T-M,T,Tee M,M,10"],
  ["a parent that has no row", "sku,parent sku,name,size,price", "T-S,T,Tee - S,S,12", "T-M,T,Tee - M,M,10"],
  [
    "a group, without repeats",
    "id,item group id,name,size,price",
    "T-S,T,Tee,S,12",
    "T-S,T,Tee,S,12",
    "T-M,T,Tee,M,10",
  ],
  ["rows without a name", "id,sku,name,option1 name,option1 value,price", "T,T-S,Tee,Size,S,12", ",T-M,,,M,10"],
])("variants are gathered by %s", async (_name, ...rows) => {
  const variants = [
    { id: "T-S", options: { size: "S" }, price: 12 },
    { id: "T-M", options: { size: "M" }, price: 10 },
  ];
  expect(await productsOf(lines(...rows))).toMatchObject([{ id: "T", title: "Tee", price: 10, variants }]);
});

test("only the first sheet of products is read, and the others are reported", async () => {
  const header = ["SKU", "Name", "Price"];
  const { products, report } = await read(
    workbook({ Live: [header, ["1", "Mug", 1.299]], Drafts: [header, ["2", "Jug", 5]] }),
  );
  expect(products).toMatchObject([{ title: "Mug", price: 1.299 }]);
  expect(report.warnings[0]!.reason).toMatch(/"Drafts" was not read/);
});

test("rows that differ only in size and colour are variants, and other namesakes are products", async () => {
  const products = await productsOf(
    lines(
      "Name,Fabric,Colour,Size,Price,Stock",
      "Tee,cotton,Red,S,10,0",
      "Tee,wool,Red,S,30,1",
      "Tee,cotton,Blue,M,12,2",
    ),
  );
  expect(products).toMatchObject([
    {
      attributes: { fabric: "cotton" },
      variants: [
        { options: { colour: "Red", size: "S" }, price: 10, inStock: false },
        { options: { colour: "Blue", size: "M" }, price: 12, inStock: true },
      ],
    },
    { attributes: { fabric: "wool" }, price: 30 },
  ]);
});
