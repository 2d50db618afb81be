import { parseHTML } from "linkedom";
import { SaxesParser } from "saxes";
import { renderChart } from "../../../eval/harness/chart.ts";
import { renderHtml } from "../../../eval/harness/html.ts";
import type { Chart, Report } from "../../../eval/harness/report.ts";
import { renderTerminal } from "../../../eval/harness/terminal.ts";

const MARKUP = '"><script>alert(1)</script> & \u001b[2J';

const chart = (text: string): Chart => ({
  kind: "chart",
  title: text,
  x: { label: text },
  y: { label: text },
  series: [
    { name: text, mark: "bars", points: [{ x: text, y: 1, error: 0.1 }] },
    { name: "line", points: [{ x: text, y: 2, error: NaN }] },
  ],
});

const report = (text: string): Report => ({
  title: text,
  summary: text,
  sections: [
    {
      title: text,
      blocks: [
        { kind: "text", text },
        { kind: "table", title: text, columns: [text], rows: [[text]] },
        { kind: "transcript", title: text, lines: [{ speaker: text, text, code: text }] },
        { kind: "drawing", svg: '<svg id="drawn"></svg>', caption: text },
        chart(text),
      ],
    },
  ],
});

test("text stays text on the page, which loads nothing", () => {
  const { document } = parseHTML(renderHtml(report(MARKUP)));
  expect(document.querySelectorAll("script, link, [src]")).toHaveLength(0);
  expect(document.querySelector("td")!.textContent).toBe(MARKUP);
  expect(document.querySelector("#drawn")).not.toBeNull();
});

test("text cannot steer the terminal", () => {
  expect(renderTerminal(report(MARKUP))).not.toContain("\u001b");
});

test("a chart is a well-formed SVG file with all its labels", () => {
  const texts: string[] = [];
  const parser = new SaxesParser();
  parser.on("text", (text) => texts.push(text));
  parser.write(renderChart(chart("R&D <1>"))).close();
  expect(texts.filter((text) => text === "R&D <1>")).toHaveLength(5);
});

test("a terminal table aligns its figures", () => {
  const estimate = { mean: 0.5, standardError: 0.01, count: 9 };
  const rows = [
    ["first", estimate, 12],
    ["second", { ...estimate, low: -0.1, high: 1.1 }, undefined],
  ];
  const text = renderTerminal({
    title: "",
    summary: "",
    sections: [{ title: "", blocks: [{ kind: "table", columns: ["Name", "Score", "n"], rows }] }],
  });
  expect(text.split("\n").slice(-3)).toEqual([
    "  Name                      Score   n",
    "  first             0.500 ± 0.010  12",
    "  second  +0.500 [-0.100, +1.100]   –",
  ]);
});
