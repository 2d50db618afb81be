import type { ComponentChildren, JSX } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Block, Color, Edit, Look, Picture, Scene } from "../../eval/zendo/types.ts";
import { api } from "./api.ts";
import { RunContext } from "./hooks.ts";
import { Drawing } from "./parts.tsx";

const LOOKS: { [Attribute in keyof Look]: [label: string, names: Record<Look[Attribute], string>] } = {
  color: ["Colour", { red: "Red", green: "Green", blue: "Blue" }],
  size: ["Size", { small: "Small", medium: "Medium", large: "Large" }],
  orientation: ["Pointing", { upright: "Upright", left: "Left", right: "Right", strange: "Tilted" }],
};

const EMPTY: Picture = { scene: [], svg: "", blocks: [] };

export interface Draft {
  picture: Picture;
  selected: number;
  select(block: number): void;
  /** The scene after every edit that has been sent, which a render may not have caught up with. */
  latest(): Scene;
  load(picture: Picture): void;
  edit(change: (block: number) => Edit): void;
}

/** The scene on the table. The server applies each edit, since it knows what can stand. */
export function useDraft(): Draft {
  const run = useContext(RunContext);
  const current = useRef({ picture: EMPTY, selected: 0 });
  const [shown, setShown] = useState(current.current);
  const show = (picture: Picture, selected: number): void =>
    setShown((current.current = { picture, selected: Math.max(0, Math.min(selected, picture.scene.length - 1)) }));
  return {
    ...shown,
    select: (block) => void run(async () => show(current.current.picture, block)),
    latest: () => current.current.picture.scene,
    load: (picture) => show(picture, 0),
    edit: (change) =>
      void run(async () => {
        const { picture, selected } = current.current;
        const edit = change(selected);
        if (edit.type === "add" || picture.scene.length > 0)
          show(await api.edit(picture.scene, edit), edit.type === "add" ? Infinity : selected);
      }),
  };
}

export function Workbench({ draft, children }: { draft: Draft; children: ComponentChildren }): JSX.Element {
  const { picture, selected } = draft;
  const stage = useRef<HTMLDivElement>(null);
  const adders = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    for (const block of stage.current!.querySelectorAll<SVGElement>("[data-block]"))
      block.classList.toggle("selected", block.dataset.block === String(selected));
  });
  const selectClicked = ({ target }: MouseEvent): void => {
    const block = (target as Element).closest<SVGElement>("[data-block]");
    if (block) draft.select(Number(block.dataset.block));
  };
  const add = (color: Color): void =>
    draft.edit(() => ({ type: "add", look: { color, size: "medium", orientation: "upright" } }));
  const remove = (): void => {
    if (picture.scene.length === 1) adders.current!.querySelector("button")!.focus();
    draft.edit((block) => ({ type: "remove", block }));
  };
  return (
    <section class="panel workbench" aria-label="Your table">
      <div class="stage" ref={stage} onClick={selectClicked}>
        {picture.scene.length > 0 ? (
          <Drawing picture={picture} />
        ) : (
          <p class="muted">The table is empty. Add a block.</p>
        )}
      </div>
      <div class="adders" ref={adders}>
        {(Object.keys(LOOKS.color[1]) as Color[]).map((color) => (
          <button class="button" onClick={() => add(color)}>
            <Swatch color={color} /> Add {color}
          </button>
        ))}
      </div>
      {picture.scene.length > 0 && (
        <div class="inspector">
          <Choices label="Block">
            {picture.scene.map((block, index) => (
              <BlockButton
                block={block}
                index={index}
                pressed={index === selected}
                onClick={() => draft.select(index)}
              />
            ))}
            <button class="remove" onClick={remove}>
              Remove
            </button>
          </Choices>
          <Inspector draft={draft} />
          <p class="unseen" role="status">
            Block {selected + 1}: {picture.blocks[selected]}
          </p>
        </div>
      )}
      {children}
    </section>
  );
}

function Inspector({ draft: { picture, selected, edit } }: { draft: Draft }): JSX.Element {
  const chosen = picture.scene[selected]!;
  const others = [...picture.scene.entries()].filter(([index]) => index !== selected);
  const lifted = !chosen.grounded && chosen.stackedOn === null;
  return (
    <>
      {Object.entries(LOOKS).map(([attribute, [label, names]]) => (
        <Choices label={label}>
          {Object.entries(names).map(([value, name]) => (
            <button
              aria-pressed={chosen[attribute as keyof Look] === value}
              onClick={() => edit((block) => ({ type: "restyle", block, look: { [attribute]: value } }))}
            >
              {name}
            </button>
          ))}
        </Choices>
      ))}
      {others.length > 0 && (
        <>
          <Choices label="Touches">
            {others.map(([other, neighbour]) => {
              const touching = chosen.touching.includes(other);
              const toggle = (): void => edit((block) => ({ type: "touch", block, other, touching: !touching }));
              return <BlockButton block={neighbour} index={other} pressed={touching} onClick={toggle} />;
            })}
          </Choices>
          <Choices label="Rests on">
            <button aria-pressed={chosen.grounded} onClick={() => edit((block) => ({ type: "ground", block }))}>
              Ground
            </button>
            <button aria-pressed={lifted} onClick={() => edit((block) => ({ type: "lift", block }))}>
              Neighbours
            </button>
            {others.map(([base, below]) => (
              <BlockButton
                block={below}
                index={base}
                pressed={chosen.stackedOn === base}
                onClick={() => edit((block) => ({ type: "stack", block, base }))}
              />
            ))}
          </Choices>
        </>
      )}
    </>
  );
}

function Choices({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="choices" role="group" aria-label={label}>
      <span class="muted">{label}</span>
      <div class="segments">{children}</div>
    </div>
  );
}

function BlockButton({
  block,
  index,
  pressed,
  onClick,
}: {
  block: Block;
  index: number;
  pressed: boolean;
  onClick(): void;
}): JSX.Element {
  return (
    <button aria-pressed={pressed} aria-label={`${index + 1}, ${block.size} ${block.color}`} onClick={onClick}>
      <Swatch color={block.color} /> {index + 1}
    </button>
  );
}

function Swatch({ color }: { color: Color }): JSX.Element {
  return <span class={`swatch ${color}`} />;
}
