import type { Shelf } from "../../../catalog/facets/shelf.ts";
import type { Answer } from "../conversation.ts";
import type { Option } from "../turn.ts";
import type { HeldWish, Keyword } from "../wish.ts";
import { topicCues } from "./amounts.ts";
import { isColour, isMaterial } from "./english.ts";
import { keywordsOf, subjectOf, type Hearing } from "./hearing.ts";
import { pattern } from "./message.ts";
import { isAudience } from "./recipient.ts";
import { facetsWithValue, fullReadings, goTogether, namesKind, termsOfPhrase } from "./vocabulary.ts";

const FRESH_START = pattern`^(?:let'?s |can we |i want to )?(?:start (?:over|again|afresh|fresh|from scratch)|reset|restart|new search|(?:clear|forget|remove) (?:all|everything|it all|(?:all )?(?:the |my )?filters))\??$`;
const LAST_WISH = pattern`^(?:never ?mind|(?:forget|scratch|undo|cancel|ignore) (?:that|it)|undo|go back|i take that back)$`;
const RELAX = pattern`^(?:(?:yes|yeah|yep|sure|ok|okay|fine|go ahead|do (?:it|that))|(?:(?:yes|ok|okay|sure) )?(?:relax|loosen|lift|drop|remove)(?: it| that| the limit)?)$`;

/** Reads a "yes" to the offer to relax the wish that stands in the way. */
export async function hearConsent(clause: string, hearing: Hearing): Promise<boolean> {
  const isAnswer =
    hearing.question?.options.some(({ kind }) => kind === "yes") && !/relax|loosen|lift|drop|remove/.test(clause);
  return RELAX.test(clause) && !isAnswer && (await hearing.relax());
}

const WAIVERS = [
  pattern`^(?:forget|never ?mind|ignore|drop|remove|scrap|scratch|cancel|clear|lift)(?: about)? (?<what>.+)`,
  pattern`\b(?:(?:do|does) not (?:really )?(?:care|mind)(?: about| if it is| what| which)?|not (?:fussed|bothered|picky|worried) (?:about|on)|no preference (?:on|for|about)|(?:does|do) not (?:have|need) to (?:be|have)|need not be|no need for|do not need|can live with(?:out)?|(?:okay|ok|fine) with) (?<what>.+)`,
  pattern`^(?<what>.+?) (?:(?:does|do) not (?:really )?matter|(?:is|are) (?:not (?:important|an issue|a problem|needed|necessary|required)|no (?:object|issue|problem)|optional|flexible)|(?:is|are|would be|will be) (?:fine|ok|okay|alright|acceptable))(?: too| after all| then| actually)?$`,
  pattern`^(?:any|whatever|whichever) (?<what>\w+)(?: is fine| is ok| will do| works)?$`,
  pattern`^no (?<what>budget|price)(?: limit| cap)?$|^no (?:limit|max(?:imum)?)$`,
];

/** Reads "forget the budget", "any colour" and "leather is fine after all". Says whether the clause was of that sort. */
export function hearWaiver(clause: string, hearing: Hearing): boolean {
  const { shelf, question } = hearing;
  const text = clause.replace(/^(?:actually|ok|okay|well|oh|and) /, "");
  if (FRESH_START.test(text)) {
    hearing.retract(() => true);
    hearing.retractAnswers(() => true);
    hearing.say("All right. What are you looking for?");
    return true;
  }
  if (LAST_WISH.test(text)) {
    const last = hearing.held.at(-1);
    if (!hearing.retract((wish) => wish === last)) hearing.say("All right.");
    return true;
  }
  const match = WAIVERS.map((waiver) => waiver.exec(text)).find(Boolean);
  if (!match) return false;
  const what = match.groups?.what ?? "price";
  if (/\d/.test(what) && /fine|ok|alright|acceptable/.test(text)) return false;

  const [cues, terms] = [topicCues(what), new Set(termsOfPhrase(what))];
  const isNamed = (label: string): boolean => termsOfPhrase(label.replace(/^No /, "")).every((term) => terms.has(term));
  const isAbout = (wish: HeldWish): boolean =>
    "facet" in wish
      ? cues(shelf.facet(wish.facet)?.topic ?? "") > 0 ||
        (terms.has("limit") && wish.facet === "price" && terms.size < 3)
      : wish.kind !== "words" && isNamed(wish.label);
  const topicsOf = (label: string): string[] => [
    ...facetsWithValue(shelf, label).map(({ topic }) => topic),
    isColour(label) ? "colour" : label.startsWith("size ") ? "size" : "",
  ];
  const isApproval = /(?:fine|ok|okay|alright|acceptable)\b/.test(text) && !/^(?:any|wh)/.test(text);
  const subject = hearing.subject();
  const isWaived = (keyword: Keyword): boolean =>
    (isNamed(keyword.label) && (keyword !== subject || terms.size < 3)) ||
    topicsOf(keyword.label).some((topic) => cues(topic) > 0);
  const tookBack = [
    hearing.retract(isAbout),
    hearing.retractAnswers((answer) => cues(answer.question.topic) > 0),
    !isApproval && hearing.retractKeywords(isWaived),
  ].includes(true);

  const unsure = question && cues(question.topic) > 0 && question.options.find(({ kind }) => kind === "unsure");
  if (unsure) hearing.optionIds.push(unsure.id);
  if (tookBack || unsure) return true;
  // "Blue is fine" is a wish, and "drop earrings" a search.
  const isTopic =
    cues("price") > 0 || shelf.facets.some(({ source, topic }) => source === "attribute" && cues(topic) > 0);
  if (!isTopic && (isApproval || /^(?:any|drop|clear|scrap|scratch|lift|remove|ignore|cancel) (?!the|my)/.test(text)))
    return false;
  hearing.say("Noted.");
  return true;
}

