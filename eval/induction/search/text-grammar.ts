import { smallNumbers } from "./arithmetic-grammar.ts";
import { constant, type Grammar, primitive, recurring } from "./grammar.ts";
import * as text from "./library/text.ts";
import { sliceGrammar } from "./list-grammar.ts";

const MOST_LITERALS = 12;

/**
 * They cost more than marks found in the examples, which are likelier to be the text's real structure. Ties go to the
 * earlier. None may match the empty text, on which `locate` would stand still.
 */
const CLASSES: [RegExp, number, string][] = [
  [/\S+/g, 2, "word"],
  [/\s+/g, 1, "space"],
  [/\d+(?:,\d{3}\b)*(?:\.\d+)?/g, 2, "number"],
  [/\p{L}+/gu, 2, "run of letters"],
  [/\d+/g, 2, "run of digits"],
  [/[\p{L}\d]+/gu, 2, "run of letters and digits"],
  [/(?<=[([{<])[^()[\]{}<>]+(?=[)\]}>])/g, 2, "text in brackets"],
  [/[([{<][^()[\]{}<>]*[)\]}>]/g, 3, "pair of brackets with its text"],
  [/-?\d+(?:\.\d+)?/g, 3, "signed number"],
  [/(?<!\p{L})\p{L}/gu, 3, "initial"],
  [/\p{Lu}/gu, 3, "capital"],
  [/\p{Lu}\p{Ll}+/gu, 3, "capitalised word"],
  [/\p{Lu}{2,}/gu, 3, "run of capitals"],
  [/\p{Ll}+/gu, 3, "run of small letters"],
  [/\d/g, 4, "digit"],
  [/[^\p{L}\d\s]/gu, 4, "punctuation mark"],
  [/[^\p{L}\d]+/gu, 4, "gap between words"],
  [/[aeiou]/gi, 5, "vowel"],
  [/./gsu, 5, "character"],
  ...[2, 3, 4].map((size): [RegExp, number, string] => [
    new RegExp(`.{1,${size}}`, "gsu"),
    6,
    `group of ${size} characters`,
  ]),
];

const ORDINALS: [number, number, string][] = [
  [1, 1, "first"],
  [-1, 1, "last"],
  [2, 2, "second"],
  [-2, 3, "second last"],
  [3, 3, "third"],
  [-3, 4, "third last"],
  [4, 3, "fourth"],
  [-4, 4, "fourth last"],
  [5, 4, "fifth"],
  [6, 4, "sixth"],
  [7, 5, "seventh"],
  [8, 5, "eighth"],
];

export const textGrammar: Grammar = (examples) => {
  const inputs = examples.map(({ args }) => args.filter((arg) => typeof arg === "string").join(" "));
  const outputs = examples.map(({ output }) => (typeof output === "string" ? output : ""));
  const found = (texts: string[], pattern: RegExp, share: number): string[] =>
    recurring(
      texts.map((one) => one.match(pattern) ?? []),
      share,
    ).slice(0, MOST_LITERALS);
  const landmark = (cost: number) => (literal: string) =>
    constant(
      new RegExp(literal.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"), "g"),
      "pattern",
      cost,
      JSON.stringify(literal),
    );

  return [
    ...found(inputs, /[^\p{L}\d\s]/gu, 0.3).map(landmark(1)),
    ...CLASSES.filter(([pattern]) => inputs.some((input) => text.hasMatch(input, pattern))).map(
      ([pattern, cost, words]) => constant(pattern, "pattern", cost, words),
    ),
    ...found(inputs, /[^\p{L}\d]{2,}/gu, 1).map(landmark(2)),
    ...found(inputs, /\p{L}+/gu, 1).map(landmark(3)),
    ...found(outputs, /[^\p{L}\d]+/gu, 0.5).map((filler) => constant(filler, "filler", 1)),
    ...ORDINALS.map(([n, cost, words]) => constant(n, "ordinal", cost, words)),
    // Counting characters is the last resort, as it is the likeliest to fit by chance.
    ...smallNumbers().map((number) => ({ ...number, cost: number.words === "1" ? 3 : 3 * number.cost - 1 })),

    primitive(text.match, "string, pattern, ordinal -> string", 1, "the $2 $1 in $0"),
    primitive(text.field, "string, pattern, ordinal -> string", 2, "the $2 part, split at each $1, of $0"),
    primitive(text.before, "string, pattern, ordinal -> string", 2, "what comes before the $2 $1 in $0"),
    primitive(text.after, "string, pattern, ordinal -> string", 2, "what comes after the $2 $1 in $0"),
    primitive(text.startingAt, "string, pattern, ordinal -> string", 2, "everything from the $2 $1 in $0"),
    primitive(text.endingAt, "string, pattern, ordinal -> string", 2, "everything through the $2 $1 in $0"),
    primitive(text.removeAll, "string, pattern -> string", 3, "all but each $1 in $0"),
    primitive(text.keepAll, "string, pattern -> string", 3, "every $1 in $0"),
    primitive(text.replaceAll, "string, pattern, filler -> string", 3, "$0 with $2 for each $1"),
    primitive(text.joinAll, "string, pattern, filler -> string", 4, "every $1 in $0, joined by $2"),
    primitive(text.reverseOrder, "string, pattern -> string", 5, "$0 with the order of each $1 reversed"),
    primitive(text.upperCaseEach, "string, pattern -> string", 5, "$0 with each $1 in upper case"),
    primitive(text.capitaliseEach, "string, pattern -> string", 5, "$0 with each $1 capitalised"),
    ...sliceGrammar("string", "characters"),
    primitive(text.upperCase, "string -> string", 1, "the upper case of $0"),
    primitive(text.lowerCase, "string -> string", 1, "the lower case of $0"),
    primitive(text.titleCase, "string -> string", 1, "the title case of $0"),
    primitive(text.capitalise, "string -> string", 1, "the sentence case of $0"),
    primitive(text.trim, "string -> string", 1, "$0, trimmed"),
    primitive(text.swapCase, "string -> string", 4, "the opposite case of $0"),
    primitive(text.backwards, "string -> string", 4, "the reverse of $0"),
    primitive(text.everyNth, "string, number -> string", 3, "one character in every $1 of $0"),
    primitive(text.countMatches, "string, pattern -> number", 5, "the count of each $1 in $0"),
    primitive(text.hasMatch, "string, pattern -> boolean", 2, "there is a $1 in $0"),
    primitive(text.toNumber, "string -> number", 5, "the value of $0"),
    primitive(text.toText, "number -> string", 4, "$0 written out"),
  ];
};
