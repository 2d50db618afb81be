import { demoProducts } from "../../../catalog/demo/shop.ts";
import { lines, productsOf, read } from "./support.ts";

test("Whittle's own format is unchanged, as lines or as a list", async () => {
  const odd = {
    id: "007",
    title: " A  &amp; B",
    attributes: { "Screen Size": "8", ram: 8, hdmi: true, ports: ["usb", 2] },
  };
  const products = [...demoProducts().slice(0, 20), odd];
  expect(await productsOf(lines(...products))).toEqual(products);
  expect(await productsOf(products)).toEqual(products);
  expect(await productsOf(lines(odd))).toEqual([odd]);
});

test("Shopify CSV: variants, stock rules, drafts and image rows", async () => {
  const { products, report } = await read(
    lines(
      "Handle,Title,Vendor,Option1 Name,Option1 Value,Variant Price,Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Image Src,Fit (product.metafields.custom.fit),Supplier (product.metafields.custom.supplier),Status",
      "tee,Tee,Acme,Size,S,12,shopify,0,deny,https://x.example/1.jpg,Slim,Mill,active",
      "tee,,,,M,10,shopify,0,continue,,,,",
      "tee,,,,L,14,,0,deny,,,,",
      "tee,,,,XL,14,shopify,,deny,,,,",
      "tee,,,,,,,,,https://x.example/2.jpg,,,",
      "cap,Cap,Acme,Size,S,5,,,,,,,draft",
      "cap,Cap,Acme,Size,M,5,,,,,,,",
      "mug,Mug,Acme,Title,Default Title,7,shopify,-1,deny,,,,active",
    ),
  );
  expect(products).toMatchObject([
    {
      id: "tee",
      price: 10,
      url: "/products/tee",
      inStock: true,
      variants: [false, true, true, true].map((inStock) => ({ inStock })),
    },
    { id: "mug", price: 7, inStock: false },
  ]);
  expect(products[0]!.attributes).toEqual({ brand: "Acme", fit: "Slim" });
  expect(products[1]!.variants).toBeUndefined();
  expect(report.skipped.map(({ place }) => place)).toEqual(["line 6", "line 7", "line 8"]);
});

test("Shopify JSON: the wrapper, cart links and unpublished products", async () => {
  const variants = [{ id: 11, option1: "S", price: "9.50", compare_at_price: "12.00", available: false }];
  const tee = { id: 1, title: "Tee", handle: "tee", body_html: "<p>Soft</p>", options: [{ name: "Size" }], variants };
  expect(
    await productsOf({ products: [tee, { ...tee, id: 2, status: "draft" }, { ...tee, id: 3, published_at: null }] }),
  ).toMatchObject([
    {
      id: "1",
      price: 9.5,
      compareAtPrice: 12,
      inStock: false,
      variants: [{ options: { size: "S" }, cartUrl: "/cart/11:1?storefront=true" }],
    },
  ]);
});

test("WooCommerce CSV: parents by id, escapes, private attributes and pending products", async () => {
  const { products, report } = await read(
    lines(
      "ID,Type,SKU,Name,Published,Description,In stock?,Regular price,Categories,Parent,Attribute 1 name,Attribute 1 value(s),Attribute 1 visible",
      "11,variation,,Tee - S,1,,backorder,12,,id:10,Size,S,",
      '10,variable,,Tee,1,One\\nTwo,1,,"Sale, Tops\\, tees > Short",,Size,"S, M",1',
      "12,variation,,Tee - M,0,,1,5,,id:10,Size,M,",
      '20,"simple, virtual",,Song,1,,0,2,,,Made by,Acme,0',
      "30,variable,cap,Cap,2,,1,,,,Size,S,1",
      "31,variation,,Cap - S,1,,1,4,,cap,Size,S,",
      "41,variation,,Lost - S,1,,1,4,,id:40,Size,S,",
    ),
  );
  expect(products).toEqual([
    {
      ...{
        id: "10",
        title: "Tee",
        description: "One\nTwo",
        category: "Tops, tees > Short",
        price: 12,
        inStock: true,
        url: "/?p=10",
      },
      variants: [{ id: "11", options: { size: "S" }, price: 12, inStock: true, cartUrl: "/?add-to-cart=11" }],
    },
    { id: "20", title: "Song", price: 2, inStock: false, url: "/?p=20", cartUrl: "/?add-to-cart=20" },
  ]);
  expect(report.skipped.map(({ place }) => place)).toEqual(["line 4", "line 6", "line 7", "line 8"]);
  expect(report.withheld).toEqual(["Made by"]);
});

