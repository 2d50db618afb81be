import { deniedTerm } from "../../../catalog/facets/words.ts";
import type { HeldWish, Keyword } from "../wish.ts";
import { topicCues } from "./amounts.ts";
import { isColour } from "./english.ts";
import type { Hearing } from "./hearing.ts";
import { pattern } from "./message.ts";
import { facetsWithValue, termsOfPhrase } from "./vocabulary.ts";

const FRESH_START = pattern`^(?:let'?s |can we |i want to )?(?:
  start (?:over|again|afresh|fresh|from scratch)|reset|restart|new search
  |(?:clear|forget|remove) (?:all|everything|it all|(?:all )?(?:the |my )?filters)
)\??$`;
const LAST_WISH = pattern`^(?:never ?mind|(?:forget|scratch|undo|cancel|ignore) (?:that|it)|undo|go back)$`;
const YES = pattern`yes|yeah|yep|sure|ok|okay|fine|go ahead|do (?:it|that)`;
const RELAX = pattern`^(?:${YES} )?(?:relax|loosen|lift|drop|remove)(?: it| that| the limit)?$`;
const CONSENT = pattern`^${YES}$`;

const FINE = pattern`(?:is|are|would be|will be) (?:fine|ok|okay|alright|acceptable)`;
const AFTER_ALL = pattern`(?: too| after all| then| actually)?$`;
/** Takes back a refusal, but not a wish: who says "blue is fine" still wants blue. */
const APPROVAL = pattern`^(?!any|whatever|whichever)(?:(?<what>.+?) ${FINE}${AFTER_ALL}|.*\b(?:okay|ok|fine) with (?<other>.+))`;
/** These may also open a search: "drop earrings", "any lamps". */
const CURT = pattern`^(?:ignore|drop|remove|scrap|scratch|cancel|clear|lift) (?!the |my )(?<what>.+)
  |^(?:any|whatever|whichever) (?<other>\w+)(?: ${FINE}| will do| works)?$`;
const WAIVERS = [
  APPROVAL,
  CURT,
  pattern`^(?:forget|never ?mind|ignore|drop|remove|scrap|scratch|cancel|clear|lift)(?: about)? (?<what>.+)`,
  pattern`\b(?:
    (?:do|does) not (?:really )?(?:care|mind)(?: about| if it is| what| which)?
    |not (?:fussed|bothered|picky|worried) (?:about|on)|no preference (?:on|for|about)
    |(?:does|do) not (?:have|need) to (?:be|have)|need not be|no need for|do not need|can live with(?:out)?
  ) (?<what>.+)`,
  pattern`^(?<what>.+?) (?:
    (?:does|do) not (?:really )?matter
    |(?:is|are) (?:not (?:important|an issue|a problem|needed|necessary|required)|no (?:object|issue|problem)|optional|flexible)
  )${AFTER_ALL}`,
  pattern`^no (?:budget|price|limit|max(?:imum)?)(?: limit| cap)?$`,
];

/** Reads a "yes" to the offer to relax the wish that stands in the way. */
export async function hearConsent(clause: string, hearing: Hearing): Promise<boolean> {
  const isAskedYesOrNo = hearing.question?.options.some(({ kind }) => kind === "yes");
  return (RELAX.test(clause) || (CONSENT.test(clause) && !isAskedYesOrNo)) && (await hearing.relax());
}

/** Reads "start over", "forget the budget" and "leather is fine after all". Says whether the clause was of that sort. */
export function hearWaiver(clause: string, hearing: Hearing): boolean {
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

  const waiver = WAIVERS.find((one) => one.test(text));
  if (!waiver) return false;
  const { other = "price", what = other } = waiver.exec(text)!.groups ?? {};
  if (waive(what.replace(/^(?:the|my) limit$/, "price"), waiver === APPROVAL, hearing)) return true;
  const cues = topicCues(what);
  const isTopic = hearing.shelf.facets.some(({ source, topic }) => source !== "text" && cues(topic) > 0);
  if (!isTopic && (waiver === APPROVAL || waiver === CURT)) return false;
  hearing.pleasantry = "Noted.";
  return true;
}

/** Takes back whatever the words name, by its topic or its own name, and says whether there was anything. */
function waive(what: string, isOnlyRefusal: boolean, hearing: Hearing): boolean {
  const { shelf, question } = hearing;
  const [cues, terms] = [topicCues(what), new Set(termsOfPhrase(what))];
  const isNamed = (phrase: readonly string[] = []): boolean =>
    phrase.length > 0 && phrase.every((term) => terms.has(term));
  const isWaived = (wish: HeldWish): boolean => {
    if (wish.kind === "without") return isNamed(wish.phrases[0]);
    if (wish.kind === "like") return isNamed(termsOfPhrase(wish.label));
    return wish.kind !== "words" && cues(shelf.facet(wish.facet)?.topic ?? "") > 0;
  };
  const subject = hearing.subject();
  const isWaivedWord = (keyword: Keyword): boolean => {
    const { label, readings } = keyword;
    if ([...terms].some((term) => readings[0]?.terms[0] === deniedTerm(term))) return true;
    // "It need not be a red jacket" still asks for a jacket.
    if (isOnlyRefusal || (keyword === subject && terms.size > 2)) return false;
    const topics = facetsWithValue(shelf, label).map(({ topic }) => topic);
    if (isColour(label)) topics.push("colour");
    if (label.startsWith("size ")) topics.push("size");
    return isNamed(termsOfPhrase(label)) || topics.some((topic) => cues(topic) > 0);
  };

  const unsure = question && cues(question.topic) > 0 && question.options.find(({ kind }) => kind === "unsure");
  if (unsure) hearing.optionIds.push(unsure.id);
  const tookBack = [
    hearing.retract(isWaived),
    hearing.retractKeywords(isWaivedWord),
    hearing.retractAnswers((answer) => cues(answer.question.topic) > 0),
  ];
  return tookBack.includes(true) || Boolean(unsure);
}
