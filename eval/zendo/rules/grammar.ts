import { countOf, type Facts } from "./facts.ts";
import {
  type Attribute,
  ATTRIBUTES,
  COUNTS,
  joined,
  type Kind,
  KINDS,
  oneOf,
  type Phrase,
  type Predicate,
  PREDICATES,
  type Quantifier,
  QUANTIFIERS,
  SUBJECTS,
} from "./phrases.ts";

export interface Rule extends Phrase {
  text: string;
  holds(facts: Facts): boolean;
}

/** "Every small block touches a red block." */
export function clause(howMany: Quantifier, subject: Kind, predicate: Predicate): Rule {
  const rest = howMany.singular ? ` ${predicate.singular}` : `s ${predicate.plural}`;
  return {
    ...joined(howMany, subject, predicate),
    text: `${howMany.words} ${subject.noun}${rest}`,
    holds(facts) {
      const subjects = subject.select(facts);
      return howMany.accepts(countOf(subjects & predicate.select(facts)), countOf(subjects));
    },
  };
}

function blockCount(howMany: Quantifier): Rule {
  return {
    ...joined(howMany),
    text: `the scene has ${howMany.words} block${howMany.singular ? "" : "s"}`,
    holds: (facts) => howMany.accepts(countOf(facts.all), NaN),
  };
}

interface Spread extends Phrase {
  wording(attribute: string): string;
  accepts(valuesPresent: number, blocks: number, values: number): boolean;
}

function spread(name: string, wording: Spread["wording"], accepts: Spread["accepts"]): Spread {
  return { bits: 0, parts: [name], wording, accepts };
}

export const ALIKE = spread(
  "alike",
  (name) => `all blocks have the same ${name}`,
  (present) => present === 1,
);

const SPREADS = oneOf(
  [
    2,
    [
      ALIKE,
      spread(
        "distinct",
        (name) => `no two blocks have the same ${name}`,
        (present, blocks) => present === blocks,
      ),
    ],
  ],
  [
    1,
    [
      spread(
        "mixed",
        (name) => `there is more than one ${name}`,
        (present) => present > 1,
      ),
      spread(
        "two",
        (name) => `there are exactly two ${name}s`,
        (present) => present === 2,
      ),
      spread(
        "complete",
        (name) => `every ${name} is present`,
        (present, _, values) => present === values,
      ),
    ],
  ],
);

/** "All blocks have the same colour." */
export function variety(how: Spread, attribute: Attribute): Rule {
  return {
    ...joined(how, attribute),
    text: how.wording(attribute.name),
    holds(facts) {
      let present = 0;
      for (const value of attribute.values) if (value.select(facts) !== 0) present++;
      return how.accepts(present, countOf(facts.all), attribute.values.length);
    },
  };
}

interface Choice<T> extends Phrase {
  value: T;
}

const either = <T extends string>(...values: T[]): Choice<T>[] =>
  oneOf([1, values.map((value) => ({ bits: 0, parts: [value], value }))]);

function comparison(how: Choice<"more" | "as many">, first: Kind, second: Kind): Rule {
  const more = how.value === "more";
  return {
    ...joined(how, first, second),
    text: `there are ${how.value} ${first.noun}s ${more ? "than" : "as"} ${second.noun}s`,
    holds(facts) {
      const surplus = countOf(first.select(facts)) - countOf(second.select(facts));
      return more ? surplus > 0 : surplus === 0;
    },
  };
}

function compound(how: Choice<"and" | "or">, first: Rule, second: Rule): Rule {
  return {
    ...joined(how, first, second),
    text: `${first.text}, ${how.value} ${second.text}`,
    holds:
      how.value === "and"
        ? (facts) => first.holds(facts) && second.holds(facts)
        : (facts) => first.holds(facts) || second.holds(facts),
  };
}

/** One way to make a rule: choose a phrase for each slot, then build. */
export interface Form extends Phrase {
  slots: Phrase[][];
  build(phrases: Phrase[]): Rule;
}

function form<Slots extends Phrase[]>(
  build: (...phrases: Slots) => Rule,
  ...slots: { [Slot in keyof Slots]: Slots[Slot][] }
): Form[] {
  const cheapestFirst = slots.map((slot) => slot.toSorted((a, b) => a.bits - b.bits));
  return [{ bits: 0, parts: [], slots: cheapestFirst, build: (phrases) => build(...(phrases as Slots)) }];
}

/** Every rule of these forms that takes at most `maxBits`, likeliest first. */
export function rulesWithin(forms: readonly Form[], maxBits: number): Rule[] {
  const rules: Rule[] = [];
  const extend = (form: Form, chosen: Phrase[], bits: number): unknown => {
    const slot = form.slots[chosen.length];
    if (!slot) return rules.push({ ...form.build(chosen), bits });
    for (const phrase of slot) {
      if (bits + phrase.bits > maxBits) break;
      extend(form, [...chosen, phrase], bits + phrase.bits);
    }
  };
  for (const form of forms) extend(form, [], form.bits);
  return rules.sort((a, b) => a.bits - b.bits);
}

const SIMPLE_FORMS = oneOf(
  [12, form(clause, QUANTIFIERS, SUBJECTS, PREDICATES)],
  [2, form(variety, SPREADS, ATTRIBUTES)],
  [1, form(blockCount, COUNTS)],
  [1, form(comparison, either("more", "as many"), KINDS, KINDS)],
);

const HALVES = rulesWithin(SIMPLE_FORMS, 14);

export const FORMS = oneOf([7, SIMPLE_FORMS], [1, form(compound, either("and", "or"), HALVES, HALVES)]);
