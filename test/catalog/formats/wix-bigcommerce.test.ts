import { lines, productsOf, read } from "./support.ts";

const offers = ({ variants }) =>
  variants.map(({ options, price, compareAtPrice, inStock }) => [
    Object.values(options).join("/"),
    price,
    compareAtPrice,
    inStock,
  ]);

describe("Wix", () => {
  const older = [
    "handleId,fieldType,name,description,productImageUrl,collection,sku,price,surcharge,visible,discountMode,discountValue,inventory,cost,productOptionName1,productOptionType1,productOptionDescription1,productOptionName2,productOptionType2,productOptionDescription2",
    'p1,Product,Apron,<p>Waxed.</p>,a1_b2~mv2.jpg;c3.jpg,Kitchen;Gifts,,40.0,,true,PERCENT,25.0,0,11,Colour,COLOR,"rgb(0,0,90):Navy;#fff:White",Size,DROP_DOWN,S;L',
    'p1,Variant,,,,,A1,,,true,,,3,11,,,"rgb(0,0,90):Navy",,,S',
    'p1,Variant,,,,,A2,,8.0,true,,,0,12,,,"rgb(0,0,90):Navy",,,L',
    "p1,Variant,,,,,A3,,-4.0,true,,,InStock,9,,,#fff:White,,,S",
    "p1,Variant,,,,,A4,,,false,,,5,11,,,#fff:White,,,L",
    'p2,Product,Frame,,,Walls,F,20.0,,true,AMOUNT,2.5,OutOfStock,6,Shape,DROP_DOWN,"4:3, wide;1:1",,,',
    "p3,Product,Trial,,,,,9.0,,false,PERCENT,0.0,InStock,,Size,DROP_DOWN,S,,,",
    "p3,Variant,,,,,T1,,,true,,,1,,,,S,,,",
  ];

  test("the older layout: the discount comes off the price with its surcharge", async () => {
    const { products, report } = await read(lines(...older));
    expect(products).toMatchObject([
      { id: "p1", price: 27, category: "Kitchen", image: "https://static.wixstatic.com/media/a1_b2~mv2.jpg" },
      { id: "p2", price: 17.5, compareAtPrice: 20, inStock: false, attributes: { shape: ["4:3, wide", "1:1"] } },
    ]);
    expect(products[0].attributes).toEqual({ tags: ["Kitchen", "Gifts"] });
    expect(offers(products[0])).toEqual([
      ["Navy/S", 30, 40, true],
      ["Navy/L", 36, 48, false],
      ["White/S", 27, 36, true],
    ]);
    expect(report).toMatchObject({ format: "Wix (CSV)", withheld: ["cost"], warnings: [] });
  });

  test("rows sorted by their type give the same products", async () => {
    const [header, ...rows] = older;
    const sorted = rows.toSorted((a, b) => a.split(",")[1].localeCompare(b.split(",")[1]));
    expect(await productsOf(lines(header, ...sorted))).toEqual(await productsOf(lines(...older)));
  });

  test.each(["(4.00)", "4-", "'-4", '"-4,00"'])("a surcharge of %s is negative", async (written) => {
    expect((await productsOf(lines(...older).replace("-4.0", written)))[0].price).toBe(27);
  });

  test("the newer layout: a price for each variant, media rows and pre-orders", async () => {
    const [vase] = await productsOf(
      lines(
        "handle,fieldType,name,visible,plainDescription,categorySlugs,primaryCategorySlug,media,price,strikethroughPrice,inventory,preOrderEnabled,sku,productOptionName1,productOptionType1,productOptionChoices1",
        "v,PRODUCT,Vase,TRUE,<p>Blown glass.</p>,all-products;gifts;home-decor,home-decor,,,,,,,Colour,SWATCH_CHOICES,#00f:Blue;#0f0:Green;#f00:Red",
        "v,VARIANT,,TRUE,,,,,30,35,IN_STOCK,FALSE,V1,Colour,SWATCH_CHOICES,Blue",
        "v,VARIANT,,TRUE,,,,,32,,0,TRUE,V2,Colour,SWATCH_CHOICES,Green",
        "v,VARIANT,,TRUE,,,,,32,,OUT_OF_STOCK,FALSE,V3,Colour,SWATCH_CHOICES,Red",
        "v,MEDIA,,,,,,one~mv2.png,,,,,,,,",
        "v,MEDIA,,,,,,two~mv2.png,,,,,,,,",
      ),
    );
    expect(vase).toMatchObject({
      description: "Blown glass.",
      category: "Home decor",
      image: "https://static.wixstatic.com/media/one~mv2.png",
    });
    expect(offers(vase)).toEqual([
      ["Blue", 30, 35, true],
      ["Green", 32, undefined, true],
      ["Red", 32, undefined, false],
    ]);
  });
});

