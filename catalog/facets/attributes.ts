import type { Product } from "../product.ts";
import {
  Answerable,
  answerabilityOf,
  isColourField,
  isMakerName,
  questionAbout,
  readableName,
} from "./attribute-names.ts";
import { colourReader, familyValue, NO, plainValue, sizeReader, YES } from "./attribute-values.ts";
import { readColumns, type Column } from "./columns.ts";
import type { Drafts, FacetSpec, ValueDraft } from "./drafts.ts";
import { mostCommon, sum, tally } from "./lists.ts";
import { findAmounts, NUMBER_PATTERN, parseNumber, unitNamed, type Amount } from "./quantities.ts";
import { isSizeField } from "./sizes.ts";
import { draftTags, isTagList } from "./tags.ts";
import { isModelCode } from "./tokens.ts";
import { capitalise } from "./words.ts";

const PLAIN_NUMBER = new RegExp(`^(?:${NUMBER_PATTERN})$`);
const LONG_TAIL = 300;
const LIST_SEPARATOR = /[,;|] ?/;
const BLANK = /^(|-+|\?|n\/?a|nan|null|undefined|unknown|other|not (applicable|specified|available))$/i;
const DATE_OR_LINK =
  /^(https?:|www\.)|\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{2,4}|^\d+[- ]\p{L}{3}([- ]\d+)?$|^\p{L}{3}[- ]\d{4}$/u;

/** Drafts a facet for each attribute and variant option, and for "Name: value" lines that descriptions repeat. */
export function draftAttributes(products: readonly Product[], drafts: Drafts): void {
  for (const column of readColumns(products, drafts.firstOffers)) {
    const isRepeated = [...column.cells.values()].filter((offers) => offers.length >= 3).length >= 2;
    const isTerse =
      [...column.cells.keys()].filter((text) => text.split(" ").length <= 2).length > 0.6 * column.cells.size;
    if (column.source === "attribute" || (isRepeated && isTerse)) draftColumn(column, drafts);
  }
}

