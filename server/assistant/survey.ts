import { listAt } from "../../catalog/facets/catalog-index.ts";
import type { Shelf } from "../../catalog/facets/shelf.ts";
import { HUMAN_NOISE } from "../inquiry/noise.ts";
import { Belief } from "./belief/belief.ts";
import { foldSteps } from "./conversation.ts";
import { MOST_CHOICES } from "./questions/candidate.ts";
import { promisingFacets, proposeAbout } from "./questions/propose.ts";
import { Sample } from "./questions/sample.ts";

export interface Survey {
  /** The best question on each main topic. `coverage` is the share of products that state a value. */
  questions: { topic: string; text: string; choices: string[]; coverage: number }[];
  /** Sets of products that no question can tell apart, largest first. */
  lookalikes: { id: string; title: string }[][];
}

const MOST_TOPICS = 40;
const MOST_SETS = 1000;

/** What the assistant can ask about a catalog, as a merchant would want to see it. */
export function surveyCatalog(shelf: Shelf): Survey {
  const sample = new Sample(new Belief(shelf, foldSteps([]), HUMAN_NOISE));
  const scene = { sample, noise: HUMAN_NOISE, mostChoices: MOST_CHOICES };
  const facets = promisingFacets(scene, ({ answerable }) => answerable).slice(0, MOST_TOPICS);
  const candidates = facets.flatMap(({ facet }) => proposeAbout(scene, facet));
  const questions = new Map<string, Survey["questions"][number]>();
  for (const candidate of candidates.sort((a, b) => b.gainBits * b.answerable - a.gainBits * a.answerable)) {
    const { topic, plan } = candidate;
    if (plan.form === "model" || questions.has(topic)) continue;
    const { text, options } = candidate.wording();
    const coverage = Math.min(1, sample.massOfAny(sample.held(shelf.facet(plan.facet)!)));
    questions.set(topic, { topic, text, choices: options.map(({ label }) => label), coverage });
  }
  return { questions: [...questions.values()], lookalikes: findLookalikes(shelf) };
}

function findLookalikes(shelf: Shelf): Survey["lookalikes"] {
  const { productValues, valueFacets, facets, firstOffers, offerInStock } = shelf.index;
  const sets = new Map<string, number[]>();
  for (let product = 0; product < shelf.productCount; product++) {
    if (!offerInStock.subarray(firstOffers[product], firstOffers[product + 1]).includes(1)) continue;
    const askable = listAt(productValues, product).filter((value) => facets[valueFacets[value]!]!.answerable > 0);
    sets.getOrInsertComputed(askable.join(), () => []).push(product);
  }
  const largest = [...sets.values()].filter(({ length }) => length > 1).sort((a, b) => b.length - a.length);
  return largest
    .slice(0, MOST_SETS)
    .map((set) => set.map((number) => shelf.product(number)).map(({ id, title }) => ({ id, title })));
}