const CHANGE = pattern`\b(?:actually|instead|rather|changed? my mind|second thoughts?|make (?:it|that)|switch|i meant?|(?:how|what) about|sorry|wait)\b`;
const ADDITION = pattern`^or\b|\b(?:also|too$|as well)\b`;

/** Takes back the earlier wishes that the message's new ones replace. */
export function dropReplacedWishes(text: string, hearing: Hearing): void {
  const { shelf } = hearing;
  const fresh = keywordsOf(hearing.wishes);
  if (fresh.length === 0) return;
  const isChange = CHANGE.test(text);
  const [subject, heldSubject] = [subjectOf(shelf, hearing.wishes), subjectOf(shelf, hearing.held)];
  const isSwitch = subject && heldSubject && !isSame(subject, heldSubject) && !goTogether(shelf, subject, heldSubject);

  const isAtOdds = ({ question, picks }: Answer, keyword: Keyword): boolean =>
    picks.length > 0 && picks.every((pick) => !goTogether(shelf, keyword, asKeyword(question.options[pick]!)));
  const isAbout = ({ plan }: Answer, names: string[]): boolean => plan.form !== "model" && names.includes(plan.facet);
  const leavesDepartment =
    subject &&
    hearing.retractAnswers(
      (answer) =>
        isAbout(answer, ["category", "kind"]) &&
        isAtOdds(answer, subject) &&
        answer.question.options[answer.picks[0]!]!.kind === "value",
    );
  hearing.retractAnswers((answer) => {
    if (isSwitch || leavesDepartment) return !isAbout(answer, ["price"]);
    const isRestated = (keyword: Keyword): boolean =>
      isAbout(
        answer,
        facetsWithValue(shelf, keyword.label).flatMap(({ form, name }) => (form === "choice" ? name : [])),
      ) && isAtOdds(answer, keyword);
    return !ADDITION.test(text) && fresh.some(isRestated);
  });

  hearing.retract((wish) => {
    if (wish.kind === "without")
      return fresh.some(({ readings }) => readings[0]?.terms.join() === wish.phrases[0]?.join());
    if (!subject || (heldSubject && !isSwitch)) return false;
    // Of the wishes for another product, only a budget and who it is for carry over.
    if (wish.kind === "words") return Boolean(isSwitch) && !wish.keywords.every(isAudience);
    return wish.kind === "like" || (Boolean(isSwitch) && (wish.facet !== "price" || wish.kind === "near"));
  });
  hearing.retractKeywords((held) =>
    fresh.some((keyword) => {
      if (isSame(keyword, held)) return true;
      if (!areRivals(shelf, keyword, held))
        return isChange && held !== heldSubject && !goTogether(shelf, keyword, held);
      if (!ADDITION.test(text)) return true;
      widen(keyword, held, hearing);
      return true;
    }),
  );
}

function asKeyword({ label, covers = [] }: Option): Keyword {
  return {
    label,
    readings: [...label.split(/,? or /), ...covers].map((name) => ({ terms: termsOfPhrase(name), weight: 1 })),
  };
}

function isSame(a: Keyword, b: Keyword): boolean {
  return a.readings[0]?.terms.join() === b.readings[0]?.terms.join();
}

/** Whether a product is one or the other, as with two colours. */
function areRivals(shelf: Shelf, a: Keyword, b: Keyword): boolean {
  const [first, second] = [a, b].map(({ label }) => label.split(" or ")[0]!) as [string, string];
  const isSize = (label: string): boolean => /^size |^(?:x*[sml]|small|medium|large)$/.test(label);
  if ((isSize(first) && isSize(second)) || (isAudience(a) && isAudience(b)) || (isColour(first) && isColour(second)))
    return true;
  if (namesKind(shelf, a) !== namesKind(shelf, b)) return false;
  const facets = facetsWithValue(shelf, first).filter(
    ({ form, topic }) => form === "choice" && !/feature|tag/i.test(topic),
  );
  const dimensionOf = (keyword: Keyword): string | undefined =>
    /^(\w+)=[\d.]/.exec(fullReadings(keyword)[0]?.terms[0] ?? "")?.[1];
  if (dimensionOf(a) && dimensionOf(a) === dimensionOf(b)) return !goTogether(shelf, a, b);
  return (
    facetsWithValue(shelf, second).some((facet) => facets.includes(facet)) || (isMaterial(first) && isMaterial(second))
  );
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
