import { wordsOf } from "./words.ts";

/** Prior chances that a shopper can answer. Each shop's own "Not sure" taps revise them. */
export const Answerable = { always: 1, mostly: 0.9, often: 0.8, sometimes: 0.65, seldom: 0.35, never: 0 } as const;

const BOOKKEEPING =
  /\b(ids?|uuid|skus?|gtin\d*|ean\d*|upc|isbn\d*|mpn|asin|barcode|codes?|ref|reference|serial|(part|model|item|article|product) (no|nr|number)|dates?|year|created|updated|modified|published|added|urls?|link|slug|permalink|images?|photos?|thumbnail|ratings?|reviews?|stars|votes|score|rank|sales|sold|views|stock|inventory|availability|status|visibility|tax|vat|shipping|seo|meta|price|mrp|msrp|discount|currency|position|index|disclaimer|warranty)\b/;
const MAKER = /^(brand|vendor|manufacturer|maker|make|marque|marke|hersteller|marca|merk)( name)?$/;
/** What a shop is promoting says nothing of what a product is like. */
const PROMOTION = /^(is )?(new( arrival| product)?|(on )?sale|featured|best ?seller|recommended|\w+ recommends)$/;
/** Platforms give these names to an option that the merchant has not named. */
const UNNAMED_OPTION = /^(title|options?|variant|variation)$/;
const ABBREVIATION = /\b(abv|cpu|dpi|gpu|hdd|hdmi|os|ram|spf|ssd|usb)\b/g;
const PROPER_NAME = /\b(designer|author|artist|publisher|producer|seller|label|collection|series|model|line|studio)\b/;

/** "screenSize", "screen_size" and "Choose a SCREEN size" read "screen size". */
export function readableName(name: string): string {
  return name
    .replace(/(?<=\p{Ll})(?=\p{Lu}\p{Ll})|_/gu, " ")
    .replace(/^(please )?(choose|select|pick)( (an?|the|your))? (?=\S)|\s*[([].*|[:?]$/gi, "")
    .replace(/\p{Lu}\p{Ll}+|\p{Lu}{4,}/gu, (word) => word.toLowerCase())
    .replace(ABBREVIATION, (letters) => letters.toUpperCase())
    .trim();
}

export function isMakerName(name: string): boolean {
  return MAKER.test(wordsOf(readableName(name)).join(" "));
}

export function isColourField(name: string): boolean {
  return /colou?r/i.test(name);
}

export function answerabilityOf(name: string): number {
  const words = wordsOf(readableName(name)).join(" ");
  if (BOOKKEEPING.test(words) || PROMOTION.test(words) || !/\p{L}{2}/u.test(words)) return Answerable.never;
  return [MAKER, PROPER_NAME, UNNAMED_OPTION].some((form) => form.test(words)) ? Answerable.seldom : Answerable.mostly;
}

export function questionAbout(name: string): string {
  const readable = readableName(name);
  if (/^(gender|sex|audience|age group|ideal for)$/.test(readable)) return "Who is it for?";
  if (/^(best for|good for|use|usage|purpose|activity|occasion)$/.test(readable)) return "What will you use it for?";
  if (isMakerName(name)) return "Do you have a brand in mind?";
  if (UNNAMED_OPTION.test(readable)) return "Which version would you like?";
  if (readable === "weight") return "How much should it weigh?";
  if (/\b(for|with|in|of|by|to)$/.test(readable)) return `What should it be ${readable}?`;
  // Graphics and lighting are not counted, so there is no "which" of them.
  return /(ics|ing)$/.test(readable) ? `What kind of ${readable} would you like?` : `Which ${readable} would you like?`;
}
