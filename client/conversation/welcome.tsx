import type { VNode } from "preact";
import { Icon, NEXT } from "../theme/icon.tsx";
import { useConversation } from "./context.ts";
import { Curve } from "./progress.tsx";

export function Welcome({ greeting }: { greeting: string }): VNode {
  const { texts } = useConversation();
  return (
    <div class="welcome">
      <Curve spread={0.62} />
      <h2 class={greeting.length > 60 ? "long" : undefined} tabIndex={-1} data-landing>
        {greeting}
      </h2>
      <p>{texts.intro}</p>
    </div>
  );
}

export function Examples({ examples }: { examples: string[] }): VNode {
  const { session, texts } = useConversation();
  return (
    <div class="examples">
      <ul>
        {examples.slice(0, 6).map((example) => (
          <li key={example}>
            <button class="pill" onClick={() => session.say(example)}>
              {example}
            </button>
          </li>
        ))}
      </ul>
      <button class="quiet" onClick={() => session.send({ type: "opening" })}>
        {texts.justAsk}
        <Icon path={NEXT} />
      </button>
    </div>
  );
}
