import type { ImportReport, Remark } from "../catalog/formats/report.ts";
import type { surveyCatalog } from "../server/assistant/survey.ts";

type Survey = ReturnType<typeof surveyCatalog>;

const BRIEF_REASONS = 5;
const MOST_LOOKALIKES = 25;

/** The counts, and the first example of each main reason for a skip or a warning. */
export function briefReport(report: ImportReport): string {
  const examples = (remarks: Remark[]): string[] =>
    byReason(remarks)
      .slice(0, BRIEF_REASONS)
      .map(([first, ...others]) => `  ${describe(first!)}${others.length > 0 ? ` (and ${others.length} more)` : ""}`);
  return printable([
    summary(report),
    ...(report.withheld.length > 0 ? [`Withheld: ${report.withheld.join(", ")}`] : []),
    ...(report.skippedCount > 0
      ? [`Skipped ${counted(report.skippedCount, "record")}:`, ...examples(report.skipped)]
      : []),
    ...(report.warningCount > 0 ? [`${counted(report.warningCount, "warning")}:`, ...examples(report.warnings)] : []),
  ]);
}

export function fullReport(report: ImportReport, { questions, lookalikes }: Survey): string {
  const uses = [...new Set(report.columns.map(({ use }) => use))].sort(
    (a, b) => Number(a === "ignore") - Number(b === "ignore"),
  );
  const namesFor = (use: string): string[] =>
    report.columns.filter((column) => column.use === use).map(({ name }) => name);
  return printable([
    summary(report),
    ...(report.pricesChangeAt ? [`A sale starts or ends at ${report.pricesChangeAt}.`] : []),
    ...section(
      "Columns",
      uses.map((use) => `${use === "ignore" ? "not used" : use}: ${namesFor(use).join(", ")}`),
    ),
    ...section('Withheld from shoppers and models (to show one, use --column "NAME=attribute")', report.withheld),
    ...section(`Skipped (${report.skippedCount})`, remarkLines(report.skipped, report.skippedCount)),
    ...section(`Warnings (${report.warningCount})`, remarkLines(report.warnings, report.warningCount)),
    ...section(
      `Questions (${questions.length}), with the share of products that each covers`,
      questions.map(
        ({ text, choices, coverage }) =>
          `${`${Math.round(coverage * 100)}%`.padStart(4)}  ${text}  ${choices.join(" | ")}`,
      ),
    ),
    ...section(`Products that no question tells apart (${counted(lookalikes.length, "group")})`, [
      ...lookalikes.slice(0, MOST_LOOKALIKES).map((group) => {
        const shown = group.slice(0, 4).map(({ id, title }) => `${title} [${id}]`);
        return shown.join(" = ") + (group.length > shown.length ? ` and ${group.length - shown.length} more` : "");
      }),
      ...(lookalikes.length > MOST_LOOKALIKES ? ["--json lists the other groups."] : []),
    ]),
  ]);
}

function summary({ format, records, products, variants, outOfStock }: ImportReport): string {
  const withVariants = variants > 0 ? ` with ${counted(variants, "variant")}` : "";
  return `${format}: ${counted(records, "record")} gave ${counted(products, "product")}${withVariants}, ${outOfStock} out of stock.`;
}

/** Remarks that share a reason and have no title take one line together. */
function remarkLines(remarks: Remark[], count: number): string[] {
  const lines = byReason(remarks).flatMap((group) =>
    group.length > 1 && group.every(({ title }) => !title)
      ? [
          `${group[0]!.reason}: ${group.map(({ place }, index) => (index === 0 ? place : place.replace(/^\S+ /, ""))).join(", ")}`,
        ]
      : group.map(describe),
  );
  return count > remarks.length ? [...lines, `and ${count - remarks.length} more`] : lines;
}

function byReason(remarks: Remark[]): Remark[][] {
  const groups = new Map<string, Remark[]>();
  for (const remark of remarks) {
    if (!groups.get(remark.reason)?.push(remark)) groups.set(remark.reason, [remark]);
  }
  return [...groups.values()];
}

function describe({ place, title, reason }: Remark): string {
  return `${place}${title ? ` (${title})` : ""}: ${reason}`;
}

function section(heading: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : ["", heading, ...lines.map((line) => `  ${line}`)];
}

function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** A catalog's text must not send control codes to the terminal. */
function printable(lines: string[]): string {
  return lines.map((line) => line.replace(/\p{Cc}/gu, " ")).join("\n");
}