test("WooCommerce CSV in a language with no dictionary is read by the order of its columns", async () => {
  const header = Array.from({ length: 39 }, (_, n) => `ზ${String.fromCharCode(0x10d0 + (n % 30)).repeat(1 + n / 30)}`);
  header[0] = "ID";
  for (const n of [18, 19, 20, 21]) header[n] += n === 18 ? " (kg)" : " (cm)";
  const row = (id: string, published: string) => {
    const cells = {
      0: id,
      1: "simple",
      3: "Mug",
      4: published,
      6: "visible",
      11: "taxable",
      13: "0",
      23: "SECRET",
      24: "8",
      25: "10",
      26: "Cups",
    };
    return [...header.map((_, n) => cells[n] ?? ""), "Colour", "Red", "1", "1"].join();
  };
  const products = await productsOf(
    lines([...header, "ა 1", "ბ 1", "გ 1", "დ 1"].join(), row("1", "1"), row("2", "-1")),
  );
  expect(products).toMatchObject([{ title: "Mug", price: 8, compareAtPrice: 10, category: "Cups", inStock: false }]);
  expect(products[0]!.attributes).toEqual({ colour: "Red" });
});

test("Google feed: groups, a running sale, shipping prices and costs", async () => {
  const item = (size: string, more: string) => `<item><g:id>j-${size}</g:id><title>Jeans - Size ${size}</title>
    <g:item_group_id>j</g:item_group_id><g:size>${size}</g:size><g:color>Navy</g:color><g:price>30.00 GBP</g:price>
    <g:shipping><g:price>1.00 GBP</g:price></g:shipping><g:cost_of_goods_sold>9 GBP</g:cost_of_goods_sold>
    <g:custom_label_0>clear out</g:custom_label_0><description>Very <b>blue</b> & soft</description>${more}</item>`;
  const sale = `<g:sale_price>20.00 GBP</g:sale_price><g:popularity_rank>95.5</g:popularity_rank>
    <g:sale_price_effective_date>2027-03-01T00:00-0800/2027-03-31T00:00-0800</g:sale_price_effective_date>
    <g:product_detail><g:attribute_name>Rise</g:attribute_name><g:attribute_value>High</g:attribute_value></g:product_detail>`;
  const feed = `\n<?xml version="1.0"?><rss><channel><title>Shop</title>${item("8", sale)}${item("10", "<g:availability>out_of_stock</g:availability>")}</channel></rss>`;
  expect(await productsOf(feed)).toEqual([
    {
      ...{
        id: "j",
        title: "Jeans",
        description: "Very blue & soft",
        price: 20,
        compareAtPrice: 30,
        currency: "GBP",
        inStock: true,
      },
      ...{ popularity: 95.5, attributes: { color: "Navy", rise: "High" } },
      variants: [
        { id: "j-8", options: { size: "8" }, price: 20, compareAtPrice: 30, inStock: true },
        { id: "j-10", options: { size: "10" }, price: 30, inStock: false },
      ],
    },
  ]);
});

test("Magento: children, special prices, store views and disabled products", async () => {
  const products = await productsOf(
    lines(
      "sku,store_view_code,product_type,categories,name,product_online,visibility,price,special_price,special_price_to_date,qty,additional_attributes,configurable_variations",
      "T-S,,simple,,Tee-S,1,Not Visible Individually,20,15,3/31/27,5,size=S,",
      "T-M,,simple,,Tee-M,2,Not Visible Individually,10,,,5,size=M,",
      'T,,configurable,Default Category/Men/Tops,Tee,1,"Catalog, Search",,,,0,"material=Cotton|Linen,cost=4,has_options=1","sku=T-S,size=S|sku=T-M,size=M"',
      "T,de,configurable,,Hemd,,,,,,,,",
      "T,default,configurable,,Classic Tee,,,,,,,,",
      'C,,simple,,Cap,1,"Catalog, Search",5,,,1,,',
      "C,default,simple,,,2,,,,,,,",
      "P,,simple,,Part,1,Not Visible Individually,5,,,1,,",
    ),
  );
  expect(products).toEqual([
    {
      ...{ id: "T", title: "Classic Tee", category: "Men > Tops", price: 15, compareAtPrice: 20, inStock: true },
      attributes: { material: ["Cotton", "Linen"] },
      variants: [{ id: "T-S", options: { size: "S" }, price: 15, compareAtPrice: 20, inStock: true }],
    },
  ]);
});

