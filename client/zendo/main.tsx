import { type JSX, render } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Grade, SeekerView } from "../../eval/zendo/types.ts";
import { browserMemory } from "../conversation/memory.ts";
import { accentStyle, DEFAULT_ACCENT } from "../theme/accent.ts";
import { api } from "./api.ts";
import { RunContext, useMove, useQueue } from "./hooks.ts";
import { Keeper, type KeeperGame, NEW_KEEPER_GAME } from "./keeper.tsx";
import { Title } from "./parts.tsx";
import { Seeker } from "./seeker.tsx";

/** With neither, the menu. */
interface Screen {
  seeking?: SeekerView;
  keeping?: KeeperGame;
}

const savedScreen = browserMemory<Screen>("sessionStorage", "whittle:zendo");

const GRADES: Record<Grade, [name: string, example: string]> = {
  easy: ["Easy", "no block is green"],
  medium: ["Medium", "every small block is red"],
  hard: ["Hard", "exactly two blue blocks are not upright"],
};

function Menu({ onScreen }: { onScreen(screen: Screen): void }): JSX.Element {
  const move = useMove();
  return (
    <>
      <div class="emblem">
        <span class="swatch green" />
        <span class="swatch red" />
        <span class="swatch blue" />
      </div>
      <Title lead="Some scenes of blocks follow a secret rule. Find it in seven experiments, or keep one from the machine.">
        One rule, seven experiments
      </Title>
      <div class="columns even">
        <section class="panel">
          <h2>Find my rule</h2>
          {Object.entries(GRADES).map(([grade, [name, example]]) => (
            <button
              class="button option"
              onClick={() => move(async () => onScreen({ seeking: await api.newGame(grade as Grade) }))}
            >
              {name} <span class="muted">like “{example}”</span>
            </button>
          ))}
        </section>
        <section class="panel">
          <h2>Keep a rule from me</h2>
          <p class="muted">
            You think of the rule and judge my scenes. Watch my suspicions rise and fall with each answer.
          </p>
          <button class="button option" onClick={() => onScreen({ keeping: NEW_KEEPER_GAME })}>
            I have a rule in mind
          </button>
        </section>
      </div>
    </>
  );
}

function App(): JSX.Element {
  const [run, problem] = useQueue();
  const [screen, setScreen] = useState(() => savedScreen.load() ?? {});
  useEffect(() => savedScreen.save(screen), [screen]);
  const { seeking, keeping } = screen;
  return (
    <RunContext.Provider value={run}>
      <header>
        <b>Zendo</b>
        {(seeking ?? keeping) && (
          <button class="quiet" onClick={() => void run(async () => setScreen({}))}>
            New game
          </button>
        )}
      </header>
      <main class={(seeking ?? keeping) ? undefined : "menu"}>
        {seeking ? (
          <Seeker key={seeking.id} view={seeking} onView={(view) => setScreen({ seeking: view })} />
        ) : keeping ? (
          <Keeper game={keeping} onGame={(game) => setScreen({ keeping: game })} />
        ) : (
          <Menu onScreen={setScreen} />
        )}
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
      </main>
      <footer class="muted">
        A block points away from its dots, which give its size: one small, two medium, three large. On its tip it is
        tilted. Blocks touch when a gold link joins them or one is stacked on the other.
      </footer>
    </RunContext.Provider>
  );
}

for (const [name, value] of Object.entries(accentStyle(DEFAULT_ACCENT))) document.body.style.setProperty(name, value);
render(<App />, document.body);
