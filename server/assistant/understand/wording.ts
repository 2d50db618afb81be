const LIST = new Intl.ListFormat("en-GB");

/** "a, b and c" */
export function listed(items: readonly string[]): string {
  return LIST.format(items);
}

/** A listing's own words, cut to a length that fits in a sentence. */
export function shortened(text: string, most = 60): string {
  return text.length <= most ? text : `${text.slice(0, most).replace(/\W+\w*$/, "")}…`;
}

const moneyFormats = new Map<string | undefined, Intl.NumberFormat>();

export function formatMoney(amount: number, currency?: string): string {
  if (!moneyFormats.has(currency)) {
    const style = /^[A-Z]{3}$/i.test(currency ?? "") ? ({ style: "currency", currency } as const) : {};
    moneyFormats.set(currency, new Intl.NumberFormat("en", { ...style, trailingZeroDisplay: "stripIfInteger" }));
  }
  return moneyFormats.get(currency)!.format(amount);
}