function draftColumn({ name, source, isOption, cells }: Column, drafts: Drafts): void {
  // The most used spelling comes first, and so labels the others.
  const entries = [...cells].filter(([text]) => !BLANK.test(text)).sort((a, b) => b[1].length - a[1].length);
  const total = sum(entries.map(([, offers]) => offers.length));
  const shareOf = (test: (text: string) => boolean): number =>
    sum(entries.map(([text, offers]) => (test(text) ? offers.length : 0))) / total;
  const fill = (valuesOf: (text: string) => (ValueDraft | undefined)[]): void => {
    for (const [text, offers] of entries)
      for (const value of valuesOf(text)) for (const offer of offers) value?.addOffer(offer);
  };
  const answerable = shareOf((text) => DATE_OR_LINK.test(text)) > 0.5 ? Answerable.never : answerabilityOf(name);
  const isSize = isSizeField(name);
  const spec: FacetSpec = {
    name: `attribute:${name}`,
    topic: source === "attribute" ? name : name.toLowerCase(),
    question: questionAbout(name),
    source,
    isOption,
    form: "choice",
    answerable: source === "text" ? answerable * Answerable.often : answerable,
  };

  // "Sleeps: 2 people", "Ports: 4"
  const isCount = /[^su]s$/.test(name) && shareOf((text) => /^\d\d?( \p{L}{4,})?$/u.test(text)) > 0.9;
  if (isCount) spec.question = `${capitalise(readableName(name))}: how many?`;

  if (shareOf((text) => YES.test(text) || NO.test(text)) > 0.9) {
    const flag = drafts.facet({ ...spec, form: "flags" }).value("yes", readableName(name).replace(/^(is|has) /, ""));
    return fill((text) => (YES.test(text) ? [flag] : []));
  }

  if (isTagList(name)) {
    const tagsIn = (text: string): string[] => text.split(LIST_SEPARATOR);
    const valuesOf = draftTags(
      spec,
      entries.flatMap(([text]) => tagsIn(text)),
      drafts,
    );
    return fill((text) => tagsIn(text).flatMap(valuesOf));
  }

  const headerUnit = unitNamed(/(?:[([]|_(?!count|in$))([^([_\])]+)[)\]]?$/.exec(name)?.[1] ?? "");
  const spelled = (text: string): string =>
    headerUnit && PLAIN_NUMBER.test(text) ? `${text} ${headerUnit.symbol}` : text;
  if (!headerUnit && shareOf((text) => PLAIN_NUMBER.test(text)) > 0.9) {
    const isSerial = shareOf((text) => /^\d{6,}$/.test(text)) > 0.5;
    // A description's bare figures may be anything, such as "Next week: 3" for stock.
    const isObscure = source === "text" && !isCount && !isSize;
    const facet = drafts.facet({
      ...spec,
      form: "amount",
      answerable: isSerial || isObscure ? Answerable.never : spec.answerable,
    });
    return fill((text) => (PLAIN_NUMBER.test(text) ? [facet.amount(parseNumber(text), text)] : []));
  }

  const amounts = new Map(entries.map(([text]) => [text, findAmounts(spelled(text))]));
  const dimensions = new Map<Amount["unit"]["dimension"], number>();
  for (const [first] of amounts.values()) if (first) tally(dimensions, first.unit.dimension);
  const dimension = mostCommon(dimensions);
  const amountIn = (text: string): (Amount & { start: number; end: number }) | undefined =>
    amounts.get(text)!.find(({ unit }) => unit.dimension === dimension);
  const wordsIn = (text: string): string =>
    amounts.get(text)!.reduceRight((rest, { start, end }) => rest.slice(0, start) + rest.slice(end), spelled(text));
  const hasAmounts = shareOf((text) => amountIn(text) !== undefined) > 0.7;
  const hasWords = !hasAmounts || shareOf((text) => /\p{L}{3}/u.test(wordsIn(text))) > 0.5;

  if (hasAmounts) {
    const facet = drafts.facet({
      ...spec,
      form: "amount",
      dimension,
      ...(dimension === "data" && { question: `How much ${readableName(name)}?` }),
      ...(hasWords && {
        name: `amount:${name}`,
        ...(dimension !== "data" && {
          question: `Which ${readableName(name)} ${dimension === "frequency" ? "speed" : "size"}?`,
        }),
        answerable: spec.answerable * (dimension === "frequency" ? Answerable.sometimes : 1),
      }),
    });
    fill((text) => {
      const amount = amountIn(text);
      return [amount && facet.amount(amount.base, spelled(text).slice(amount.start, amount.end))];
    });
  }
  if (!hasWords) return;

  const facet = drafts.facet(hasAmounts ? { ...spec, question: `What kind of ${readableName(name)}?` } : spec);
  const isCoded = !isSize && shareOf((text) => text.split(" ").slice(1).some(isModelCode)) > 0.4;
  if (shareOf((text) => /^\S*\p{L}\S*$/u.test(text) && /\d{3}/.test(text)) > 0.7)
    facet.spec.answerable = Answerable.never;
  // Hundreds of rare names, such as villages of origin, mean nothing to a shopper. Brands and colours are known or read for themselves.
  const isLongTail =
    entries.length > LONG_TAIL && sum(entries.slice(0, 20).map(([, offers]) => offers.length)) < total / 2;
  const isColour = isColourField(name);
  const separator = hasAmounts ? "+" : isColour ? /[/,&+]| and / : LIST_SEPARATOR;
  const partsOf = (text: string): string[] => (hasAmounts ? wordsIn(text) : text).split(separator);
  // "Zip, Hood" is a list if its parts recur, and "Portland, Oregon" is not.
  const isList = hasAmounts || isColour || new Set(entries.flatMap(([text]) => partsOf(text))).size < entries.length;
  if (isLongTail && !isList && !isCoded && !isOption && !isMakerName(name)) facet.spec.answerable = Answerable.never;
  const valueOf = isColour
    ? colourReader(entries, partsOf)
    : isCoded
      ? familyValue
      : isSize
        ? sizeReader()
        : plainValue;
  fill((text) => (isList ? partsOf(text) : [text]).map((part) => valueOf(facet, part)));
}
