import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { SeekerView } from "../../eval/zendo/types.ts";
import { api } from "./api.ts";
import { useMove } from "./hooks.ts";
import { Board, Drawing, Title, Verdict, YesOrNo } from "./parts.tsx";
import { useDraft, Workbench } from "./workbench.tsx";

interface Props {
  view: SeekerView;
  onView(view: SeekerView): void;
}

export function Seeker(props: Props): JSX.Element {
  return props.view.result ? (
    <Outcome {...props} />
  ) : props.view.tests ? (
    <Tests {...props} />
  ) : (
    <Experiments {...props} />
  );
}

function Experiments({ view: { id, history, experimentsLeft }, onView }: Props): JSX.Element {
  const move = useMove();
  const draft = useDraft();
  const [note, setNote] = useState<JSX.Element | string>("");
  const tryScene = async (): Promise<void> => {
    const scene = draft.latest();
    if (scene.length === 0) return setNote("Add a block first.");
    const repeat = history.findIndex((tried) => JSON.stringify(tried.scene) === JSON.stringify(scene));
    if (repeat >= 0) return setNote("You know the answer for this scene. Change something first.");
    const view = await api.experiment(id, scene);
    setNote(
      <>
        No. {history.length} <Verdict follows={view.history.at(-1)!.follows} /> the rule.
      </>,
    );
    onView(view);
  };
  const hint = async (): Promise<void> => {
    const suggested = await api.hint(id);
    draft.load(suggested);
    setNote(
      suggested.gainBits > 0.1
        ? "The machine would learn the most from this scene."
        : "Your evidence already points to one rule.",
    );
  };
  const startTests = (): void => move(async () => onView(await api.startTests(id)));
  const spent = experimentsLeft === 0;
  return (
    <>
      <Title lead="The given scene follows my secret rule. Build others, and I will say whether they do.">
        Find my rule
      </Title>
      <div class="columns">
        <Board title="Evidence" history={history} onCopy={draft.load} />
        <Workbench draft={draft}>
          <p class="note" role="status">
            {note}
          </p>
          <div class="actions">
            <button class="button primary" onClick={spent ? startTests : () => move(tryScene)}>
              {spent ? "On to the tests" : `Try this scene (${experimentsLeft} left)`}
            </button>
            {!spent && (
              <button class="button" onClick={() => move(hint)}>
                Hint
              </button>
            )}
            {!spent && (
              <button class="quiet" onClick={startTests}>
                I know the rule
              </button>
            )}
          </div>
        </Workbench>
      </div>
    </>
  );
}

function Tests({ view: { id, history, tests = [] }, onView }: Props): JSX.Element {
  const move = useMove();
  const [answers, setAnswers] = useState(tests.map((): boolean | undefined => undefined));
  const open = answers.filter((answer) => answer === undefined).length;
  return (
    <>
      <Title lead="Each is as likely to follow it as not. The machine makes its own experiments and takes the same tests.">
        Which scenes follow the rule?
      </Title>
      <div class="pinned">
        <Board title="Evidence" history={history} />
      </div>
      <section class="board">
        <h2>Tests</h2>
        <ol class="cards">
          {tests.map((test, index) => (
            <li class="card">
              <div role="group" aria-label={`Test ${index + 1}`}>
                <Drawing picture={test} />
                <YesOrNo
                  value={answers[index]}
                  onAnswer={(follows) => setAnswers((given) => given.with(index, follows))}
                />
              </div>
            </li>
          ))}
        </ol>
      </section>
      <div class="actions">
        <button
          class="button primary"
          disabled={open > 0}
          onClick={() => move(async () => onView(await api.finish(id, answers as boolean[])))}
        >
          Reveal the rule
        </button>
        <span class="muted" role="status">
          {open > 0 && `${open} to go`}
        </span>
      </div>
    </>
  );
}

function Outcome({ view, onView }: Props): JSX.Element {
  const move = useMove();
  const { rule, tests, playerScore, machineScore, machineGuess, machineHistory, hints } = view.result!;
  const headline =
    playerScore > machineScore ? "You beat the machine" : playerScore < machineScore ? "The machine wins" : "A draw";
  const mark = (who: string, right: boolean): JSX.Element => (
    <span class={right ? "muted" : "verdict no"}>
      {who}: {right ? "right" : "wrong"}
    </span>
  );
  return (
    <>
      <Title>{headline}</Title>
      <section class="panel outcome" aria-label="Result">
        <div>
          <h2>The rule</h2>
          <p class="rule">{rule}</p>
          <p class="muted">
            {machineGuess === rule ? "The machine found it." : `The machine guessed: ${machineGuess}.`}
          </p>
        </div>
        <p class="score">
          You{hints > 0 && `, with ${hints} ${hints > 1 ? "hints" : "hint"}`}{" "}
          <b>
            {playerScore}/{tests.length}
          </b>
        </p>
        <p class="score">
          Machine{" "}
          <b>
            {machineScore}/{tests.length}
          </b>
        </p>
        <button class="button primary" onClick={() => move(async () => onView(await api.newGame(view.grade)))}>
          Another {view.grade} rule
        </button>
      </section>
      <section class="board">
        <h2>Tests</h2>
        <ol class="cards">
          {tests.map((test) => (
            <li class={`card ${test.follows ? "yes" : "no"}`}>
              <Drawing picture={test} />
              <div class="caption">
                <Verdict follows={test.follows} />
                {mark("You", test.player === test.follows)}
                {mark("Machine", test.machine === test.follows)}
              </div>
            </li>
          ))}
        </ol>
      </section>
      <Board title="Your evidence" history={view.history} />
      <Board title="The machine's experiments" history={machineHistory} first={1} />
    </>
  );
}
