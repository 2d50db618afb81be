import type { ComponentChildren, VNode } from "preact";
import type { Action } from "../hooks.ts";

interface FormProps {
  class?: string;
  /** `field` gives the trimmed value of the control with that name. */
  onSubmit: (field: (name: string) => string) => void;
  children: ComponentChildren;
}

export function Form({ onSubmit, ...rest }: FormProps): VNode {
  return (
    <form
      {...rest}
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        onSubmit((name) => String(data.get(name) ?? "").trim());
      }}
    />
  );
}

/** How an action went, in words that a screen reader also announces. */
export function Outcome({ of, busy, done }: { of: Action; busy?: string; done?: string }): VNode {
  return (
    <p class={`outcome ${of.status === "failed" ? "error" : of.status}`} role="status">
      {{ idle: undefined, busy, done, failed: of.error }[of.status]}
    </p>
  );
}

interface SegmentsProps<T> {
  label: string;
  options: [value: T, name: string][];
  value: T;
  onChange: (value: T) => void;
}

export function Segments<T>({ label, options, value, onChange }: SegmentsProps<T>): VNode {
  return (
    <div class="segments" role="group" aria-label={label}>
      {options.map(([option, name]) => (
        <button key={name} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {name}
        </button>
      ))}
    </div>
  );
}

export function Period({ days, onChange }: { days: number; onChange: (days: number) => void }): VNode {
  const options = [7, 30, 90].map((length): [number, string] => [length, `${length} days`]);
  return <Segments label="Period" options={options} value={days} onChange={onChange} />;
}
