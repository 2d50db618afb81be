import { looksPrivate } from "../../../catalog/formats/fields/privacy.ts";
import { lines, productsOf, read, workbook } from "./support.ts";

const PRIVATE = [
  ...[
    "Cost",
    "cost_price",
    "COGS",
    "Landed cost (USD)",
    "Price (cost)",
    "Buy price",
    "Trade price",
    "Price B",
    "Margin %",
  ],
  ...[
    "Supplier",
    "Vendor",
    "supplierName",
    "Internal notes",
    "Notes",
    "Description (internal)",
    "Staff comment",
    "_sync",
  ],
  ...[
    "Einkaufspreis",
    "Lieferant",
    "Coût",
    "Fournisseur",
    "Precio de compra",
    "Inkoopprijs",
    "Mark-up",
    "We pay",
    "Handelsspanne",
    "Beneficio",
    "Magazijnlocatie",
    "Себестоимость",
    "仕入先",
  ],
];

test.each(PRIVATE)("%s is withheld wherever it stands", async (name) => {
  const product = { id: "1", title: "Mug", price: 9 };
  for (const content of [
    lines(`id,title,price,${name}`, "1,Mug,9,SECRET"),
    lines(`id,title,price,specs`, `1,Mug,9,${name}=SECRET`),
    [{ ...product, [name]: "SECRET" }],
    [{ ...product, [name]: { name: "SECRET", more: "SECRET" } }],
    [{ ...product, attributes: [{ name, value: "SECRET" }] }],
    [{ ...product, variants: [{ size: "S", [name]: "SECRET" }, { size: "M" }] }],
    lines(
      { ...product, attributes: { [name]: "SECRET" } },
      { ...product, id: "2", variants: [{ id: "v", options: { [name]: "SECRET" } }] },
    ),
  ]) {
    const { products, report } = await read(content);
    expect(JSON.stringify(products)).not.toContain("SECRET");
    expect(products[0]).toMatchObject(product);
    expect(report.withheld.join()).toContain(name);
  }
});

test.each([
  "Tasting notes",
  "Internal memory",
  "Costume size",
  "Power source",
  "Fair trade",
  "Phone model",
  "Notebook size",
])("%s is not private", (name) => expect(looksPrivate(name)).toBe(false));

test("a column is withheld from every row once a value gives it away", async () => {
  const { products, report } = await read(
    lines("name,price,Who,X1,colour", "Mug,9,Acme,4,red", "Jug,9,jo@acme.example,$4.10,blue"),
  );
  expect(products.map(({ attributes }) => attributes)).toEqual([{ colour: "red" }, { colour: "blue" }]);
  expect(report.withheld).toEqual(["Who", "X1"]);
});

test("a column of sums that follow the price is withheld, whatever its name", async () => {
  const rows = [8, 15, 24, 40, 75, 120].map((price, row) => `Item ${row},${price},${price * 0.42},${1.5 + (row % 2)}`);
  const { products, report } = await read(lines("name,price,X1,litres", ...rows));
  expect(products.map(({ attributes }) => Object.keys(attributes!))).toEqual(rows.map(() => ["litres"]));
  expect(report.withheld).toEqual(["X1"]);
});

test("an empty cell hides a product only in a column of ticks", async () => {
  const titles = async (...rows: string[]) => (await productsOf(lines("name,Publish?", ...rows))).map((p) => p.title);
  expect(await titles("Mug,x", "Jug,", "Pot,x")).toEqual(["Mug", "Pot"]);
  expect(await titles("Mug,no", "Jug,")).toEqual(["Jug"]);
});

test("a hidden sheet is not read", async () => {
  const sheet = (title: string) => [
    ["name", "price"],
    [title, 9],
  ];
  const { products, report } = await read(workbook({ _plans: sheet("Jug"), shop: sheet("Mug") }));
  expect(products).toMatchObject([{ title: "Mug" }]);
  expect(report.warnings).toMatchObject([{ reason: 'the hidden sheet "_plans" was not read' }]);
});

