import type { Corpus } from "./corpus.ts";
import { Field, isUnder, namedSense, senseIds, senseOf } from "./lexicon.ts";
import { categoryPath } from "./search-terms.ts";
import type { Token } from "./tokens.ts";
import { wordsOf } from "./words.ts";

const USED_UP = ["food", "food#2", "toiletry", "medicine#2", "cleansing agent", "candle", "incense", "oil"];

const SENSES = /^(flavou?r|aroma|scent|fragran|taste|tasty)/;

/**
 * 1 for each product that is eaten, drunk, applied or smelt. Among those "almond" is a flavour; among the rest it is
 * a colour. Products of one category, or else of one kind, are judged together.
 */
export function findConsumables(corpus: Corpus): Uint8Array {
  const anchors = USED_UP.map(namedSense);
  const verdicts = new Map<string, boolean>();
  const isUsedUp = (word: string): boolean =>
    verdicts.getOrInsertComputed(word, () => {
      const senses = senseIds(word, "noun").filter((id) => senseOf(id).field !== Field.plant);
      const isFood = (id: number): boolean => senseOf(id).field === Field.food;
      return senses.slice(0, 1).some((id) => isUnder(id, anchors)) || (senses.length <= 3 && senses.some(isFood));
    });
  const sensory = new Set(corpus.vocabulary.tokens.filter(({ word }) => SENSES.test(word)));
  const isSensory = (token: Token): boolean => sensory.has(token);

  const groups = new Map<string | Token | undefined, { size: number; signs: number }>();
  const groupOf = corpus.products.map((_, product) => {
    const title = corpus.title(product);
    const kind = title[corpus.kindPlaces[product]!];
    const group = groups.getOrInsertComputed(corpus.groupOf(product), () => ({ size: 0, signs: 0 }));
    group.size++;
    if ((kind && isUsedUp(kind.word)) || title.some(isSensory) || corpus.description(product).some(isSensory))
      group.signs++;
    return group;
  });
  for (const [name, group] of groups) {
    if (typeof name !== "string") continue;
    const nouns = categoryPath(name).flatMap((part) =>
      part.split(/[,&]| and /).flatMap((phrase) => wordsOf(phrase).slice(-1)),
    );
    if (nouns.filter(isUsedUp).length >= nouns.length / 3) group.signs += group.size;
  }
  return Uint8Array.from(groupOf, ({ size, signs }) => Number(signs >= 0.25 * size));
}
