const DAY_MS = 86_400_000;
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);
const TIME = String.raw`(?:[T ,]+(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([ap]m)? ?(Z|UTC|GMT|[+-]\d\d:?\d\d)?)?`;
const NUMERIC = new RegExp(String.raw`^(\d{1,4})([-/.])(\d{1,2})\2(\d{1,4})${TIME}$`, "i");

export interface Moment {
  ms: number;
  /** Set where the text could have been in either order, as in "03/04/2027". */
  order?: "day first" | "month first";
}

/**
 * Every moment that the text can mean: none if it is no date, two for "03/04/2027". Times without a zone are UTC.
 * A day without a time means its start, or its end if `isEnd`.
 */
export function readingsOf(written: string, isEnd: boolean): Moment[] {
  const text = written.normalize("NFKC").trim();
  const dayOffset = isEnd && !text.includes(":") ? DAY_MS : 0;
  if (/^\d{5}$/.test(text)) return [{ ms: SPREADSHEET_EPOCH + Number(text) * DAY_MS + dayOffset }];
  if (/^\d{10}$/.test(text)) return [{ ms: Number(text) * 1000 }];

  const [, first, mark, second, third, hour = 0, minute = 0, seconds = 0, half, zone] = NUMERIC.exec(text) ?? [];
  if (!first) {
    const isSpelledOut = text.length < 60 && /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i.test(text);
    const ms =
      isSpelledOut && /\d/.test(text)
        ? Date.parse(/GMT|UTC|[+-]\d{4}$/.test(text) && text.includes(":") ? text : `${text} UTC`)
        : NaN;
    return Number.isNaN(ms) ? [] : [{ ms: ms + dayOffset }];
  }

  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const [, sign = "+", zoneHours = 0, zoneMinutes = 0] = /([+-])(\d\d):?(\d\d)/.exec(zone ?? "") ?? [];
  const minutes = hours * 60 + Number(minute) - Number(`${sign}1`) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  const on = (year: number, month: number, day: number, order?: Moment["order"]): Moment[] => {
    const date = new Date(Date.UTC(year < 100 ? year + 2000 : year, month - 1, day));
    if (date.getUTCMonth() !== month - 1) return [];
    return [{ ms: date.getTime() + (minutes * 60 + Number(seconds)) * 1000 + dayOffset, order }];
  };
  const [a, b, c] = [Number(first), Number(second), Number(third)];
  if (first.length === 4) return on(a, b, c);
  return mark === "." ? on(c, b, a) : [...on(c, b, a, "day first"), ...on(c, a, b, "month first")];
}
