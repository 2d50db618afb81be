import MiniSearch from "minisearch";
import { stem } from "porter2";
import type { Product } from "../../../catalog/product.ts";
import type { Opening } from "../../../server/assistant/turn.ts";
import { sum } from "../../harness/statistics.ts";
import { fieldsOf } from "../listing.ts";
import { isInStock, type Task } from "../tasks.ts";
import { type Policy, SHOWN, type Standing } from "./policy.ts";

const STOP_WORDS = new Set("a an and for i in looking me my need of or some the to want with".split(" "));
const FREQUENT_QUERY = 10;

export interface Hit {
  product: Product;
  score: number;
  /** How many of the opening's words the listing has. */
  matched: number;
}

/** Every product that the opening allows, best first. Those that match no word come last. */
export type Search = (opening: Opening) => Hit[];

/** A shop's search box: BM25 over stemmed words, with ties going to the better seller. */
export function indexForSearch(catalog: Product[]): Search {
  const products = catalog.filter(isInStock).sort((a, b) => (b.popularity ?? 0) - (a.popularity ?? 0));
  const index = new MiniSearch({
    fields: ["title", "facts", "description"],
    processTerm: (word) => (STOP_WORDS.has(word.toLowerCase()) ? null : stem(word.toLowerCase())),
    searchOptions: { boost: { title: 2, facts: 2 } },
  });
  for (const [id, product] of products.entries()) {
    index.add({ ...product, id, facts: [...fieldsOf(product).values()].flat().join(" ") });
  }
  return ({ message = "", productIds }) => {
    const hits = products.map((product): Hit => ({ product, score: 0, matched: 0 }));
    for (const { id, score, queryTerms } of index.search(message)) {
      Object.assign(hits[id]!, { score, matched: queryTerms.length });
    }
    const allowed = productIds ? hits.filter(({ product }) => productIds.includes(product.id)) : hits;
    return allowed.sort((a, b) => b.matched - a.matched || b.score - a.score);
  };
}

/**
 * A merchant who reads the search log turns off a frequent query that mostly misleads: in a laptop shop, "I need a
 * laptop" finds only the few titles with that word. Without this the baselines would be too easy to beat.
 */
export function tunedByLog(search: Search, tasks: Task[]): Search {
  const misleading = new Set<string | undefined>();
  for (const [message, alike] of Map.groupBy(tasks, ({ opening }) => opening)) {
    if (alike.length < FREQUENT_QUERY) continue;
    const found = new Set(bestMatches(search({ message })).map(({ product }) => product.id));
    if (alike.filter(({ target }) => found.has(target)).length < alike.length / 2) misleading.add(message);
  }
  return (opening) => search(misleading.has(opening.message) ? { ...opening, message: "" } : opening);
}

export function bestMatches(hits: Hit[]): Hit[] {
  return hits.filter(({ matched }) => matched === hits[0]!.matched);
}

/** A list of results states no probabilities, so its belief is taken to be in proportion to the scores. */
export function standingOf(hits: Hit[]): Standing {
  const scored = hits.filter(({ score }) => score > 0);
  const total = sum(scored.map(({ score }) => score));
  const belief = new Map(
    (total > 0 ? scored : hits).map(({ product, score }) => [product.id, total > 0 ? score / total : 1 / hits.length]),
  );
  return { shown: hits.slice(0, SHOWN).map(({ product }) => product.id), belief };
}

export function searchAlone(search: Search): Policy {
  return (opening) => {
    const hits = search(opening);
    return { standing: () => standingOf(hits), ask: () => undefined, hear: () => {} };
  };
}
