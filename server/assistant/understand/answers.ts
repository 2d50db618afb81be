import { parseAmount, parseNumber, unitNamed } from "../../../catalog/facets/quantities.ts";
import { termsOfValue } from "../../../catalog/facets/sizes.ts";
import { spellingKey } from "../../../catalog/facets/words.ts";
import type { Option, Question } from "../turn.ts";
import type { Keyword } from "../wish.ts";
import { keywordsOf, type Hearing } from "./hearing.ts";
import { pattern } from "./message.ts";
import { ORDINAL, placeOf } from "./references.ts";
import { fullReadings, namesOf, termsOfPhrase } from "./vocabulary.ts";

const HEDGE = pattern`^(?:(?:um+|uh+|hmm+|well|oh|honestly|probably|maybe|i think|i guess|i would say|i am|i have|i|it) )*`;
const TAIL = pattern`(?: (?:thanks|thank you|really|honestly|to be honest|tbh|i think|i guess|yet|at all|either way|to me|for me|is fine|is ok|will do|works))*$`;
const whole = (words: RegExp): RegExp => pattern`${HEDGE}${words}${TAIL}`;

const STOCK_ANSWERS: [Option["kind"], RegExp][] = [
  [
    "unsure",
    whole(
      pattern`not (?:really |too |so )?sure|unsure|(?:really )?do not (?:really )?(?:know|care|mind)|dunno|idk|no (?:idea|clue|preference|opinion)|does not (?:really )?matter|not (?:important|fussed|bothered|picky)|any(?:thing| of (?:them|these|those)| one)?|either(?: one)?|whatever|whichever|skip(?: (?:this|that|it)(?: one| question)?)?|pass|next question|you (?:choose|decide|pick)|up to you|surprise me|maybe|all the same|can not (?:say|tell|decide)`,
    ),
  ],
  [
    "yes",
    whole(
      pattern`y|ye[sap]+h?|yup|sure|ok(?:ay)?|of course|definitely|absolutely|certainly|correct|right|exactly|indeed|(?:think|guess) so|do|would|that is (?:right|correct|it)|that would be (?:good|nice|great)|sounds (?:good|right|great)|why not|ideally|preferably`,
    ),
  ],
  [
    "no",
    whole(
      pattern`n|no+|nope|nah|not(?: really| necessarily| needed| that)?|no way|no need|never|(?:definitely|absolutely|would rather|rather) not|do not(?: think so| need (?:it|that)| want (?:it|that))?`,
    ),
  ],
  [
    "other",
    whole(
      pattern`none(?: of (?:these|those|them|the above))?|neither(?: of (?:these|those|them))?|(?:something|anything) (?:else|different)|other|another(?: one)?|not (?:these|those|listed)`,
    ),
  ],
];
const BY_NUMBER = pattern`^(?:the |option |choice )?(?<place>${ORDINAL}|(?<=option |choice )\d)(?: (?:one|option|choice))?$`;
const LOW_END = pattern`^(?:the |a |something )?(?:small|short|light|low|little|narrow|least)(?:er|est)?(?: ones?)?$`;
const HIGH_END = pattern`^(?:the |a |something )?(?:big+|large?|long|tall|high|wide?|most|a lot|lots)(?:er|est)?(?: ones?)?$`;
const MIDDLE = pattern`^(?:the |a |something )?(?:medium|mid(?:dle)?|average|in (?:the middle|between)|mid[ -]?range)(?: sized?| ones?)?$`;

/** Reads a clause that only makes sense as an answer to the question on the screen. Returns what is left of it. */
export function hearAnswer(clause: string, hearing: Hearing): string {
  const { question } = hearing;
  if (!question) return clause;
  const text = clause.replace(/\?+$/, "");
  const option = optionFor(text, question);
  if (option) hearing.optionIds.push(option.id);
  if (option) return option.kind === "value" && !BY_NUMBER.test(text) ? text : "";

  const yes = question.options.find(({ kind }) => kind === "yes");
  const [, rest] = /^(?:yes|yeah|yep|sure) (.+)/.exec(text) ?? [];
  if (yes && rest) hearing.optionIds.push(yes.id);
  return rest ?? clause;
}

function optionFor(text: string, { options, unit }: Question): Option | undefined {
  const ofKind = (kind: Option["kind"]): Option[] => options.filter((option) => option.kind === kind);
  const key = spellingKey(text);
  const labelled = options.find(({ label, kind }) => kind !== "range" && spellingKey(label) === key);
  if (labelled) return labelled;
  const kind = STOCK_ANSWERS.find(([, words]) => words.test(text))?.[0];
  if (kind) return ofKind(kind)[0] ?? (kind === "other" ? ofKind("no")[0] : undefined);

  const choices = options.filter((option) => option.kind === "value" || option.kind === "range");
  const place = BY_NUMBER.exec(text)?.groups!.place;
  if (place) return choices[placeOf(place, choices.length)];

  const ranges = ofKind("range");
  if (ranges.length === 0) return undefined;
  if (LOW_END.test(text)) return ranges[0];
  if (HIGH_END.test(text)) return ranges.at(-1);
  if (MIDDLE.test(text)) return ranges[(ranges.length - 1) >> 1];
  const [amount, asked] = [parseAmount(text), unitNamed(unit ?? "")];
  const isComparable = amount && asked && amount.unit.dimension === asked.dimension;
  const value = isComparable
    ? Number((amount.base / asked.size).toPrecision(6))
    : unit && /^[\d.,/]+$/.test(text)
      ? parseNumber(text)
      : NaN;
  return ranges.find(({ min = -Infinity, max = Infinity }) => min <= value && value < max);
}

/** Counts typed words as a tap on the options that they name, so that the question is not asked again. */
export function tapNamedOptions(hearing: Hearing): void {
  const { question, wishes, optionIds } = hearing;
  if (!question || optionIds.length > 0) return;
  const keywords = keywordsOf(wishes);

  const meets = (name: string): boolean =>
    termsOfValue(question.topic, name).every((term) => keywords.some((keyword) => hasTerm(keyword, term)));
  const named = question.options.filter((option) => option.kind === "value" && namesOf(option).some(meets));
  optionIds.push(...named.map(({ id }) => id));

  const isRefused = wishes.some(
    (wish) => wish.kind === "without" && wish.phrases[0]?.join() === termsOfPhrase(question.topic).join(),
  );
  const verdict = question.options.find(
    ({ kind }) => (kind === "yes" && meets(question.topic)) || (kind === "no" && isRefused),
  );
  if (verdict) optionIds.push(verdict.id);
}

function hasTerm(keyword: Keyword, term: string): boolean {
  return fullReadings(keyword).some(({ terms, weight }) => weight > 0.8 && terms.includes(term));
}
