import { AmountLabels, countsPieces, spellingOf } from "./amount-labels.ts";
import { Answerable } from "./attribute-names.ts";
import type { Corpus } from "./corpus.ts";
import type { Drafts, FacetDraft, ValueDraft } from "./drafts.ts";
import { lemmaOf } from "./lexicon.ts";
import { tally } from "./lists.ts";
import { parseAmount, type Dimension } from "./quantities.ts";
import type { Token } from "./tokens.ts";

type Asking = [topic: string, question: string];

const ASKING: Record<Dimension, Asking> = {
  length: ["size", "What size do you need?"],
  weight: ["weight", "What size would you like?"],
  volume: ["capacity", "What size would you like?"],
  area: ["coverage", "How large an area should it cover?"],
  data: ["storage", "How much storage?"],
  power: ["power", "How much power?"],
  voltage: ["voltage", "Which voltage?"],
  current: ["amperage", "How many amps?"],
  charge: ["battery capacity", "Which battery capacity?"],
  frequency: ["frequency", "Which frequency?"],
  duration: ["running time", "What running time do you need?"],
  pressure: ["pressure", "How much pressure?"],
  heat: ["heat output", "How many BTU?"],
  brightness: ["brightness", "How bright?"],
  airflow: ["airflow", "How much airflow?"],
  thickness: ["gauge", "Which gauge?"],
  pixels: ["megapixels", "How many megapixels?"],
  pack: ["pack size", "How many in the pack?"],
};

/** These share a unit with something else. */
const NAMED_AFTER: Partial<Record<Dimension, { by: RegExp; asking: Asking }>> = {
  data: { by: /^(ram$|(lp)?ddr)/, asking: ["memory", "How much memory?"] },
  weight: { by: /^(capacity|load)$/, asking: ["load", "How much weight should it take?"] },
};
const SET_SIZE: Asking = ["number of pieces", "How many pieces?"];

/** A larger number before a noun is mostly a model: "72 skis". */
const MOST_PARTS = 24;
const COUNT_WORDS = new Map(
  Object.entries({ single: 1, one: 1, double: 2, dual: 2, two: 2, triple: 3, three: 3, four: 4, five: 5, six: 6 }),
);

/** The number that a token such as "3" or "double" counts. */
export function countOf(word: string): number | undefined {
  return COUNT_WORDS.get(word) ?? (/^[1-9]\d?$/.test(word) ? Number(word) : undefined);
}

