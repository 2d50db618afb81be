import type { Shelf } from "../../../catalog/facets/shelf.ts";
import type { Nearest, Neighbour } from "../../models/embedding/meaning.ts";
import type { Keyword, Wish } from "../wish.ts";
import type { Hearing } from "./hearing.ts";
import { fullReadings, isListed, termsOfPhrase } from "./vocabulary.ts";

/**
 * The least cosine at which a product or a kind has to do with a need. It is higher where no listing has any of the
 * need's words, because the model finds something a little alike for anything.
 */
const LEAST_SIMILARITY = { products: { familiar: 0.3, foreign: 0.4 }, kinds: { familiar: 0.35, foreign: 0.5 } };
/** What having all of the need's words adds to a product's cosine. */
const WORDS_BONUS = 0.2;
/** How far behind the best match another may be and still count. */
const MARGIN = 0.12;

/**
 * What the embedded model makes of a need such as "something to keep coffee hot": a wish, "nothing" if the shop has
 * nothing for it, or undefined without the model. Small catalogs are searched by product, large ones by kind.
 */
export async function wishForNeed(
  need: string,
  words: Keyword[],
  { shelf, meaning }: Hearing,
): Promise<Wish | "nothing" | undefined> {
  const nearest = await meaning?.locate(need);
  if (!nearest) return undefined;
  const standing = words.some((word) => isListed(shelf, word)) ? "familiar" : "foreign";
  const products = closeOnes(productsFor(words, nearest, shelf));
  if (products.length > 0) {
    if (products[0]!.similarity < LEAST_SIMILARITY.products[standing]) return "nothing";
    const resembling = products.flatMap(({ products: numbers, closeness }) =>
      numbers.map((number) => ({ id: shelf.index.productIds[number]!, closeness })),
    );
    return { kind: "like", label: need, products: resembling.slice(0, 40) };
  }

  // What keeps coffee hot is not coffee, however alike the two sound to the model.
  const objects = new Set(termsOfPhrase(need));
  const kinds = closeOnes(nearest("kinds", 60).filter(({ text }) => !objects.has(termsOfPhrase(text).at(-1)!))).slice(
    0,
    8,
  );
  if (kinds.length === 0) return undefined;
  if (kinds[0]!.similarity < LEAST_SIMILARITY.kinds[standing]) return meaning!.preparing ? undefined : "nothing";
  const readings = kinds.map(({ text, closeness }) => ({ terms: termsOfPhrase(text), weight: closeness }));
  return { kind: "words", label: need, keywords: [{ label: need, readings }] };
}

function productsFor(words: Keyword[], nearest: Nearest, shelf: Shelf): Neighbour[] {
  const has = (product: number, word: Keyword): boolean =>
    fullReadings(word).some(({ terms }) =>
      terms.every((term) => shelf.mentions(shelf.index.firstOffers[product]!, term)),
    );
  return nearest("products", 150)
    .map((neighbour) => {
      const share = words.filter((word) => has(neighbour.products[0]!, word)).length / words.length;
      return { ...neighbour, similarity: neighbour.similarity + WORDS_BONUS * share ** 2 };
    })
    .sort((a, b) => b.similarity - a.similarity);
}

function closeOnes(neighbours: Neighbour[]): (Neighbour & { closeness: number })[] {
  const best = neighbours[0]?.similarity ?? 0;
  return neighbours
    .filter(({ similarity }) => best - similarity < MARGIN)
    .map((neighbour) => ({
      ...neighbour,
      closeness: Number((1 - (best - neighbour.similarity) / (2 * MARGIN)).toFixed(2)),
    }));
}
