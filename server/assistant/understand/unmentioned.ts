import { lemmaOf } from "../../../catalog/facets/lexicon.ts";
import { spellingKey } from "../../../catalog/facets/words.ts";
import type { Keyword } from "../wish.ts";
import type { ReadPhrase } from "./description.ts";
import { isColour, isMaterial, isWellFormed, namesGoods } from "./english.ts";
import type { Hearing } from "./hearing.ts";
import { isAudience } from "./recipient.ts";
import { isListed, isSize, isTrait, termsOfPhrase } from "./vocabulary.ts";
import { listed, shortened } from "./wording.ts";

/** The cosine above which two describing words mean the same. */
const SAME_QUALITY = 0.75;
const MOST_LOOKED_UP = 3;

const isAdjective = (word: string): boolean =>
  lemmaOf(word, "adj") !== undefined || /(?:[^l]y|ed|ish|less|able|proof)$/.test(word);

/** Gives qualities that no listing mentions the shop's words for them, where the embedded model knows some. */
export function withShopsWords(keywords: Keyword[], { shelf, meaning }: Hearing): Promise<Keyword[]> {
  const unknown = keywords.filter(
    (keyword) => !isListed(shelf, keyword) && isAdjective(keyword.label) && !isColour(keyword.label),
  );
  const lookUp = async ({ label, readings }: Keyword): Promise<Keyword> => {
    const nearest = await meaning?.locate(label);
    const alike = [...(nearest?.("labels", 2) ?? []), ...(nearest?.("words", 2) ?? [])].filter(
      ({ similarity }) => similarity >= SAME_QUALITY,
    );
    return {
      label,
      readings: [...readings, ...alike.map(({ text }) => ({ terms: termsOfPhrase(text), weight: 0.7 }))],
    };
  };
  return Promise.all(
    keywords.map((keyword) => (unknown.slice(0, MOST_LOOKED_UP).includes(keyword) ? lookUp(keyword) : keyword)),
  );
}

/** Owns up to the describing words that did not become wishes. */
export function sayUnmentioned(phrases: ReadPhrase[], wished: ReadonlySet<Keyword>, hearing: Hearing): void {
  const { shelf } = hearing;
  const isTopicOrNumber = (word: string): boolean =>
    /^[\d./]+$/.test(word) ||
    shelf.facets.some(({ source, topic }) => source === "attribute" && spellingKey(topic) === spellingKey(word));
  const leftOut = phrases.flatMap(({ keywords, link }) =>
    keywords
      .filter((keyword) => !wished.has(keyword) && !isTopicOrNumber(keyword.label))
      .map((keyword) => ({ ...keyword, link })),
  );
  const unknown = leftOut.filter(
    ({ label }) => /^\p{L}+$/u.test(label) && !isWellFormed(label) && !isTrait(shelf, label),
  );
  if (unknown.length > 1 && unknown.length > wished.size) {
    hearing.notice = { kind: "not-understood", text: "Sorry, I caught only some of that." };
    return;
  }
  // A colour, a part or a brand is a firm wish; "stylish" is an opinion that no listing need share.
  const firm = leftOut.filter(
    ({ label, link }) =>
      (isSize(label) ? !isAdjective(label) : isTrait(shelf, label)) ||
      isColour(label) ||
      isMaterial(label) ||
      (link !== "in" && namesGoods(label)) ||
      (wished.size > 0 && unknown.some((word) => word.label === label)),
  );
  const soft = leftOut.filter((word) => isAdjective(word.label) || word.label.endsWith("ing") || isAudience(word));
  if (firm.length > 0)
    sayNoListingHas(
      firm.map(({ label }) => label),
      hearing,
    );
  else if (soft.length > 0)
    hearing.say(
      noListingHas(
        soft.map(({ label }) => label),
        hearing,
      ),
    );
}

export function sayNoListingHas(words: string[], hearing: Hearing): void {
  hearing.notice = { kind: "nothing-matches", text: noListingHas(words, hearing) };
  hearing.unmet = {
    kind: "nothing-matches",
    want: shortened([...words, hearing.subject()?.label ?? ""].join(" ").trim()),
  };
}

export function noListingHas(words: string[], hearing: Hearing): string {
  const subject = hearing.subject()?.label;
  const quoted = words.slice(0, 3).map((word) => `“${shortened(word, 30)}”`);
  return `No listing ${subject ? `for “${subject}”` : "here"} mentions ${listed(quoted)}, so I have left that out.`;
}