/** Drafts the first amount of each dimension that a listing states, and its counts of parts: "3-Light", "4 pockets". */
export function draftAmounts(corpus: Corpus, drafts: Drafts): void {
  const stated = [...drafts.facets.values()].filter(({ spec }) => spec.source === "attribute");
  const covered = new Set(stated.filter((facet) => coverage(facet, drafts) > 0.5).map(({ spec }) => spec.dimension));
  const topics = new Set(stated.map(({ spec }) => spec.topic.toLowerCase()));
  const found = new Map<Token | string, [FacetDraft, ValueDraft] | null>();

  const usualCounts = new Map<ValueDraft, number>();

  const ofVariants = variantAmounts(corpus, drafts);

  // The commonest spelling of an amount, and of its unit, labels it.
  const measures = corpus.vocabulary.tokens.filter(({ amount }) => amount).sort((a, b) => b.count - a.count);
  const labels = new AmountLabels(measures);

  const measure = (token: Token, own = countsPieces(token) ? SET_SIZE : undefined): [FacetDraft, ValueDraft] | null => {
    const { base, unit } = token.amount!;
    if (covered.has(unit.dimension)) return null;
    const [topic, question] = own ?? ASKING[unit.dimension];
    const facet = drafts.facet({
      name: `text:${own ? topic : unit.dimension}`,
      topic: topics.has(topic) ? `listed ${topic}` : topic,
      question,
      source: "text",
      form: "amount",
      answerable: Answerable.often,
      dimension: unit.dimension,
    });
    const isNew = !facet.values.has(String(base));
    const value = facet.amount(base, labels.labelOf(token));
    if (isNew) value.isOffered = labels.isKnownByName(token);
    const usual = usualCounts.getOrInsertComputed(value, () => token.count);
    return [facet, token.count >= usual / 5 ? value.alsoCalled(spellingOf(token)) : value];
  };

  const count = (number: string, noun: string, label: string): [FacetDraft, ValueDraft] | null => {
    const singular = lemmaOf(noun.replace(/(?<=[^s])s$/, ""), "noun");
    if (!singular || singular.length < 3 || countOf(number) === undefined) return null;
    const facet = drafts.facet({
      name: `count:${singular}`,
      topic: `number of ${plural(singular)}`,
      question: singular === "way" ? "How many ways should it work?" : `How many ${plural(singular)}?`,
      source: "text",
      form: "amount",
      answerable: Answerable.often,
    });
    return [facet, facet.amount(countOf(number)!, label).alsoCalled(label)];
  };

  const resolution = ({ word }: Token): [FacetDraft, ValueDraft] => {
    const facet = drafts.facet({
      name: "text:resolution",
      topic: "resolution",
      question: "What resolution do you need?",
      source: "text",
      form: "choice",
      answerable: Answerable.sometimes,
    });
    return [facet, facet.value(word, word)];
  };

  const dimensions = (first: Token, second: Token): ValueDraft => {
    const facet = drafts.facet({
      name: "text:dimensions",
      topic: "dimensions",
      question: "What dimensions do you need?",
      source: "text",
      form: "choice",
      answerable: Answerable.sometimes,
    });
    const key = `${first.amount!.base}x${second.amount!.base}`;
    const label = `${first.label} x ${second.label}`;
    const known = facet.values.get(key)?.alsoCalled(label);
    if (known) return known;
    const value = facet.value(key, label);
    value.isOffered = labels.isKnownByName(first) && labels.isKnownByName(second);
    return value;
  };

  const read = (token: Token, next: Token | undefined, after: Token | undefined): [FacetDraft, ValueDraft] | null => {
    if (/^\d{3,4}x\d{3,4}$/.test(token.word)) return found.getOrInsertComputed(token, () => resolution(token));
    const named = token.amount && next && NAMED_AFTER[token.amount.unit.dimension];
    if (named?.by.test(next!.word))
      return found.getOrInsertComputed(`${token.word} named`, () => measure(token, named.asking));
    if (token.amount) return found.getOrInsertComputed(token, () => measure(token));
    if (token.word.includes("-")) {
      return found.getOrInsertComputed(token, () => {
        const [number, noun, ...rest] = token.word.split("-");
        const isPart = rest.length === 0 && !/^(quarter|third|year|month|day|tone|pack|piece)s?$/.test(noun!);
        return isPart ? count(number!, noun!, token.label) : null;
      });
    }
    if (
      next?.role !== "word" ||
      countOf(token.word) === undefined ||
      !next.is.thing ||
      next.is.mostlyQuality ||
      (after?.is.mostlyNoun && after.role === "word" && !next.word.endsWith("s") && /\d/.test(token.word))
    )
      return null;
    if (countOf(token.word)! > MOST_PARTS) return null;
    if (countOf(token.word)! > 1 && /\d/.test(token.word) && !next.word.endsWith("s")) return null;
    return found.getOrInsertComputed(`${token.word} ${next.word}`, () =>
      count(token.word, next.word, `${token.label} ${next.word}`),
    );
  };

  const titleLeads = new Map<FacetDraft, number>();

  for (const token of measures) read(token, undefined, undefined);

  for (let product = 0; product < corpus.size; product++) {
    const seen = new Set<FacetDraft>();
    // A variant's own "170cm" outranks whatever the listing measures first.
    for (const { offer, token } of ofVariants.get(product) ?? []) {
      const reading = read(token, undefined, undefined);
      if (!reading) continue;
      seen.add(reading[0]);
      tally(titleLeads, reading[0], -1);
      reading[1].addOffer(offer);
    }
    corpus.eachText(product, (tokens, start, isTitle) => {
      for (let place = start; place < tokens.length; place++) {
        const reading = read(tokens[place]!, tokens[place + 1], tokens[place + 2]);
        if (!reading || seen.has(reading[0])) continue;
        seen.add(reading[0]);
        tally(titleLeads, reading[0], isTitle ? 2 : -1);
        drafts.give(product, reading[1]);
        // "36 in. W x 21 in. D" has a word between.
        const [times, second] = tokens.slice(place + (tokens[place + 1]?.word === "x" ? 1 : 2), place + 4);
        if (reading[0].spec.dimension === "length" && times?.word === "x" && second?.amount)
          drafts.give(product, dimensions(tokens[place]!, second));
      }
    });
  }
  // The first amount in a description may measure anything, so it serves to filter by but not to ask about.
  for (const [{ spec }, lead] of titleLeads) if (spec.dimension && lead < 0) spec.answerable = Answerable.never;
  if (drafts.facets.get("text:length")?.spec.answerable === Answerable.never) drafts.facets.delete("text:dimensions");
  for (const [name, { values }] of drafts.facets) {
    const uses = [...values.values()].filter(({ offers }) => offers.length >= 2);
    if (name.startsWith("count:") && uses.length < 2) drafts.facets.delete(name);
  }
}

/** By product, the options of its variants that are amounts. */
function variantAmounts(
  { products, vocabulary }: Corpus,
  { firstOffers }: Drafts,
): Map<number, { offer: number; token: Token }[]> {
  const found = new Map<number, { offer: number; token: Token }[]>();
  products.forEach(({ variants = [] }, product) =>
    variants.forEach(({ options }, variant) => {
      for (const token of Object.values(options)
        .filter(parseAmount)
        .map((option) => vocabulary.add(option)))
        if (token.amount)
          found.getOrInsertComputed(product, () => []).push({ offer: firstOffers[product]! + variant, token });
    }),
  );
  return found;
}

/** The share of offers that have a value of the facet. */
export function coverage(facet: FacetDraft, drafts: Drafts): number {
  const has = new Uint8Array(drafts.firstOffers.at(-1)!);
  for (const { offers } of facet.values.values()) for (const offer of offers) has[offer] = 1;
  return has.reduce((total, one) => total + one, 0) / has.length;
}

function plural(noun: string): string {
  if (noun === "person") return "people";
  if (noun === "tooth") return "teeth";
  return (
    noun
      .replace(/(?<=[^aeiou])y$/, "ie")
      .replace(/(?<=el|ea)f$/, "ve")
      .replace(/(s|x|ch|sh)$/, "$1e") + "s"
  );
}
