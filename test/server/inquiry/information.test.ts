import * as fc from "fast-check";
import { normalise, observe, posterior } from "../../../server/inquiry/belief.ts";
import { entropyBits, expectedGainBits } from "../../../server/inquiry/information.ts";
import { blurOver, HUMAN_NOISE, NO_NOISE, slipRate, slipRateAfter, withSlips } from "../../../server/inquiry/noise.ts";
import { seeded, shuffled, systematicSample } from "../../../server/inquiry/random.ts";

const total = (numbers) => [...numbers].reduce((a, b) => a + b, 0);
const distribution = (size) =>
  fc
    .array(fc.integer({ min: 0, max: 20 }), { minLength: size, maxLength: size })
    .filter((weights) => total(weights) > 0)
    .map((weights) => weights.map((weight) => weight / total(weights)));
const question = fc
  .tuple(fc.integer({ min: 1, max: 8 }), fc.integer({ min: 2, max: 6 }))
  .chain(([items, answers]) =>
    fc.tuple(distribution(items), fc.array(distribution(answers), { minLength: items, maxLength: items })),
  );

/** Gives each answer in turn and averages the fall in entropy. */
function bruteForceGain(prior, rows) {
  let gain = entropyBits(prior);
  rows[0].forEach((_, answer) => {
    const joint = prior.map((prob, item) => prob * rows[item][answer]);
    if (total(joint) > 0) gain -= total(joint) * entropyBits(joint.map((prob) => prob / total(joint)));
  });
  return gain;
}

const evenSplit = (ways, slip) => {
  const rows = Array.from({ length: ways }, (_, item) =>
    withSlips(
      Array.from({ length: ways }, (_, answer) => Number(answer === item)),
      slip,
    ),
  );
  return expectedGainBits(new Array(ways).fill(1 / ways), rows);
};

describe("expected information gain", () => {
  test("matches cases worked by hand", () => {
    expect(evenSplit(4, 0)).toBeCloseTo(2, 12);
    // 1 - H(0.1) = 1 - 0.4690
    expect(evenSplit(2, 0.1)).toBeCloseTo(0.531, 3);
    const answered = 1 - HUMAN_NOISE.unsureRate;
    expect(answered * evenSplit(2, slipRate(HUMAN_NOISE))).toBeCloseTo(0.27, 2);
    expect(answered * evenSplit(6, slipRate(HUMAN_NOISE))).toBeCloseTo(1.3, 1);
  });

  test("equals brute force, and cannot exceed what there is to learn or to say", () =>
    fc.assert(
      fc.property(question, ([prior, rows]) => {
        const gain = expectedGainBits(prior, rows);
        expect(gain).toBeCloseTo(bruteForceGain(prior, rows), 9);
        expect(gain).toBeLessThanOrEqual(Math.min(entropyBits(prior), Math.log2(rows[0].length)) + 1e-9);
      }),
    ));

  test("is nothing when every item answers alike", () =>
    fc.assert(
      fc.property(question, ([prior, [row]]) => {
        expect(
          expectedGainBits(
            prior,
            prior.map(() => row),
          ),
        ).toBeCloseTo(0, 9);
      }),
    ));
});

describe("the belief", () => {
  const seeing = (likelihoods) => ({
    classes: [...likelihoods.keys()],
    classCount: likelihoods.length,
    likelihoodOf: (item) => likelihoods[item],
  });

  test("follows Bayes' rule in a case worked by hand", () => {
    const logWeights = Float64Array.from([0.5, 0.25, 0.25], Math.log);
    observe(logWeights, { classes: [0, 1, 1], classCount: 2, likelihoodOf: (itemClass) => [0.2, 0.8][itemClass] });
    [0.2, 0.4, 0.4].forEach((prob, item) => expect(normalise(logWeights)[item]).toBeCloseTo(prob, 12));
  });

  test("equals the plain product of prior and likelihoods", () =>
    fc.assert(
      fc.property(question, ([prior, rows]) => {
        const columns = rows[0].map((_, answer) => rows.map((row) => row[answer] + 0.01));
        const logWeights = Float64Array.from(prior, Math.log);
        for (const column of columns) observe(logWeights, seeing(column));
        const plain = prior.map((prob, item) => columns.reduce((product, column) => product * column[item], prob));
        for (const probs of [normalise(logWeights), posterior(Float64Array.from(prior), columns.map(seeing))])
          probs.forEach((prob, item) => expect(prob).toBeCloseTo(plain[item] / total(plain), 9));
      }),
    ));

  test("survives evidence that would underflow a product, and gives zeros when nothing is possible", () => {
    const logWeights = new Float64Array(2);
    for (let time = 0; time < 2000; time++) observe(logWeights, seeing([0.1, 0.1]));
    expect([...normalise(logWeights)]).toEqual([0.5, 0.5]);
    expect([...normalise([-Infinity, -Infinity])]).toEqual([0, 0]);
  });
});

describe("human noise", () => {
  test("slips keep a distribution and leave nothing impossible", () =>
    fc.assert(
      fc.property(distribution(5), (truths) => {
        const row = withSlips(truths, slipRate(HUMAN_NOISE));
        expect(total(row)).toBeCloseTo(1, 9);
        expect(Math.min(...row)).toBeGreaterThan(0);
      }),
    ));

  test("a second answer slips as often as a first, but mostly after a slip", () => {
    const slip = slipRate(HUMAN_NOISE);
    expect(slip * slipRateAfter(HUMAN_NOISE, true) + (1 - slip) * slipRateAfter(HUMAN_NOISE, false)).toBeCloseTo(
      slip,
      12,
    );
    expect(slipRateAfter(HUMAN_NOISE, true)).toBeGreaterThan(0.5);
  });

  test("a near range is likelier than a far one, and without noise only the true one is possible", () => {
    const [far, near, own] = blurOver([50, 90, 200], HUMAN_NOISE)(100);
    expect(own).toBeGreaterThan(near);
    expect(near).toBeGreaterThan(10 * far);
    expect(blurOver([50, 100], NO_NOISE)(100)).toEqual([0, 0, 1]);
  });
});

describe("sampling", () => {
  test("a systematic sample gives each item its share to within one", () =>
    fc.assert(
      fc.property(
        distribution(7),
        fc.integer({ min: 1, max: 50 }),
        fc.double({ min: 0, max: 0.999, noNaN: true }),
        (probs, count, offset) => {
          const sample = systematicSample(probs, count, offset);
          expect(sample).toHaveLength(count);
          probs.forEach((prob, item) =>
            expect(Math.abs(sample.filter((drawn) => drawn === item).length - prob * count)).toBeLessThan(1 + 1e-9),
          );
        },
      ),
    ));

  test("a seed fixes the stream", () => {
    const items = [...Array(20).keys()];
    expect(shuffled(items, seeded(1, "a"))).toEqual(shuffled(items, seeded(1, "a")));
    expect(shuffled(items, seeded(1, "a"))).not.toEqual(shuffled(items, seeded(1, "b")));
  });
});
