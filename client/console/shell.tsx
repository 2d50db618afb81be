import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Icon, Mark } from "../theme/icon.tsx";
import { ConversationsPage } from "./pages/conversations.tsx";
import { DemandPage } from "./pages/demand.tsx";
import { QuestionsPage } from "./pages/questions.tsx";
import { ReplayPage } from "./pages/replay.tsx";
import { ResultsPage } from "./pages/results.tsx";
import { SetupPage } from "./setup/page.tsx";

const PAGES = [
  { path: "setup", name: "Set-up", Page: SetupPage, icon: "M4 7h9M19 7h1M4 17h1M11 17h9M16 4v6M8 14v6" },
  { path: "results", name: "Results", Page: ResultsPage, icon: "M5 20v-7M12 20V4M19 20V9" },
  { path: "questions", name: "Questions", Page: QuestionsPage, icon: "M8 8a4 4 0 116 3.5c-1 .6-2 1.5-2 3.5M12 20v0" },
  { path: "demand", name: "Unmet demand", Page: DemandPage, icon: "M11 4a7 7 0 100 14 7 7 0 000-14M20 20l-4-4" },
  { path: "conversations", name: "Conversations", Page: ConversationsPage, icon: "M4 5h16v11H10l-6 4z" },
];

/** The navigation, and the page that a route such as "#/conversations/ID" names. */
export function Shell({ route, onSignOut }: { route: string; onSignOut: () => void }): VNode {
  const [, path, conversationId] = route.split("/");
  const current = PAGES.find((page) => page.path === path) ?? PAGES[0]!;
  const main = useRef<HTMLElement>(null);

  useEffect(() => {
    document.title = `${current.name} · Whittle`;
    scrollTo(0, 0);
    if (route) main.current!.focus({ preventScroll: true });
  }, [route]);

  return (
    <div class="shell">
      <header>
        <p class="brand">
          <Mark />
          Whittle
        </p>
        <nav aria-label="Console">
          {PAGES.map((page) => (
            <a key={page.path} href={`#/${page.path}`} aria-current={page === current ? "page" : undefined}>
              <Icon path={page.icon} />
              {page.name}
            </a>
          ))}
        </nav>
        <div class="account">
          <a class="quiet" href="/" target="_blank">
            Chat page
          </a>
          <button class="quiet" onClick={onSignOut}>
            Sign out
          </button>
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        {conversationId ? <ReplayPage key={conversationId} id={conversationId} /> : <current.Page />}
      </main>
    </div>
  );
}
