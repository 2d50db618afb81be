import type { Product } from "../product.ts";
import { Answerable, answerabilityOf, questionAbout, readableName } from "./attribute-names.ts";
import { unglue } from "./corpus.ts";
import type { Drafts, FacetDraft, FacetSpec, ValueDraft } from "./drafts.ts";
import { lineageOf, namedSense, senseIds } from "./lexicon.ts";
import { entryOf, mostCommon, sum, tally } from "./lists.ts";
import { findAmounts, NUMBER_PATTERN, parseNumber, unitNamed, type Amount } from "./quantities.ts";
import { HUE_NAMES } from "./theme-table.ts";
import { isModelCode } from "./tokens.ts";
import { capitalise, spellingKey, wordsOf } from "./words.ts";

export const MAX_LABEL_LENGTH = 60;

/** One attribute: the offers that have each of its spellings. */
interface Column {
  name: string;
  source: "attribute" | "text";
  isOption?: boolean;
  cells: Map<string, number[]>;
}

const PLAIN_NUMBER = new RegExp(`^(?:${NUMBER_PATTERN})$`);
const LIST_SEPARATOR = /[,;|] ?/;
const YES = /^(true|yes|y|ja|oui|sí|si)$/i;
const NO = /^(false|no|n|nein|non)$/i;
const BLANK = /^(|-+|\?|n\/?a|nan|null|undefined|unknown|other|not (applicable|specified|available))$/i;
const DATE_OR_LINK =
  /^(https?:|www\.)|\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{2,4}|^\d+[- ]\p{L}{3}([- ]\d+)?$|^\p{L}{3}[- ]\d{4}$/u;
const STATED_IN_TEXT = /(?<=^|\n|[.;] )(\p{Lu}[\p{L} ]{2,22}?) ?: ?([^\n.:;]{1,30})(?=$|\n|[.;](?!\d))/gu;

/** Drafts a facet for each attribute and variant option, and for "Name: value" lines that descriptions repeat. */
export function draftAttributes(products: readonly Product[], drafts: Drafts): void {
  for (const column of readColumns(products, drafts.firstOffers)) {
    const isRepeated = [...column.cells.values()].filter((offers) => offers.length >= 3).length >= 2;
    const isTerse =
      [...column.cells.keys()].filter((text) => text.split(" ").length <= 2).length > 0.6 * column.cells.size;
    if (column.source === "attribute" || (isRepeated && isTerse)) draftColumn(column, drafts);
  }
}

