import type { Shelf } from "../../../catalog/facets/shelf.ts";
import type { Answer } from "../conversation.ts";
import type { Keyword } from "../wish.ts";
import { isColour, isMaterial } from "./english.ts";
import { keywordsOf, subjectOf, type Hearing } from "./hearing.ts";
import { pattern } from "./message.ts";
import { isAudience } from "./recipient.ts";
import { facetsWithValue, goTogether, isSize, namesKind, namesOf, termsOfPhrase, usageOf } from "./vocabulary.ts";

const CHANGE = pattern`\b(?:
  actually|instead|rather|changed? my mind|second thoughts?|make (?:it|that)|switch|i meant?|(?:how|what) about|sorry|wait
)\b`;
const QUALIFIES = pattern`\b(?:with|(?<!looking )for)\b`;
const ADDITION = pattern`^or\b|\b(?:also|too$|as well)\b`;

/** Takes back the earlier wishes and answers that the message's new words replace. */
export function dropReplacedWishes(text: string, hearing: Hearing): void {
  const { shelf } = hearing;
  const fresh = keywordsOf(hearing.wishes);
  if (fresh.length === 0) return;
  const heldSubject = subjectOf(shelf, hearing.held);
  const [isChange, isAddition] = [CHANGE.test(text), ADDITION.test(text)];
  dropOtherProduct(subjectOf(shelf, hearing.wishes), heldSubject, isChange && !QUALIFIES.test(text), hearing);

  hearing.retract(
    (wish) => wish.kind === "without" && fresh.some((keyword) => ownTerms(keyword) === wish.phrases[0]?.join()),
  );
  hearing.retractAnswers(
    (answer) =>
      !isAddition &&
      fresh.some((keyword) => isAbout(answer, choicesOf(shelf, keyword)) && clashes(shelf, answer, keyword)),
  );
  hearing.retractKeywords((held) =>
    fresh.some((keyword) => {
      if (ownTerms(keyword) === ownTerms(held)) return true;
      if (!areRivals(shelf, keyword, held))
        return isChange && held !== heldSubject && !goTogether(shelf, keyword, held);
      if (isAddition) widen(keyword, held, hearing);
      return true;
    }),
  );
}

/** Of all that was said about another kind of product, only refusals, a budget and who it is for carry over. */
function dropOtherProduct(
  subject: Keyword | undefined,
  heldSubject: Keyword | undefined,
  isChange: boolean,
  hearing: Hearing,
): void {
  if (!subject) return;
  const { shelf } = hearing;
  if (!heldSubject) hearing.retract(({ kind }) => kind === "like");
  const leavesDepartment = hearing.retractAnswers(
    (answer) => isAbout(answer, ["category", "kind"]) && clashes(shelf, answer, subject),
  );
  // After "helmet", "a goggle clip" is a part of it, but "actually goggles" is another product.
  const isPartOf = (held: Keyword): boolean =>
    isChange
      ? usageOf(
          shelf,
          [subject, held].flatMap(({ readings }) => readings[0]!.terms),
        ).titled > 0
      : goTogether(shelf, subject, held);
  if (!leavesDepartment && (!heldSubject || isPartOf(heldSubject))) return;
  hearing.retractAnswers((answer) => !isAbout(answer, ["price"]));
  hearing.retract((wish) => {
    if (wish.kind === "words") return !wish.keywords.every(isAudience);
    return wish.kind === "limit" ? wish.facet !== "price" : wish.kind !== "without";
  });
}

const ownTerms = ({ readings }: Keyword): string | undefined => readings[0]?.terms.join();

const isAbout = ({ plan }: Answer, facets: string[]): boolean => plan.form !== "model" && facets.includes(plan.facet);

/** Whether no listing has both the keyword and a value that was picked. */
function clashes(shelf: Shelf, { question, picks }: Answer, keyword: Keyword): boolean {
  const values = picks.map((pick) => question.options[pick]!).filter(({ kind }) => kind === "value");
  const readings = values.flatMap(namesOf).map((name) => ({ terms: termsOfPhrase(name), weight: 1 }));
  return (
    readings.length > 0 && !readings.some((reading) => goTogether(shelf, keyword, { label: "", readings: [reading] }))
  );
}

/** The facets of which a product has one value, and the keyword is one. */
function choicesOf(shelf: Shelf, { label }: Keyword): string[] {
  const facets = facetsWithValue(shelf, label.split(" or ")[0]!);
  return facets.filter(({ form, topic }) => form === "choice" && !/feature|tag/i.test(topic)).map(({ name }) => name);
}

/** Whether a product is one or the other, as with two colours. */
function areRivals(shelf: Shelf, a: Keyword, b: Keyword): boolean {
  const areBoth = (test: (label: string) => boolean): boolean =>
    [a, b].every(({ label }) => test(label.split(" or ")[0]!));
  if (areBoth(isSize) || areBoth(isColour) || (isAudience(a) && isAudience(b))) return true;
  if (namesKind(shelf, a) !== namesKind(shelf, b)) return false;
  const [first, second] = [a, b].map((keyword) => /^(\w+)=[\d.]/.exec(ownTerms(keyword) ?? "")?.[1]);
  if (first !== undefined && first === second) return !goTogether(shelf, a, b);
  return areBoth(isMaterial) || choicesOf(shelf, a).some((facet) => choicesOf(shelf, b).includes(facet));
}

/** After "red", "or blue" makes one wish for either. */
function widen(keyword: Keyword, held: Keyword, { wishes }: Hearing): void {
  const either = { label: `${held.label} or ${keyword.label}`, readings: [...held.readings, ...keyword.readings] };
  for (const wish of wishes) {
    if (wish.kind !== "words" || !wish.keywords.includes(keyword)) continue;
    wish.keywords = wish.keywords.map((one) => (one === keyword ? either : one));
    wish.label = wish.keywords.map(({ label }) => label).join(" ");
  }
}
