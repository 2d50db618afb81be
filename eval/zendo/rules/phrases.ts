/** The phrases that rules are made of. Each knows its wording, its meaning and how many bits it takes to choose it. */
import { COLORS, ORIENTATIONS, SIZES } from "../scenes/scene.ts";
import { type Blocks, type Facts, type Feature, FEATURES } from "./facts.ts";

export interface Phrase {
  /** -log2 of the probability that the grammar chooses it. */
  bits: number;
  /** Its words of substance. Rules that differ in one part are a small edit apart. */
  parts: string[];
}

/** A choice among groups by their weights, then among the phrases of the group by their own bits. */
export function oneOf<T extends Phrase>(...groups: [weight: number, phrases: T[]][]): T[] {
  const total = groups.reduce((sum, [weight]) => sum + weight, 0);
  return groups.flatMap(([weight, phrases]) => {
    const mass = phrases.reduce((sum, { bits }) => sum + 2 ** -bits, 0);
    return phrases.map((phrase) => ({ ...phrase, bits: phrase.bits + Math.log2((mass * total) / weight) }));
  });
}

export function joined(...phrases: Phrase[]): Phrase {
  return { bits: phrases.reduce((sum, { bits }) => sum + bits, 0), parts: phrases.flatMap(({ parts }) => parts) };
}

export function pairsOf<T>(items: readonly T[]): [T, T][] {
  return items.flatMap((first, index) => items.slice(index + 1).map((second): [T, T] => [first, second]));
}

export interface Selector extends Phrase {
  select(facts: Facts): Blocks;
}

export interface Kind extends Selector {
  /** "red block" */
  noun: string;
  /** Follows "is". */
  complement: string;
}

const WORDINGS: Partial<Record<Feature, [adjective: string, complement: string]>> = {
  left: ["left-pointing", "pointing left"],
  right: ["right-pointing", "pointing right"],
  strange: ["tilted", "tilted"],
  touching: ["touching", "touching another"],
  largest: ["largest", "of the largest size present"],
  smallest: ["smallest", "of the smallest size present"],
};

export function kind(feature: Feature): Kind {
  const slot = FEATURES.indexOf(feature);
  const [adjective, complement] = WORDINGS[feature] ?? [feature, feature];
  return { bits: 0, parts: [feature], noun: `${adjective} block`, complement, select: (facts) => facts.having[slot]! };
}

export const ANY_BLOCK: Kind = {
  bits: 0,
  parts: [],
  noun: "block",
  complement: "present",
  select: (facts) => facts.all,
};

/** Each attribute is as likely as the others, and so is each of its values. */
export const KINDS = oneOf(
  [1, COLORS.map(kind)],
  [1, [...SIZES, "largest" as const, "smallest" as const].map(kind)],
  [1, ORIENTATIONS.map(kind)],
  [1, (["grounded", "stacked", "touching"] as const).map(kind)],
);

export interface Attribute extends Phrase {
  name: string;
  values: Kind[];
}

export const ATTRIBUTES = oneOf<Attribute>([
  1,
  Object.entries({ colour: COLORS, size: SIZES, orientation: ORIENTATIONS }).map(([name, values]) => ({
    bits: 0,
    parts: [name],
    name,
    values: values.map(kind),
  })),
]);

/** What a block is or does. */
export interface Predicate extends Selector {
  singular: string;
  plural: string;
}

function being(complement: string, phrase: Phrase, select: Selector["select"]): Predicate {
  return { bits: phrase.bits, parts: phrase.parts, singular: `is ${complement}`, plural: `are ${complement}`, select };
}

export const is = (one: Kind): Predicate => being(one.complement, one, one.select);

const isNot = (one: Kind): Predicate =>
  being(`not ${one.complement}`, joined(one, { bits: 0, parts: ["not"] }), (facts) => facts.all & ~one.select(facts));

export const isBoth = (a: Kind, b: Kind): Predicate =>
  being(`both ${a.complement} and ${b.complement}`, joined(a, b), (facts) => a.select(facts) & b.select(facts));

export const isEither = (a: Kind, b: Kind): Predicate =>
  being(`${a.complement} or ${b.complement}`, joined(a, b), (facts) => a.select(facts) | b.select(facts));

