import { capitalise, termOf } from "../../../catalog/facets/words.ts";
import type { Keyword } from "../wish.ts";
import { keywordsOf, wordsWish, type Hearing } from "./hearing.ts";
import { pattern, type Message } from "./message.ts";
import { isListed, suits } from "./vocabulary.ts";

interface Audience {
  label: string;
  /** What a shopper may call the person. */
  people: RegExp;
  /** What listings call them, and what else suits them. */
  names: string[];
  alsoSuits: string[];
}

const AUDIENCES: Audience[] = [
  {
    label: "for babies",
    people: /bab(?:y|ies)|newborn|infant/,
    names: ["baby", "infant", "newborn"],
    alsoSuits: ["toddler"],
  },
  {
    label: "for girls",
    people: /(?:grand)?daughter|niece|girl(?!friend)/,
    names: ["girl"],
    alsoSuits: ["kid", "child"],
  },
  { label: "for boys", people: /(?:grand)?son|nephew|boy(?!friend)/, names: ["boy"], alsoSuits: ["kid", "child"] },
  {
    label: "for kids",
    people: /kid|(?:grand)?child(?:ren)?|toddler/,
    names: ["kid", "child", "toddler"],
    alsoSuits: ["boy", "girl"],
  },
  {
    label: "for women",
    people:
      /wom[ae]n|lad(?:y|ies)|female|her|wife|girlfriend|gf|fiancee|m[ou]m(?:my)?|(?:grand)?mother|sister|aunt(?:ie)?|grandma|granny|nan/,
    names: ["woman", "lady", "female"],
    alsoSuits: ["unisex"],
  },
  {
    label: "for men",
    people:
      /m[ae]n|guy|gent(?:lem[ae]n)?|male|him|husband|hubby|boyfriend|bf|fiance|dad(?:dy)?|(?:grand)?father|brother|uncle|grandpa|grandad/,
    names: ["man", "male", "gent"],
    alsoSuits: ["unisex"],
  },
];
const [BABIES, GIRLS, BOYS, KIDS, WOMEN, MEN] = AUDIENCES as [
  Audience,
  Audience,
  Audience,
  Audience,
  Audience,
  Audience,
];

const PERSON = pattern`(?:${AUDIENCES.map(({ people }) => people.source).join("|")}|friend|colleague|coworker|partner|boss|teacher|teen(?:ager)?|someone|somebody|myself|me)(?:'?s)?`;
const AGE = pattern`(?<age>\d+)[ -]?(?:(?<months>months?)|years?|yrs?|y/?o)(?:[ -]olds?)?`;
const RECIPIENT = pattern`\b(?:(?:for|i am) (?:(?:my|our|an?|the) )?|(?:my|our) )(?:(?:little|young|old|older|elderly|teenage|best|adult|grown up) )?
  (?:${AGE}(?: (?<aged>${PERSON}))?|(?:baby (?=boy|girl))?(?<person>${PERSON}))(?:[ -]in[ -]law)?
  (?: (?:birthday|anniversary|wedding))?(?:(?: who is| aged?| ,? ?s?he is) (?<laterAge>\d+)(?: years?(?: old)?)?)?(?![\p{L}'-])`;

/** Takes "for my wife" or "for a 5 year old boy" out of the message. */
export function takeRecipient(message: Message): Audience | undefined {
  return message
    .take(RECIPIENT, ({ text, groups: { age, laterAge, months, aged, person = aged ?? "" }, after }) => {
      // In "for her garden" and "for baby skin" the person only describes something else.
      if (/^for (?:her|baby)$/.test(text) && /^ (?!and|with|under|that|who|in|to|for)\p{L}/u.test(after))
        return undefined;
      const audience = AUDIENCES.find(({ people }) => new RegExp(`^(?:${people.source})(?:'?s)?$`).test(person));
      const years =
        months || / baby /.test(text) ? 0 : Number(age ?? laterAge ?? (/adult|grown/.test(text) ? 18 : NaN));
      if (years < 2) return [BABIES];
      if (years >= 16) return [audience === GIRLS ? WOMEN : audience === BOYS ? MEN : audience];
      return [audience ?? (years < 16 ? KIDS : undefined)];
    })
    .flat()
    .findLast(Boolean);
}

/** Counts only where the shop's listings say who a product is for. Call once the product is known. */
export function wishForRecipient({ label, names, alsoSuits }: Audience, hearing: Hearing): void {
  const readingsOf = (words: string[], weight: number): Keyword["readings"] =>
    words.map((word) => ({ terms: [termOf(word)], weight }));
  const keyword = { label: capitalise(label), readings: [...readingsOf(names, 1), ...readingsOf(alsoSuits, 0.8)] };
  const subject = hearing.subject() ?? keywordsOf(hearing.wishes).at(-1);
  if (!(subject ? suits(hearing.shelf, keyword, subject) : isListed(hearing.shelf, keyword))) return;
  hearing.retractKeywords(isAudience);
  hearing.wishes.push(wordsWish([keyword]));
}

const AUDIENCE_TERMS = new Set(AUDIENCES.flatMap(({ names }) => names.map(termOf)));

export function isAudience({ readings: [own] }: Keyword): boolean {
  return own?.terms.length === 1 && AUDIENCE_TERMS.has(own.terms[0]!);
}
