import { z } from "zod";
import { type Random, shuffled } from "../../../server/inquiry/random.ts";
import {
  globalSmc,
  hypothesesOf,
  importanceSampling,
  type Learner,
  localSmc,
  type Particle,
  weigh,
} from "../../../server/inquiry/smc.ts";
import { refine } from "../../induction/refine.ts";
import { randomScene } from "../scenes/random.ts";
import type { Agent, Observation, Scene } from "../types.ts";
import { type Belief, beliefOf, predict, targetOf } from "./belief.ts";
import { build, type Consultant, sketchSchema } from "./consultant.ts";
import { GrammarProposer } from "./grammar-proposer.ts";
import type { Hypothesis, Proposer } from "./hypothesis.ts";
import { LIKELIHOODS } from "./likelihood.ts";
import { ModelProposer } from "./model-proposer.ts";
import { contrastPrompt, experimentPrompt } from "./prompts.ts";
import { rankExperiments, searchExperiment } from "./search.ts";
import type { LearnerSettings } from "./settings.ts";

/** The published sizes. */
const PUBLISHED = { particles: 25, consulted: 10, edits: 5, candidates: 10, batchKept: 30, refinements: 2 };
/** The grammar's proposals cost next to nothing, so its global learner forgets little and consults all that it keeps. */
const GRAMMAR_PARTICLES = 10_000;

/** A player that keeps a belief over rules. Its hypotheses come from the language model, or else from the grammar. */
export class Machine implements Agent {
  private readonly learner: Learner<Hypothesis, Observation>;
  private readonly consulted: number;
  private particles: Particle<Hypothesis>[] = [];
  private readonly beliefs: Belief[] = [];

  constructor(
    private readonly settings: LearnerSettings,
    private readonly random: Random,
    private readonly model?: Consultant,
  ) {
    const proposer = model
      ? new ModelProposer(model, settings.rulesPerCall, random)
      : new GrammarProposer(LIKELIHOODS[settings.likelihood]);
    const unbounded = !model && settings.learner === "global";
    this.learner = learnerOf(settings, proposer, unbounded ? GRAMMAR_PARTICLES : PUBLISHED.particles, random);
    this.consulted = unbounded ? settings.budget : PUBLISHED.consulted;
  }

  /** What it believes after `history`, which may be any beginning of the game so far. */
  async belief(history: readonly Observation[]): Promise<Belief> {
    while (this.beliefs.length < history.length) {
      const seen = history.slice(0, this.beliefs.length + 1);
      this.particles = await this.learner(this.particles, seen);
      const leading = this.particles.slice(0, this.consulted);
      this.beliefs.push(await beliefOf(leading, seen, LIKELIHOODS[this.settings.likelihood]));
    }
    return this.beliefs[history.length - 1]!;
  }

  async predict(history: readonly Observation[], scenes: readonly Scene[]): Promise<number[]> {
    return predict(await this.belief(history), scenes, this.settings.balance);
  }

  async experiment(history: readonly Observation[], experimentsLeft?: number): Promise<Scene> {
    const belief = await this.belief(history);
    switch (this.settings.choice) {
      case "gain":
        return (await searchExperiment(belief, this.random, { experimentsLeft, balance: this.settings.balance })).scene;
      case "candidates": {
        const candidates = shuffled(await this.candidates(belief), this.random).slice(0, PUBLISHED.candidates);
        const [best] = await rankExperiments(belief, candidates);
        return best && best.gainBits > 1e-9 ? best.scene : (candidates[0] ?? randomScene(this.random));
      }
      case "random":
        return randomScene(this.random);
      case "model": {
        const rules = belief.map(({ hypothesis }) => hypothesis.text);
        const sketch = await this.model?.structured(experimentPrompt(history, rules), sketchSchema);
        return sketch ? build(sketch) : randomScene(this.random);
      }
    }
  }

  private async candidates(belief: Belief): Promise<Scene[]> {
    const { model } = this;
    if (!model) return Array.from({ length: PUBLISHED.candidates }, () => randomScene(this.random));
    const schema = z.object({ follows: sketchSchema, breaks: sketchSchema });
    const pairs = await Promise.all(
      belief.map(({ hypothesis }) => model.structured(contrastPrompt(hypothesis.text), schema)),
    );
    return pairs.flatMap((pair) => (pair ? [build(pair.follows), build(pair.breaks)] : []));
  }
}

function learnerOf(
  { learner, likelihood, budget }: LearnerSettings,
  proposer: Proposer,
  particleCount: number,
  random: Random,
): Learner<Hypothesis, Observation> {
  const target = targetOf(LIKELIHOODS[likelihood]);
  if (learner === "global")
    return globalSmc(target, {
      particleCount,
      random,
      propose: (history, current) => proposer.propose(history, current, budget),
    });
  if (learner === "online")
    return localSmc(target, {
      particleCount,
      random,
      propose: (history) => proposer.first(history),
      revise: (hypothesis, history) => proposer.revise(hypothesis, history.slice(-1)),
      revisedCount: budget,
      editCount: PUBLISHED.edits,
    });

  const sample = importanceSampling(target, (history: readonly Observation[]) =>
    refine({
      rounds: learner === "refine" ? 1 + PUBLISHED.refinements : 1,
      propose: () => proposer.propose(history, [], budget),
      async mistakes(hypothesis) {
        const verdicts = await hypothesis.judge(history.map(({ scene }) => scene));
        return history.filter(({ follows }, index) => verdicts[index] !== follows);
      },
      revise: (hypothesis, mistakes) => proposer.revise(hypothesis, mistakes),
    }),
  );
  // As in the authors' code, rules of earlier rounds stay while they have weight.
  return async (particles, history) => {
    const pool = hypothesesOf([...particles, ...(await sample([], history))]);
    return (await weigh(target, pool, history)).slice(0, PUBLISHED.batchKept);
  };
}
