import { type Block, formatCell, numericColumns, type Report, type Table } from "./report.ts";

export function renderTerminal({ title, summary, sections }: Report): string {
  const printed = sections.flatMap((section) => {
    const blocks = section.blocks.flatMap(renderBlock);
    return blocks.length > 0 ? [underlined(section.title, "─"), ...blocks] : [];
  });
  return [underlined(title, "═"), plain(summary), ...printed].join("\n\n");
}

function renderBlock(block: Block): string[] {
  if (block.kind === "text") return [plain(block.text)];
  return block.kind === "table" ? [renderTable(block)] : [];
}

function renderTable(table: Table): string {
  const numeric = numericColumns(table);
  const rows = [table.columns, ...table.rows].map((row) =>
    table.columns.map((_, column) => plain(formatCell(row[column]))),
  );
  const widths = table.columns.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  const lines = rows.map((row) =>
    row.map((cell, column) => (numeric[column] ? cell.padStart(widths[column]!) : cell.padEnd(widths[column]!))),
  );
  const heading = table.title ? [plain(table.title)] : [];
  return [...heading, ...lines.map((cells) => `  ${cells.join("  ")}`.trimEnd())].join("\n");
}

function underlined(title: string, rule: string): string {
  return `${plain(title)}\n${rule.repeat(title.length)}`;
}

/** Text from catalogs and models must not steer the terminal. */
function plain(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ");
}