describe("what a sheet hides", () => {
  const shop = [
    ["Name", "Price", "Extra", "Status", "Price", "Colour"],
    ["Mug", 4, "ask Bo first", "active", 9, "Red"],
    ["Jug", 6, "slow seller", "draft", 15, "Blue"],
  ];

  test("columns are withheld and reported, but a hidden status still keeps drafts out", async () => {
    const { products, report } = await read(workbook({ shop }, { columns: [[2, 4]] }));
    expect(products).toEqual([{ id: "mug", title: "Mug", price: 9, inStock: true, attributes: { colour: "Red" } }]);
    expect(report.withheld).toEqual(["Price (a hidden column)", "Extra (a hidden column)"]);
  });

  test("a column is read if the merchant names its use", async () => {
    const file = workbook({ shop }, { columns: [[1, 3]] });
    await expect(read(file)).rejects.toThrow(/Name \(hidden\)/);
    const [mug] = await productsOf(file, { columns: { Name: "title", Extra: "attribute" } });
    expect(mug).toMatchObject({ title: "Mug", attributes: { extra: "ask Bo first" } });
  });

  test("rows are skipped and reported, without the other variants of their product", async () => {
    const rows = [
      ["Group id", "Name", "Size", "Price"],
      ["1", "Tee", "S", 5],
      ["1", "Tee", "M", 10],
      ["1", "Tee", "L", 12],
      ["2", "Prototype", "M", 99],
    ];
    const { products, report } = await read(workbook({ rows }, { rows: [2, 5] }));
    expect(products).toMatchObject([{ price: 10, variants: [{ options: { size: "M" } }, { options: { size: "L" } }] }]);
    expect(report.skipped).toMatchObject([
      { place: "row 2", reason: expect.stringMatching(/hidden or filtered/) },
      { place: "row 5", title: "Prototype" },
    ]);
  });
});

test("internal tags are withheld, and labelled tags become attributes", async () => {
  const [product] = await productsOf(
    lines("name,tags", 'Mug,"gift, supplier:Acme, high-margin, _sync, Material: Clay"'),
  );
  expect(product!.attributes).toEqual({ material: "Clay", tags: ["gift"] });
});

test.each([
  ["Status", "Active", "Draft"],
  ["Status", "Sold out", "Awaiting sign-off"],
  ["Published?", "TRUE", "0"],
  ["Aktiv", "ja", "nein"],
  ["is_hidden", "no", "yes"],
  ["Show on website", "Y", "N"],
  ["Im Shop anzeigen", "ja", "nein"],
  ["Square Online Item Visibility", "visible", "hidden"],
  ["Webshop", "ja", "nee"],
  ["Gesperrt", "nein", "ja"],
  ["Estado", "Nuevo", "Descatalogado"],
  ["deleted_at", "", "2026-01-01"],
  ["State", "Texas", "archived"],
])("%s shows %s and hides %s", async (name, shown, hidden) => {
  const table = lines(`title,${name}`, `Mug,${shown}`, `Jug,${hidden}`);
  const records = lines({ id: "1", title: "Mug", [name]: shown }, { id: "2", title: "Jug", [name]: hidden });
  for (const content of [table, records]) {
    const { products, report } = await read(content);
    expect(products.map(({ title }) => title)).toEqual(["Mug"]);
    expect(report.skipped).toMatchObject([{ title: "Jug", reason: expect.stringContaining(hidden) }]);
  }
});

test("a draft is hidden by a status among its attributes", async () => {
  const shown = { id: "1", title: "Mug", attributes: { status: "refurbished" } };
  expect(await productsOf(lines(shown, { id: "2", title: "Jug", attributes: { status: "draft" } }))).toEqual([shown]);
});

test("a row that has lost its status is not shown", async () => {
  const { report } = await read(lines("name,price,status", "Mug,5,active", "Jug,6", "Pot,7,active"));
  expect(report.skipped).toMatchObject([{ place: "line 3" }]);
});

test.each([
  "javascript:alert(1)",
  " JaVa\tScript:alert(1)",
  "data:text/html,x",
  "file:///etc/passwd",
  "\\\\host\\share",
])("the link %j is dropped", async (link) => {
  const links = { url: link, image: link, cartUrl: link };
  const own = { id: "1", title: "Mug", ...links, variants: [{ id: "v", options: {}, ...links }] };
  expect(JSON.stringify(await productsOf(lines(own, { name: "Jug", ...links })))).not.toMatch(/url|image/i);
});

test("HTML becomes the text that a browser would show", async () => {
  const description =
    "<style>p{}</style><!-- cost 4 --><p>Big&nbsp;<b>m</b>ug</p><p hidden>cost 4</p><ul><li>A &amp; B<li>C</ul><script>x()</script>";
  expect(await productsOf([{ name: "Cable <USB-C> &trade;", description }])).toMatchObject([
    { title: "Cable <USB-C> ™", description: "Big mug\nA & B\nC" },
  ]);
});
