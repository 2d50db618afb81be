import type { Facet } from "../../../catalog/facets/catalog-index.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { termsOf } from "../../../catalog/facets/words.ts";
import { perShelf } from "../memoised.ts";
import { isReadFromText } from "./answer-models.ts";
import { seek, union } from "./offer-lists.ts";

/** Bits are much quicker to look up than a list, so they may take this many times its room. */
const ROOM_FOR_BITS = 4;

/** Some of a catalog's offers, as one bit an offer or, where they are few, as a list. */
export class OfferSet {
  private readonly items: Uint32Array;
  private readonly isBits: boolean;

  /** The list is ascending. */
  constructor(list: Uint32Array, offerCount: number) {
    const words = Math.ceil(offerCount / 32);
    this.isBits = list.length * ROOM_FOR_BITS > words;
    this.items = this.isBits ? new Uint32Array(words) : list;
    if (this.isBits) for (const offer of list) this.items[offer >>> 5]! |= 1 << offer;
  }

  /** Sets `flag` in the marks that stand beside those of the ascending offers that are in the set. */
  mark(marks: Uint16Array, offers: Uint32Array, flag: number): void {
    (this.isBits ? markByBits : markByList)(this.items, marks, offers, flag);
  }
}

function markByBits(bits: Uint32Array, marks: Uint16Array, offers: Uint32Array, flag: number): void {
  for (let place = 0; place < offers.length; place++) {
    const offer = offers[place]! | 0;
    marks[place]! |= -((bits[offer >> 5]! >> offer) & 1) & flag;
  }
}

function markByList(list: Uint32Array, marks: Uint16Array, offers: Uint32Array, flag: number): void {
  for (let at = 0, place = 0; at < list.length && place < offers.length;) {
    if (list[at]! < offers[place]!) at = seek(list, at, offers[place]!);
    else if (list[at]! > offers[place]!) place = seek(offers, place, list[at]!);
    else marks[place++]! |= flag;
  }
}

/** They grow only as the lists of the index that they are made from do, so none is ever dropped. */
const setsOf = perShelf(() => new Map<number | Facet, OfferSet>());

/**
 * The offers that a shopper would take to have the value. Reading facets out of text is fallible, so there a mention
 * will do: whoever wants a "face wash gel" may well tap "Wash", though its kind was read as "gel".
 */
export function takenToHave(shelf: Shelf, value: number): OfferSet {
  return setsOf(shelf).getOrInsertComputed(value, () => {
    const { facets, valueFacets, valueLabels, valueAliases } = shelf.index;
    const names = isReadFromText(facets[valueFacets[value]!]!)
      ? [valueLabels[value]!, ...(valueAliases[value] ?? [])]
      : [];
    const lists = names.map((name) => mentioning(shelf, name));
    return new OfferSet(lists.reduce(union, shelf.offersWith(value)), shelf.offerCount);
  });
}

/** The offers that have any value of the facet. */
export function stating(shelf: Shelf, facet: Facet): OfferSet {
  return setsOf(shelf).getOrInsertComputed(
    facet,
    () => new OfferSet(shelf.offersWith(facet.firstValue, facet.endValue).toSorted(), shelf.offerCount),
  );
}

/** The offers whose listings have all the words of a name. */
export function mentioning(shelf: Shelf, name: string): Uint32Array {
  return shelf.postingsOfAll(termsOf(name)).map((posting) => posting >>> 2);
}
