import { termsOf } from "../../catalog/facets/words.ts";
import type { Product } from "../../catalog/product.ts";
import { BATCH_SIZE, type Judge } from "../../server/assistant/model/judge.ts";
import { normalise } from "../../server/inquiry/belief.ts";
import { cosine, type Embedder } from "../../server/models/embedding/embedder.ts";
import { MODEL_NAME } from "../../server/models/embedding/model.ts";

/** A choice that the text spells out in full is e^4, or 55, times as likely as one that it does not mention. */
const LOG_ODDS_PER_MATCH = 4;
/** The scale at which sentence embedders are trained to rank by cosine. */
const LOG_ODDS_PER_COSINE = 20;
const EMBEDDED_LENGTH = 500;

/** Favours the choices whose words the product's text has. */
export const wordsJudge: Judge = {
  name: "words",
  batchSize: BATCH_SIZE,
  judge: async (questions, products) =>
    products.map((product) => {
      const terms = new Set(termsOf(textOf(product)));
      const share = (wanted: string[]): number =>
        wanted.filter((term) => terms.has(term)).length / (wanted.length || 1);
      return questions.map(({ choices }) => [
        ...normalise(choices.map((choice) => LOG_ODDS_PER_MATCH * share(termsOf(choice)))),
      ]);
    }),
};

/** Favours the choices that lie nearest in meaning to the product's text. */
export function embeddedJudge(embedder: Embedder): Judge {
  return {
    name: `embedded:${MODEL_NAME}`,
    batchSize: BATCH_SIZE,
    async judge(questions, products) {
      const choices = await Promise.all(questions.map((question) => embedder.embed(question.choices)));
      const listings = await embedder.embed(products.map((product) => textOf(product).slice(0, EMBEDDED_LENGTH)));
      return listings.map((listing) =>
        choices.map((vectors) => [
          ...normalise(vectors.map((choice) => LOG_ODDS_PER_COSINE * cosine(listing, choice))),
        ]),
      );
    },
  };
}

function textOf({ title, category, attributes, description }: Product): string {
  return [title, category, ...Object.values(attributes ?? {}).flat(), description].filter(Boolean).join(". ");
}