interface Relation extends Phrase {
  singular: string;
  plural: string;
  /** The blocks that this one stands in the relation to. */
  partners(facts: Facts, block: number): Blocks;
}

function relation(singular: string, plural: string, partners: Relation["partners"]): Relation {
  return { bits: 0, parts: [singular], singular, plural, partners };
}

const [SMALL, MEDIUM] = SIZES.map(kind) as [Kind, Kind, Kind];

function smallerThan(facts: Facts, block: number): Blocks {
  const [small, medium] = [SMALL.select(facts), MEDIUM.select(facts)];
  return small & (1 << block) ? 0 : medium & (1 << block) ? small : small | medium;
}

function sharing({ name, values }: Attribute): Relation {
  return relation(`shares its ${name} with`, `share their ${name} with`, (facts, block) => {
    for (const value of values) if (value.select(facts) & (1 << block)) return value.select(facts) & ~(1 << block);
    return 0;
  });
}

export const TOUCHES = relation("touches", "touch", (facts, block) => facts.touched[block]!);

const RELATIONS = oneOf(
  [1, [TOUCHES]],
  [1, [relation("is stacked on", "are stacked on", (facts, block) => facts.base[block]!)]],
  [1, [relation("is larger than", "are larger than", smallerThan)]],
  [1, ATTRIBUTES.map(sharing)],
);

export function relatedTo(how: Relation, object: Kind): Predicate {
  const article = object.parts.length === 0 ? "another" : object.noun.startsWith("u") ? "an" : "a";
  return {
    ...joined(how, object),
    singular: `${how.singular} ${article} ${object.noun}`,
    plural: `${how.plural} ${article} ${object.noun}`,
    select(facts) {
      const objects = object.select(facts);
      let blocks = 0;
      for (let block = 0; block < facts.touched.length; block++)
        if (how.partners(facts, block) & objects) blocks |= 1 << block;
      return blocks;
    },
  };
}

/** Saying nothing is three times as likely as naming a kind. */
export const SUBJECTS = oneOf([3, [ANY_BLOCK]], [1, KINDS]);

export const PREDICATES = oneOf(
  [8, KINDS.map(is)],
  [1, KINDS.map(isNot)],
  [1, pairsOf(KINDS).map(([a, b]) => isBoth(a, b))],
  [1, pairsOf(KINDS).map(([a, b]) => isEither(a, b))],
  [1, RELATIONS.flatMap((how) => oneOf([1, [ANY_BLOCK]], [1, KINDS]).map((object) => relatedTo(how, object)))],
);

export interface Quantifier extends Phrase {
  words: string;
  singular: boolean;
  /** Whether `count` blocks out of `total` are enough. */
  accepts(count: number, total: number): boolean;
}

function quantifier(words: string, accepts: Quantifier["accepts"], bits = 0): Quantifier {
  return { bits, parts: [words], words, singular: /(one|every|no)$/.test(words), accepts };
}

export const SOME = quantifier("at least one", (count) => count > 0);
export const NO = quantifier("no", (count) => count === 0);
export const EVERY = quantifier("every", (count, total) => count === total);
export const MOST = quantifier("most", (count, total) => 2 * count > total);

/** Each number is half as likely as the one before. */
const NUMBERS = ["one", "two", "three", "four"];
export const EXACTLY = NUMBERS.map((word, at) => quantifier(`exactly ${word}`, (count) => count === at + 1, at));
const AT_LEAST = NUMBERS.map((word, at) => quantifier(`at least ${word}`, (count) => count > at, at)).slice(1);
const AT_MOST = NUMBERS.map((word, at) => quantifier(`at most ${word}`, (count) => count <= at + 1, at));
const PARITY = ["an even", "an odd"].map((words, rest) =>
  quantifier(`${words} number of`, (count) => count % 2 === rest),
);

export const COUNTS = oneOf([2, EXACTLY], [1, AT_LEAST], [1, AT_MOST], [1, PARITY]);

export const QUANTIFIERS = oneOf(
  [6, [SOME, NO, EVERY]],
  [1, [MOST, quantifier("not every", (count, total) => count < total)]],
  [3, COUNTS],
);
