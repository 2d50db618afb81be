/**
 * Inference over hypotheses that a proposer writes: LLM-SMC-S and importance sampling.
 *
 * The target after t observations is γ_t(h) = p(h) p(e_1..t | h). With a uniform reverse kernel and a proposal taken
 * as uniform on the pool, the SMC weight of a distinct hypothesis reduces to γ_t(h), so no weight is carried over.
 */
import { normalise } from "./belief.ts";
import { type Random, systematicSample } from "./random.ts";

export interface Target<H, E> {
  /** Hypotheses with the same key are one hypothesis. */
  key(hypothesis: H): string;
  logPrior(hypothesis: H): number;
  /** Of the whole history at once, so that noise parameters can be summed out. 0 is a perfect fit. */
  logLikelihood(hypothesis: H, history: readonly E[]): number | Promise<number>;
}

export interface Particle<H> {
  hypothesis: H;
  logLikelihood: number;
  /** log γ_t */
  logTarget: number;
  /** γ_t, normalised over the particles; equal for all when every γ_t is zero. */
  probability: number;
}

/** Takes in the last observation of `history`. Particles are distinct, likeliest first; start with none. */
export type Learner<H, E> = (particles: readonly Particle<H>[], history: readonly E[]) => Promise<Particle<H>[]>;

export type Propose<H, E> = (history: readonly E[], current: readonly H[]) => Promise<H[]>;

/** The posterior restricted to these hypotheses, which is exact when they are the whole space. */
export async function weigh<H, E>(
  target: Target<H, E>,
  hypotheses: readonly H[],
  history: readonly E[],
): Promise<Particle<H>[]> {
  const seen = new Set<string>();
  const scored: Omit<Particle<H>, "probability">[] = [];
  for (const hypothesis of hypotheses) {
    const key = target.key(hypothesis);
    if (seen.has(key)) continue;
    seen.add(key);
    const logLikelihood = await target.logLikelihood(hypothesis, history);
    scored.push({ hypothesis, logLikelihood, logTarget: target.logPrior(hypothesis) + logLikelihood });
  }
  return normalised(scored);
}

/** Proposes afresh from the whole history at every step and remembers nothing. */
export function importanceSampling<H, E>(target: Target<H, E>, propose: Propose<H, E>): Learner<H, E> {
  return async (_particles, history) => weigh(target, await propose(history, []), history);
}

export interface SmcOptions<H, E> {
  particleCount: number;
  propose: Propose<H, E>;
  random: Random;
}

/** The proposer sees every observation and every particle; what it adds is pooled with the particles. */
export function globalSmc<H, E>(target: Target<H, E>, options: SmcOptions<H, E>): Learner<H, E> {
  return async (particles, history) => {
    const current = hypothesesOf(particles);
    const pool = [...current, ...(await options.propose(history, current))];
    return resample(await weigh(target, pool, history), options);
  };
}

export interface LocalSmcOptions<H, E> extends SmcOptions<H, E> {
  /** Small edits of one hypothesis, prompted by the last observation. */
  revise(hypothesis: H, history: readonly E[]): Promise<H[]>;
  /** k: how many of the worst-fitting particles are revised at a step. */
  revisedCount: number;
  /** m: how many edits of one particle may replace it. */
  editCount: number;
}

/** `propose` supplies the first particles. After that, the worst-fitting ones give way to edits that beat them. */
export function localSmc<H, E>(target: Target<H, E>, options: LocalSmcOptions<H, E>): Learner<H, E> {
  return async (particles, history) => {
    if (particles.length === 0) return globalSmc(target, options)(particles, history);
    const current = await weigh(target, hypothesesOf(particles), history);
    const worst = current
      .filter((particle) => particle.logLikelihood < 0)
      .sort((a, b) => compare(a.logLikelihood, b.logLikelihood))
      .slice(0, options.revisedCount);
    const edits = await Promise.all(worst.map((parent) => options.revise(parent.hypothesis, history)));

    const pool = current.filter((particle) => !worst.includes(particle));
    for (const [index, parent] of worst.entries()) {
      const better = (await weigh(target, edits[index]!, history)).filter((edit) => edit.logTarget > parent.logTarget);
      pool.push(...(better.length > 0 ? drawDistinct(better, options.editCount, options.random) : [parent]));
    }
    const merged = new Map(pool.map((particle) => [target.key(particle.hypothesis), particle]));
    return resample(normalised([...merged.values()]), options);
  };
}

export function hypothesesOf<H>(particles: readonly Particle<H>[]): H[] {
  return particles.map((particle) => particle.hypothesis);
}

/** Systematic resampling. Copies merge at once, so its effect is to forget unlikely hypotheses. */
function resample<H>(pool: Particle<H>[], options: { particleCount: number; random: Random }): Particle<H>[] {
  const probs = pool.map((particle) => particle.probability);
  const survivors = new Set(systematicSample(probs, options.particleCount, options.random()));
  return normalised(pool.filter((_, index) => survivors.has(index)));
}

/** Draws without replacement in proportion to γ_t, by taking the largest of log γ_t plus Gumbel noise. */
function drawDistinct<H>(particles: Particle<H>[], count: number, random: Random): Particle<H>[] {
  return particles
    .map((particle) => ({ particle, rank: particle.logTarget - Math.log(-Math.log(random())) }))
    .sort((a, b) => compare(b.rank, a.rank))
    .slice(0, count)
    .map(({ particle }) => particle);
}

function normalised<H>(scored: Omit<Particle<H>, "probability">[]): Particle<H>[] {
  const allZero = scored.every(({ logTarget }) => logTarget === -Infinity);
  const probs = normalise(scored.map(({ logTarget }) => (allZero ? 0 : logTarget)));
  return scored
    .map((particle, index) => ({ ...particle, probability: probs[index]! }))
    .sort((a, b) => compare(b.logTarget, a.logTarget));
}

/** Subtraction would give NaN for two infinities. */
function compare(a: number, b: number): number {
  return a === b ? 0 : a - b;
}
