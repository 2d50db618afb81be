import { isEnglish, lineageOf, senseOf } from "../../../catalog/facets/lexicon.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { termOf } from "../../../catalog/facets/words.ts";
import type { Keyword } from "../wish.ts";
import { goodsSenses, LINKS, namesArtifact, namesGoods, otherNamesOf, usualWordsOf } from "./english.ts";
import { subjectOf, type Hearing } from "./hearing.ts";
import { isCalled } from "./synonyms.ts";
import { namesItsGoods } from "./trade.ts";
import { facetsWithValue, fullReadings, goTogether, isKind, isListed, titlesWith } from "./vocabulary.ts";

/** Cosines above which the embedded model's nearest kind is the same thing, or worth a mention. */
const SAME_THING = 0.8;
const RELATED_THING = 0.55;

/**
 * The last word of the phrase that asks for a product, if the shop has no such product. English puts the thing last:
 * a leather sofa is no leather belt, and a laptop sleeve is no laptop.
 */
export function missingThing(phrase: Keyword[], isRequested: boolean, hearing: Hearing): Keyword | undefined {
  const { shelf } = hearing;
  const words = phrase.filter(({ label }) => !/^[\d.]/.test(label));
  const [head, modifier] = [words.at(-1), words.at(-2)];
  if (!head) return undefined;
  if (modifier && isOtherThing(shelf, modifier, head)) return head;
  if (isKind(shelf, head)) return undefined;

  const subject = subjectOf(shelf, hearing.held);
  const isThing = namesGoods(head.label) || (modifier !== undefined && namesGoods(`${modifier.label} ${head.label}`));
  if (!isListed(shelf, head)) {
    if (isThing) return head;
    const isName = !isEnglish(head.label) && isPronounceable(head.label);
    const hasOtherLead =
      words.some((word) => isKind(shelf, word)) || words.filter((word) => isListed(shelf, word)).length > 1;
    return isName && !hasOtherLead && words.length <= 3 && (isRequested || hearing.held.length === 0)
      ? head
      : undefined;
  }

  // The shop has the word, though perhaps only in passing.
  const describesSubject = subject && goTogether(shelf, head, subject) && !isRequested;
  const isAttribute = facetsWithValue(shelf, head.label).some(({ source }) => source === "attribute");
  if (describesSubject || isAttribute || !namesItsGoods(shelf) || !namesArtifact(head.label)) return undefined;
  if (words.some((word) => isKind(shelf, word, 0.3) && goTogether(shelf, word, head) && word !== head))
    return undefined;
  return endsSomeName(shelf, head) ? undefined : head;
}

/** "Ice cream" is no cream, so a shop full of creams does not sell it. */
function isOtherThing(shelf: Shelf, modifier: Keyword, head: Keyword): boolean {
  const compound = `${modifier.label} ${head.label}`;
  if (goTogether(shelf, modifier, head) || !namesGoods(compound)) return false;
  const isHead = (id: number): boolean => senseOf(id).words.some((word) => termOf(word) === termOf(head.label));
  return !goodsSenses(compound).flatMap(lineageOf).some(isHead);
}

/** Whether some title has the word other than as the first half of another thing's name. */
function endsSomeName(shelf: Shelf, keyword: Keyword): boolean {
  return fullReadings(keyword).some(({ terms }) =>
    titlesWith(shelf, terms).some((title) => {
      const next = title[title.findLastIndex((word) => termOf(word) === terms.at(-1)) + 1];
      return next === undefined || LINKS.has(next) || /^\d/.test(next);
    }),
  );
}

function isPronounceable(word: string): boolean {
  return (
    /[aeiouy]/.test(word) && !/[^aeiouy\d]{5}|(.)\1\1|asd|qwe|sdf|jkl|zxc/.test(word) && /^[a-z\d-]{3,20}$/.test(word)
  );
}

/** The shop's name for the thing according to the embedded model, if it is sure; else what comes closest. */
export async function nearestKind(
  name: string,
  hearing: Hearing,
): Promise<{ text: string; isSame: boolean } | undefined> {
  const [nearest] = (await hearing.meaning?.locate(name))?.("kinds", 1) ?? [];
  if (nearest && nearest.similarity >= RELATED_THING)
    return { text: nearest.text, isSame: nearest.similarity >= SAME_THING };
  const broader = [name, ...otherNamesOf(name)].flatMap(goodsSenses).flatMap((id) => senseOf(id).broader);
  const text = broader.flatMap(usualWordsOf).find((word) => isCalled(hearing.shelf, word));
  return text ? { text, isSame: false } : undefined;
}

export function sayNotSold(want: string, closest: string | undefined, hearing: Hearing): void {
  const offer = closest ? ` The closest we have is “${closest}”.` : "";
  hearing.notice = { kind: "not-sold", text: `Sorry, this shop doesn't seem to sell “${want}”.${offer}` };
  hearing.unmet = { kind: "not-sold", want };
}
