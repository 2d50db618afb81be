import type { ComponentChildren, VNode } from "preact";
import type { Loaded } from "../hooks.ts";

interface Titled {
  title: string;
  note?: ComponentChildren;
  children?: ComponentChildren;
}

/** A page's title, with its controls as children. */
export function PageHead({ title, note, children }: Titled): VNode {
  return (
    <div class="page-head">
      <div>
        <h1>{title}</h1>
        <p class="muted">{note}</p>
      </div>
      <div class="controls">{children}</div>
    </div>
  );
}

export function Panel({ title, note, step, wide, children }: Titled & { step?: number; wide?: boolean }): VNode {
  return (
    <section class={wide ? "panel wide" : "panel"}>
      <div class="panel-head">
        {step && <span class="step">{step}</span>}
        <div>
          <h2>{title}</h2>
          {note && <p class="muted">{note}</p>}
        </div>
      </div>
      {children}
    </section>
  );
}

export function Figures({ figures }: { figures: [name: string, value: string, note?: string][] }): VNode {
  return (
    <dl class="figures">
      {figures.map(([name, value, note]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            {value} {note && <small>{note}</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function Empty({ children }: { children: ComponentChildren }): VNode {
  return <p class="empty">{children}</p>;
}

/** Draws its child once the value is there, and until then the wait or the failure. */
export function When<T>({ loaded, children }: { loaded: Loaded<T>; children: (value: T) => ComponentChildren }): VNode {
  if (loaded.value !== undefined) return <>{children(loaded.value)}</>;
  if (!loaded.error) return <p class="empty loading">Loading…</p>;
  return (
    <div class="empty" role="alert">
      <p class="error">{loaded.error}</p>
      <button class="button" onClick={loaded.reload}>
        Try again
      </button>
    </div>
  );
}
