import { capitalise } from "../../../catalog/facets/words.ts";
import type { Product } from "../../../catalog/product.ts";
import type { Reason, Suggestion } from "../turn.ts";
import type { Keyword } from "../wish.ts";
import { topicCues } from "./amounts.ts";
import { extremeAmong } from "./comparisons.ts";
import { differencesOf, factsAbout, factsOf, summaryOf, verdictOn } from "./facts.ts";
import type { Hearing } from "./hearing.ts";
import { keywordsFor } from "./keywords.ts";

import { pattern } from "./message.ts";
import { phrasesOf } from "./phrases.ts";
import { BY_PLACE, referenceIn } from "./references.ts";
import { facetsWithValue, isSize } from "./vocabulary.ts";
import { listed, shortened } from "./wording.ts";

type Listing = [Product, Suggestion];

const COMPARISON = pattern`\b(?:differences?|differ|diff|compar(?:e|ed|ison)|vs|versus)\b|how (?:is|are) .*different|sets? \w+ apart`;
const ADVICE = pattern`^which(?: one| of \w+(?: \w+)?)? (?:is (?:the )?(?:better|best)|(?:do|would) you (?:recommend|suggest|pick|choose)|should i (?:get|buy|pick|choose))\??$`;
const MORE_ABOUT = pattern`^(?:(?:can|could) you )?(?:tell me(?: (?:a bit )?more)?(?: about|$)|(?:more )?(?:info(?:rmation)?|details?|specs)\b|describe|what are (?:the|its) (?:specs|details|features))`;
const YES_OR_NO = pattern`^(?:is|are|does|do|can|will|would|has|have)\b(?! (?:you|u|we)\b)(?! (?:i|there)\b(?!.* (?:it|them|this|these|that)\b))`;
const OPEN_QUESTION = pattern`^(?:what|which|how|who|where|why)\b(?! about| else| other| if| do you| have you| can you| should i| would you| do i| can i)`;
/** These mean the first product, though they point at none. */
const ABOUT_THE_FIRST = pattern`^(?:(?:what|which) (?:other )?(?:sizes|colou?rs) (?:are (?:there|available|in stock)|do you have)$|how many \w+ (?:do i get|are (?:there|included))$)`;
const LEAD_IN = pattern`^(?:(?:and|so|ok|okay|also|hmm) |(?:do you know|can you tell me|i wonder|tell me) (?:if|whether) )+`;

/** Answers a question about the products on the screen from their listings. Says whether the clause was one. */
export async function hearProductQuestion(clause: string, hearing: Hearing): Promise<boolean> {
  const text = clause.replace(LEAD_IN, (lead) => (/if|whether/.test(lead) ? "is " : "")).replace(/\?+$/, "");
  const isComparison = COMPARISON.test(text) || ADVICE.test(text);
  const isAsked =
    clause.endsWith("?") &&
    ((BY_PLACE.exec(text)?.index === 0 && !/^(?:what|how) about/.test(text)) ||
      /^(?:price|weight|sizes?|colou?rs)$/.test(text));
  if (!isComparison && !isAsked && ![MORE_ABOUT, YES_OR_NO, OPEN_QUESTION].some((form) => form.test(text)))
    return false;

  const shown = await hearing.shown();
  const reference = referenceIn(text, shown);
  const isBare = /^(?:how \w+(?: (?:is|are) the [\w ]+)?|what (?:is|are) the [\w ]+|tell me more|more \w+|\w+)$/.test(
    text,
  );
  if (
    !reference &&
    !isBare &&
    !ABOUT_THE_FIRST.test(text) &&
    !(isComparison && /^(?:what|how|compare|which)/.test(text))
  )
    return false;
  if (
    /^which\b/.test(text) &&
    !isComparison &&
    hearing.held.length === 0 &&
    !/ (?:of|one|is|has|are) /.test(text.slice(5, 11))
  )
    return false;

  const chosen = reference?.products ?? shown.slice(0, 1);
  const compared = chosen.length >= 2 ? chosen : [...new Set([...chosen, ...shown])].slice(0, 2);
  const listings = (isComparison ? compared : chosen).flatMap((one): Listing[] => {
    const product = hearing.shelf.find(one.id);
    return product ? [[product, one]] : [];
  });
  const rest = reference?.rest ?? text;
  if (
    !reference &&
    !isComparison &&
    !MORE_ABOUT.test(text) &&
    !(listings[0] && factsAbout(hearing.shelf, text, ...listings[0])) &&
    hearing.held.length === 0
  )
    return false;
  if (listings.length === 0) hearing.say("There is no such product on the screen. Tell me what you are looking for.");
  else if (/^why\b/.test(text)) hearing.say(reasonsFor(listings[0]!));
  else if (ADVICE.test(text))
    hearing.say(
      `${nameOf(listings[0]!)} best fits what you have told me so far.\n${differencesOf(listings.slice(0, 2))}`,
    );
  else if (isComparison)
    hearing.say(
      listings.length > 1
        ? differencesOf(listings.slice(0, reference?.isExplicit ? 5 : 3))
        : summaryOf(...listings[0]!),
    );
  else if (MORE_ABOUT.test(text) || /^what .* like$/.test(text)) hearing.say(summaryOf(...listings[0]!));
  else if (YES_OR_NO.test(text) && /\w and \w/.test(rest)) {
    const parts = rest.split(" and ").slice(0, 3);
    const topicOf = (part: string): string =>
      capitalise(
        claimIn(part, hearing)
          .map(({ label }) => label)
          .join(" "),
      );
    hearing.say(parts.map((part) => `${topicOf(part)}? ${answer(text, part, listings, hearing)}`).join("\n"));
  } else hearing.say(answer(text, rest, listings, hearing));
  return true;
}

