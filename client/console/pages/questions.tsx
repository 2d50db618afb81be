import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { QuestionChange, QuestionStats } from "../../../server/api/types.ts";
import { Icon, PENCIL } from "../../theme/icon.tsx";
import { bits, count, percent } from "../format.ts";
import { useAction, useApi, useLoaded } from "../hooks.ts";
import { Form, Outcome } from "../parts/form.tsx";
import { Empty, PageHead, When } from "../parts/layout.tsx";

/** About three times the usual rate, over enough answers to mean something. */
const HARD = { unsureRate: 0.3, answered: 10 };

export function QuestionsPage(): VNode {
  const api = useApi();
  const questions = useLoaded(api.questions);
  const refresh = async (): Promise<void> => questions.set(await api.questions());
  const [search, setSearch] = useState("");
  const isSought = ({ topic, text, customText }: QuestionStats): boolean =>
    `${topic} ${text} ${customText ?? ""}`.toLowerCase().includes(search.trim().toLowerCase());

  return (
    <>
      <PageHead title="Questions" note="Whittle draws these from your catalog. One bit of gain halves the field.">
        <input
          type="search"
          aria-label="Find a question"
          placeholder="Find a question"
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </PageHead>
      <When loaded={questions}>
        {(all) =>
          all.some(isSought) ? (
            <table class="list">
              <thead>
                <tr>
                  <th>Question</th>
                  <th class="number">Asked</th>
                  <th class="number">Mean gain</th>
                  <th class="number">“Not sure”</th>
                  <th class="number">In use</th>
                </tr>
              </thead>
              <tbody>
                {all.filter(isSought).map((question) => (
                  <Row key={question.topic} question={question} onSaved={refresh} />
                ))}
              </tbody>
            </table>
          ) : (
            <Empty>{search ? "No question matches that." : "This catalog gives Whittle nothing to ask about."}</Empty>
          )
        }
      </When>
    </>
  );
}

function Row({ question, onSaved }: { question: QuestionStats; onSaved: () => Promise<void> }): VNode {
  const api = useApi();
  const saving = useAction();
  const [isEditing, setIsEditing] = useState<boolean>();
  const wordingControl = useRef<HTMLInputElement & HTMLButtonElement>(null);
  const { topic, hidden, customText, unsureRate } = question;
  const wording = customText ?? question.text;
  const isHard = question.answered >= HARD.answered && (unsureRate ?? 0) >= HARD.unsureRate;

  useEffect(() => {
    if (isEditing !== undefined) wordingControl.current?.focus();
  }, [isEditing]);

  const save = (change: Partial<QuestionChange>): void =>
    saving.run(async () => {
      await api.changeQuestion({ topic, hidden, customText, ...change });
      await onSaved();
      if (isEditing) setIsEditing(false);
    });

  return (
    <tr class={hidden ? "muted" : undefined}>
      <th scope="row">
        {isEditing ? (
          <Form class="controls" onSubmit={(field) => save({ customText: field("wording") || null })}>
            <input
              ref={wordingControl}
              name="wording"
              aria-label="Your wording"
              defaultValue={wording}
              placeholder={question.text}
              maxLength={200}
            />
            <button class="button primary">Save</button>
            <button class="quiet" type="button" onClick={() => setIsEditing(false)}>
              Cancel
            </button>
            {customText && (
              <button class="quiet" type="button" onClick={() => save({ customText: null })}>
                Restore Whittle’s wording
              </button>
            )}
          </Form>
        ) : (
          <>
            <button
              ref={wordingControl}
              class="wording"
              aria-label={`Reword: ${wording}`}
              onClick={() => setIsEditing(true)}
            >
              {wording} <Icon path={PENCIL} />
            </button>{" "}
            {customText && <span class="tag">Reworded</span>}
          </>
        )}
        <small>{question.choices.join(" · ") || topic}</small>
        <Outcome of={saving} />
      </th>
      <td class="number" data-name="Asked">
        {count(question.asked)}
      </td>
      <td class="number" data-name="Mean gain">
        {bits(question.meanGainBits)}
      </td>
      <td class="number" data-name="“Not sure”">
        <span class={isHard ? "tag warn" : undefined}>{percent(unsureRate)}</span>
      </td>
      <td class="number end">
        <button
          class="switch"
          role="switch"
          aria-checked={!hidden}
          aria-label={`Ask: ${wording}`}
          onClick={() => save({ hidden: !hidden })}
        />
      </td>
    </tr>
  );
}
