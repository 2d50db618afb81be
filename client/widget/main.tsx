import { render } from "preact";
import type { PublicSettings } from "../../server/api/types.ts";
import { Assistant } from "../conversation/assistant.tsx";
import { browserMemory } from "../conversation/memory.ts";
import { Session } from "../conversation/session.ts";
import { fetchSettings } from "../conversation/settings.ts";
import { chooseTexts } from "../conversation/texts/languages.ts";
import { accentStyle } from "../theme/accent.ts";
import { emitterOn, reportInputs } from "./events.ts";
import { Launcher, phoneScreen } from "./launcher.tsx";
import { attachStyledShadow } from "./shadow.ts";

declare global {
  interface Window {
    Whittle?: { open(message?: string): void; close(): void };
  }
}

const TAG = "whittle-assistant";

async function start(script: HTMLScriptElement): Promise<void> {
  const server = new URL(".", script.src);
  const [settings] = await Promise.all([fetchSettings(server), pageIsParsed()]);
  // Themes and tag managers sometimes include a script twice.
  if (!document.querySelector(TAG)) mount(server, settings, script.dataset);
}

function pageIsParsed(): Promise<unknown> | undefined {
  if (document.readyState !== "loading") return undefined;
  return new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
}

/** `options` are the script tag's data attributes, which outrank the settings saved in the console. */
function mount(server: URL, saved: PublicSettings, options: DOMStringMap): void {
  const parent = options.target ? document.querySelector(options.target) : document.body;
  if (!parent) throw new Error(`Nothing on this page matches data-target="${options.target}".`);
  const host = parent.appendChild(document.createElement(TAG));
  const shadow = attachStyledShadow(host);
  // The page sees keys typed here as coming from no text box, and would run its shortcuts on them.
  for (const type of ["keydown", "keypress", "keyup"]) shadow.addEventListener(type, (key) => key.stopPropagation());

  const wantedLanguages = [options.language ?? saved.language, document.documentElement.lang, ...navigator.languages];
  const { language, texts } = chooseTexts(...wantedLanguages);
  const settings = {
    ...saved,
    language,
    shopUrl: location.href,
    title: options.title ?? saved.title,
    greeting: options.greeting ?? saved.greeting,
  };
  const title = settings.title || texts.title;
  const session = new Session(server);
  const emit = emitterOn(host);
  reportInputs(session, emit);

  const wasOpen = browserMemory<boolean>("sessionStorage", "whittle:open");
  // On a phone the panel would hide the page that the shopper has just gone to.
  let isOpen = wasOpen.load() === true && !phoneScreen.matches;

  function toggle(open: boolean): void {
    if (options.target || open === isOpen) return;
    wasOpen.save((isOpen = open));
    draw();
    emit(open ? "open" : "close");
  }

  function draw(): void {
    const assistant = (
      <Assistant
        session={session}
        settings={settings}
        ownsCart={options.cart === "event"}
        onProduct={(type, product) => emit(type, { product })}
        onClose={options.target ? undefined : () => toggle(false)}
      />
    );
    render(
      <section
        class="whittle"
        aria-label={title}
        lang={language}
        data-theme={options.theme ?? saved.theme}
        data-side={options.side}
        style={accentStyle(options.color ?? saved.accentColor)}
      >
        {options.target ? (
          <div class="inline">{assistant}</div>
        ) : (
          <Launcher label={options.label ?? texts.launch} title={title} isOpen={isOpen} onToggle={toggle}>
            {assistant}
          </Launcher>
        )}
      </section>,
      shadow,
    );
  }

  draw();
  // An answer that the last page could not deliver goes now, even with the panel shut.
  if (session.state.pending) session.connect();
  window.Whittle = {
    open(message) {
      toggle(true);
      if (typeof message !== "string" || !message.trim()) return;
      session.restart();
      session.say(message);
    },
    close: () => toggle(false),
  };
  emit("ready");
}

start(document.currentScript as HTMLScriptElement).catch((error: Error) => console.error(`Whittle: ${error.message}`));
