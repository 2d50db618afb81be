import { globalSmc, type Particle, type Propose, weigh } from "../../../server/inquiry/smc.ts";
import { type RunOptions, runEval, type SolverContext } from "../../harness/run.ts";
import { mean } from "../../harness/statistics.ts";
import { type Concept, conceptSpace, modelProposer, NUMBERS, predict, symbolicProposer, TARGET } from "./concepts.ts";
import { ORDERS, type People, type RatedSet } from "./people.ts";
import { predictRatings, type RatingResults } from "./ratings.ts";

export interface NumberSettings {
  particles: number;
  /** Particles under cognitive load. */
  loadedParticles: number;
  /** s: concepts asked for at each example. */
  proposals: number;
  /** Simulated participants in each condition. With a model, also the calls made for each rated set. */
  runs: number;
  temperature: number;
  maxTokens: number;
}

/** One order of examples, learned with a number of particles. Predictions are for the numbers 1 to 100. */
export interface OrderResult {
  sequence: number[];
  loaded: boolean;
  /** The mean over runs after each example. */
  predictions: number[][];
  /** `anchoring` at the end of each run. */
  anchorings: number[];
  /** The final prediction of the exact posterior over the symbolic grammar. */
  exact: number[];
  /** People's shares after each example. */
  people?: number[][];
}

/**
 * How far a prediction holds to "multiples of 3" instead of a range: its mean on the multiples of 3 outside the range
 * of the examples, less its mean on the other numbers inside it. From -1 to 1.
 */
export function anchoring(prediction: readonly number[], sequence: readonly number[]): number {
  const isInside = (n: number): boolean => n >= Math.min(...sequence) && n <= Math.max(...sequence);
  const over = (test: (n: number) => boolean): number =>
    mean(NUMBERS.filter((n) => test(n) && !sequence.includes(n)).map((n) => prediction[n - 1]!));
  return over((n) => n % 3 === 0 && !isInside(n)) - over((n) => n % 3 !== 0 && isInside(n));
}

/** Weighs every concept of the grammar, or with a model those that it proposes: importance sampling. */
export async function rateSets(
  sets: RatedSet[],
  settings: NumberSettings,
  options: RunOptions,
): Promise<RatingResults> {
  const dataset = sets.map((set) => ({ id: set.examples.join(" "), ...set }));
  async function solver({ examples }: RatedSet & { id: string }, context: SolverContext): Promise<Concept[] | null> {
    if (!context.model) return null;
    const propose = proposerFor(settings, context);
    const pool: Concept[] = [];
    for (let call = 0; call < settings.runs; call++) pool.push(...(await propose(examples, [])));
    return (await weigh(TARGET, pool, examples)).map(({ hypothesis }) => hypothesis);
  }
  const results = await runEval({ name: "number sets", dataset, settings, solver, scorer: () => null }, options);
  return predictRatings(
    results.map(({ sample }) => sample),
    results.map(({ output }) => output ?? conceptSpace()),
  );
}

/** The early and late orders with and without load, and any other group that there are data for. */
export async function learnOrders(
  { groups }: People,
  settings: NumberSettings,
  options: RunOptions,
): Promise<OrderResult[]> {
  const standard = [false, true].flatMap((distracted) =>
    Object.values(ORDERS).map((sequence) => ({ sequence, distracted, shares: undefined })),
  );
  const conditions = new Map([...standard, ...groups].map((group) => [`${group.sequence} ${group.distracted}`, group]));
  const dataset = Array.from({ length: settings.runs }, (_, run) => ({ id: `participant ${run + 1}` }));
  const orders: OrderResult[] = [];
  for (const { sequence, distracted: loaded, shares: people } of conditions.values()) {
    const particleCount = loaded ? settings.loadedParticles : settings.particles;
    async function solver(_: unknown, context: SolverContext): Promise<number[][]> {
      const learner = globalSmc(TARGET, {
        particleCount,
        propose: proposerFor(settings, context),
        random: context.random,
      });
      const predictions: number[][] = [];
      let particles: Particle<Concept>[] = [];
      for (let seen = 1; seen <= sequence.length; seen++) {
        particles = await learner(particles, sequence.slice(0, seen));
        predictions.push(predict(particles));
      }
      return predictions;
    }
    const results = await runEval(
      {
        name: `${sequence.join(" ")}, ${particleCount} particles`,
        dataset,
        settings,
        solver,
        scorer: (output) => anchoring(output.at(-1)!, sequence),
      },
      // A symbolic run is quicker to repeat than to read back.
      { ...options, ...(!options.model && { folder: undefined }) },
    );
    orders.push({
      sequence,
      loaded,
      people,
      predictions: sequence.map((_, step) =>
        NUMBERS.map((n) => mean(results.map(({ output }) => output[step]![n - 1]!))),
      ),
      anchorings: results.map(({ score }) => score),
      exact: predict(await weigh(TARGET, conceptSpace(), sequence)),
    });
  }
  return orders;
}

function proposerFor(settings: NumberSettings, { model, random }: SolverContext): Propose<Concept, number> {
  return model
    ? modelProposer(model, { ...settings, count: settings.proposals })
    : symbolicProposer(settings.proposals, random);
}
