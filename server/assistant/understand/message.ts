import { unitNamed } from "../../../catalog/facets/quantities.ts";

/** A regular expression written over several lines. Line breaks and the indentation around them are ignored. */
export function pattern(parts: TemplateStringsArray, ...values: (string | RegExp)[]): RegExp {
  const sources = values.map((value) => (typeof value === "string" ? value : `(?:${value.source})`));
  return new RegExp(String.raw(parts, ...sources).replace(/\n */g, ""), "u");
}

const RESPELLINGS: [RegExp, string][] = [
  [/[’‘`´]/g, "'"],
  [/[–—]/g, "-"],
  [/(?<![\d"])["“”]|[“]/g, ""],
  [/\b(?:can'?t|cannot)\b/g, "can not"],
  [/\bwon'?t\b/g, "will not"],
  [/\b(do|does|did|is|are|was|has|have|should|would|could|must|need)n'?t\b/g, "$1 not"],
  [/\bi'?m\b/g, "i am"],
  [/\b(what|that|there|how|who|where)'?s\b|\b(it|he|she|price|money)'s\b/g, "$1$2 is"],
  [/\b(i|we|you|she|he|they)'d\b|\b(i)d(?= (?:like|love|prefer|rather))/g, "$1$2 would"],
  [/\b(i|we|you|it)'ll\b/g, "$1 will"],
  [/\b(i|we|you)'ve\b|\b(i)ve\b/g, "$1$2 have"],
  [/\b(we|you|they)'re\b/g, "$1 are"],
  [/\bw\/o(?:ut)?\b/g, "without"],
  [/\bw\/ ?(?=[a-z])/g, "with "],
  [/(?<=\b(?:do|can|could|thank) )u\b/g, "you"],
  [/\bwanna\b/g, "want to"],
  [/\blooking 4\b/g, "looking for"],
  [/\bwhy not\b(?= \w)/g, "how about"],
  [/\bdo (?:you not|not you)\b/g, "do you"],
  [/\bwithout breaking the bank\b/g, "not break the bank"],
  [/\b(size [\w.]+ or) (?=\d|x*[sml]\b)/g, "$1 size "],
  [/\b(size [\d./]+) in (?=\p{L})/gu, "$1, in "],
  [/\bno (?:wait|actually|sorry)\b/g, "actually,"],
  [/\b(one|two|three|four|five|six|seven|eight|nine) (?=(?:twen|thir|for|fif|six|seven|eigh|nine)ty)/g, "$1 hundred "],
  [/\b(?:smth|sth|somthing|somethin)\b/g, "something"],
  [/\b(less|more|cheaper|lower|higher|bigger|smaller|lighter) (?:then|that|thn)\b(?= \W?\d)/g, "$1 than"],
  [/\b(?:anything|everything|any \w+|all) (?:else )?(?:but|except(?: for)?)\b/g, "except"],
  [/\b(rs|approx|max|min|vs|no(?=\. ?\d))\./g, "$1 "],
  [/\b(\d+)\+ ?(?=[a-z])(?!(?:for|with|in|and)\b)/g, "at least $1 "],
  [/\b(?:please|pls|plz|kindly)\b/g, ""],
  [/[^\S\n]+/g, " "],
];

export const SMALL_NUMBERS = (
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen " +
  "eighteen nineteen"
).split(" ");
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const NUMBER_WORD = `(?:${[...SMALL_NUMBERS, ...TENS].join("|")}|hundred|thousand)\\b`;
const SPELLED_NUMBER = new RegExp(
  String.raw`(?<!\d )\b(?:a (?=hundred|thousand))?${NUMBER_WORD}(?:(?:[ -]|(?<=hundred|thousand) and )${NUMBER_WORD})*( and a half)?`,
  "g",
);

function valueOfSpelled(spelled: string): number {
  let [thousands, rest] = [0, 0];
  for (const word of spelled.split(/[ -]/)) {
    if (word === "thousand") [thousands, rest] = [1000 * (rest || 1), 0];
    else if (word === "hundred") rest = 100 * (rest || 1);
    else if (word === "half") rest += 0.5;
    else rest += TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : Math.max(0, SMALL_NUMBERS.indexOf(word));
  }
  return thousands + rest;
}

const isMeasure = (word = ""): boolean => word !== "in" && (unitNamed(word)?.dimension ?? "pack") !== "pack";

/** Spelled numbers become digits where they count or measure, but not in "the blue one" or "two piece". */
function withDigits(text: string): string {
  return text
    .replace(
      /\b(half an?|an?)(?: (?:couple|few)(?: of)?)? (\w+)/g,
      (whole, article: string, word: string, at: number) => {
        const count = article.startsWith("half") ? 0.5 : /couple|few/.test(whole) ? 2 : 1;
        const isBounded = /\b(?:under|over|than|least|most|about|around|to|of) $/.test(
          text.slice(Math.max(0, at - 8), at),
        );
        if (count === 2 && word === "hundred") return "200";
        return (isMeasure(word) || word === "grand") && (isBounded || count === 0.5) ? `${count} ${word}` : whole;
      },
    )
    .replace(SPELLED_NUMBER, (spelled, _half, at: number, whole: string) => {
      const value = valueOfSpelled(spelled);
      const next = /^[ -](\w+)/.exec(whole.slice(at + spelled.length, at + spelled.length + 20))?.[1] ?? "";
      const before = whole.slice(Math.max(0, at - 10), at);
      const counts =
        isMeasure(next) ||
        /^(?:dollars?|euros?|bucks?|quid|grand|lakhs?|rupees|people|persons?|stars?|years?)$/.test(next) ||
        (value !== 1 &&
          /\b(?:under|below|over|above|than|least|most|about|around|to|between|and|size|sleeps) $/.test(before));
      return value > 12 || counts ? String(value) : spelled;
    });
}

/** One spelling for the many ways of typing the same thing, so that each rule needs to know only that one. */
export function plainText(text: string): string {
  const respelled = RESPELLINGS.reduce((plain, [from, to]) => plain.replace(from, to), text.toLowerCase());
  return withDigits(respelled)
    .replace(
      /\b(?:(?:that|which|to) )?(?:sleeps?|seats|serves) ((?:at least |up to )?\d+)(?: people| persons?)?\b/g,
      "for $1 people",
    )
    .replace(/\b(\d+)[ -](?:persons?|man)\b/g, "$1 people")
    .trim();
}

const REFUSED_LIST = /\b(?:no|not|without|except|neither|hate|avoid|to) (?:[\p{L}-]+, )+[\p{L}-]+,? (?:or|nor) /gu;
const CLAUSE_END =
  /[!;\n…]+|(?<=\?)|(?<!\d),|,(?!\d)|(?<!\d ?(?:in|ft|oz|lbs?|gal|cu|sq|fl|qt))\.+(?!\S)| -+ (?!\W?\d)| but | (?:and|so|because) (?=(?:i|we|he|she|it) )/;

/** A question keeps its question mark. */
export function clausesOf(plain: string): string[] {
  return plain
    .replace(REFUSED_LIST, (list) => list.replace(/,(?: n?or)? /g, " or "))
    .split(CLAUSE_END)
    .map((clause) => clause.trim())
    .filter((clause) => /[\p{L}\p{N}]/u.test(clause));
}

const globalPatterns = new WeakMap<RegExp, RegExp>();

/** Text from which one reader after another takes what it understands. */
export class Message {
  constructor(public text: string) {}

  /** Cuts out the matches for which `read` returns something, and returns those things. */
  take<T>(what: RegExp, read: (match: Match) => T | undefined): T[] {
    if (!what.test(this.text)) return [];
    const everywhere = globalPatterns.getOrInsertComputed(what, () => new RegExp(what, "gu"));
    const taken: T[] = [];
    let [left, from] = ["", 0];
    for (const { 0: text, index, groups = {} } of this.text.matchAll(everywhere)) {
      const before = this.text.slice(from, index).split(", ").at(-1)!;
      const after = this.text.slice(index + text.length).split(", ", 1)[0]!;
      const thing = read({ text, groups, before, after });
      if (thing === undefined) continue;
      taken.push(thing);
      left += `${this.text.slice(from, index)} , `;
      from = index + text.length;
    }
    this.text = left + this.text.slice(from);
    return taken;
  }
}

export interface Match {
  text: string;
  groups: Record<string, string | undefined>;
  /** The rest of the clause on either side. */
  before: string;
  after: string;
}
