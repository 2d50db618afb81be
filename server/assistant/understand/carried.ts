import { isMakerName } from "../../../catalog/facets/attribute-names.ts";
import { Place } from "../../../catalog/facets/catalog-index.ts";
import { isEnglish, lineageOf, senseOf } from "../../../catalog/facets/lexicon.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { spellingKey, termOf } from "../../../catalog/facets/words.ts";
import type { Keyword } from "../wish.ts";
import type { ReadPhrase } from "./description.ts";
import { goodsSenses, isMaterial, namesArtifact, namesGoods, otherNamesOf, usualWordsOf } from "./english.ts";
import { subjectOf, type Hearing } from "./hearing.ts";
import { isCalled } from "./synonyms.ts";
import { canRuleOut, namesItsGoods } from "./trade.ts";
import { sayNoListingHas } from "./unmentioned.ts";
import { shortened } from "./wording.ts";
import { perShelf } from "../memoised.ts";
import {
  endsName,
  facetsWithValue,
  fullReadings,
  goTogether,
  mayBeKind,
  namesKind,
  isListed,
  isTrait,
  termsOfPhrase,
  titlesWith,
  usageOf,
} from "./vocabulary.ts";

/** Cosines above which the embedded model's nearest kind is the same thing, or worth a mention. */
const SAME_THING = 0.8;
const SAME_NEW_THING = 0.75;
const RELATED_THING = 0.6;
const FEW_LISTINGS = 15;

/** Says "not sold" if the shop lacks what the phrase asks for, once the embedded model has found no other name for it. */
export async function ensureCarried(phrase: ReadPhrase, hearing: Hearing): Promise<boolean> {
  const { shelf } = hearing;
  const { keywords } = phrase;
  const missing = missingThing(keywords, phrase.isRequested, hearing);
  if (!missing) return true;
  const modifier = keywords[keywords.indexOf(missing) - 1]?.label;
  const name = modifier && !isTrait(shelf, modifier) ? `${modifier} ${missing.label}` : missing.label;
  const nearest = await nearestKind(name, hearing);
  if (nearest?.isSame) {
    const synonym = { label: missing.label, readings: [{ terms: termsOfPhrase(nearest.text), weight: 0.9 }] };
    phrase.keywords = keywords.with(keywords.indexOf(missing), synonym);
    return true;
  }
  const want = shortened(phrase.words.join(" "));
  const offer = nearest ? ` The closest we have is “${nearest.text}”.` : "";
  if (await canRuleOut(name, hearing))
    sayNotSold(want, `Sorry, this shop doesn't seem to sell “${want}”.${offer}`, hearing);
  else sayNoListingHas([name], hearing);
  return false;
}

/**
 * The last word of the phrase that asks for a product, if the shop has no such product. English puts the thing last:
 * a leather sofa is no leather belt, and a laptop sleeve is no laptop.
 */
function missingThing(phrase: Keyword[], isRequested: boolean, hearing: Hearing): Keyword | undefined {
  const { shelf, held } = hearing;
  const words = phrase.filter(({ label }) => !/^[\d.]|^size /.test(label));
  const [head, modifier] = [words.at(-1), words.at(-2)];
  if (!head) return undefined;
  if (modifier && isOtherThing(shelf, modifier, head)) return head;
  // A plural ends a name: in "canvas prints airplanes" the prints are wanted.
  if (words.slice(1, -1).some((word) => /[^s]s$/.test(word.label) && mayBeKind(shelf, word))) return undefined;
  if (mayBeKind(shelf, head) && !sharesOnlyStem(shelf, head))
    return modifier && isForOtherThing(shelf, modifier, head) ? head : undefined;

  const isThing = namesGoods(head.label) || (modifier !== undefined && namesGoods(`${modifier.label} ${head.label}`));
  if (isThing && (!isListed(shelf, head) || isOnlyMentioned(words, isRequested, hearing))) return head;
  const opensSearch = isRequested || held.length === 0;
  if (!opensSearch || words.some((word) => mayBeKind(shelf, word))) return undefined;

  // With nothing in the phrase that the shop sells, any thing or name that it never mentions is what is wanted.
  const unlisted = words.filter((word) => !isListed(shelf, word));
  if (words.length - unlisted.length > unlisted.length) return undefined;
  const isStuff = ({ label }: Keyword): boolean =>
    namesGoods(label) || (held.length === 0 && namesItsGoods(shelf) && isMaterial(label));
  const isName = unlisted.includes(head) && !isEnglish(head.label) && isPronounceable(head.label) && words.length <= 3;
  return unlisted.findLast(isStuff) ?? (isName ? head : undefined);
}

/** A shop of belts that never mentions a mower has no mower belts. */
function isForOtherThing(shelf: Shelf, modifier: Keyword, head: Keyword): boolean {
  if (!namesItsGoods(shelf) || !namesGoods(modifier.label) || goTogether(shelf, modifier, head)) return false;
  if (!isListed(shelf, modifier))
    return namesArtifact(modifier.label) && !namesGoods(`${modifier.label} ${head.label}`);
  return namesGoods(head.label) && !namesKind(shelf, head) && !isTrait(shelf, modifier.label);
}

