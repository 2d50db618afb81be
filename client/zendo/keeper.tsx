import type { JSX } from "preact";
import type { KeeperView, Observation } from "../../eval/zendo/types.ts";
import { api } from "./api.ts";
import { useMove } from "./hooks.ts";
import { Board, Drawing, Title, YesOrNo } from "./parts.tsx";
import { useDraft, Workbench } from "./workbench.tsx";

export interface KeeperGame {
  view?: KeeperView;
  /** Guesses that the player has turned down. */
  rejected: string[];
  found?: boolean;
}

export const NEW_KEEPER_GAME: KeeperGame = { rejected: [] };

const IDEAS = [
  "no block is green",
  "exactly two blocks are small",
  "all blocks have the same colour",
  "a large block is stacked",
];

export function Keeper({ game, onGame }: { game: KeeperGame; onGame(game: KeeperGame): void }): JSX.Element {
  const move = useMove();
  const draft = useDraft();
  const { view, rejected, found } = game;
  const advance = async (history: Observation[], turnedDown = rejected): Promise<void> =>
    onGame({ view: await api.keeper(history, turnedDown), rejected: turnedDown });

  if (!view)
    return (
      <>
        <Title lead="Keep it to yourself, and build one scene that follows it.">Think of a rule</Title>
        <div class="columns">
          <section class="board ideas">
            <h2>Some ideas</h2>
            <ul>
              {IDEAS.map((idea) => (
                <li class="rule">{idea}</li>
              ))}
            </ul>
          </section>
          <Workbench draft={draft}>
            <div class="actions">
              <button
                class="button primary"
                disabled={draft.picture.scene.length === 0}
                onClick={() => move(() => advance([{ scene: draft.latest(), follows: true }]))}
              >
                This follows my rule
              </button>
            </div>
          </Workbench>
        </div>
      </>
    );

  const { history, guess, next } = view;
  const again = (
    <button class="button primary" onClick={() => onGame(NEW_KEEPER_GAME)}>
      Think of another rule
    </button>
  );
  const count = history.length - 1;
  return (
    <>
      <Title>
        {found ? "Found it" : guess ? "Is this your rule?" : next ? "Does this follow your rule?" : "You win"}
      </Title>
      <div class="columns even">
        <section class="panel" aria-label="The machine's move">
          {guess ? (
            <>
              <div class="stage">
                <p class="rule">{guess}</p>
              </div>
              <p class="note">
                After {count} {count === 1 ? "experiment" : "experiments"}.
              </p>
              <div class="answers">
                {found ? (
                  again
                ) : (
                  <>
                    <button class="button yes" onClick={() => onGame({ ...game, found: true })}>
                      That's my rule
                    </button>
                    <button class="button no" onClick={() => move(() => advance(history, [...rejected, guess]))}>
                      No, keep going
                    </button>
                  </>
                )}
              </div>
            </>
          ) : next ? (
            <>
              <div class="stage" key={count}>
                <Drawing picture={next} />
              </div>
              <p class="note" role="status">
                Experiment {count + 1}, worth {next.gainBits.toFixed(2)} bits.
                <span class="unseen">{next.blocks.join("; ")}</span>
              </p>
              <YesOrNo onAnswer={(follows) => move(() => advance([...history, { scene: next.scene, follows }]))} />
            </>
          ) : (
            <>
              <div class="stage">
                <p class="rule">No rule that I know fits your answers</p>
              </div>
              <div class="answers">{again}</div>
            </>
          )}
          {count > 0 && !found && (
            <button class="quiet" onClick={() => move(() => advance(history.slice(0, -1)))}>
              Take back my last answer
            </button>
          )}
        </section>
        <Leaders view={view} />
      </div>
      <Board title="Evidence" history={history} />
    </>
  );
}

function Leaders({ view: { leaders, fallen } }: { view: KeeperView }): JSX.Element {
  const percent = (probability: number): string => (probability < 0.01 ? "<1%" : `${Math.round(100 * probability)}%`);
  return (
    <section class="panel leaders">
      <h2>What the machine suspects</h2>
      <ol>
        {leaders.map(({ text, probability, before }) => (
          <li key={text + probability} style={{ "--now": probability, "--before": before }}>
            <span>{text}</span>
            <b>
              {probability > before && (
                <span class="verdict yes" role="img" aria-label="rose to">
                  ↑{" "}
                </span>
              )}
              {percent(probability)}
            </b>
          </li>
        ))}
      </ol>
      {fallen.length > 0 && (
        <>
          <h2>Just ruled out</h2>
          <ul>
            {fallen.map(({ text, before }) => (
              <li key={text} class="muted" style={{ "--now": 0, "--before": before }}>
                <s>{text}</s>
                <span>was {percent(before)}</span>
              </li>
            ))}
          </ul>
        </>
      )}
    </section>
  );
}
