import { render, type VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { browserMemory } from "../conversation/memory.ts";
import { accentStyle, DEFAULT_ACCENT } from "../theme/accent.ts";
import { AdminApi } from "./api.ts";
import { ApiContext } from "./hooks.ts";
import { Shell } from "./shell.tsx";
import { SignIn } from "./sign-in.tsx";

const savedToken = browserMemory<string>("sessionStorage", "whittle:token");

/** Takes the token of a link such as /console#token=… out of the address bar. */
function takeLinkedToken(): string | undefined {
  const token = /^#token=(.+)/.exec(location.hash)?.[1];
  if (token === undefined) return undefined;
  history.replaceState(null, "", location.pathname);
  return decodeURIComponent(token);
}

function Console(): VNode {
  const [token, setToken] = useState(() => takeLinkedToken() ?? savedToken.load() ?? "");
  const [wasRefused, setWasRefused] = useState(false);
  const [route, setRoute] = useState(location.hash);
  const signOut = (refused: boolean): void => {
    setToken("");
    setWasRefused(refused);
  };
  const api = useMemo(() => new AdminApi(token, () => signOut(true)), [token]);

  // Not left until after painting, when a reload could undo a sign-out.
  useLayoutEffect(() => savedToken.save(token), [token]);
  useEffect(() => {
    addEventListener("hashchange", () => {
      const linked = takeLinkedToken();
      if (linked) setToken(linked);
      setRoute(location.hash);
    });
  }, []);

  return (
    <div class="whittle console" style={accentStyle(DEFAULT_ACCENT)}>
      {token ? (
        <ApiContext.Provider value={api}>
          <Shell key={token} route={route} onSignOut={() => signOut(false)} />
        </ApiContext.Provider>
      ) : (
        <SignIn wasRefused={wasRefused} onToken={setToken} />
      )}
    </div>
  );
}

render(<Console />, document.body);
