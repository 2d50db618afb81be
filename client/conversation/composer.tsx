import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { MAX_MESSAGE_LENGTH } from "../../server/api/types.ts";
import { Icon, SEND } from "../theme/icon.tsx";
import { useConversation } from "./context.ts";
import { typedText } from "./state.ts";

const MAX_LENGTH: typeof MAX_MESSAGE_LENGTH = 2000;

export function Composer({ hint }: { hint: string }): VNode {
  const { session, state, texts } = useConversation();
  const [draft, setDraft] = useState("");
  const box = useRef<HTMLInputElement>(null);
  // Words that the server refused come back to the box.
  useEffect(() => setDraft((current) => current || (typedText(state.failure?.request) ?? "")), [state.failure]);

  const submit = (event: Event): void => {
    event.preventDefault();
    if (!draft.trim() || !session.say(draft.trim())) return;
    setDraft("");
    // An on-screen keyboard would cover the reply.
    if (matchMedia("(pointer: coarse)").matches) box.current!.blur();
  };
  return (
    <form class="composer" onSubmit={submit}>
      <input
        ref={box}
        aria-label={texts.message}
        placeholder={hint}
        value={draft}
        maxLength={MAX_LENGTH}
        autocomplete="off"
        enterkeyhint="send"
        onInput={(event) => setDraft(event.currentTarget.value)}
      />
      <button aria-label={texts.send} aria-disabled={!draft.trim() || Boolean(state.pending)}>
        <Icon path={SEND} />
      </button>
    </form>
  );
}