function readColumns(products: readonly Product[], firstOffers: Uint32Array): Column[] {
  const columns = new Map<string, Column>();
  const keys = new Map<string, string>();
  const keyOf = (name: string): string => entryOf(keys, name, () => spellingKey(name).replace("colour", "color"));
  products.forEach(({ attributes = {}, variants, description = "" }, product) => {
    const stated = description.includes(":") ? [...unglue(description).matchAll(STATED_IN_TEXT)] : [];
    for (let offer = firstOffers[product]!; offer < firstOffers[product + 1]!; offer++) {
      const taken = new Set<string>();
      const put = (name: string, values: unknown, source: Column["source"]): void => {
        if (taken.has(keyOf(name))) return;
        taken.add(keyOf(name));
        const column = entryOf(columns, keyOf(name), (): Column => ({ name, source, cells: new Map() }));
        if (source === "attribute" && column.source === "text") Object.assign(column, { name, source });
        for (const value of Array.isArray(values) ? values : [values])
          entryOf(column.cells, String(value).trim(), () => []).push(offer);
      };
      const options = variants?.[offer - firstOffers[product]!]?.options ?? {};
      for (const name in options) {
        put(name, options[name], "attribute");
        columns.get(keyOf(name))!.isOption = true;
      }
      for (const name in attributes) put(name, attributes[name], "attribute");
      for (const [, name, value] of stated) put(name!, value, "text");
    }
  });
  return [...columns.values()];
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
  if (/[^su]s$/.test(name) && shareOf((text) => /^\d\d?( \p{L}{4,})?$/u.test(text)) > 0.9)
    spec.question = `${capitalise(readableName(name))}: how many?`;

  if (shareOf((text) => YES.test(text) || NO.test(text)) > 0.9) {
    const flag = drafts.facet({ ...spec, form: "flags" }).value("yes", readableName(name).replace(/^(is|has) /, ""));
    return fill((text) => (YES.test(text) ? [flag] : []));
  }

  const headerUnit = unitNamed(/(?:[([]|_(?!count|in$))([^([_\])]+)[)\]]?$/.exec(name)?.[1] ?? "");
  const spelled = (text: string): string =>
    headerUnit && PLAIN_NUMBER.test(text) ? `${text} ${headerUnit.symbol}` : text;
  if (!headerUnit && shareOf((text) => PLAIN_NUMBER.test(text)) > 0.9) {
    const isSerial = shareOf((text) => /^\d{6,}$/.test(text)) > 0.5;
    const facet = drafts.facet({ ...spec, form: "amount", answerable: isSerial ? Answerable.never : spec.answerable });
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
  const isCoded = shareOf((text) => text.split(" ").slice(1).some(isModelCode)) > 0.4;
  if (shareOf((text) => /^\S*\p{L}\S*$/u.test(text) && /\d{3}/.test(text)) > 0.7)
    facet.spec.answerable = Answerable.never;
  const isColour = /colou?r/i.test(name);
  const separator = hasAmounts ? "+" : isColour ? /[/,&+]| and / : LIST_SEPARATOR;
  const partsOf = (text: string): string[] => (hasAmounts ? wordsIn(text) : text).split(separator);
  // "Zip, Hood" is a list if its parts recur, and "Portland, Oregon" is not.
  const isList = hasAmounts || isColour || new Set(entries.flatMap(([text]) => partsOf(text))).size < entries.length;
  const valueOf = isColour ? colourReader(entries, partsOf) : isCoded ? familyValue : plainValue;
  fill((text) => (isList ? partsOf(text) : [text]).map((part) => valueOf(facet, part)));
}

function plainValue(facet: FacetDraft, text: string, parent?: ValueDraft): ValueDraft | undefined {
  const label = text.replace(/\s+/g, " ").trim();
  const key = spellingKey(label);
  if (key === "" || label.length > MAX_LABEL_LENGTH) return undefined;
  return facet.value(key, label === label.toLowerCase() ? capitalise(label) : label, parent);
}

/** "Varsity Red" is a red. "Crime Scene" tells a shopper nothing, so it is left out unless the shop uses it widely. */
function colourReader(entries: [string, number[]][], partsOf: (text: string) => string[]): typeof plainValue {
  const colour = namedSense("color");
  const namesColour = (text: string): boolean =>
    wordsOf(text).some((word) => senseIds(word, "noun").some((id) => lineageOf(id).includes(colour)));
  const uses = new Map<string, number>();
  for (const [text, offers] of entries) for (const part of partsOf(text)) tally(uses, part, offers.length);
  const total = sum(uses.values());
  const isEnglish = sum([...uses].map(([text, count]) => (namesColour(text) ? count : 0))) > 0.3 * total;
  return (facet, text) => {
    const hue = wordsOf(text).findLast((word) => HUE_NAMES.some((name) => spellingKey(name) === spellingKey(word)));
    if (isEnglish && !namesColour(text) && uses.get(text)! < 0.02 * total) return undefined;
    return plainValue(facet, text, hue ? plainValue(facet, hue) : undefined);
  };
}

/** Nobody knows "Intel Core i5 7200U", but its leading words name ever narrower families that people do know. */
function familyValue(facet: FacetDraft, text: string): ValueDraft | undefined {
  const words = text.trim().split(/\s+/);
  let value: ValueDraft | undefined;
  for (let length = 1; length <= words.length && !isModelCode(words[length - 1]!); length++) {
    const narrower = plainValue(facet, words.slice(0, length).join(" "), value);
    value = narrower ?? value;
  }
  return value;
}
