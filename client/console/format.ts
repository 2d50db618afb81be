const LOCALE = navigator.languages.find((tag) => /^en-[A-Z]{2}$/.test(tag)) ?? "en";

export const count = (value: number): string => value.toLocaleString(LOCALE);

export const countOf = (value: number, noun: string): string => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

export const percent = (share: number | null): string =>
  share === null || Number.isNaN(share)
    ? "–"
    : share.toLocaleString(LOCALE, { style: "percent", maximumSignificantDigits: 2 });

export const bits = (value: number | null): string => (value === null ? "–" : `${value.toFixed(2)} bits`);

export const dollars = (value: number): string =>
  value.toLocaleString(LOCALE, { style: "currency", currency: "USD", maximumFractionDigits: value < 0.1 ? 4 : 2 });

/** A calendar day, which is the same in every time zone. */
export const day = (isoDate: string): string =>
  new Date(isoDate).toLocaleDateString(LOCALE, { month: "short", day: "numeric", timeZone: "UTC" });

export const moment = (isoTime: string): string =>
  new Date(isoTime).toLocaleString(LOCALE, { dateStyle: "medium", timeStyle: "short" });

/** People type "shop.example" for "https://shop.example". */
export const withScheme = (address: string): string =>
  address.includes("://") ? address.trim() : `https://${address.trim()}`;
