import { render, type VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { WidgetSettings } from "../../../server/api/types.ts";
import { Assistant } from "../../conversation/assistant.tsx";
import { Session } from "../../conversation/session.ts";
import { fetchSettings } from "../../conversation/settings.ts";
import { accentStyle } from "../../theme/accent.ts";
import { attachStyledShadow } from "../../widget/shadow.ts";
import { useLoaded } from "../hooks.ts";

/** The real assistant on the real catalog, in a shadow root as on a shop's page. */
export function Preview({ look }: { look: WidgetSettings }): VNode {
  const host = useRef<HTMLDivElement>(null);
  const [session] = useState(() => new Session(new URL("/", location.href), { trial: true }));
  const shop = useLoaded(() => fetchSettings(session.server)).value;

  useEffect(() => {
    const shadow = attachStyledShadow(host.current!);
    return () => {
      render(null, shadow);
      session.close();
    };
  }, []);
  useEffect(() => {
    render(
      <div class="whittle inline" data-theme={look.theme} style={accentStyle(look.accentColor)}>
        <Assistant session={session} settings={{ examples: [], ...shop, ...look }} newTab />
      </div>,
      host.current!.shadowRoot!,
    );
  }, [look, shop]);

  return (
    <section class="preview" aria-labelledby="preview-title">
      <h2 id="preview-title">Try it</h2>
      <div ref={host} />
    </section>
  );
}
