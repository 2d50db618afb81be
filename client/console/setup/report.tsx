import type { ComponentChildren, VNode } from "preact";
import type { CatalogStatus, Remark } from "../../../server/api/types.ts";
import { count, countOf } from "../format.ts";
import { Figures } from "../parts/layout.tsx";

const MOST_LINES = 100;

export function Report({ status: { report, lookalikes } }: { status: CatalogStatus }): VNode {
  return (
    <>
      <Figures
        figures={[
          ["Products", count(report.products)],
          ["Variants", count(report.variants)],
          ["Out of stock", count(report.outOfStock)],
          ["Skipped", count(report.skippedCount)],
        ]}
      />
      <div class="findings">
        <Finding
          noun="record"
          verdict="skipped"
          total={report.skippedCount}
          lines={report.skipped.map(remarkLine)}
          open
        />
        <Finding
          noun="record"
          verdict="kept with a warning"
          total={report.warningCount}
          lines={report.warnings.map(remarkLine)}
        />
        <Finding noun="column" verdict="kept private" lines={report.withheld} />
        <Finding
          noun="column"
          verdict="used"
          lines={report.columns.map(({ name, use }) => (
            <>
              {name} <span class="muted">→ {use}</span>
            </>
          ))}
        />
        <Finding
          noun="group"
          verdict="of products that no question tells apart"
          lines={lookalikes.map((group) => group.map(({ title }) => title).join(" · "))}
        />
      </div>
    </>
  );
}

function remarkLine({ place, title, reason }: Remark): VNode {
  return (
    <>
      <span class="muted">{title ? `${place}, ${title}` : place}:</span> {reason}
    </>
  );
}

interface FindingProps {
  noun: string;
  verdict: string;
  lines: ComponentChildren[];
  total?: number;
  open?: boolean;
}

function Finding({ noun, verdict, lines, total = lines.length, open }: FindingProps): VNode | null {
  if (!total) return null;
  const shown = lines.slice(0, MOST_LINES);
  return (
    <details open={open}>
      <summary>
        {countOf(total, noun)} {verdict}
      </summary>
      <ul tabIndex={0}>
        {shown.map((line) => (
          <li>{line}</li>
        ))}
        {total > shown.length && <li class="muted">and {count(total - shown.length)} more</li>}
      </ul>
    </details>
  );
}
