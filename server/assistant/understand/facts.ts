import { findAmounts, type Dimension } from "../../../catalog/facets/quantities.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { isSizeField, joinExtras, sizeTermsOf } from "../../../catalog/facets/sizes.ts";
import { MATERIAL } from "../../../catalog/facets/theme-table.ts";
import { capitalise, deniedTerm, termsOf, wordsOf } from "../../../catalog/facets/words.ts";
import type { Product } from "../../../catalog/product.ts";
import type { Suggestion } from "../turn.ts";
import type { Keyword } from "../wish.ts";
import { topicCues } from "./amounts.ts";
import { facetsWithValue, fullReadings } from "./vocabulary.ts";
import { formatMoney, listed, shortened } from "./wording.ts";

const MAX_DIFFERENCES = 5;

/** A listing as facts by name, with the options of the variants in stock among them. */
export function factsOf(product: Product, shown: Suggestion): Map<string, string[]> {
  const facts = new Map<string, string[]>();
  if (shown.price !== undefined) facts.set("price", [formatMoney(shown.price, shown.currency)]);
  for (const [name, value] of Object.entries(product.attributes ?? {}))
    facts.set(
      name,
      [value].flat().map((one) => (typeof one === "boolean" ? (one ? "yes" : "no") : String(one))),
    );
  for (const { options, inStock } of product.variants ?? [])
    for (const [name, value] of inStock === false ? [] : Object.entries(options))
      facts.set(name, [...new Set([...(facts.get(name) ?? []), value])]);
  return facts;
}

const spell = (name: string, values: string[]): string => `${name}: ${shortened(values.join(", "), 120)}`;

const MEASURES: [RegExp, Dimension[]][] = [
  [/\b(?:heavy|weigh\w*|light)\b/, ["weight"]],
  [/\b(?:big|large|small|size|dimensions?|measurements?)\b/, ["length", "volume", "area"]],
  [/\b(?:tall|high|wide|long|deep|thick|height|width|lengths?|depth)\b/, ["length"]],
  [/\b(?:holds?|capacity|volume)\b/, ["volume", "data"]],
  [/\b(?:lasts?|burns?|battery)\b/, ["duration", "charge"]],
  [/\b(?:power(?:ful)?|watt\w*)\b/, ["power", "voltage"]],
];

/** The facts that a question such as "how heavy" or "what colours" is about, spelled out. */
export function factsAbout(shelf: Shelf, question: string, product: Product, shown: Suggestion): string | undefined {
  const facts = [...factsOf(product, shown)];
  const cues = topicCues(
    /^how much(?! \w{3,} (?:does|do|is))/.test(question) && !/weigh|hold/.test(question)
      ? "price"
      : question.replace(/[$€£₹]/, " price "),
  );
  const best = Math.max(0, ...facts.map(([name]) => cues(name)));
  if (best > 0 && cues("price") === best && shown.price !== undefined) return priceOf(product, shown);
  if (best > 0) return facts.flatMap(([name, values]) => (cues(name) === best ? spell(name, values) : [])).join("; ");

  const stated = findAmounts(question).map(({ unit }) => unit.dimension);
  const dimensions = stated.length > 0 ? stated : (MEASURES.findLast(([words]) => words.test(question))?.[1] ?? []);
  const measures = (text: string): boolean => findAmounts(text).some(({ unit }) => dimensions.includes(unit.dimension));
  const measured = facts.filter(
    ([name, values]) => values.some(measures) || (dimensions.includes("area") && isSizeField(name)),
  );
  if (measured.length > 0) return measured.map(([name, values]) => spell(name, values)).join("; ");
  // The titles of cups and bottles give their capacity in bare ounces.
  const hasOunces =
    dimensions.includes("volume") && findAmounts(product.title).some(({ unit }) => unit.symbol === "oz");
  const passage =
    passagesOf(product).find((text) => measures(text) || answers(shelf, text, question)) ??
    (hasOunces ? product.title : undefined);
  return passage && `“${shortened(passage, 160)}”`;
}

function priceOf({ variants = [] }: Product, { price, currency }: Suggestion): string {
  const prices = variants.flatMap((variant) => (variant.inStock === false ? [] : (variant.price ?? [])));
  const [least, most] = [Math.min(price!, ...prices), Math.max(price!, ...prices)].map((amount) =>
    formatMoney(amount, currency),
  );
  return `price: ${formatMoney(price!, currency)}${least === most ? "" : `, with options from ${least} to ${most}`}`;
}

/** Whether a sentence says where a product is made, what of, or how many of something it has. */
function answers(shelf: Shelf, sentence: string, question: string): boolean {
  if (/\bwhere\b.*\b(?:made|from)\b/.test(question))
    return /\b(?i:made|crafted|grown|produced) in (?:the )?\p{Lu}/u.test(sentence);
  if (/\bmade (?:of|from|out)|\bmaterial|\bfabric/.test(question))
    return wordsOf(sentence).some((word) =>
      facetsWithValue(shelf, word).some(({ topic }) => topic.endsWith(MATERIAL.topic)),
    );
  const [counted] = termsOf(/^how many (\w+)/.exec(question)?.[1] ?? "");
  return termsOf(sentence).some((term, at, terms) => term === counted && /^\d/.test(terms[at - 1] ?? ""));
}

