import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Evidence, Picture } from "../../eval/zendo/types.ts";

export function Drawing({ picture }: { picture: Picture }): JSX.Element {
  return <div class="drawing" dangerouslySetInnerHTML={{ __html: picture.svg }} />;
}

export function Verdict({ follows }: { follows: boolean }): JSX.Element {
  return <span class={`verdict ${follows ? "yes" : "no"}`}>{follows ? "✓ Follows" : "✗ Breaks"}</span>;
}

/** A screen's title. It takes the focus, so that the keyboard starts each screen at its top. */
export function Title({ children, lead }: { children: string; lead?: ComponentChildren }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [children]);
  return (
    <div class="title">
      <h1 ref={heading} tabIndex={-1}>
        {children}
      </h1>
      {lead && <p class="muted">{lead}</p>}
    </div>
  );
}

interface BoardProps {
  title: string;
  history: Evidence[];
  /** The number of the first scene; 0 is the given one. */
  first?: number;
  onCopy?(picture: Picture): void;
}

/** The scenes judged so far. On a phone they form a strip that keeps the newest in view. */
export function Board({ title, history, first = 0, onCopy }: BoardProps): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => list.current?.scrollTo({ left: list.current.scrollWidth }), [history.length]);
  return (
    <section class="board" aria-label={title}>
      <h2>{title}</h2>
      <ol ref={list} class="cards strip" tabIndex={0} aria-label={title}>
        {history.map((evidence, index) => {
          const name = index + first === 0 ? "Given" : `No. ${index + first}`;
          return (
            <li key={index} class={`card ${evidence.follows ? "yes" : "no"}`}>
              <Drawing picture={evidence} />
              <div class="caption">
                <Verdict follows={evidence.follows} />
                <span class="muted">{name}</span>
                {onCopy && (
                  <button class="quiet" aria-label={`Copy ${name} to the table`} onClick={() => onCopy(evidence)}>
                    Copy
                  </button>
                )}
              </div>
            </li>
          );
        })}
      </ol>
    </section>
  );
}

export function YesOrNo({ value, onAnswer }: { value?: boolean; onAnswer(follows: boolean): void }): JSX.Element {
  return (
    <div class="answers">
      {[true, false].map((follows) => (
        <button
          class={`button ${follows ? "yes" : "no"}`}
          aria-pressed={value === undefined ? undefined : value === follows}
          onClick={() => onAnswer(follows)}
        >
          {follows ? "✓ Follows" : "✗ Breaks"}
        </button>
      ))}
    </div>
  );
}
