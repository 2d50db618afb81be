import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Option, Question } from "../../server/api/types.ts";
import { CHECK, Icon, LIST } from "../theme/icon.tsx";
import { useConversation } from "./context.ts";

const HINT_WORDS = 4;
const LONG_LABEL = 30;

interface Props {
  question: Question;
  /** The earlier answer that is being changed. */
  earlier?: { turnId: string; optionIds?: string[] };
  /** Further controls for the row under the choices. */
  children?: ComponentChildren;
}

/** A question's options. One tap answers, unless the shopper has asked to pick several. */
export function Choices({ question, earlier, children }: Props): VNode {
  const { session, state, texts } = useConversation();
  const choices = question.options.filter((option) => option.kind !== "unsure");
  const unsure = question.options.find((option) => option.kind === "unsure");
  const [picked, setPicked] = useState(earlier?.optionIds?.filter((id) => id !== unsure?.id) ?? []);
  const [picksSeveral, setPicksSeveral] = useState(picked.length > 1);
  const { pending } = state;
  const marked = pending?.type === "answer" && pending.questionId === question.id ? pending.optionIds : picked;

  const answer = (click: MouseEvent, optionIds: string[]): void => {
    // The next question can appear between the two clicks of a double click.
    if (click.detail > 1) return;
    session.send({ type: "answer", questionId: question.id, optionIds, replaces: earlier?.turnId });
  };
  const toggle = (id: string): void =>
    setPicked(picked.includes(id) ? picked.filter((other) => other !== id) : [...picked, id]);
  const switchMode = (): void => {
    if (picksSeveral) setPicked([]);
    setPicksSeveral(!picksSeveral);
  };

  return (
    <>
      <div
        class={choices.some(({ label }) => label.length > LONG_LABEL) ? "choices long" : "choices"}
        role="group"
        aria-label={question.text}
      >
        {choices.map((option) => (
          <button
            key={option.id}
            class={marked.includes(option.id) ? "choice marked" : "choice"}
            aria-pressed={picksSeveral ? picked.includes(option.id) : undefined}
            onClick={(click) => (picksSeveral ? toggle(option.id) : answer(click, [option.id]))}
          >
            <span>
              {option.label}
              <Hint option={option} />
            </span>
            {picksSeveral && <Icon path={CHECK} />}
          </button>
        ))}
      </div>
      <div class="row">
        {picksSeveral ? (
          <button class="button primary" disabled={!picked.length} onClick={(click) => answer(click, picked)}>
            {texts.confirm}
          </button>
        ) : (
          unsure && (
            <button class="button unsure" onClick={(click) => answer(click, [unsure.id])}>
              {texts.unsure}
            </button>
          )
        )}
        {choices.length > 2 && (
          <button class="quiet" aria-pressed={picksSeveral} onClick={switchMode}>
            <Icon path={LIST} />
            {texts.several}
          </button>
        )}
        {children}
      </div>
    </>
  );
}

/** The catalog words that a label stands for, less those that it already says. */
function Hint({ option }: { option: Option }): VNode | null {
  const label = option.label.toLowerCase();
  const words = option.covers?.filter((word) => !label.includes(word.toLowerCase())) ?? [];
  return words.length ? <small>{words.slice(0, HINT_WORDS).join(", ")}</small> : null;
}
