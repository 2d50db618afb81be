import { render } from "preact";
import { Assistant } from "../conversation/assistant.tsx";
import { Session } from "../conversation/session.ts";
import { type Appearance, fetchSettings } from "../conversation/settings.ts";
import { chooseTexts } from "../conversation/texts/languages.ts";
import { accentStyle, DEFAULT_ACCENT } from "../theme/accent.ts";

const server = new URL("/", location.href);
const session = new Session(server);
session.connect();

// The conversation matters more than its colours, and says for itself when the server is out of reach.
const settings = await fetchSettings(server).catch((): Appearance => ({
  title: "",
  greeting: "",
  accentColor: DEFAULT_ACCENT,
  theme: "auto",
  language: "auto",
  examples: [],
}));
const { language, texts } = chooseTexts(settings.language, ...navigator.languages);
document.documentElement.lang = language;
document.title = settings.title || texts.title;

render(
  <main class="whittle" data-theme={settings.theme} style={accentStyle(settings.accentColor)}>
    <Assistant session={session} settings={{ ...settings, language }} standalone newTab />
  </main>,
  document.body,
);
