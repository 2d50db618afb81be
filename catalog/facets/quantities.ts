/** For each dimension, its units as [symbol, size in the base unit, other spellings]. The base unit has size 1. */
const UNITS = {
  length: [
    ["mm", 0.001, "millimeter millimetre"],
    ["cm", 0.01, "centimeter centimetre"],
    ["m", 1, "meter metre mtr"],
    ["in", 0.0254, "inch inches \" ” ″ ''"],
    ["ft", 0.3048, "foot feet ' ′"],
    ["yd", 0.9144, "yard"],
  ],
  weight: [
    ["mg", 0.001, "milligram"],
    ["g", 1, "gm gr gram gramme"],
    ["kg", 1000, "kilo kilogram"],
    ["oz", 28.349523, "ounce"],
    ["lb", 453.59237, "pound"],
  ],
  volume: [
    ["ml", 0.001, "milliliter millilitre"],
    ["cl", 0.01, ""],
    ["l", 1, "liter litre ltr"],
    ["fl oz", 0.02957353, "floz fluid_ounce"],
    ["qt", 0.946353, "quart"],
    ["gal", 3.785412, "gallon"],
    ["cu ft", 28.316847, "cubic_foot cubic_feet"],
  ],
  area: [
    ["sq ft", 0.092903, "sqft square_foot square_feet"],
    ["m²", 1, "sq_m sqm square_meter square_metre"],
  ],
  data: [
    ["MB", 0.001, "megabyte"],
    ["GB", 1, "gig gigabyte"],
    ["TB", 1000, "terabyte"],
  ],
  power: [
    ["W", 1, "watt"],
    ["kW", 1000, "kilowatt"],
    ["HP", 745.7, "horsepower"],
  ],
  voltage: [["V", 1, "volt"]],
  current: [["Amp", 1, "ampere"]],
  charge: [
    ["mAh", 0.001, ""],
    ["Ah", 1, ""],
  ],
  frequency: [
    ["Hz", 1, ""],
    ["MHz", 1e6, ""],
    ["GHz", 1e9, ""],
  ],
  duration: [
    ["min", 1 / 60, "minute"],
    ["hours", 1, "hour hr"],
  ],
  pressure: [["PSI", 1, ""]],
  heat: [["BTU", 1, ""]],
  brightness: [["lumens", 1, "lumen lm"]],
  airflow: [["CFM", 1, ""]],
  thickness: [["gauge", 1, "awg"]],
  pixels: [["MP", 1, "megapixel"]],
  pack: [["pack", 1, "pk count ct pc piece"]],
} as const;

export type Dimension = keyof typeof UNITS;

export interface Unit {
  symbol: string;
  dimension: Dimension;
  size: number;
}

export interface Amount {
  /** In the base unit of the dimension. */
  base: number;
  unit: Unit;
}

const UNIT_BY_SPELLING = new Map<string, Unit>();
for (const dimension of Object.keys(UNITS) as Dimension[]) {
  for (const [symbol, size, others] of UNITS[dimension]) {
    const unit = { symbol, dimension, size };
    const spellings = [symbol.toLowerCase(), ...(others.match(/\S+/g) ?? []).map((other) => other.replace("_", " "))];
    for (const spelling of spellings) {
      UNIT_BY_SPELLING.set(spelling, unit);
      if (/^[a-z ]{2,}$/.test(spelling) && spelling !== "in") UNIT_BY_SPELLING.set(`${spelling}s`, unit);
    }
  }
}

export function unitNamed(spelling: string): Unit | undefined {
  return UNIT_BY_SPELLING.get(spelling.toLowerCase().replace(/[. ]+/g, " ").trim());
}

/** Matches "1,200", "1.5", "1,5", ".5", "5/8" and "7-1/2". */
export const NUMBER_PATTERN = String.raw`(?:\d{1,3}[- ])?\d{1,2}/\d{1,2}(?!\d)|\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:[.,]\d+)?|\.\d+`;

export function parseNumber(text: string): number {
  const fraction = /^(?:(\d+)[- ])?(\d+)\/(\d+)$/.exec(text);
  if (fraction) return Number(fraction[1] ?? 0) + Number(fraction[2]) / Number(fraction[3]);
  return Number(/^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(text) ? text.replaceAll(",", "") : text.replace(",", "."));
}

export const UNIT_PATTERN = [...UNIT_BY_SPELLING.keys()]
  .sort((a, b) => b.length - a.length)
  // The "in" of "2 in 1" is no unit.
  .map((spelling) => (spelling === "in" ? String.raw`in(?![ -]?\d)` : spelling.replace(" ", String.raw`\.? ?`)))
  .join("|");

/** Matches "1.37kg", "5/8 in", "18-Volt" and "pack of 2", under the flags "iu". */
export const AMOUNT_PATTERN = String.raw`(?:pack|set|box|case) of \d+\b|(?:${NUMBER_PATTERN})[ -]?(?:${UNIT_PATTERN})(?![\p{L}\p{N}])`;

const AMOUNTS = new RegExp(String.raw`(?<![\p{L}\p{N}/]|\p{L}\d-)(?:${AMOUNT_PATTERN})`, "giu");
const NUMBER_THEN_UNIT = new RegExp(`^(${NUMBER_PATTERN})[ -]?(.+)$`);

/** The amount that the whole text spells, if it spells one. */
export function parseAmount(text: string): Amount | undefined {
  const pack = /^(?:pack|set|box|case) of (\d+)$/i.exec(text);
  const [, number, spelling] = pack ? [text, pack[1], "pack"] : (NUMBER_THEN_UNIT.exec(text) ?? []);
  const unit = spelling === undefined ? undefined : unitNamed(spelling);
  // "5G" is a network and "8G" a memory size.
  const isNoWeight = /^([2-8]|2\.4|16|32|64|128|256|512)G$/.test(text);
  if (!unit || isNoWeight) return undefined;
  const base = parseNumber(number!) * unit.size;
  return base > 0 && Number.isFinite(base) ? { base: Number(base.toPrecision(9)), unit } : undefined;
}

export function findAmounts(text: string): (Amount & { start: number; end: number })[] {
  return [...text.matchAll(AMOUNTS)].flatMap(({ 0: spelled, index: start }) => {
    const amount = parseAmount(spelled);
    return amount ? [{ ...amount, start, end: start + spelled.length }] : [];
  });
}
