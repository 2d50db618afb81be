import { keyOf, remembering, wordsOf } from "./text.ts";

/** Private wherever they occur in a name, so also inside compounds. */
const STEMS = `supplier, wholesale, margin, markup, profit, internal, private, confidential, secret, password, commission,
  purchas, procure, reorder, warehouse, distributor, dropship, landed, costprice, unitcost,
  consignor, backoffice, acquisition, einstand, bezugsquelle, handelsspanne, rohertrag, kalkulation, kreditor, umsatz,
  distribuidor, notitie, groothandel, magazijn, crediteur, omzet, einkauf, lieferant, kosten, marge, aufschlag, gewinn, bemerkung, notiz, anmerkung, kommentar, lagerort, lagerplatz,
  händler, großhandel, grosshandel, vertraulich, deckungsbeitrag, fournisseur, achat, revient, grossist, remarque,
  commentaire, proveedor, mayorista, ganancia, observacion, comentario, fornitore, acquisto, ingrosso, ricarico,
  fornecedor, atacado, observaç, leverancier, inkoop, kostprijs, opmerking, leverantör, leverandør, inköp, innkjøp,
  indkøb, dostawc, zakup, marża, hurtow, dodavatel, nákup, tedarikçi, maliyet, поставщик, постачальник, закуп,
  себестоим, собіварт, оптов, маржа, наценка, прибыль, примечан, комментар, заметк, 原価, 仕入, 備考, 利益, 成本, 进价, 进货, 供应商,
  备注, 利润, 원가, 공급, 매입`;

/** Private only as whole words: "cost", but not "costume". */
const WORDS = `cost, costs, cogs, buy, buying, bought, paid, trade, dealer, reseller, b2b, vendor, vendors, source, sourcing,
  sourced, note, notes, comment, comments, remark, remarks, memo, todo, staff, admin, employee, buyer, owner, manager,
  contact, email, mail, telephone, tel, fax, token, invoice, po, moq, bin, aisle, revenue, download, downloads, rebate, royalty, fee, fees, fob, exw,
  gp, gm, roi, cp, ek, hek, intern, interne, interno, interna, interni, coût, coûts, coste, costo, costos, custo, compra,
  pay, turnover, verkauft, verkocht, ventas, vendidos, beneficio, ubicación, almacén, lucro, utilidad, nota, notas, koszt, uwagi, winst, alış, опт`;

/** Names in which a private word is innocent. */
const INNOCENT = new RegExp(
  [
    "(tasting|flavou?r|scent|fragrance|aroma|cupping|top|middle|heart|base|fit|care|sizing) ?notes?",
    "notes? de (tete|coeur|fond|degustation|cata)",
    "internal ?(memory|storage|dimensions?|diameter|width|height|length|depth|volume|capacity|pockets?|material)",
    "(memoire|memoria|stockage) intern[ea]|interner speicher|interne? (opslag|geheugen)",
    "(apple|google|samsung|garmin) pay",
    "(power|light|energy|heat|fuel|water|protein) ?source",
    "download speed|fair ?trade|contact ?lens|bin ?(capacity|size|volume)",
  ].join("|"),
  "g",
);

const stems = new RegExp(STEMS.split(",").map(keyOf).join("|"));
const words = new Set(WORDS.split(",").map(keyOf));
const PRICE = /price|preis|prix|precio|prezzo|preco|prijs|pris\b|\bcena\b|fiyat|цена|価格|价格/;

/** Whether a column, field or attribute may hold something that only the merchant should see. Doubt counts as yes. */
export const looksPrivate = remembering((name) => {
  const text = wordsOf(name).replace(INNOCENT, "");
  return (
    name.startsWith("_") ||
    /^(phone( number| no)?|location|lead time|shelf|net|netto|map|pa( ht)?|factory|customer|to do|return rate|rep|sales( rep)?|(total|units|monthly|annual) (sales|sold))$|^last order|\b(do not|not for|mark up|(edited|created|updated|checked) by)\b/.test(
      text,
    ) ||
    text.split(" ").some((word) => words.has(word.replace(/(?<=\D)\d+$/, "")) || stems.test(word))
  );
});

/** A price other than the selling price is often a trade or purchase price. "Price range" is not one. */
export const namesAPrice = remembering((name) => {
  const text = wordsOf(name);
  return PRICE.test(text) && !/range|band|segment|class/.test(text);
});

/** Whether a value gives away a column whose name says nothing: an e-mail address or a sum of money. */
export function revealsPrivate(value: string): boolean {
  return value.length < 200 && /[\w.]@[\w-]+\.\w|^[$€£¥₹] ?\d[\d.,]*$|^\d[\d.,]* ?([$€£]|USD|EUR|GBP)$/.test(value);
}

/**
 * Whether a column of numbers is what the products cost the shop, or earn it: sums with decimals that stay a good
 * part of the price, from cheap products to dear ones. No measure of a product follows its price so closely.
 */
export function followsPrice(pairs: [value: number, price: number][]): boolean {
  const within = pairs.filter(([value, price]) => value > 0.15 * price && value < price).map(([value]) => value);
  if (within.length < Math.max(5, 0.9 * pairs.length)) return false;
  within.sort((a, b) => a - b);
  const tenth = Math.floor(within.length / 10);
  const hasDecimals = within.filter((value) => !Number.isInteger(value)).length >= within.length / 3;
  return hasDecimals && within.at(-1 - tenth)! >= 4 * within[tenth]!;
}

/** Shops tag products for their own use too: "supplier:acme", "_hidden", "low-margin". */
export const isPrivateTag = remembering((tag) => {
  const label = /^[^:=]+(?=[:=])/.exec(tag)?.[0];
  if (label) return looksPrivate(label);
  return (
    tag.startsWith("_") || /\b(supplier|wholesale|margin|cost|cogs|internal|dropship\w*|do not)\b/.test(wordsOf(tag))
  );
});