test("Squarespace: continued rows, sales that are on, and hidden products", async () => {
  const products = await productsOf(
    lines(
      "Product ID [Non Editable],Variant ID [Non Editable],Product Page,Product URL,Title,Option Name 1,Option Value 1,Price,Sale Price,On Sale,Stock,Visible",
      "p1,v1,shop,rose,Rose,Size,S,10.00,7.00,Yes,Unlimited,Yes",
      ",v2,,,,Size,L,12.00,1.00,No,0,",
      "p2,v3,shop,iris,Iris,Size,S,3.00,0.00,No,1,No",
      ",v4,,,,Size,L,4.00,0.00,No,1,",
    ),
  );
  expect(products).toMatchObject([
    {
      id: "p1",
      url: "/shop/p/rose",
      price: 7,
      variants: [
        { price: 7, inStock: true },
        { price: 12, inStock: false },
      ],
    },
  ]);
});

describe("JSON-LD", () => {
  const offers = (price: unknown, availability = "InStock") => ({
    price,
    priceCurrency: "EUR",
    availability: `https://schema.org/${availability}`,
  });
  const mug = {
    "@type": "Product",
    sku: "m",
    name: "Mug",
    offers: { "@type": "AggregateOffer", lowPrice: "1.250", priceCurrency: "EUR" },
  };
  const tee = {
    ...{
      "@type": "ProductGroup",
      productGroupID: "t",
      name: "Tee",
      brand: { name: "Acme" },
      weight: { value: 0.2, unitCode: "KGM" },
    },
    hasVariant: [
      { "@type": "Product", sku: "t-s", size: "S", offers: offers("12.00", "OutOfStock") },
      { "@type": "Product", sku: "t-m", size: "M", offers: [{ priceSpecification: offers(14) }] },
    ],
  };
  const list = { "@type": "ItemList", itemListElement: [mug, tee].map((item) => ({ "@type": "ListItem", item })) };

  test.each([
    ["a list", [mug, tee]],
    ["a graph", { "@graph": [{ "@type": "Organization", name: "Shop" }, mug, tee] }],
    ["an ItemList", list],
    ["a web page", `<!doctype html><script type="application/ld+json">${JSON.stringify(list)}</script>`],
  ])("in %s", async (_name, content) => {
    expect(await productsOf(content)).toMatchObject([
      { id: "m", price: 1.25, currency: "EUR" },
      {
        ...{ id: "t", price: 12, currency: "EUR", attributes: { brand: "Acme", weight: "0.2 kg" } },
        variants: [
          { options: { size: "S" }, inStock: false },
          { options: { size: "M" }, price: 14, inStock: true },
        ],
      },
    ]);
  });
});

describe("plain records", () => {
  const mug = {
    id: 1,
    name: "Mug",
    price: { amount: "9.50", currency: "EUR" },
    images: [{ src: "/m.jpg" }],
    specs: { Volume: "300ml" },
    inventory: { quantity: 0 },
  };
  const xml = `<shop><products><product id="1"><name>Mug</name><price currency="EUR">9,50</price><images><image>/m.jpg</image></images>
    <param name="Volume">300ml</param><stock>0</stock></product></products></shop>`;

  test.each([
    ["a wrapper among other lists", { users: [{ name: "Jo" }], data: { products: [mug] } }],
    ["one list of any name", { crockery: [mug] }],
    ["a map by id", { 1: mug }],
    ["one object", mug],
    ["XML", xml],
  ])("in %s", async (_name, content) => {
    expect(await productsOf(content)).toEqual([
      {
        id: "1",
        title: "Mug",
        price: 9.5,
        currency: "EUR",
        inStock: false,
        image: "/m.jpg",
        attributes: { Volume: "300ml" },
      },
    ]);
  });
});