const nameOf = ([{ title }]: Listing): string => shortened(title);

function reasonsFor(listing: Listing): string {
  const textsOf = (status: Reason["status"]): string[] =>
    listing[1].reasons.flatMap((reason) => (reason.status === status ? `“${reason.text}”` : []));
  const [met, missed] = [textsOf("meets"), textsOf("misses")];
  if (met.length === 0) return `${nameOf(listing)} is only a first guess. Tell me more and I can do better.`;
  return `${nameOf(listing)} fits ${listed(met)}${missed.length > 0 ? `, though not ${listed(missed)}` : ""}.`;
}

function claimIn(rest: string, hearing: Hearing): Keyword[] {
  return phrasesOf(
    rest.replace(/\b(?:works?|include[sd]?|contains?|put|fits?|run|support|take|offer|feature|need|require)\b/g, ","),
    hearing.shelf,
  ).flatMap(({ words }) => keywordsFor(words, hearing.shelf));
}

function answer(question: string, rest: string, listings: Listing[], hearing: Hearing): string {
  const extreme =
    listings.length > 1
      ? extremeAmong(
          rest,
          listings.map(([, shown]) => shown),
          hearing.shelf,
        )
      : undefined;
  if (extreme) return extreme;
  if (/\b(?:in stock|available)\s*$/.test(rest) && !ABOUT_THE_FIRST.test(question))
    return `Yes, ${listed(listings.map(nameOf))} ${listings.length > 1 ? "are" : "is"} in stock.`;
  if (/\b(?:on sale|discounted|reduced|on offer)\b/.test(rest))
    return listings
      .map((one) => `${nameOf(one)} is ${one[1].compareAtPrice ? "on sale" : "not marked as reduced"}.`)
      .join(" ");

  const isYesOrNo =
    !OPEN_QUESTION.test(question) || /^which(?: ones?| of \w+)? (?:is|are|has|have|comes?)\b/.test(question);
  const claim = claimIn(rest, hearing);
  const verdicts = listings.map((one) => (claim.length > 0 ? verdictOn(claim, ...one) : undefined));
  const claimed = claim.map(({ label }) => label).join(" ");

  const lines = listings.map((listing, i) => {
    const verdict = verdicts[i];
    const opening = verdict && isYesOrNo ? { yes: "Yes. ", no: "No. ", mentioned: "" }[verdict.answer] : "";
    const quoted =
      verdict && `${listings.length > 1 ? "" : opening}The listing for ${nameOf(listing)} says ${verdict.evidence}.`;
    if (isYesOrNo && quoted) return quoted;
    const facts =
      (isYesOrNo && rivalFact(claimed, listing, hearing)) ||
      (isYesOrNo && claim.length > 1 && !/\d/.test(rest)
        ? undefined
        : factsAbout(hearing.shelf, isYesOrNo ? rest : question, ...listing));
    return facts ? `${nameOf(listing)} – ${facts}.` : quoted;
  });
  const silent = listings.filter((_, i) => !lines[i]);
  const silence =
    silent.length === listings.length && silent.length > 1
      ? "the listings don't say."
      : silent.length > 1
        ? `for ${listed(silent.map(nameOf))}, the listings don't say.`
        : silent[0] && `for ${nameOf(silent[0])}, the listing doesn't say.`;
  return [...lines, silence && capitalise(silence)].filter(Boolean).join("\n").replaceAll(".”.", ".”");
}

/** Asked "is it leather?" of a canvas bag, the material is the answer. */
function rivalFact(claim: string, listing: Listing, { shelf }: Hearing): string | undefined {
  const topics = facetsWithValue(shelf, claim)
    .filter(({ form }) => form === "choice")
    .map(({ topic }) => topic);
  const cues = topicCues(`${topics.join(" ")} ${isSize(claim) ? "size" : ""}`);
  const rival = [...factsOf(...listing)].find(([name]) => cues(name) > 0 && !/feature|tag/i.test(name));
  return rival && `the listing gives ${rival[0]}: ${shortened(rival[1].join(", "), 120)}`;
}
