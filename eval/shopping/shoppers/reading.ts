// How a simulated shopper reads. It uses none of the assistant's text code on purpose: a fault that both shared
// would cancel out, and the eval would grade itself.

const UNIT_FAMILIES: Record<string, number>[] = [
  { mm: 0.1, cm: 1, m: 100, in: 2.54, inch: 2.54, '"': 2.54, "”": 2.54, ft: 30.48, foot: 30.48, feet: 30.48 },
  { mg: 0.001, g: 1, gm: 1, gram: 1, kg: 1000, oz: 28.35, ounce: 28.35, lb: 453.6, pound: 453.6 },
  { ml: 1, l: 1000, ltr: 1000, litre: 1000, liter: 1000, floz: 29.57, qt: 946.4, gal: 3785, gallon: 3785 },
  { mb: 0.001, gb: 1, tb: 1000 },
  { w: 1, watt: 1, kw: 1000 },
  { v: 1, volt: 1 },
  { pack: 1, pc: 1, piece: 1, count: 1 },
];

const NUMBER = String.raw`(?<![\p{L}\d./])(?:(\d+)[- ](?=\d+/\d))?(\d*\.?\d+)(?:/(\d+))?`;
const MEASURE = new RegExp(String.raw`${NUMBER}[- ]?((?:fl|sq|cu)\.? ?\p{L}+|\p{L}+|["”])?`, "gu");
const LITTLE_WORDS = new Set(["a", "an", "and", "the", "of", "for", "with"]);

export function wordsIn(text: string): string[] {
  const bare = text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}|['’]s?/gu, "");
  return (bare.match(/\d+(?:[./]\d+)*|\p{L}+/gu) ?? []).filter((word) => !LITTLE_WORDS.has(word)).map(singular);
}

function singular(word: string): string {
  return word.replace(/(?<=...)(?:ies|ie)$/, "y").replace(/(?<=ss|sh|ch|x|to|go)es$|(?<=.[^s])s$/, "");
}

export function sameWords(first: string, second: string): boolean {
  return wordsIn(first).join("") === wordsIn(second).join("");
}

/** Whether one clause of the text has all the phrase's words. "Sugar-free" does not mention sugar. */
export function mentions(text: string, phrase: string): boolean {
  const wanted = wordsIn(phrase);
  const keepsDenials = wanted.some((word) => ["no", "non", "without", "free"].includes(word));
  const affirmed = keepsDenials ? text : text.replace(/\b(?:no|non|without)[- ]\p{L}+|\p{L}+[- ]free\b/giu, " ");
  const clauses = phrase.includes(",") ? [affirmed] : affirmed.split(/[,;|\n]|(?<=\p{L}{4})\.(?!\d)/u);
  return (
    wanted.length > 0 &&
    clauses.some((clause) => {
      const words = wordsIn(clause);
      // "T-shirt", "tshirt" and "t shirt" are one word.
      const spellings = new Set([...words, ...words.slice(1).map((word, index) => words[index] + word)]);
      return wanted.every((word) => spellings.has(word)) || spellings.has(wanted.join(""));
    })
  );
}

export interface Measure {
  amount: number;
  /** Empty for a bare number. */
  unit: string;
}

export function measuresIn(text: string): Measure[] {
  const plain = text
    .toLowerCase()
    .replace(/(?<=\d),(?=\d{3}\b)/g, "")
    .replace(/(?<=\d),(?=\d)/g, ".")
    .replace(/\b(?:pack|set) of (\d+)/g, "$1 pack");
  return [...plain.matchAll(MEASURE)].map(([, whole = 0, top, bottom = 1, unit = ""]) => ({
    amount: Number(whole) + Number(top) / Number(bottom),
    unit: unitKey(unit),
  }));
}

/** The measure that a label such as "5/8 in." or "8GB" consists of. */
export function asMeasure(label: string): Measure | undefined {
  const [measure, ...others] = measuresIn(label);
  const isWhole = /^[\d.,/ -]+(?:(?:fl|sq|cu)\.? ?)?[\p{L}"”]*\.?$/u.test(label);
  return isWhole && others.length === 0 ? measure : undefined;
}

/** Each amount in the text that can be put in the unit. */
export function amountsIn(text: string, unit: string): number[] {
  const key = unitKey(unit);
  const sizes = new Map(Object.entries(UNIT_FAMILIES.find((family) => Object.hasOwn(family, key)) ?? { [key]: 1 }));
  return measuresIn(text).flatMap((measure) =>
    sizes.has(measure.unit) ? [(measure.amount * sizes.get(measure.unit)!) / sizes.get(key)!] : [],
  );
}

function unitKey(unit: string): string {
  return singular(unit.toLowerCase().replace(/[. ]/g, ""));
}
