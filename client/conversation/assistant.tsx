import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ProblemCode } from "../../server/api/types.ts";
import { CLOSE, Icon, Mark, RESTART } from "../theme/icon.tsx";
import { Composer } from "./composer.tsx";
import { ConversationContext, type Host } from "./context.ts";
import { Matches, Tray } from "./matches.tsx";
import { Progress } from "./progress.tsx";
import type { Session } from "./session.ts";
import type { Appearance } from "./settings.ts";
import type { State } from "./state.ts";
import type { Texts } from "./texts/en.ts";
import { chooseTexts, fill } from "./texts/languages.ts";
import { Transcript } from "./transcript.tsx";
import { Examples, Welcome } from "./welcome.tsx";

interface Props extends Host {
  session: Session;
  settings: Appearance;
  /** True where the assistant is the whole page, and so holds its main heading. */
  standalone?: boolean;
  onClose?: () => void;
}

const FAILURE_TEXTS: Partial<Record<ProblemCode, keyof Texts>> = {
  "stale-question": "stale",
  "unknown-conversation": "ended",
  "too-many-turns": "ended",
};

/** The whole shopper's interface. It fills its parent, in one column or two as the width allows. */
export function Assistant({ session, settings, standalone, onClose, ...host }: Props): VNode {
  const state = useSessionState(session);
  const { conversationId, turn, pending, failure, offline } = state;
  const { language, texts } = chooseTexts(settings.language);
  // One column has room for the conversation or for the matches.
  const [showsMatches, setShowsMatches] = useState(false);
  const hasStarted = Boolean(conversationId || pending);
  const root = useFocusKeeper([turn?.conversationId, turn?.turn, showsMatches, hasStarted]);
  const Title = standalone ? "h1" : "h2";
  const greeting = settings.greeting || texts.greeting;
  const warning = offline ? texts.offline : failure && texts[FAILURE_TEXTS[failure.code] ?? "failed"];
  const restart = (): void => {
    setShowsMatches(false);
    session.restart();
  };

  return (
    <ConversationContext.Provider value={{ ...host, session, state, texts, language, shopUrl: settings.shopUrl }}>
      <div class="assistant" lang={language} ref={root}>
        <div class="frame" data-view={!hasStarted ? "welcome" : showsMatches && turn ? "matches" : "talk"}>
          <div class="bar">
            <Mark />
            <Title>{settings.title || texts.title}</Title>
            {hasStarted && (
              <button class="quiet" onClick={restart}>
                <Icon path={RESTART} />
                {texts.restart}
              </button>
            )}
            {onClose && (
              <button class="quiet close" aria-label={texts.close} onClick={onClose}>
                <Icon path={CLOSE} />
              </button>
            )}
          </div>
          <div class="warning" role="alert">
            {warning}
          </div>
          {turn && <Progress turn={turn} />}
          <div class="talk">
            {hasStarted ? <Transcript greeting={greeting} /> : <Welcome greeting={greeting} />}
            {turn && <Tray products={turn.products} onOpen={() => setShowsMatches(true)} />}
            <Composer key="composer" hint={hasStarted ? texts.laterHint : texts.firstHint} />
            {!hasStarted && <Examples examples={settings.examples} />}
          </div>
          {turn && <Matches turn={turn} onBack={() => setShowsMatches(false)} />}
        </div>
        <p class="unseen" role="status">
          {announcement(state, texts)}
        </p>
      </div>
    </ConversationContext.Provider>
  );
}

function useSessionState(session: Session): State {
  const [, setState] = useState(session.state);
  useLayoutEffect(() => session.subscribe(() => setState(session.state)), [session]);
  useEffect(() => session.connect(), [session]);
  return session.state;
}

/** What a screen reader says when a turn arrives. */
function announcement({ turn }: State, texts: Texts): string {
  if (!turn) return "";
  const field = `${turn.field.likely} ${fill(texts.field, String(turn.field.total))}.`;
  const next = turn.question?.text ?? (turn.products[0] && `${texts.done} ${turn.products[0].title}`);
  return [turn.notice?.text, turn.reply, field, next].filter(Boolean).join(" ");
}

/**
 * Most controls vanish once they are used, which would drop a keyboard user at the top of the page. When one of
 * `changes` does that, focus goes to the heading of what is on show.
 */
function useFocusKeeper(changes: unknown[]): { current: HTMLDivElement | null } {
  const root = useRef<HTMLDivElement>(null);
  const focused = root.current?.querySelector<HTMLElement>(":focus");
  useLayoutEffect(() => {
    if (!focused || focused.offsetParent) return;
    const landings = root.current!.querySelectorAll<HTMLElement>("[data-landing]");
    [...landings].find((landing) => landing.offsetParent)?.focus({ preventScroll: true });
  }, changes);
  return root;
}
