import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon, LOGO } from "../theme/icon.tsx";

export const phoneScreen = matchMedia("(max-width: 560px), (max-height: 480px)");

interface Props {
  label: string;
  title: string;
  isOpen: boolean;
  onToggle: (isOpen: boolean) => void;
  children: ComponentChildren;
}

/** A button in a corner and the panel that it opens: beside the page on a desktop, over all of it on a phone. */
export function Launcher({ label, title, isOpen, onToggle, children }: Props): VNode {
  const button = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDialogElement>(null);
  const isPageLoad = useRef(true);

  useLayoutEffect(() => {
    const dialog = panel.current!;
    const takesFocus = !isPageLoad.current;
    isPageLoad.current = false;
    if (!isOpen) return void (takesFocus && button.current!.focus());

    const show = (): void => {
      dialog.close();
      if (phoneScreen.matches) dialog.showModal();
      // Unlike show(), this leaves focus alone, as a panel that was open on the last page should.
      else dialog.open = true;
    };
    show();
    // On a phone, focus in the text box would raise the keyboard over the question.
    if (takesFocus) (phoneScreen.matches ? dialog : dialog.querySelector("input"))?.focus();
    phoneScreen.addEventListener("change", show);
    return () => {
      phoneScreen.removeEventListener("change", show);
      dialog.close();
    };
  }, [isOpen]);

  return (
    <>
      <button
        class="launcher"
        ref={button}
        aria-haspopup="dialog"
        aria-expanded={isOpen}
        onClick={() => onToggle(true)}
      >
        <Icon path={LOGO} />
        {label}
      </button>
      <dialog
        class="panel"
        ref={panel}
        aria-label={title}
        tabIndex={-1}
        onCancel={() => onToggle(false)}
        onKeyDown={(event) => event.key === "Escape" && onToggle(false)}
      >
        {isOpen && children}
      </dialog>
    </>
  );
}
