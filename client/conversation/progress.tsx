import type { VNode } from "preact";
import type { Turn } from "../../server/api/types.ts";
import { CLOSE, Icon } from "../theme/icon.tsx";
import { useConversation } from "./context.ts";
import { fill } from "./texts/languages.ts";

const BARS_EACH_SIDE = 20;

/** How far the field has narrowed, and the wishes that narrowed it. */
export function Progress({ turn: { field, chips } }: { turn: Turn }): VNode {
  const { session, texts, language } = useConversation();
  return (
    <div class="progress">
      <div class="field">
        <p>
          <strong key={field.likely}>{field.likely.toLocaleString(language)}</strong>{" "}
          {fill(texts.field, field.total.toLocaleString(language))}
        </p>
        {/* On a log scale, so that each halving of the field is an equal step. */}
        {field.likely > 0 && <Curve spread={Math.log(field.likely) / Math.log(Math.max(field.total, 2))} />}
      </div>
      {chips.length > 0 && (
        <ul class="chips" aria-label={texts.wishes}>
          {chips.map((chip) => (
            <li key={chip.id + chip.label}>
              <button
                class={chip.hard ? "pill hard" : "pill"}
                aria-label={`${texts.remove}: ${chip.label}`}
                onClick={() => session.send({ type: "undo", turnId: chip.id })}
              >
                {chip.label}
                <Icon path={CLOSE} />
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

/** A bell of bars: broad and low at `spread` 1, a single peak at 0. */
export function Curve({ spread }: { spread: number }): VNode {
  const width = 0.4 + spread ** 1.5 * BARS_EACH_SIDE * 0.8;
  const peak = 1 - 0.35 * spread;
  return (
    <div class="curve" aria-hidden="true">
      {Array.from({ length: 2 * BARS_EACH_SIDE + 1 }, (_, index) => {
        const height = Math.exp(-0.5 * ((index - BARS_EACH_SIDE) / width) ** 2);
        return <i style={{ height: `${100 * peak * height}%`, opacity: 0.2 + 0.8 * height }} />;
      })}
    </div>
  );
}
