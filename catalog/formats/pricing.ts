import { UserError } from "../errors.ts";
import { type Moment, readingsOf } from "./fields/dates.ts";
import { minorDigits, parseAmount } from "./fields/money.ts";
import type { Ledger } from "./ledger.ts";
import type { Listing, Sale, WrittenPrice } from "./listing.ts";

export interface Prices {
  price?: number;
  compareAtPrice?: number;
}

/**
 * Works out what each listing sells for now. "1.299" and "03/04/2027" mean what the source's other prices and dates
 * show them to mean, so every listing is observed before any is priced.
 */
export class Pricing {
  /** When a sale next starts or ends. */
  nextChange?: Date;
  private readonly votes = { ".": 0, ",": 0 };
  private hasWholePrices = false;
  private readonly dateOrders = new Set<Moment["order"]>();

  constructor(
    private readonly now: Date,
    private readonly ledger: Ledger,
  ) {}

  observe(listing: Listing): void {
    for (const written of [listing.price, listing.compareAtPrice, listing.sale?.price]) {
      const amount = typeof written === "string" ? parseAmount(written) : undefined;
      if (!amount) continue;
      listing.currency ??= amount.currency;
      if (amount.decimalMark) this.votes[amount.decimalMark]++;
      else if (!amount.doubtfulMark && amount.value >= 100) this.hasWholePrices = true;
    }
    for (const date of listing.sale ? [listing.sale.start, listing.sale.end] : []) {
      const readings = date ? readingsOf(date, false) : [];
      if (readings.length === 1 && readings[0]!.order) this.dateOrders.add(readings[0]!.order);
    }
  }

  pricesOf(listing: Listing): Prices {
    const stated = this.surcharged(this.amount(listing.price, listing), listing);
    const was = this.amount(listing.compareAtPrice, listing);
    const regular = stated ?? was;
    const reduced = listing.sale && this.salePrice(listing.sale, regular, listing);
    const price = reduced ?? regular;
    const highest = Math.max(regular ?? 0, was ?? 0);
    return { price, compareAtPrice: price && highest > price ? highest : undefined };
  }

  private salePrice(sale: Sale, regular: number | undefined, listing: Listing): number | undefined {
    const off = this.amount(sale.amountOff, listing) || ((regular ?? 0) * (sale.percentOff ?? 0)) / 100;
    const stated = this.surcharged(this.amount(sale.price, listing) || undefined, listing);
    const price = stated ?? (off && regular && toCents(regular - off));
    if (!price || price < 0 || price === regular || !this.isRunning(sale, listing)) return undefined;
    if (!regular || price < regular) return price;
    this.ledger.warn(listing.place, "the sale price is above the regular price and was not used", listing.title);
    return undefined;
  }

  /** A surcharge that cannot be read leaves the price unknown. */
  private surcharged(price: number | undefined, listing: Listing): number | undefined {
    for (const surcharge of listing.surcharges ?? []) {
      const amount = this.amount(surcharge.replace(/^'|[-−+()%]/g, ""), listing);
      if (price === undefined || amount === undefined) return undefined;
      const change = surcharge.includes("%") ? (price * amount) / 100 : amount;
      // Spreadsheets also write -5 as "(5)" and "5-".
      price = Math.max(0, toCents(/^\D*[-−(]|\d-$/.test(surcharge) ? price - change : price + change));
    }
    return price;
  }

  private isRunning({ start, end }: Sale, { place, title }: Listing): boolean {
    const now = this.now.getTime();
    const [starts, ends] = [
      start ? this.moments(start, false) : [-Infinity],
      end ? this.moments(end, true) : [Infinity],
    ];
    for (const ms of [...starts, ...ends]) {
      if (ms > now && ms < (this.nextChange?.getTime() ?? Infinity)) this.nextChange = new Date(ms);
    }
    const outcomes = new Set(starts.flatMap((from) => ends.map((until) => from <= now && now < until)));
    if (outcomes.size === 1) return outcomes.has(true);
    const dates = [start, end].filter(Boolean).join('" to "');
    const fault = outcomes.size === 0 ? "cannot be read" : "may be day first or month first";
    this.ledger.warn(place, `the sale was not used: "${dates}" ${fault}; write dates as 2027-12-31`, title);
    return false;
  }

  private moments(text: string, isEnd: boolean): number[] {
    const readings = readingsOf(text, isEnd);
    const isSettled = readings.length > 1 && this.dateOrders.size === 1;
    return readings.filter(({ order }) => !isSettled || this.dateOrders.has(order)).map(({ ms }) => ms);
  }

  private amount(written: WrittenPrice | undefined, { place, title, currency }: Listing): number | undefined {
    if (written === undefined || (typeof written === "number" && written >= 0 && written < Infinity)) return written;
    const amount = parseAmount(String(written));
    if (!amount) {
      this.ledger.warn(place, `"${String(written).slice(0, 60)}" is not a price`, title);
      return undefined;
    }
    if (!amount.doubtfulMark) return amount.value;

    const lead = this.votes["."] - this.votes[","];
    if (lead !== 0) return amount.doubtfulMark === (lead > 0 ? "." : ",") ? amount.value / 1000 : amount.value;
    if (currency && minorDigits(currency) === 3) return amount.value / 1000;
    if (currency || amount.hasSign || this.hasWholePrices) return amount.value;
    throw new UserError(
      `The price "${written}" at ${this.ledger.describe(place)} may mean ${amount.value} or ${amount.value / 1000}. ` +
        `Write one price with two decimals, or name the currency in the header, as in "Price (EUR)".`,
    );
  }
}

function toCents(price: number): number {
  return Math.round(price * 100) / 100;
}
