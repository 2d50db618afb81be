import type { ComponentChildren, VNode } from "preact";
import { count } from "../format.ts";
import { axisTop } from "./scale.ts";

const MOST_LABELS = 6;
const FEW_COLUMNS = 12;

export interface Point {
  label: string;
  /** One for each series. */
  values: number[];
}

interface ColumnsProps {
  /** What the labels are, such as "Day". */
  axis: string;
  series: string[];
  points: Point[];
  /** Each series is a part of the one before it, and is drawn over it instead of beside it. */
  nested?: boolean;
  format?: (value: number) => string;
  smallestStep?: number;
}

/** A column chart. Screen readers get the same figures as a table. */
export function Columns({ axis, series, points, nested, format = count, smallestStep = 1 }: ColumnsProps): VNode {
  const top = axisTop(Math.max(0, ...points.flatMap(({ values }) => values)), smallestStep);
  const labelEvery = points.length <= FEW_COLUMNS ? 1 : Math.ceil(points.length / MOST_LABELS);
  // The last series is the darkest.
  const shade = (index: number): string => `shade-${series.length - index}`;
  return (
    <div class="chart">
      <div aria-hidden="true">
        {series.length > 1 && (
          <ul class="legend">
            {series.map((name, index) => (
              <li key={name}>
                <i class={shade(index)} />
                {name}
              </li>
            ))}
          </ul>
        )}
        <div class="plot">
          <div class="ticks">
            {[top, top / 2, 0].map((tick) => (
              <span>{format(tick)}</span>
            ))}
          </div>
          <div class={nested ? "columns nested" : "columns"}>
            {points.map(({ label, values }, at) => (
              <div key={label} class={at < points.length / 2 ? "early" : "late"}>
                {values.map((value, index) => (
                  <i class={shade(index)} style={{ height: `${(100 * value) / top}%` }} />
                ))}
                {at % labelEvery === Math.floor(labelEvery / 2) && <span class="label">{label}</span>}
                <span class="tip">
                  <b>
                    {axis}: {label}
                  </b>
                  {values.map((value, index) => `\n${series[index]}: ${format(value)}`)}
                </span>
              </div>
            ))}
          </div>
        </div>
      </div>
      <div class="unseen">
        <table>
          <thead>
            <tr>
              {[axis, ...series].map((name) => (
                <th scope="col">{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {points.map(({ label, values }) => (
              <tr key={label}>
                <th scope="row">{label}</th>
                {values.map((value) => (
                  <td>{format(value)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}

export interface Bar {
  name: ComponentChildren;
  value: number;
  figure: string;
  faint?: boolean;
}

/** A ranked list in which each entry has a bar, as long as its share of `full`, by default the largest value. */
export function Bars({ bars, full }: { bars: Bar[]; full?: number }): VNode {
  const largest = full ?? Math.max(...bars.map(({ value }) => value));
  return (
    <ol class="bars">
      {bars.map(({ name, value, figure, faint }) => (
        <li>
          <span>{name}</span>
          <span class="muted">{figure}</span>
          <Meter share={value / largest} faint={faint} />
        </li>
      ))}
    </ol>
  );
}

export function Meter({ share, faint }: { share: number; faint?: boolean }): VNode {
  return (
    <span class="meter" aria-hidden="true">
      <i class={faint ? "shade-2" : "shade-1"} style={{ width: `${100 * (share || 0)}%` }} />
    </span>
  );
}
