import { Answerable } from "./attribute-names.ts";
import type { Corpus } from "./corpus.ts";
import type { Drafts, FacetSpec, ValueDraft } from "./drafts.ts";
import { Field, isUnder, lemmaOf, namedSense, senseOf, usesOf } from "./lexicon.ts";
import { sum } from "./lists.ts";
import { MATERIAL } from "./theme-table.ts";
import type { Token } from "./tokens.ts";
import { lowered, wordsOf } from "./words.ts";

const PURPOSE = "text:purpose";
const IS_FOR = "Is it for ";
const FREE_FROM: FacetSpec = {
  name: "text:free from",
  topic: "free from",
  question: "Which matters most to you?",
  source: "text",
  form: "choice",
  answerable: Answerable.often,
};
const INGREDIENT_FIELDS = new Set<number>([Field.food, Field.substance]);
const LONGEST_FEATURE = 3;
const PLACES = ["establishment#4", "room"];
const COUNTED_FIELDS = new Set<number>([Field.animal, Field.artifact, Field.event, Field.group, Field.person]);
/** How many of a tag's products are read to see whether their listings speak of it. */
const ECHO_SAMPLE = 40;
/** Words that make an adjective of the noun after them: "non slip", "low carb", "heavy duty". */
const OPENS_ADJECTIVE = /^(non|anti|low|high|heavy|light|quick|fast)$/;
const ENDS_ADJECTIVE = /^(free|proof|safe|based|friendly|resistant|lasting|saving|drying|cancell?ing|wicking)$/;

/**
 * Words a yes/no question for each tag and true-or-false field, by its grammar. One that fits no sentence, such as
 * "spring5" or "great gift", can still be searched for but is never asked.
 */
export function wordFeatures(corpus: Corpus, drafts: Drafts): void {
  for (const facet of drafts.facets.values()) {
    if (facet.spec.form !== "flags" || facet.spec.source === "text") continue;
    // Merchants also use tags to file products under campaigns, which their listings never mention.
    const mayBeFiling = /tag|keyword/i.test(facet.spec.topic);
    for (const value of facet.values.values()) {
      const tokens = wordsOf(value.label).map((word) => corpus.vocabulary.peek(word));
      const isFiling = mayBeFiling && !isEchoed(value, tokens, corpus, drafts);
      value.confirming = isFiling ? undefined : askFor(value, tokens, drafts);
      if (value.confirming) offerInChoices(value, tokens, drafts);
      value.isOffered = value.confirming !== undefined || !facet.spec.name.startsWith("tags:");
    }
  }
}

function isEchoed({ offers }: ValueDraft, tokens: Token[], corpus: Corpus, drafts: Drafts): boolean {
  const products = offers.slice(0, ECHO_SAMPLE).map((offer) => drafts.productOf(offer));
  const echoes = products.filter((product) => {
    const text = [...corpus.title(product), ...corpus.description(product)];
    return tokens.every(({ key }) => text.some((token) => token.key.includes(key)));
  });
  return echoes.length >= products.length / 5;
}

/** Tags that answer one question are also its options: "dry skin" and "oily skin", "gluten free" and "sugar free". */
function offerInChoices({ confirming, label, offers }: ValueDraft, tokens: Token[], drafts: Drafts): void {
  const last = tokens.at(-1)!;
  const facet =
    confirming!.startsWith(IS_FOR) && isPurpose(last, drafts)
      ? drafts.facets.get(PURPOSE)
      : last.word === "free" && isIngredient(tokens.at(-2))
        ? drafts.facet(FREE_FROM)
        : undefined;
  const option = facet?.value(tokens.map(({ key }) => key).join(" "), label);
  for (const offer of offers) option?.addOffer(offer);
}

/** Whether titles say that products are "for" it. */
function isPurpose({ key }: Token, drafts: Drafts): boolean {
  return [...(drafts.facets.get(PURPOSE)?.values.keys() ?? [])].some((other) => other.split(" ").at(-1) === key);
}

/** Chemicals are mostly outside the dictionary. Hands and wrinkles are no ingredients. */
function isIngredient(token: Token | undefined): boolean {
  if (!token) return false;
  return !token.is.english || token.senses.some((sense) => INGREDIENT_FIELDS.has(senseOf(sense).field));
}

function askFor(value: ValueDraft, tokens: Token[], drafts: Drafts): string | undefined {
  const [first, last] = [tokens[0]!, tokens.at(-1)!];
  const feature = lowered(value.label);
  const verb = /^(easy|ready)(?: to)? (\p{L}+)$/u.exec(feature);
  if (verb)
    return verb[2] !== "care" && lemmaOf(verb[2]!, "verb") ? `Should it be ${verb[1]} to ${verb[2]}?` : undefined;
  const endsAsAdjective = tokens.length > 1 && ENDS_ADJECTIVE.test(last.word);
  const isPlain = (token: Token): boolean =>
    token.role === "word" || (token === first && token.word === "non") || (token === last && endsAsAdjective);
  if (tokens.length === 0 || tokens.length > LONGEST_FEATURE || !tokens.every(isPlain)) return undefined;

  const opensAsAdjective =
    tokens.length === 2 && OPENS_ADJECTIVE.test(first.word) && (!last.is.thing || last.word === "weight");
  if (last.is.mostlyQuality || endsAsAdjective || opensAsAdjective || /^(non|anti)$/.test(first.word))
    return `Should it be ${feature}?`;
  if (!last.is.mostlyNoun || tokens.length === 1) return undefined;

  if (drafts.facets.get(`text:${MATERIAL.topic}`)?.values.has(last.key)) return `Should it be made with ${feature}?`;
  const isPeople = senseOf(last.senses[0]!).field === Field.person && /(s|men)$/.test(last.word);
  if (isPurpose(last, drafts) || isPeople || last.word.endsWith("ing"))
    return `${IS_FOR}${withArticle(feature, last)}?`;
  const namesGoods = [" ", ""].some((gap) =>
    drafts.facets.get("kind")?.values.has(tokens.map(({ key }) => key).join(gap)),
  );
  return namesGoods || !first.is.english ? undefined : askForPart("Would you like", value.label, last);
}

/** The yes/no question about a part, such as a "mandarin collar" or a "spigot". `opening` comes before its article. */
export function askForPart(opening: string, label: string, noun: Token, isCounted = isPart(noun)): string | undefined {
  return isCounted && !label.includes("-") ? `${opening} ${withArticle(lowered(label), noun, true)}?` : undefined;
}

/** A made thing that is no place, no stuff and seldom a verb: a strap, but not a salon, acetate or a wash. */
function isPart({ word, senses }: Token): boolean {
  const usual = senses.slice(0, 2);
  const fields = usual.map((sense) => senseOf(sense).field);
  const places = PLACES.map(namedSense);
  const isPlace = usual.some((sense) => isUnder(sense, places));
  const asVerb = sum(usesOf(word).map(({ part, weight }) => (part === "verb" ? weight : -weight)));
  return fields.includes(Field.artifact) && !fields.includes(Field.substance) && !isPlace && asVerb < 0;
}

/** Rooms and occasions are counted; skin and hair are not. */
function withArticle(
  phrase: string,
  { word, senses }: Token,
  isCounted = COUNTED_FIELDS.has(senseOf(senses[0]!).field),
): string {
  return !isCounted || /([^s]s|ing|wear|age|tion)$/.test(word)
    ? phrase
    : `${/^(?!us|uni)[aeiou]/i.test(phrase) ? "an" : "a"} ${phrase}`;
}
