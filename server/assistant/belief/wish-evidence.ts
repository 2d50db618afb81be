import { isColourField } from "../../../catalog/facets/attribute-names.ts";
import { Place } from "../../../catalog/facets/catalog-index.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { capitalise } from "../../../catalog/facets/words.ts";
import type { Observation } from "../../inquiry/belief.ts";
import type { Reason } from "../turn.ts";
import { isColour } from "../understand/english.ts";
import { facetsWithValue, namesKind } from "../understand/vocabulary.ts";
import type { Keyword, Wish } from "../wish.ts";
import { classifyAmounts } from "./amount-classes.ts";
import { remembered } from "./columns.ts";
import type { Evidence } from "./evidence.ts";
import { gather, union } from "./offer-lists.ts";
import { stating } from "./offer-set.ts";

/** How much a word counts in a description, an attribute, a title and as the name of the kind of product. */
const PLACE_WEIGHTS = [0.15, 0.8, 1, 2.5];
const KEYWORD_LIFT = 3;
const RARITY_POWER = 0.6;
/** A reading of less weight is a partial match, such as "55" for "55 in". */
const FULL_MATCH = 0.5;
/** How many times likelier a product is for being just like the one meant. */
const CLOSE_LIFT = 200;
/** "Around 80" is most at home within a fifth of 80. */
const NEAR_SPREAD = 0.2;
/** Less than a typed word gives, so that the right thing at the wrong price comes before the wrong thing. */
const NEAR_LIFT = 60;
const UNSTATED_DISTANCE = 4;
const CLOSENESS_STEPS = 100;

/** Where a keyword is found, over all offers. */
export interface KeywordHits {
  keyword: Keyword;
  /** 0 for no hit, else 1 + reading * 4 + place, for the offer's best reading. */
  marks: Uint16Array;
  likelihoods: number[];
  /** The offers with a hit, ascending. */
  offers: Uint32Array;
  /** Whether the keyword mostly says what a product is. */
  isKind: boolean;
}

/** Below every `Place` where there is no hit. */
export function placeOfHit(mark: number): number {
  return mark === 0 ? -1 : (mark - 1) & 3;
}

/** 2 where the word names the offer's kind, 1 where its title or fields have the word, and otherwise 0. */
export function fitOf({ keyword, marks }: KeywordHits, offer: number): number {
  const mark = marks[offer]!;
  if (mark === 0 || keyword.readings[(mark - 1) >> 2]!.weight < FULL_MATCH) return 0;
  return placeOfHit(mark) === Place.kind ? 2 : Number(placeOfHit(mark) !== Place.description);
}

export function findKeyword(shelf: Shelf, keyword: Keyword): KeywordHits {
  return remembered(shelf, JSON.stringify(keyword), () => searchFor(shelf, keyword));
}

function searchFor(shelf: Shelf, keyword: Keyword): KeywordHits {
  const strengths = [0, ...keyword.readings.flatMap(({ weight }) => PLACE_WEIGHTS.map((place) => weight * place))];
  const marks = new Uint16Array(shelf.offerCount);
  let offers: Uint32Array = new Uint32Array();
  let frequency = 1;
  keyword.readings.forEach(({ terms, weight }, reading) => {
    const fresh = markReading(marks, shelf.postingsOfAll(terms), 1 + reading * 4, strengths);
    offers = union(offers, fresh);
    frequency += fresh.length * weight;
  });
  // A word that few listings have is unlikely to have been typed by chance.
  const lift = KEYWORD_LIFT * (Math.max(shelf.offerCount, 100) / frequency) ** RARITY_POWER;
  return {
    keyword,
    marks,
    offers: withoutOtherColours(shelf, keyword, marks, offers),
    isKind: namesKind(shelf, keyword),
    likelihoods: strengths.map((strength) => 1 + strength * lift),
  };
}

/** A dress that its field calls black is not blue for its "blue ribbon". Unmarks such offers, and returns the rest. */
function withoutOtherColours(shelf: Shelf, { label }: Keyword, marks: Uint16Array, offers: Uint32Array): Uint32Array {
  const field = facetsWithValue(shelf, label).find(
    ({ source, topic }) => source === "attribute" && isColourField(topic),
  );
  if (!field || !isColour(label)) return offers;
  const isStated = new Uint16Array(offers.length);
  stating(shelf, field).mark(isStated, offers, 1);
  offers.forEach((offer, at) => {
    if (isStated[at] && placeOfHit(marks[offer]!) === Place.description) marks[offer] = 0;
  });
  return offers.filter((offer) => marks[offer] !== 0);
}

/** Marks the offers for which this reading is the best so far, and returns those that had none. */
function markReading(marks: Uint16Array, postings: Uint32Array, firstMark: number, strengths: number[]): Uint32Array {
  const fresh = new Uint32Array(postings.length);
  let count = 0;
  for (let at = 0; at < postings.length; at++) {
    const offer = postings[at]! >>> 2;
    const mark = firstMark + (postings[at]! & 3);
    if (marks[offer] === 0) fresh[count++] = offer;
    else if (strengths[mark]! < strengths[marks[offer]!]!) continue;
    marks[offer] = mark;
  }
  return fresh.subarray(0, count);
}

export function keywordEvidence({ marks, likelihoods }: KeywordHits, pool: Uint32Array): Observation {
  return { classes: gather(marks, pool), classCount: likelihoods.length, likelihoodOf: (mark) => likelihoods[mark]! };
}

export function keywordReason({ keyword, marks, isKind }: KeywordHits, offer: number): Reason {
  const [mark, text] = [marks[offer]!, capitalise(keyword.label)];
  if (mark === 0) return { text, status: "misses" };
  // Goggles that are "helmet compatible" are no helmet.
  const isInPassing = isKind && placeOfHit(mark) === Place.description;
  return { text, status: isInPassing || keyword.readings[(mark - 1) >> 2]!.weight < FULL_MATCH ? "unknown" : "meets" };
}

export function nearEvidence(shelf: Shelf, wish: Extract<Wish, { kind: "near" }>, pool: Uint32Array): Evidence {
  const { classes, amounts } = classifyAmounts(shelf, shelf.facet(wish.facet), [], pool);
  const distances = amounts
    .map((amount) => Math.abs(Math.log(amount / wish.amount)) / NEAR_SPREAD)
    .map((distance) => (Number.isFinite(distance) ? distance : UNSTATED_DISTANCE));
  return {
    classes,
    classCount: amounts.length,
    // Heavy tails keep the nearest in front even when nothing is near.
    likelihoodOf: (amountClass) => 1 + NEAR_LIFT / (1 + distances[amountClass]! ** 2 / 2) ** 2,
    reasonAt: (place) => ({
      text: wish.label,
      status: classes[place] === 0 ? "unknown" : distances[classes[place]!]! <= 1.25 ? "meets" : "misses",
    }),
  };
}

export function likenessEvidence(shelf: Shelf, wish: Extract<Wish, { kind: "like" }>, pool: Uint32Array): Observation {
  const marks = new Uint16Array(shelf.offerCount);
  for (const { id, closeness } of wish.products)
    for (const offer of shelf.offersOf(id)) marks[offer] = Math.ceil(Math.min(closeness, 1) * CLOSENESS_STEPS);
  return {
    classes: gather(marks, pool),
    classCount: CLOSENESS_STEPS + 1,
    likelihoodOf: (step) => CLOSE_LIFT ** (step / CLOSENESS_STEPS),
  };
}