function passagesOf({ title, description = "", category = "" }: Product): string[] {
  return [...description.split(/(?<=[.!?])\s+(?=\p{Lu})|\n/u), title, category].filter(Boolean);
}

export interface Verdict {
  answer: "yes" | "no" | "mentioned";
  evidence: string;
}

interface Statement {
  text: string;
  /** How fully it makes the claim, from 0 to 1. */
  strength: number;
}

const DENIAL = /\b(?:not|no|non|never|without|free|separately|excluded?|avoid)\b|n['’]t\b/i;

/** What the listing says about a claim such as "waterproof". Undefined where it says nothing. */
export function verdictOn(claim: Keyword[], product: Product, shown: Suggestion): Verdict | undefined {
  const strengthIn = (stated: string[]): number => {
    const terms = new Set(stated.flatMap((term) => [term, deniedTerm(term)]));
    const strengths = claim.map((keyword) =>
      Math.max(
        0,
        ...fullReadings(keyword).map((reading) =>
          reading.terms.every((term) => terms.has(term)) ? reading.weight : 0,
        ),
      ),
    );
    return Math.min(...strengths);
  };
  const asFact = (name: string, value: string): Statement => ({
    text: spell(name, [value]),
    strength: strengthIn(termsOfFact(name, value)),
  });
  const isClaim = ({ strength }: Statement): boolean => strength === 1;
  const facts = [...factsOf(product, shown)].flatMap(([name, values]) => values.map((value) => asFact(name, value)));
  const soldOut = (product.variants ?? [])
    .flatMap(({ options, inStock }) => (inStock === false ? Object.entries(options) : []))
    .map(([name, value]) => asFact(name, value))
    .find(isClaim);
  if (soldOut && !facts.some(isClaim)) return { answer: "no", evidence: `that “${soldOut.text}” is out of stock` };

  const passages = passagesOf(product).map((text) => ({ text, strength: strengthIn(termsOf(text)) }));
  const [best] = [...facts, ...passages].sort((a, b) => b.strength - a.strength);
  if (!best?.strength) return undefined;
  const evidence = `“${shortened(best.text, 160)}”`;
  if (/: (?:no|false|none)$/i.test(best.text)) return { answer: "no", evidence };
  // A near synonym or a sentence with a "not" in it is quoted, and the shopper judges.
  return { answer: best.strength < 1 || DENIAL.test(best.text) ? "mentioned" : "yes", evidence };
}

function termsOfFact(name: string, value: string): string[] {
  if (!isSizeField(name)) return termsOf(spell(name, [value]));
  return [...sizeTermsOf(value), ...termsOf(spell(name, [joinExtras(value)]))];
}

export function summaryOf(product: Product, shown: Suggestion): string {
  const facts = [...factsOf(product, shown)].slice(0, 8).map(([name, values]) => capitalise(spell(name, values)));
  const parts = [shortened(product.title), shortened(product.description ?? "", 240), ...facts];
  return parts
    .filter(Boolean)
    .map((part) => part.replace(/(?<![.!?…])$/, "."))
    .join(" ");
}

/** How the products differ, from their listings alone. */
export function differencesOf(pairs: [Product, Suggestion][]): string {
  const facts = pairs.map(([product, shown]) => factsOf(product, shown));
  const names = [...new Set(facts.flatMap((one) => [...one.keys()]))];
  const differing = names.filter((name) => new Set(facts.map((one) => one.get(name)?.join())).size > 1);
  const isShared = (name: string, value: string): boolean => facts.every((one) => one.get(name)?.includes(value));
  const statedByAll = (name: string): number => Number(facts.every((one) => one.has(name)));
  const chosen = differing.sort((a, b) => statedByAll(b) - statedByAll(a)).slice(0, MAX_DIFFERENCES);

  const lines = pairs.map(([product], i) => {
    const others = pairs.filter((_, j) => j !== i).flatMap(([other]) => passagesOf(other));
    const own = chosen.flatMap((name) => {
      const values = facts[i]!.get(name)?.filter((value) => !isShared(name, value));
      return values?.length ? spell(name, values) : [];
    });
    const passage = own.length < 3 && passagesOf({ ...product, title: "" }).find((text) => !others.includes(text));
    return [...own, ...(passage ? [`“${shortened(passage, 140)}”`] : [])].join("; ");
  });
  const titles = pairs.map(([{ title }]) => shortened(title, lines.every(Boolean) ? 60 : 140));
  if (lines.every((line) => !line)) {
    const isSameTitle = new Set(titles).size === 1;
    return isSameTitle
      ? "The listings show no difference between them."
      : `The listings differ only in their titles: ${listed(titles.map((title) => `“${title}”`))}.`;
  }
  return lines.map((line, i) => `${titles[i]} – ${line || "nothing that the others lack"}.`).join("\n");
}
