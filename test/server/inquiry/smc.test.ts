import { seeded } from "../../../server/inquiry/random.ts";
import { globalSmc, hypothesesOf, importanceSampling, localSmc, weigh } from "../../../server/inquiry/smc.ts";

/** Hypothesis h: a coin lands heads h times in ten. */
const SPACE = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const coin = {
  key: String,
  logPrior: (h) => -Math.log(h),
  logLikelihood: async (h, flips) => flips.reduce((sum, heads) => sum + Math.log(heads ? h / 10 : 1 - h / 10), 0),
};
const FLIPS = [true, true, false, true, true, true, false, true];

/** Hypothesis h: every number seen is at most h. */
const ceiling = { ...coin, logLikelihood: (h, seen) => (seen.every((x) => x <= h) ? 0 : -Infinity) };

async function learn(learner, history) {
  let particles = [];
  for (let t = 1; t <= history.length; t++) particles = await learner(particles, history.slice(0, t));
  return particles;
}

async function distanceFromExact(particles) {
  const exact = await weigh(coin, SPACE, FLIPS);
  const found = (h) => particles.find((particle) => particle.hypothesis === h)?.probability ?? 0;
  return exact.reduce((sum, { hypothesis, probability }) => sum + Math.abs(probability - found(hypothesis)), 0) / 2;
}

test("enumeration agrees with a posterior worked by hand, and counts a repeated hypothesis once", async () => {
  // γ(2) = 1/2 × 0.2 × 0.2 = 0.02 and γ(8) = 1/8 × 0.8 × 0.8 = 0.08.
  expect(await weigh(coin, [2, 8, 2], [true, true])).toMatchObject([
    { hypothesis: 8, probability: expect.closeTo(0.8, 9), logTarget: expect.closeTo(Math.log(0.08), 9) },
    { hypothesis: 2, probability: expect.closeTo(0.2, 9) },
  ]);
});

test("when nothing fits, weights are equal", async () => {
  expect((await weigh(ceiling, [1, 2], [5])).map((particle) => particle.probability)).toEqual([0.5, 0.5]);
});

describe("against exact enumeration", () => {
  const blind = (count, random) => async () => Array.from({ length: count }, () => 1 + Math.floor(random() * 9));

  test("global SMC accumulates a few blind proposals a step into the posterior and the evidence", async () => {
    const random = seeded(1);
    const particles = await learn(globalSmc(coin, { particleCount: 500, propose: blind(5, random), random }), FLIPS);
    const evidence = (all) => Math.log(all.reduce((sum, particle) => sum + Math.exp(particle.logTarget), 0));
    expect(await distanceFromExact(particles)).toBeLessThan(0.01);
    expect(evidence(particles)).toBeCloseTo(evidence(await weigh(coin, SPACE, FLIPS)), 1);
  });

  test("local SMC stays close while it replaces its worst particle", async () => {
    const revise = async (h) => [h - 1, h + 1].filter((edit) => SPACE.includes(edit));
    const options = { particleCount: 500, revisedCount: 1, editCount: 2, random: seeded(1) };
    const particles = await learn(localSmc(coin, { ...options, propose: async () => SPACE, revise }), FLIPS);
    const exact = await weigh(coin, hypothesesOf(particles), FLIPS);
    expect(particles).toEqual(exact);
    expect(particles[0].hypothesis).toBe(7);
  });

  test("importance sampling converges with enough proposals, and not with few", async () => {
    const distance = async (count) =>
      distanceFromExact(await learn(importanceSampling(coin, blind(count, seeded(1))), FLIPS));
    expect(await distance(100)).toBeLessThan(1e-9);
    expect(await distance(2)).toBeGreaterThan(0.2);
  });

  test("one particle survives resampling as often as the posterior says", async () => {
    const learner = globalSmc(coin, { particleCount: 1, propose: async () => SPACE, random: seeded(1) });
    const counts = SPACE.map((hypothesis) => ({ hypothesis, probability: 0 }));
    for (let run = 0; run < 2000; run++) counts[(await learner([], FLIPS))[0].hypothesis - 1].probability += 1 / 2000;
    expect(await distanceFromExact(counts)).toBeLessThan(0.04);
  });
});

describe("a local step", () => {
  async function step(start, edits, options = {}) {
    const revised = [];
    const revise = async (h) => (revised.push(h), edits);
    const settings = { particleCount: 100, revisedCount: 5, editCount: 5, random: seeded(1), ...options };
    const particles = await learn(localSmc(ceiling, { ...settings, propose: async () => start, revise }), [1, 4]);
    return { revised, kept: hypothesesOf(particles) };
  }

  test("revises only particles that fail, and keeps only edits that beat them", async () => {
    expect(await step([2, 9], [3, 5])).toEqual({ revised: [2], kept: [5, 9] });
  });

  test("keeps the parent when no edit is better", async () => {
    expect((await step([2], [1, 3])).kept).toEqual([2]);
  });

  test("revises at most k particles and keeps at most m edits of each", async () => {
    const { revised, kept } = await step([1, 2, 3], [4, 5, 6, 7], { revisedCount: 1, editCount: 2 });
    expect([revised.length, kept.length]).toEqual([1, 2]);
  });
});
