import type { Block, Chart, Report, Series } from "../../harness/report.ts";
import { estimate, type Interval, mean, pairedDifference, rSquared } from "../../harness/statistics.ts";
import { anchoring, type NumberSettings, type OrderResult } from "./experiments.ts";
import type { RatingResults } from "./ratings.ts";

const ANCHORING =
  "Anchoring is the final belief in multiples of 3 outside the examples' range, less that in the other numbers inside it. " +
  "People who see 31 late stay with multiples of 3, and more so under load (Thaker, Tenenbaum and Gershman, 2017).";

interface Effect {
  name: string;
  model: Interval;
  exact: number;
  people?: number;
}

export function numberResults(
  ratings: RatingResults,
  orders: OrderResult[],
  settings: NumberSettings,
  modelName?: string,
): { json: object; report: Report } {
  const proposer = modelName ?? "symbolic search";
  const particlesOf = ({ loaded }: OrderResult): number => (loaded ? settings.loadedParticles : settings.particles);
  const rows = orders.map((order) => ({
    sequence: order.sequence,
    particles: particlesOf(order),
    anchoring: estimate(order.anchorings),
    exactAnchoring: anchoring(order.exact, order.sequence),
    humanAnchoring: order.people && anchoring(order.people.at(-1)!, order.sequence),
    rSquared: order.people && rSquared(order.predictions.flat(), order.people.flat()),
  }));
  const effect = (name: string, more: number, less: number): Effect => {
    const [first, second] = [rows[more]!, rows[less]!];
    return {
      name,
      model: pairedDifference(orders[more]!.anchorings, orders[less]!.anchorings),
      // Rounding error would otherwise print as -0.000.
      exact: Number((first.exactAnchoring - second.exactAnchoring).toFixed(9)) + 0,
      people:
        first.humanAnchoring === undefined || second.humanAnchoring === undefined
          ? undefined
          : first.humanAnchoring - second.humanAnchoring,
    };
  };
  const [early, late, earlyLoaded, lateLoaded] = [0, 1, 2, 3];
  const effects = {
    order: effect("Order: late less early", late, early),
    loadWhenLate: effect("Load, in the late order", lateLoaded, late),
    loadWhenEarly: effect("Load, in the early order", earlyLoaded, early),
  };

  const orderBlocks: Block[] = [
    { kind: "text", text: ANCHORING },
    {
      kind: "table",
      columns: ["Examples", "Particles", "Anchoring", "Exact posterior", "People", "R² with people"],
      rows: rows.map((row) => [
        row.sequence.join(" "),
        row.particles,
        row.anchoring,
        row.exactAnchoring,
        row.humanAnchoring,
        row.rSquared,
      ]),
    },
    {
      kind: "table",
      title: "Change in anchoring",
      columns: ["Effect", "Particles", "Exact posterior", "People"],
      rows: Object.values(effects).map(({ name, model, exact, people }) => [name, model, exact, people]),
    },
    ...orders.map((order) =>
      beliefChart(`After ${order.sequence.join(", ")}${order.loaded ? ", under load" : ""}`, [
        { name: `${particlesOf(order)} particles`, mark: "bars", points: pointsOf(order.predictions.at(-1)!) },
        ...(order.people ? [{ name: "People", mark: "dots" as const, points: pointsOf(order.people.at(-1)!) }] : []),
        { name: "Exact posterior", mark: "dashed", points: pointsOf(order.exact) },
      ]),
    ),
  ];

  return {
    json: {
      proposer,
      rSquared: ratings.rSquared,
      unfittedRSquared: ratings.unfittedRSquared,
      effects,
      orders: rows.map((row, index) => ({
        ...row,
        anchoring: mean(orders[index]!.anchorings),
        prediction: orders[index]!.predictions.at(-1),
      })),
      sets: ratings.sets.map(({ examples, posterior, fitted, parameters }) => ({
        examples,
        posterior,
        fitted,
        parameters,
      })),
    },
    report: {
      title: "The number game",
      summary: `Concepts come from ${proposer} and are weighed by the size principle. The exact posterior is over the symbolic grammar.`,
      sections: [
        { title: "Ratings (Tenenbaum, 1999)", blocks: ratingBlocks(ratings) },
        { title: "Order and load", blocks: orderBlocks },
      ],
    },
  };
}

function ratingBlocks({ sets, rSquared: fitted, unfittedRSquared }: RatingResults): Block[] {
  const charts = sets.map(({ examples, ratings, posterior, fitted }) =>
    beliefChart(`Given ${examples.join(", ")}`, [
      {
        name: fitted ? "Model, fitted to the other sets" : "Model",
        mark: "bars",
        points: pointsOf(fitted ?? posterior),
      },
      ...(ratings.length > 0
        ? [
            {
              name: "People",
              mark: "dots" as const,
              points: ratings.map(({ number, rating }) => ({ x: number, y: rating })),
            },
          ]
        : []),
    ]),
  );
  if (unfittedRSquared === undefined)
    return [{ kind: "text", text: "There are no human ratings to compare with; pass --file." }, ...charts];
  const rows = [
    ["Nothing fitted", unfittedRSquared],
    ["Noise, temperature and rating scale fitted to the other sets", fitted],
  ];
  return [{ kind: "table", title: `${sets.length} sets`, columns: ["Model", "R² with people"], rows }, ...charts];
}

function beliefChart(title: string, series: Series[]): Chart {
  return {
    kind: "chart",
    title,
    x: { label: "Number", domain: [0, 101] },
    y: { label: "Belief that it belongs", percent: true, domain: [0, 1] },
    // The first series is drawn on top, where dots are not hidden by bars.
    series: series.toSorted((a, b) => Number(a.mark === "bars") - Number(b.mark === "bars")),
  };
}

function pointsOf(probs: readonly number[]): Series["points"] {
  return probs.map((y, index) => ({ x: index + 1, y }));
}