describe("BigCommerce", () => {
  const header =
    "Item,ID,Name,Type,SKU,Options,Inventory Tracking,Current Stock,Price,Cost Price,Retail Price,Sale Price,Categories,Custom Fields,Product URL,Is Visible,Internal Image URL (Export),Image is Thumbnail";
  const size = (value: string) => `Type=Swatch|Name=Color|Value=Rust[#b7410e]Type=Rectangle|Name=Size|Value=${value}`;

  test("the current layout: variants take the prices that they leave out, and untracked stock sells", async () => {
    const { products, report } = await read(
      lines(
        header,
        'Product,7,Rug,physical,R,,variant,0,80.00,31.00,0.00,60.00,23;18,"[{""id"":1,""name"":""Pile"",""value"":""Low""},{""id"":2,""name"":""Supplier"",""value"":""Mill""}]",/rug/,TRUE,,',
        `Variant,7,,,R-S,${size("S")},,4,,0.00,,,,,,,,`,
        `Variant,8,,,R-L,${size("L")},,0,120.00,0.00,,,,,,,,`,
        "Image,1,,,,,,,,,,,,,,,https://cdn.example/back.jpg,FALSE",
        "Image,2,,,,,,,,,,,,,,,https://cdn.example/front.jpg,TRUE",
        "Product,8,Mat,physical,M,,none,0,15.00,0.00,18.00,0.00,23,,/mat/,TRUE,,",
        "Product,9,Trial,physical,T,,none,0,5.00,0.00,0.00,0.00,23,,/trial/,FALSE,,",
        `Variant,9,,,T-S,${size("S")},,4,,0.00,,,,,,,,`,
      ),
    );
    expect(products).toMatchObject([
      { id: "7", price: 60, url: "/rug/", image: "https://cdn.example/front.jpg" },
      { id: "8", price: 15, compareAtPrice: 18, inStock: true, cartUrl: "/cart.php?action=add&sku=M" },
    ]);
    expect([products[0].cartUrl, products[0].variants[1].cartUrl]).toEqual([undefined, "/cart.php?action=add&sku=R-L"]);
    expect([products[0].category, products[0].attributes]).toEqual([undefined, { pile: "Low" }]);
    expect(offers(products[0])).toEqual([
      ["Rust/S", 60, 80, true],
      ["Rust/L", 120, undefined, false],
    ]);
    expect(report).toMatchObject({ format: "BigCommerce (CSV)", withheld: ["Cost Price", "Supplier"], warnings: [] });
  });

  test("the variants of a product that cannot be read do not go to the one above", async () => {
    const { products, report } = await read(
      lines(
        header,
        "Product,8,Mat,physical,M,,none,0,15.00,0.00,18.00,0.00,23,,/mat/,TRUE,,",
        "Product,9,Rug",
        `Variant,9,,,R-S,${size("S")},,4,,0.00,,,,,,,,`,
      ),
    );
    expect(products.map(({ variants }) => variants)).toEqual([undefined]);
    expect(report.skipped[1]).toEqual({ place: "line 4", reason: "its product is not above it" });
  });

  test("the older layout: rules change the prices of the variants that they fit", async () => {
    const [lamp] = await productsOf(
      lines(
        "Item Type,Product ID,Product Name,Product Type,Product Code/SKU,Brand Name,Price,Retail Price,Sale Price,Allow Purchases?,Product Visible?,Product Availability,Track Inventory,Current Stock Level,Category,Stop Processing Rules,Product Custom Fields",
        'Product,3,Lamp,P,L,Acme,50.00,0.00,40.00,Y,Y,Ships in a week,by option,0,Sale;Home/Lights\\/Lamps,,"Bulb=E27;""Care=Dust; never wash"""',
        '  SKU,1,"[CS]Color=Brass:#b5a642,[RB]Size=Small",,L1,,,,,,,,,2,,,',
        '  SKU,2,"[CS]Color=Brass:#b5a642,[RB]Size=Tall, slim",,L2,,,,,,,,,2,,,',
        '  SKU,3,"[CS]Color=Black:#000000,[RB]Size=Small",,L3,,,,,,,,,0,,,',
        '  SKU,4,"[CS]Color=Black:#000000,[RB]Size=Tall, slim",,L4,,,,,,,,,2,,,',
        "  Rule,1,,,L4,,[FIXED]99.00,,,N,Y,,,,,Y,",
        '  Rule,2,"[RB]Size=Tall, slim",,,,[ADD]10.00,,,Y,Y,,,,,N,',
        "  Rule,3,,,L3,,[REMOVE]10%,,,Y,Y,,,,,N,",
      ),
    );
    expect(lamp.category).toBe("Home > Lights/Lamps");
    expect(lamp.attributes).toEqual({ brand: "Acme", bulb: "E27", care: "Dust; never wash" });
    expect(offers(lamp)).toEqual([
      ["Brass/Small", 40, 50, true],
      ["Brass/Tall, slim", 50, 60, true],
      ["Black/Small", 36, 45, false],
      ["Black/Tall, slim", 99, undefined, false],
    ]);
  });
});
