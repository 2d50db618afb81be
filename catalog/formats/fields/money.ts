import { remembering } from "./text.ts";

const CODES = new Set(Intl.supportedValuesOf("currency"));

/** Longer signs come first. A bare "$" or "kr" names no one currency. */
const SIGNS = Object.entries({
  USD: /US\$|\bus dollars?\b/i,
  CAD: /CA?\$/,
  AUD: /AU?\$/,
  NZD: /NZ\$/,
  BRL: /R\$|\breais\b/i,
  EUR: /€|\beuros?\b/i,
  GBP: /£|\bpence\b/i,
  INR: /₹|\brupees?\b/i,
  JPY: /円|\byen\b/i,
  CNY: /元|\brmb\b/i,
  KRW: /₩|원/,
  RUB: /₽|руб/i,
  UAH: /₴|грн/i,
  PLN: /zł/i,
  CZK: /kč/i,
  TRY: /₺|\bTL\b/,
  ILS: /₪/,
  THB: /฿/,
  VND: /₫/,
  PHP: /₱/,
  NGN: /₦/,
  IDR: /\bRp\b/,
});

/** The ISO code of the currency that a price, a header or a cell names. */
export const currencyIn = remembering((text): string | undefined => {
  const codes = text.toUpperCase().match(/(?<!\p{L})[A-Z]{3}(?!\p{L})/gu) ?? [];
  // "ALL" and "TOP" are currencies too, but in a header they are words.
  const code = codes.find((word) => CODES.has(word) && (text.length === 3 || !/ALL|TOP|CUP/.test(word)));
  return code ?? SIGNS.find(([, sign]) => sign.test(text))?.[0];
});

/** How many decimals the currency has. */
export const minorDigits = remembering(
  (currency) =>
    new Intl.NumberFormat("en", { style: "currency", currency }).resolvedOptions().maximumFractionDigits ?? 2,
);

export interface Amount {
  /** With a lone mark before three digits, as in "1.299", this takes the mark to group thousands. */
  value: number;
  /** The mark that the text proves to be the decimal one. */
  decimalMark?: "." | ",";
  /** The lone mark before three digits. */
  doubtfulMark?: "." | ",";
  currency?: string;
  hasSign?: boolean;
}

const PRICE_TEXT = /^([^\d]*?)(\d(?:[\d.,' ]*\d)?|(?<!\p{L})[.,]\d+)(?:[.,][-–—]*)?([^\d]*)$/u;
const GROUPED = /^\d{1,3}(?:([.,' ])\d{2,3}(?=\1))*[.,' ]\d{3}$/;

/** Reads a price as people write it: "39,9", "$1,999.00", "1.299,00 €", "Rs. 1,29,999", "599,- Kč". */
export const parseAmount = remembering((written): Amount | undefined => {
  if (written.length > 60) return undefined;
  const text = written.normalize("NFKC").replaceAll("’", "'").trim();
  if (/^\d+(\.\d+)?e[+-]?\d{1,2}$/i.test(text)) return { value: Number(text) };
  const [, before = "", digits, after = ""] = PRICE_TEXT.exec(text) ?? [];
  if (!digits || /[-−(]/.test(before) || /^\s*(%|[km](?!\p{L}))/iu.test(after)) return undefined;
  const currency = currencyIn(`${before} ${after}`);
  const sign = { currency, hasSign: currency !== undefined || /\p{Sc}|\b(kr|rs)\b/iu.test(before + after) };

  if (/^\d+$/.test(digits)) return { value: Number(digits), ...sign };
  const ungrouped = (whole: string): string => whole.replace(/\D/g, "");
  const marks = digits.replace(/\d/g, "");
  const last = marks.at(-1)!;
  if (GROUPED.test(digits) && !digits.startsWith("0") && marks === last.repeat(marks.length)) {
    const value = Number(ungrouped(digits));
    if (last !== "." && last !== ",") return { value, ...sign };
    return marks.length === 1
      ? { value, doubtfulMark: last, ...sign }
      : { value, decimalMark: last === "." ? "," : ".", ...sign };
  }
  if (last !== "." && last !== ",") return undefined;
  const [whole = "", fraction, ...more] = digits.split(last);
  if (more.length > 0 || (/\D/.test(whole) && !GROUPED.test(whole))) return undefined;
  return { value: Number(`${ungrouped(whole)}.${fraction}`), decimalMark: last, ...sign };
});
