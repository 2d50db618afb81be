/**
 * A catalog's address as a link or a picture may use it: http or https, or nothing. A relative address belongs to the
 * shop, except in the demo shop, whose files are on Whittle's server.
 */
export function webUrl(address: string | undefined, server: URL, shopUrl: string | undefined): string | undefined {
  if (!address) return undefined;
  try {
    const url = address.startsWith("/demo/") ? new URL(`.${address}`, server) : new URL(address, shopUrl);
    return /^https?:$/.test(url.protocol) ? url.href : undefined;
  } catch {
    return undefined;
  }
}

export function formatPrice(amount: number, currency: string | undefined, locale: string): string {
  const minimumFractionDigits = Number.isInteger(amount) ? 0 : 2;
  const isCode = /^[a-z]{3}$/i.test(currency ?? "");
  const text = amount.toLocaleString(locale, {
    minimumFractionDigits,
    maximumFractionDigits: 3,
    ...(isCode && { style: "currency", currency }),
  });
  return isCode || !currency ? text : `${text} ${currency}`;
}

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
