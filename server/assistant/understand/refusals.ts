import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { deniedTerm, termOf } from "../../../catalog/facets/words.ts";
import type { Keyword } from "../wish.ts";
import { isColour, isIngredient, namesArtifact } from "./english.ts";
import { wordsWish, type Hearing } from "./hearing.ts";
import { keywordsFor } from "./keywords.ts";
import { pattern, type Message } from "./message.ts";
import { phrasesOf } from "./phrases.ts";
import { narrowerWordsOf } from "./synonyms.ts";
import {
  fullReadings,
  goTogether,
  namesKind,
  isListed,
  isSetPhrase,
  isTrait,
  termsOfPhrase,
  usageOf,
} from "./vocabulary.ts";

const MAX_PHRASES = 24;
/** Readings of less weight are only alike: who wants no earbuds may want headphones. */
const SAME_MEANING = 0.8;

const REFUSAL = pattern`(?<![\p{L}-])(?<trigger>
  (?:do|does|can|will|should|must|would)(?: rather| really)? not(?: really| ever)?(?: (?:want|like|need|wear|eat|drink|use|have|stand|do|be|contain|include|show(?: me)?|care for|to))*
  |(?:am |is )?(?:allergic|intolerant|sensitive) to|not (?:a (?:big )?fan of|keen on|into|interested in)|never (?:wear|eat|use)
  |free (?:of|from)|other than|apart from|instead of|rather than|stay away from|steer clear of|sick of|tired of
  |no(?: more)?|not|non|nothing|none|without|except|excluding|exclude|avoid(?:ing)?|hates?|dislikes?|neither|minus|skip|zero
)[ -](?:(?:be|made|out|of|from|in|with|by|for|that|it|them|is|has|any|anything|something|too|so|very|a|an|the|added|containing|ones?) )*
(?<what>(?:(?!(?:for|with|in|on|that|which|because|so|as|if|under|no|not|without|i|it|is|and (?:no|not|i|it|a|an|with|under|in))(?![\p{L}-]))[\p{L}\p{N}'&./-]+(?: +|$))+)`;
const FREE_OF = pattern`\b(?<what>\p{L}+)(?:[ -]free\b(?! (?:of|from|shipping|delivery|returns|standing|range))| allergy| intoleran(?:t|ce))`;

/** Takes "no leather", "nut-free" and the like out of the message and makes them hard rules. */
export function hearRefusals(message: Message, hearing: Hearing): void {
  const { shelf } = hearing;
  const wanted = message.take(REFUSAL, ({ text, groups: { trigger = "", what = "" }, before }) => {
    if (/^\d/.test(what) && /^(?:no|zero)$/.test(trigger)) return undefined;
    const [first = ""] = what.split(/[ -]/);
    const name =
      /^(?:no|non|zero)$/.test(trigger) &&
      (trigger !== "no" || what.trim() !== first) &&
      asName(`${trigger}-${first}`, first, shelf);
    if (name) {
      hearing.wishes.push(wordsWish([name]));
      return what.slice(first.length + 1);
    }
    if (
      /^(?:sure|know|mind|care|matter|idea|clue|preference|thanks?|problem|worries|really|yet|longer|work\w*|sleep|find|decide|being|having|looking)$/.test(
        first,
      )
    )
      return undefined;
    const left = what.split(/ (?:n?or|and|&) |\//).map((one) => {
      const words = phrasesOf(one, shelf)[0]?.words ?? [];
      const keywords = keywordsFor(words, shelf);
      // In "non leather wallet" the wallet is wanted.
      const last = keywords.at(-1);
      const isAdjective = /^(?:no|non|not|zero)$/.test(trigger) || last?.label === hearing.subject()?.label;
      const endsInWanted =
        isAdjective &&
        keywords.length > 1 &&
        namesKind(shelf, last!) &&
        (trigger === "non" || !hasSubject(before, hearing) || last!.label === hearing.subject()?.label);
      // Nearly every coffee's listing speaks of acidity, and none says how much is too much.
      const isOfDegree =
        / (?:too|so|very) /.test(text) &&
        keywords.some(({ readings }) => usageOf(shelf, readings[0]!.terms).listed > shelf.offerCount / 3);
      if (isOfDegree) hearing.say(`The listings don't measure “${one.trim()}”, so I can't rule any out for that.`);
      else if (keywords.length > 0)
        refuse(
          endsInWanted ? keywords.slice(0, -1) : keywords,
          hearing,
          !/instead of|rather than|not need/.test(trigger),
        );
      return endsInWanted ? last!.label : "";
    });
    return left.join(" ");
  });
  message.take(FREE_OF, ({ groups: { what = "" } }) => {
    const keywords = keywordsFor(phrasesOf(what, shelf)[0]?.words ?? [], shelf);
    if (keywords.length === 0) return undefined;
    const name = asName(`${what}-free`, what, shelf);
    if (name) hearing.wishes.push(wordsWish([name]));
    else refuse(keywords, hearing, true);
    return true;
  });
  for (const words of wanted) if (words.trim()) message.text = `${words} , ${message.text}`;
}

