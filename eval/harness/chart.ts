import * as Plot from "@observablehq/plot";
import { escapeUTF8 } from "entities";
import { parseHTML } from "linkedom";
import type { Axis, Chart, Series } from "./report.ts";

// Middle tones, which can be read on a light page and on a dark one.
const INK = "#747d8a";
const COLOURS = ["#2f7de1", "#e0701a", "#1f9e72", "#c9539b", "#8d6fe0", "#b3920f", "#1b9fb5", "#d9534f", "#868e96"];

const WIDTH = 560;
const HEIGHT = 330;
const TITLE_HEIGHT = 30;
const LEGEND_ROW = 20;
const LETTER_WIDTH = 7;

/** A chart as an SVG document that stands alone, with its title and legend. */
export function renderChart(chart: Chart): string {
  const legend = drawLegend(chart.series.length > 1 ? chart.series : []);
  const height = TITLE_HEIGHT + legend.height + HEIGHT;
  const title = escapeUTF8(chart.title);
  return `<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="${title}" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" color="${INK}" fill="currentColor" font-family="system-ui, sans-serif" font-size="13">
<text x="4" y="18" font-size="15" font-weight="600">${title}</text>
<g transform="translate(4 ${TITLE_HEIGHT})">${legend.svg}</g>
<g transform="translate(0 ${TITLE_HEIGHT + legend.height})">${drawPlot(chart)}</g>
</svg>
`;
}

function colourOf(seriesIndex: number): string {
  return COLOURS[seriesIndex % COLOURS.length]!;
}

function drawLegend(series: Series[]): { svg: string; height: number } {
  let [x, y] = [0, 0];
  const keys = series.map(({ name, mark }, index) => {
    const width = 38 + name.length * LETTER_WIDTH;
    if (x > 0 && x + width > WIDTH) [x, y] = [0, y + LEGEND_ROW];
    const style = {
      line: "",
      dashed: 'stroke-dasharray="4 3"',
      dots: 'stroke-dasharray="0 20" stroke-linecap="round"',
      bars: "",
    }[mark ?? "line"];
    const thickness = mark === "bars" || mark === "dots" ? 9 : 3;
    const key = `<path d="M${x + 4} ${y + 8}h16" stroke="${colourOf(index)}" stroke-width="${thickness}" ${style}/><text x="${x + 25}" y="${y + 12}">${escapeUTF8(name)}</text>`;
    x += width;
    return key;
  });
  return { svg: keys.join(""), height: keys.length > 0 ? y + LEGEND_ROW : 0 };
}

function drawPlot({ x, y, series, diagonal }: Chart): string {
  const xs = [...new Set(series.flatMap(({ points }) => points.map((point) => point.x)))];
  const barSeries = series.filter(({ mark }) => mark === "bars");
  const named = xs.some((value) => typeof value === "string");
  // Names become places 0, 1, 2 on a number line, so that bars, lines and dots can share one axis.
  const place = (value: number | string): number => (named ? xs.indexOf(value) : Number(value));
  const places = xs.map(place);
  const fewPlaces = named || (places.length <= 12 && (x.log || places.every(Number.isInteger)));
  const [floor, ceiling] = y.domain ?? [-Infinity, Infinity];
  const marks = series.flatMap((one, index) => {
    const barWidth = 0.8 / barSeries.length;
    const shift = one.mark === "bars" ? (barSeries.indexOf(one) + 0.5) * barWidth - 0.4 : 0;
    const points = one.points.map((point) => {
      const [at, error] = [place(point.x) + shift, point.error ?? NaN];
      return {
        x: at,
        y: point.y,
        left: at - barWidth / 2,
        right: at + barWidth / 2,
        low: Math.max(point.y - error, floor),
        high: Math.min(point.y + error, ceiling),
      };
    });
    return drawSeries(one.mark ?? "line", points, colourOf(index));
  });
  const ends = x.domain ?? [Math.min(...places), Math.max(...places)];
  const plot = Plot.plot({
    document: parseHTML("<html></html>").document,
    width: WIDTH,
    height: HEIGHT,
    marginTop: 30,
    marginLeft: 50,
    marginBottom: 44,
    x: { ...scaleOf(x), labelAnchor: "center", inset: 8 },
    y: { ...scaleOf(y), grid: true, ticks: 6, nice: !y.domain },
    marks: [
      fewPlaces
        ? Plot.axisX(places, {
            label: x.label,
            labelAnchor: "center",
            labelArrow: "none",
            text: (_, index) => String(xs[index]),
          })
        : null,
      diagonal
        ? Plot.line(
            ends.map((end) => [end, end]),
            { strokeOpacity: 0.5, strokeDasharray: "2 4" },
          )
        : null,
      ...marks.reverse(),
    ],
  });
  plot.setAttribute("font-size", "12");
  plot.querySelector("style")?.remove();
  return plot.outerHTML;
}

function scaleOf({ label, domain, log, percent }: Axis): Plot.ScaleOptions {
  return { label, domain, type: log ? "log" : "linear", labelArrow: "none", tickFormat: percent ? ".0%" : ",~f" };
}

function drawSeries(mark: NonNullable<Series["mark"]>, points: object[], colour: string): Plot.Markish[] {
  const at = { x: "x", y: "y" };
  const whiskers = Plot.ruleX(points, { x: "x", y1: "low", y2: "high", stroke: mark === "bars" ? INK : colour });
  if (mark === "bars") return [whiskers, Plot.rectY(points, { x1: "left", x2: "right", y: "y", fill: colour })];
  if (mark === "dots") return [whiskers, Plot.dot(points, { ...at, fill: colour, fillOpacity: 0.7, r: 3.5 })];
  const strokeDasharray = mark === "dashed" ? "5 4" : undefined;
  return [
    points.length <= 20 ? Plot.dot(points, { ...at, fill: colour }) : null,
    Plot.line(points, { ...at, stroke: colour, strokeWidth: 2.25, strokeDasharray }),
    whiskers,
  ];
}
