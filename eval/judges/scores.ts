import { temper } from "../../server/assistant/model/judge.ts";
import { fitTrust, type Trial } from "../../server/assistant/model/trust.ts";
import { type Calibration, calibration, type Estimate, estimate, type Forecast, mean } from "../harness/statistics.ts";

export interface Quality {
  calibration: Calibration;
  /** log2 of how much likelier the truth is to the judge than by chance. Below 0, no judge at all would do better. */
  bits: Estimate;
}

export interface JudgeScores {
  pairs: number;
  auc: Estimate;
  trust: number;
  raw: Quality;
  /** Each half of the probes, tempered by the trust that was fitted on the other half. */
  tempered: Quality;
}

/** Keeps one sure mistake from making the mean infinite. */
const LEAST_PROBABILITY = 0.001;

/** Standard errors are over probes, since the products of one probe share a question and a call. */
export function scoreJudge(probes: readonly Trial[][]): JudgeScores {
  const trustFor = [1, 0].map((half) => fitTrust(probes.filter((_, index) => index % 2 === half).flat()));
  const tempered = probes.map((trials, index) =>
    trials.map(({ probs, truth }) => ({ probs: temper(probs, trustFor[index % 2]!), truth })),
  );
  return {
    pairs: probes.flat().length,
    auc: estimate(probes.map((trials) => areaUnderCurve(forecastsOf(trials)))),
    trust: fitTrust(probes.flat()),
    raw: qualityOf(probes),
    tempered: qualityOf(tempered),
  };
}

/** The chance that something that happened was given more probability than something that did not; ties count half. */
export function areaUnderCurve(forecasts: readonly Forecast[]): number {
  const misses = forecasts.filter(({ happened }) => !happened);
  const hits = forecasts.filter(({ happened }) => happened);
  return mean(hits.flatMap((hit) => misses.map((miss) => (1 + Math.sign(hit.probability - miss.probability)) / 2)));
}

function qualityOf(probes: readonly Trial[][]): Quality {
  const bitsOf = ({ probs, truth }: Trial): number =>
    Math.log2(Math.max(probs[truth]!, LEAST_PROBABILITY) * probs.length);
  return {
    calibration: calibration(forecastsOf(probes.flat())),
    bits: estimate(probes.map((trials) => mean(trials.map(bitsOf)))),
  };
}

function forecastsOf(trials: readonly Trial[]): Forecast[] {
  return trials.flatMap(({ probs, truth }) =>
    probs.map((probability, choice) => ({ probability, happened: choice === truth })),
  );
}
