import { escapeUTF8 as escape } from "entities";
import { renderChart } from "./chart.ts";
import {
  type Block,
  type Drawing,
  formatCell,
  numericColumns,
  type Report,
  type Table,
  type Transcript,
} from "./report.ts";

const STYLE = `
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1c2128; --soft: #59636e; --rule: #dfe3e8; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0f1318; --card: #171c23; --ink: #e3e8ee; --soft: #9aa5b1; --rule: #2c343e; }
}
* { box-sizing: border-box; }
body { max-width: 76rem; margin: 0 auto; padding: 2.5rem 1.25rem 4rem; background: var(--page); color: var(--ink);
  font: 16px/1.5 system-ui, sans-serif; }
h1 { margin: 0; font-size: 2rem; letter-spacing: -0.02em; }
h2 { margin: 2.5rem 0 0.75rem; font-size: 1.3rem; }
p { margin: 0.25rem 0; color: var(--soft); max-width: 60rem; }
nav { display: flex; flex-wrap: wrap; gap: 0.25rem 1.25rem; margin-top: 0.75rem; }
a { color: inherit; text-decoration-color: #2f7de1; text-underline-offset: 0.25em; }
.blocks, .drawings { display: flex; flex-wrap: wrap; gap: 0.75rem; }
.text, .table, details { flex: 1 1 100%; min-width: 0; }
.table, .chart, details, .blocks > figure { padding: 0.75rem 1rem; background: var(--card); border: 1px solid var(--rule); border-radius: 10px; }
.table { overflow-x: auto; }
.chart { flex: 0 1 36.35rem; }
.chart > svg { width: 100%; color: var(--soft); }
figure { margin: 0; }
figure > svg, .chart > svg { display: block; max-width: 100%; height: auto; }
figcaption { color: var(--soft); font-size: 0.85rem; text-align: center; }
table { width: 100%; border-collapse: collapse; font-size: 0.92rem; font-variant-numeric: tabular-nums; }
caption { padding: 0.25rem 0.6rem; font-weight: 600; text-align: left; }
th, td { padding: 0.35rem 0.6rem; text-align: left; }
th { color: var(--soft); font-weight: 500; }
td { border-top: 1px solid var(--rule); }
.figure { text-align: right; }
td.figure { white-space: nowrap; }
summary { cursor: pointer; }
dl { display: grid; grid-template-columns: fit-content(9rem) minmax(0, 1fr); gap: 0.5rem 1rem; font-size: 0.92rem; }
dt { color: var(--soft); }
dd { margin: 0; white-space: pre-wrap; overflow-wrap: anywhere; }
pre { margin: 0.25rem 0; padding: 0.5rem; overflow-x: auto; background: var(--page); border-radius: 6px; }
`;

/** One page that loads nothing and runs no script. */
export function renderHtml({ title, summary, sections }: Report): string {
  const links = sections.map((section, index) => `<a href="#section-${index}">${escape(section.title)}</a>`);
  const bodies = sections.map(
    (section, index) =>
      `<section id="section-${index}"><h2>${escape(section.title)}</h2><div class="blocks">${section.blocks.map(renderBlock).join("\n")}</div></section>`,
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escape(title)}</title>
<style>${STYLE}</style>
</head>
<body>
<header><h1>${escape(title)}</h1><p>${escape(summary)}</p><nav>${links.join("")}</nav></header>
<main>${bodies.join("\n")}</main>
</body>
</html>
`;
}

function renderBlock(block: Block): string {
  switch (block.kind) {
    case "text":
      return `<div class="text"><p>${escape(block.text)}</p></div>`;
    case "table":
      return renderTable(block);
    case "chart":
      return `<div class="chart">${renderChart(block)}</div>`;
    case "transcript":
      return renderTranscript(block);
    case "drawing":
      return renderDrawing(block);
  }
}

function renderTable(table: Table): string {
  const numeric = numericColumns(table);
  const renderRow = (tag: string, row: Table["rows"][number]): string => {
    const cells = numeric.map(
      (isFigure, column) => `<${tag}${isFigure ? ' class="figure"' : ""}>${escape(formatCell(row[column]))}</${tag}>`,
    );
    return `<tr>${cells.join("")}</tr>`;
  };
  const caption = table.title ? `<caption>${escape(table.title)}</caption>` : "";
  const body = table.rows.map((row) => renderRow("td", row)).join("\n");
  return `<div class="table"><table>${caption}<thead>${renderRow("th", table.columns)}</thead><tbody>${body}</tbody></table></div>`;
}

function renderTranscript({ title, lines }: Transcript): string {
  const entries = lines.map(({ speaker, text, code, drawings }) => {
    const listing = code ? `<pre>${escape(code)}</pre>` : "";
    const pictures = drawings ? `<div class="drawings">${drawings.map(renderDrawing).join("")}</div>` : "";
    return `<dt>${escape(speaker)}</dt><dd>${escape(text)}${listing}${pictures}</dd>`;
  });
  return `<details><summary>${escape(title)}</summary><dl>${entries.join("\n")}</dl></details>`;
}

function renderDrawing({ svg, caption }: Drawing): string {
  return `<figure>${svg}${caption ? `<figcaption>${escape(caption)}</figcaption>` : ""}</figure>`;
}