/** Whether listings have the phrase's last word only in passing, as a blanket "for the sofa" does. */
function isOnlyMentioned(words: Keyword[], isRequested: boolean, { shelf, held }: Hearing): boolean {
  const [head, modifier] = [words.at(-1)!, words.at(-2)];
  if (!namesItsGoods(shelf)) return false;
  const subjects = [subjectOf(shelf, held), ...words.slice(0, -1).filter((word) => namesKind(shelf, word))];
  if (subjects.some((subject) => subject && goTogether(shelf, head, subject))) return false;

  // A flavour or a feature is a fair way to begin a search, unless it is asked for as a product.
  const facets = facetsWithValue(shelf, head.label);
  const isBrand = facets.some(({ topic }) => isMakerName(topic));
  const isQuality = namesArtifact(head.label) ? isTrait(shelf, head.label) : facets.length > 0;
  if (isBrand || (isQuality && !(isRequested && held.length === 0))) return false;
  const isName =
    modifier &&
    !isTrait(shelf, modifier.label) &&
    usageOf(shelf, termsOfPhrase(`${modifier.label} ${head.label}`)).titled > 0;
  return !isName && !endsSomeName(shelf, head);
}

/** A salad dressing is no dress. */
function sharesOnlyStem(shelf: Shelf, { label, readings }: Keyword): boolean {
  if (readings.length > 1 || label.endsWith("ing") || !namesGoods(label)) return false;
  return isWrittenOnlyWithEnding(shelf, label);
}

const isWrittenOnlyWithEnding = perShelf((shelf, word): boolean => {
  const term = termOf(word);
  const forms = titlesWith(shelf, [term]).flatMap((title) => title.filter((other) => termOf(other) === term));
  return (
    forms.length > 0 &&
    forms.every((form) => /(?:ing|ic|ity|al)s?$/.test(form) && spellingKey(form) !== spellingKey(word))
  );
});

/** Whether the two words are the dictionary's name for a thing that no product here is: "ice cream" among face creams. */
function isOtherThing(shelf: Shelf, modifier: Keyword, head: Keyword): boolean {
  const compound = `${modifier.label} ${head.label}`;
  if (!namesGoods(compound) || isTrait(shelf, compound) || !namesItsGoods(shelf)) return false;
  const terms = termsOfPhrase(compound);
  const { listed } = usageOf(shelf, terms);
  if (listed > FEW_LISTINGS) return false;
  if (listed > 0) {
    // A washing machine cleaner is no washing machine.
    const isKindOfOne = shelf
      .postings(terms.at(-1)!)
      .some((posting) => (posting & 3) === Place.kind && shelf.mentions(posting >>> 2, terms[0]!));
    return !isKindOfOne && !endsSomeName(shelf, { label: compound, readings: [{ terms, weight: 1 }] });
  }
  const isHead = (id: number): boolean => senseOf(id).words.some((word) => termOf(word) === termOf(head.label));
  return !goTogether(shelf, modifier, head) && !goodsSenses(compound).flatMap(lineageOf).some(isHead);
}

function endsSomeName(shelf: Shelf, keyword: Keyword): boolean {
  return fullReadings(keyword).some(({ terms }) =>
    titlesWith(shelf, terms).some((title) => endsName(title, terms.at(-1)!)),
  );
}

function isPronounceable(word: string): boolean {
  return (
    /[aeiouy]/.test(word) && !/[^aeiouy\d]{5}|(.)\1\1|asd|qwe|sdf|jkl|zxc/.test(word) && /^[a-z\d-]{3,20}$/.test(word)
  );
}

/** The shop's name for the thing, if the embedded model is sure of one; else what comes closest. */
async function nearestKind(name: string, hearing: Hearing): Promise<{ text: string; isSame: boolean } | undefined> {
  const [nearest] = (await hearing.meaning?.locate(name))?.("kinds", 1) ?? [];
  // The model puts sandals as near to shoes as it does synonyms, so where the dictionary knows better it is not asked.
  const isSure = nearest && nearest.similarity >= (isEnglish(name) ? SAME_THING : SAME_NEW_THING);
  const isPartOfName = nearest && termsOfPhrase(nearest.text).includes(termsOfPhrase(name).at(-1)!);
  if (isSure && !isPartOfName) return { text: nearest.text, isSame: true };
  const broader = [name, ...otherNamesOf(name)].flatMap(goodsSenses).flatMap((id) => senseOf(id).broader);
  const parent = broader.flatMap(usualWordsOf).find((word) => isCalled(hearing.shelf, word));
  const text = nearest && nearest.similarity >= RELATED_THING ? nearest.text : parent;
  return text ? { text, isSame: false } : undefined;
}

export function sayNotSold(want: string, text: string, hearing: Hearing): void {
  hearing.notice = { kind: "not-sold", text };
  hearing.unmet = { kind: "not-sold", want };
}
