import * as fc from "fast-check";
import { readingsOf } from "../../../catalog/formats/fields/dates.ts";
import { parseAmount } from "../../../catalog/formats/fields/money.ts";
import { lines, productsOf, read } from "./support.ts";

const pricesOf = async (header: string, ...cells: string[]) =>
  (await productsOf(lines(`name;${header}`, ...cells.map((cell, n) => `P${n};${cell}`)))).map(({ price }) => price);

test.each([
  ["39,9", 39.9, undefined],
  ["$1,999.00", 1999, undefined],
  ["1.299,00 €", 1299, "EUR"],
  ["599 CZK", 599, "CZK"],
  ["1 299,- Kč", 1299, "CZK"],
  ["CHF 1’299.50", 1299.5, "CHF"],
  ["Rs. 1,29,999", 129999, undefined],
  ["Rs.499", 499, undefined],
  ["R$ 1.234.567,89", 1234567.89, "BRL"],
  ["$.99", 0.99, undefined],
  ["0.125", 0.125, undefined],
  ["52.0000", 52, undefined],
  ["１２００円", 1200, "JPY"],
])("reads %s", (text, value, currency) => {
  expect([parseAmount(text)?.value, parseAmount(text)?.currency]).toEqual([value, currency]);
});

test.each(["", "ask", "-5", "(5.00)", "10 - 20", "2 for 5", "1.2.3", "12,34,5", "20%", "1.5k"])(
  "%j is no price",
  (text) => {
    expect(parseAmount(text)).toBeUndefined();
  },
);

test("reads back what any locale writes", () => {
  const locale = fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "pt-BR", "sv-SE", "ru-RU");
  fc.assert(
    fc.property(fc.nat(1e10), locale, (cents, language) => {
      const text = (cents / 100).toLocaleString(language, { style: "currency", currency: "EUR" });
      expect(parseAmount(text)).toMatchObject({ value: cents / 100, currency: "EUR" });
    }),
  );
});

test("any text gives a finite amount and finite moments, or none", () => {
  const text = fc.string({ unit: fc.constantFrom(..."0123456789.,-/: 'eT€Z", "Jan"), maxLength: 16 });
  fc.assert(
    fc.property(text, (written) => {
      const numbers = [parseAmount(written)?.value ?? 0, ...readingsOf(written, true).map(({ ms }) => ms)];
      expect(numbers.every(Number.isFinite) && numbers[0]! >= 0).toBe(true);
    }),
    { numRuns: 2000 },
  );
});

test("a mark before three digits means what the rest of the file shows", async () => {
  expect(await pricesOf("price", "1.299", "39,9")).toEqual([1299, 39.9]);
  expect(await pricesOf("price", "1.299", "39.9")).toEqual([1.299, 39.9]);
  expect(await pricesOf("price", "1,299", "899")).toEqual([1299, 899]);
  expect(await pricesOf("Price (CLP)", "19.990")).toEqual([19990]);
  expect(await pricesOf("Price (KWD)", "19.990")).toEqual([19.99]);
  await expect(pricesOf("price", "1.299")).rejects.toThrow(/"1.299" at line 2 may mean 1299 or 1.299/);
});

test("minor units follow the currency", async () => {
  expect(await pricesOf("price_cents", "1999")).toEqual([19.99]);
  expect(await pricesOf("Price in minor units;currency", "1999;JPY")).toEqual([1999]);
});

describe("a sale on 10 March 2027", () => {
  const SALE = "price;sale price;sale start;sale end";

  test.each([
    [";", 8],
    ["2027-03-10;2027-03-10", 8],
    ["2027-03-11;", 10],
    [";2027-03-09", 10],
    [";2027-03-10T13:00+02:00", 10],
    [";2027-03-10 1:00 PM", 8],
    ["01.03.2027;11.03.2027", 8],
    ["1 Mar 2027;March 10, 2027", 8],
    ["46440;46460", 8],
  ])("from and until %s costs %d", async (dates, price) => {
    expect(await pricesOf(SALE, `10;8;${dates}`)).toEqual([price]);
  });

  test("takes the order of day and month from the other dates", async () => {
    expect(await pricesOf(SALE, "10;8;;01/04/2027", "10;8;;25/12/2027")).toEqual([8, 8]);
    expect(await pricesOf(SALE, "10;8;;01/04/2027", "10;8;;12/25/2027")).toEqual([10, 8]);
  });

  test.each(["01/04/2027", "soon"])("is not used, with a warning, if it ends %s", async (end) => {
    const { products, report } = await read(lines(`name;${SALE}`, `Mug;10;8;;${end}`));
    expect(products[0]!.price).toBe(10);
    expect(report.warnings[0]!.reason).toContain(end);
  });

  test("keeps the old price and tells when prices next change", async () => {
    const { products, report } = await read(lines(`name;${SALE}`, "Mug;10;8;;2027-03-20", "Jug;10;8;2027-03-15;"));
    expect(products.map(({ compareAtPrice }) => compareAtPrice)).toEqual([10, undefined]);
    expect(report.pricesChangeAt).toBe("2027-03-15T00:00:00.000Z");
  });
});

test.each([
  ["Precio;Precio oferta", "Inicio oferta;Fecha fin de la oferta"],
  ["Preis;Aktionspreis", "Aktionsbeginn;Aktionsende"],
  ["Prijs;Aanbiedingsprijs", "Geldig vanaf;Geldig t/m"],
  ["Price;Offer price", "Offer starts;Offer end date"],
])("a sale under %s holds only between %s", async (prices, dates) => {
  const rows = ["Now;10;8;01/03/2027;31/03/2027", "Past;10;8;01/01/2027;31/01/2027", "Soon;10;8;20/04/2027;"];
  const products = await productsOf(lines(`Name;${prices};${dates}`, ...rows));
  expect(products.map(({ price }) => price)).toEqual([8, 10, 10]);
});
