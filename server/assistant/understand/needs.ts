import type { Neighbour } from "../../models/embedding/meaning.ts";
import type { Wish } from "../wish.ts";
import type { Hearing } from "./hearing.ts";
import { termsOfPhrase } from "./vocabulary.ts";

/** Below these cosines nothing in the shop has to do with the need. */
const LEAST_PRODUCT_SIMILARITY = 0.3;
const LEAST_KIND_SIMILARITY = 0.42;
/** How far behind the best match another may be and still count. */
const MARGIN = 0.12;

/**
 * What the embedded model makes of a need such as "something to keep coffee hot": a wish, "nothing" if the shop has
 * nothing for it, or undefined without the model. Small catalogs are searched by product, large ones by kind.
 */
export async function wishForNeed(need: string, { shelf, meaning }: Hearing): Promise<Wish | "nothing" | undefined> {
  const nearest = await meaning?.locate(need);
  if (!nearest) return undefined;
  const products = closeOnes(nearest("products", 40));
  if (products.length > 0) {
    if (products[0]!.similarity < LEAST_PRODUCT_SIMILARITY) return "nothing";
    const resembling = products.flatMap(({ products: numbers, closeness }) =>
      numbers.map((number) => ({ id: shelf.index.productIds[number]!, closeness })),
    );
    return { kind: "like", label: need, products: resembling.slice(0, 60) };
  }

  // What keeps coffee hot is not coffee, however alike the two sound to the model.
  const objects = new Set(termsOfPhrase(need));
  const kinds = closeOnes(nearest("kinds", 60).filter(({ text }) => !objects.has(termsOfPhrase(text).at(-1)!))).slice(
    0,
    8,
  );
  if (kinds.length === 0 || meaning!.preparing) return undefined;
  if (kinds[0]!.similarity < LEAST_KIND_SIMILARITY) return "nothing";
  const readings = kinds.map(({ text, closeness }) => ({ terms: termsOfPhrase(text), weight: closeness }));
  return { kind: "words", label: need, keywords: [{ label: need, readings }] };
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
