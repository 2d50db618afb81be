import { demoProducts } from "../../../catalog/demo/shop.ts";
import { benchmarkJudges, drawSamples } from "../../../eval/judges/benchmark.ts";
import { embeddedJudge } from "../../../eval/judges/cheap-judges.ts";
import { areaUnderCurve, scoreJudge } from "../../../eval/judges/scores.ts";
import { expertReply } from "../../support/fake-expert.ts";
import { scriptedModel } from "../../support/scripted-model.ts";

test("AUC counts a tie as half", () => {
  const forecasts = (happened, ...probabilities) => probabilities.map((probability) => ({ probability, happened }));
  expect(areaUnderCurve([...forecasts(true, 0.9, 0.4), ...forecasts(false, 0.4, 0.1)])).toBe(3.5 / 4);
});

test("a sure guesser misleads until it is tempered", () => {
  const probe = [0, 1, 0, 1].map((truth) => ({ probs: [1, 0], truth }));
  const { auc, trust, raw, tempered } = scoreJudge([probe, probe]);
  expect([auc.mean, trust, raw.calibration.error, tempered.bits.mean]).toEqual([0.5, 0, 0.5, 0]);
  expect(raw.bits.mean).toBeLessThan(-3);
});

test("each judge is scored on the same pairs, and an unusable reply counts against its model", async () => {
  const samples = drawSamples([demoProducts()], 100, 1);
  const model = scriptedModel(({ prompt }, index) => (index === 0 ? "nonsense" : expertReply(prompt)));
  const [words, scripted] = await benchmarkJudges(samples, { withEmbedded: false, batchSize: 20 }, { seed: 1, model });
  expect(words.pairs).toBeGreaterThanOrEqual(100);
  expect(words.auc.mean).toBeGreaterThan(0.6);
  expect(scripted).toMatchObject({ pairs: words.pairs, unusable: 1, cost: { calls: samples.length } });
});

test("the embedded judge favours the nearest choice", async () => {
  const embed = async (texts) => texts.map((text) => Float32Array.from(/sofa|couch/i.test(text) ? [1, 0] : [0, 1]));
  const question = { text: "Which?", topic: "kind", choices: ["Lamp", "Sofa"] };
  const [[probs]] = await embeddedJudge({ embed }).judge([question], [{ id: "1", title: "Couch" }], undefined!);
  expect(probs[1]).toBeGreaterThan(0.99);
});

test("a catalog with no field to hide is refused", () => {
  expect(() => drawSamples([[{ id: "1", title: "Lamp" }]], 100, 1)).toThrow("no field to hide");
});
