import type { Product } from "../../../catalog/product.ts";
import type { Option } from "../../../server/assistant/turn.ts";
import { normal, seeded } from "../../../server/inquiry/random.ts";
import { fieldsOf, isBookkeeping, isBrandField } from "../listing.ts";
import { amountsIn, asMeasure, measuresIn, mentions, sameWords, wordsIn } from "./reading.ts";
import type { Asked } from "./shopper.ts";

/** People know a budget or a size to about 15%. */
export const HUMAN_VAGUENESS = 0.15;
/** Amounts this close are one amount in two units. */
const ROUNDING = 0.015;
/** Nobody has a preference between amounts this close. */
const HAIRSBREADTH = 0.05;
const NAME_ODDS = 5;

/** What anyone who looks round the shop can see. */
export interface Market {
  fields: Set<string>;
  isBrand(name: string): boolean;
}

export function marketOf(products: Product[]): Market {
  const fields = new Set<string>();
  const brands = new Map<string, number>();
  const [heading, elsewhere] = [new Map<string, number>(), new Map<string, number>()];
  for (const product of products) {
    const words = wordsIn(product.title);
    tally(heading, words.slice(0, 1));
    tally(elsewhere, [...words.slice(1), ...wordsIn(product.description ?? "")]);
    for (const [name, values] of fieldsOf(product)) {
      fields.add(name);
      if (isBrandField(name))
        tally(
          brands,
          values.map((value) => wordsIn(value).join("")),
        );
      else tally(elsewhere, wordsIn(values.join(" ")));
    }
  }
  const outnumbers = (counts: Map<string, number>, word: string, odds: number): boolean =>
    /\p{L}/u.test(word) && (counts.get(word) ?? 0) > odds * (elsewhere.get(word) ?? 0);
  return {
    fields,
    // One small brand does not make "Natural" a name. A name that no field lists gives itself away by heading titles.
    isBrand: (label) =>
      outnumbers(brands, wordsIn(label).join(""), 1) || outnumbers(heading, wordsIn(label)[0] ?? "", NAME_ODDS),
  };
}

export interface Character {
  knowsBrand: boolean;
  /** The standard deviation of the log of a remembered amount. */
  vagueness: number;
  seed: number;
}

/** What a shopper can say from the words and numbers of one listing. It understands no synonyms. */
export class RuleKnowledge {
  private readonly fields: Map<string, string[]>;
  private readonly text: string;

  constructor(
    wanted: Product,
    private readonly market: Market,
    private readonly character: Character,
  ) {
    this.fields = fieldsOf(wanted);
    const known = [...this.fields].filter(([name]) => !isBookkeeping(name) && name !== "price" && name !== "category");
    const facts = known.flatMap(([name, values]) =>
      values.map((value) => (/^(true|yes)$/i.test(value) ? name : value)),
    );
    // Not everything under "Shampoo & Conditioner" is a shampoo.
    const kinds = this.fields.get("category")?.filter((level) => !/[&,]| and /.test(level)) ?? [];
    this.text = [wanted.title, wanted.description ?? "", ...facts, ...kinds].join("\n");
  }

  trueOptions(question: Asked): Option[] {
    const topic = question.topic.toLowerCase();
    const isOffLimits = isBrandField(topic)
      ? !this.character.knowsBrand
      : this.market.fields.has(topic) && isBookkeeping(topic);
    if (isOffLimits) return [];
    if (optionsOf(question, "yes").length > 0) return this.confirm(question, topic);
    return optionsOf(question, "range").length > 0 ? this.estimate(question, topic) : this.choose(question, topic);
  }

  private confirm(question: Asked, topic: string): Option[] {
    const field = this.fields.get(topic)?.[0] ?? "";
    if (/^(false|no)$/i.test(field)) return optionsOf(question, "no");
    if (this.isJargon(topic)) return [];
    const names = [...alternatives(topic), ...(optionsOf(question, "yes")[0]!.covers ?? [])];
    return optionsOf(question, names.some((name) => says(this.text, name)) ? "yes" : "no");
  }

  private estimate(question: Asked, topic: string): Option[] {
    const field = this.fields.get(topic)?.join("\n");
    const [stated] = question.unit ? amountsIn(field ?? this.text, question.unit) : [];
    const amount = stated ?? measuresIn(field ?? "")[0]?.amount;
    if (amount === undefined) return [];
    const { vagueness, seed } = this.character;
    const recalled = amount * Math.exp(vagueness * normal(seeded(seed, "amount", topic)));
    const ranges = optionsOf(question, "range").filter(
      ({ min = -Infinity, max = Infinity }) => min <= recalled && recalled < max,
    );
    return ranges.length > 0 ? ranges : optionsOf(question, "other");
  }

  private choose(question: Asked, topic: string): Option[] {
    const values = optionsOf(question, "value");
    const field = this.fields.get(topic);
    const isOpaque = ({ label }: Option): boolean => alternatives(label).every((name) => this.isJargon(name, field));
    // What a department's label covers are its shelves, and "Shoes" under "Men" are not "Shoes" under "Women".
    const namesOf = ({ label, covers = [] }: Option): string[] => [
      label,
      ...alternatives(label),
      ...(topic === "category" ? [] : covers),
    ];
    const having = (test: (name: string) => boolean): Option[] => values.filter((option) => namesOf(option).some(test));
    const named = having((name) => field?.some((value) => sameWords(value, name)) ?? false);
    const matches = named.length > 0 ? named : having((name) => says(field?.join("\n") ?? this.text, name));
    if (matches.length > 0) return matches.filter((option) => !isOpaque(option) && !splitsHairs(option, values));
    const listingIsSilent = !field && this.market.fields.has(topic);
    return listingIsSilent || values.filter(isOpaque).length > values.length / 2 ? [] : optionsOf(question, "other");
  }

  /** Part numbers mean nothing to a shopper, nor do makers' names to one who has no brand in mind. */
  private isJargon(name: string, field?: string[]): boolean {
    if (asMeasure(name)?.unit && !/^\d{4,}[a-z]$/i.test(name)) return false;
    const withoutSizes = name.replace(/\d+ ?x ?\d+|\d+ ?(?:[gmt]b|ml|mm|mah|gm?|w)\b/gi, "");
    const isPartNumber = /\p{L}-?\d{2,}|\d{3,}\p{L}|\p{L} \d{3,}$|\d{5,}/u.test(withoutSizes);
    return isPartNumber || (!field && !this.character.knowsBrand && this.market.isBrand(name));
  }
}

function optionsOf({ options }: Asked, kind: Option["kind"]): Option[] {
  return options.filter((option) => option.kind === kind);
}

/** "Red, Pink or Maroon" names three things; "Bags, Cases & Sleeves" names one. */
function alternatives(label: string): string[] {
  return label.includes(" or ") ? label.split(/,? or |, /) : [label];
}

function says(text: string, name: string): boolean {
  const measure = asMeasure(name);
  if (!measure?.unit) return mentions(text, name);
  return amountsIn(text, measure.unit).some((amount) => gap(amount, measure.amount) < ROUNDING);
}

function splitsHairs(option: Option, all: Option[]): boolean {
  const measure = asMeasure(option.label);
  if (!measure?.unit) return false;
  const rivals = all.flatMap((other) => (other === option ? [] : amountsIn(other.label, measure.unit)));
  return rivals.some((amount) => gap(amount, measure.amount) < HAIRSBREADTH);
}

function gap(first: number, second: number): number {
  return Math.abs(Math.log(first / second));
}

function tally(counts: Map<string, number>, words: string[]): void {
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
}
