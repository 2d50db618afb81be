import { z } from "zod";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import type { Product } from "../../../catalog/product.ts";
import { seeded } from "../../inquiry/random.ts";
import { type ChatModel, isUnusable, ModelError } from "../../models/chat-model.ts";
import type { ModelStore } from "../../store/model-store.ts";
import { batchesOf, type Judge, temper, uniform } from "./judge.ts";
import { drawProbes, type Probe } from "./probes.ts";

export interface Trial {
  probs: readonly number[];
  truth: number;
}

/** Below this, a judge's questions could carry next to nothing, so none are paid for. */
export const LEAST_TRUST = 0.25;
/** A shopper's needs are less clear-cut than the fields that trust is measured on. */
const MOST_TRUST = 0.9;
/** Half the 95% point of chi-squared with one degree of freedom. */
const LIKELIHOOD_MARGIN = 1.92;

export const PROBE_COUNT = 4;
const PRODUCTS_SAMPLED = 1000;
/** What a product is and what it is for, which a good judge can tell from the rest of a listing. */
const DEMO_FIELDS = ["category", "best for"];
const FEWEST_TRIALS = 50;

/**
 * The weight t for which t * judgement + (1 - t) * uniform best predicts the truth, taken at the low end of its 95%
 * likelihood interval. Too little trust only wastes information; too much would lead the belief astray.
 */
export function fitTrust(trials: readonly Trial[]): number {
  const logLikelihoods = Array.from({ length: 100 }, (_, percent) =>
    trials.reduce((sum, { probs, truth }) => sum + Math.log(temper(probs, percent / 100)[truth]!), 0),
  );
  const plausible = Math.max(...logLikelihoods) - LIKELIHOOD_MARGIN;
  return Math.min(logLikelihoods.findIndex((logLikelihood) => logLikelihood >= plausible) / 100, MOST_TRUST);
}

/** The judge's forecasts, or undefined if its reply was of no use. */
export async function tryProbe(judge: Judge, probe: Probe, model: ChatModel): Promise<number[][] | undefined> {
  try {
    const forecasts: number[][] = [];
    for (const batch of batchesOf(probe.products, judge.batchSize)) {
      forecasts.push(...(await judge.judge([probe.question], batch, model)).map(([probs]) => probs!));
    }
    return forecasts;
  } catch (error) {
    if (isUnusable(error)) return undefined;
    throw error;
  }
}

/** A judge that gave no forecasts is taken to have known nothing. */
export function trialsOf({ question, truths }: Probe, forecasts?: number[][] | null): Trial[] {
  return truths.map((truth, index) => ({ probs: forecasts?.[index] ?? uniform(question.choices.length), truth }));
}

/** The judge's stored trust. The first time, it is measured. */
export async function trustIn(
  judge: Judge,
  { store, model, shelf }: { store: ModelStore; model: ChatModel; shelf?: Shelf },
): Promise<number> {
  const stored = await storedTrust(judge, store);
  if (stored !== undefined) return stored;
  const trust = await measureTrust(judge, shelf ? sampleOf(shelf) : [], model);
  await store.saveNote(`trust ${judge.name}`, trust);
  return trust;
}

export function storedTrust(judge: Judge, store: ModelStore): Promise<number | undefined> {
  return store.note(`trust ${judge.name}`, z.number());
}

export function distrustMessage(modelName: string, trust: number): string {
  return (
    `${modelName} judges products too poorly to be used: its trust is ${trust}, and ${LEAST_TRUST} is needed. ` +
    "Choose a stronger model, or try WHITTLE_MODEL_BATCH=1 with a small one. WHITTLE_MODEL_TRUST overrides the measure."
  );
}

function sampleOf(shelf: Shelf): Product[] {
  const length = Math.min(shelf.productCount, PRODUCTS_SAMPLED);
  return Array.from({ length }, (_, index) => shelf.product(Math.floor((index * shelf.productCount) / length)));
}

/**
 * Tests the judge on fields hidden from it. Half of the probes come from the demo shop, because a catalog may have no
 * fields, or none that the rest of a listing gives away.
 */
async function measureTrust(judge: Judge, products: readonly Product[], model: ChatModel): Promise<number> {
  const { demoProducts } = await import("../../../catalog/demo/shop.ts");
  const own = drawProbes(products, PROBE_COUNT / 2, seeded("own probes"));
  const probes = [...own, ...drawProbes(demoProducts(), PROBE_COUNT - own.length, seeded("demo probes"), DEMO_FIELDS)];
  const forecasts = await Promise.all(probes.map((probe) => tryProbe(judge, probe, model)));
  const trials = probes.flatMap((probe, index) => (forecasts[index] ? trialsOf(probe, forecasts[index]) : []));
  // A passing fault must not be stored as the judge's measure.
  if (trials.length < FEWEST_TRIALS) throw new ModelError("unusable", "The model's replies do not fit the schema.");
  return fitTrust(trials);
}