function hasSubject(before: string, hearing: Hearing): boolean {
  const { shelf } = hearing;
  const named = phrasesOf(before, shelf).flatMap(({ words }) => keywordsFor(words, shelf));
  return hearing.subject() !== undefined || named.some((keyword) => namesKind(shelf, keyword));
}

/** "Non-stick", "no-show" and "hands-free" are what things are called, not things to keep out. */
function asName(name: string, word: string, shelf: Shelf): Keyword | undefined {
  const spellings = [[termOf(name.replace("-", ""))], [deniedTerm(termOf(word))]];
  const isUsed =
    spellings.some((terms) => usageOf(shelf, terms).listed > 0) ||
    (name.startsWith("zero") && isSetPhrase(shelf, name));
  const isRefusable =
    isIngredient(word) || isColour(word) || isTrait(shelf, word) || (name.startsWith("no-") && namesArtifact(word));
  if (!isUsed || isRefusable) return undefined;
  return { label: name, readings: [...spellings, termsOfPhrase(name)].map((terms) => ({ terms, weight: 1 })) };
}

function refuse(keywords: Keyword[], hearing: Hearing, isHard: boolean): void {
  const { shelf } = hearing;
  const label = keywords.map((keyword) => keyword.label).join(" ");
  const terms = new Set(termsOfPhrase(label));
  const wasWished = hearing.retractKeywords(
    (held) =>
      termsOfPhrase(held.label).every((term) => terms.has(term)) && (keywords.length === 1 || !namesKind(shelf, held)),
  );
  if (!isHard) return void (wasWished || hearing.say("Noted."));

  const ownTerms = keywords.map((keyword) => keyword.readings[0]!.terms);
  const spellings = keywords.flatMap((keyword, i) =>
    fullReadings(keyword)
      .filter(({ terms, weight }) => (weight >= SAME_MEANING || isColour(keyword.label)) && terms[0] !== "unisex")
      .map((reading) => [...new Set(ownTerms.with(i, reading.terms).flat())]),
  );
  // No nuts means no almonds, and no leather no suede.
  const sorts = narrowerWordsOf(shelf, label).map(termsOfPhrase);
  const phrases = [...new Map([...spellings, ...sorts].map((phrase) => [phrase.join(), phrase])).values()];
  const found = phrases.filter((phrase, i) => i === 0 || usageOf(shelf, phrase).listed > 0).slice(0, MAX_PHRASES);
  const isKnown = keywords.every((keyword) => isListed(shelf, keyword)) || found.length > 1;
  if (!isKnown && keywords.length > 2) return;
  if (!hearing.held.some((held) => held.label.toLowerCase() === `no ${label}`))
    hearing.wishes.push({ kind: "without", label: `No ${label}`, phrases: found });
  else hearing.say("Noted.");
}

/** Silence about lactose does not make milk lactose-free, so listings that say so come first. Call once the product is known. */
export function favourDenials(hearing: Hearing): void {
  const subject = hearing.subject();
  for (const wish of [...hearing.wishes]) {
    if (wish.kind !== "without" || wish.phrases[0]?.length !== 1) continue;
    const readings = [{ terms: [deniedTerm(wish.phrases[0][0]!)], weight: 1 }];
    const name = wish.label.replace(/^No /, "");
    const denial = { label: isIngredient(name) ? `${name}-free` : `without ${name}`, readings };
    if (subject ? goTogether(hearing.shelf, denial, subject) : isListed(hearing.shelf, denial))
      hearing.wishes.push(wordsWish([denial]));
  }
}
