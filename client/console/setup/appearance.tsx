import type { VNode } from "preact";
import type { Settings, WidgetSettings } from "../../../server/api/types.ts";
import { en } from "../../conversation/texts/en.ts";
import { TEXTS } from "../../conversation/texts/languages.ts";
import { useAction, useApi } from "../hooks.ts";
import { Form, Outcome } from "../parts/form.tsx";
import { Panel } from "../parts/layout.tsx";

const languageNames = new Intl.DisplayNames("en", { type: "language" });

interface Props {
  saved: WidgetSettings;
  /** As edited so far. */
  look: WidgetSettings;
  onEdit: (look: WidgetSettings | undefined) => void;
  onSaved: (settings: Settings) => void;
}

export function AppearanceStep({ saved, look, onEdit, onSaved }: Props): VNode {
  const api = useApi();
  const saving = useAction();
  const bind = (name: keyof WidgetSettings): { value: string; onInput: (event: Event) => void } => ({
    value: look[name],
    onInput: (event) => onEdit({ ...look, [name]: (event.currentTarget as HTMLInputElement).value }),
  });

  async function save(): Promise<void> {
    onSaved(await api.changeSettings({ widget: look }));
    onEdit(undefined);
  }

  return (
    <Panel
      step={2}
      title="Make it yours"
      note="The preview follows as you type. Shoppers see the change once you save."
    >
      <Form class="fields" onSubmit={() => saving.run(save)}>
        <label>
          Name
          <input {...bind("title")} placeholder={en.title} maxLength={60} />
        </label>
        <label class="double">
          Greeting
          <input {...bind("greeting")} placeholder={en.greeting} maxLength={300} />
        </label>
        <label>
          Colour
          <input {...bind("accentColor")} type="color" />
        </label>
        <label>
          Theme
          <select {...bind("theme")}>
            <option value="auto">As the device</option>
            <option value="light">Light</option>
            <option value="dark">Dark</option>
          </select>
        </label>
        <label>
          Language of the controls
          <select {...bind("language")}>
            <option value="auto">As the page</option>
            {Object.keys(TEXTS).map((code) => (
              <option value={code}>{languageNames.of(code)}</option>
            ))}
          </select>
        </label>
        <div class="controls">
          <button class={look === saved ? "button" : "button primary"}>Save appearance</button>
          <Outcome of={saving} done={look === saved ? "Saved" : undefined} />
        </div>
      </Form>
    </Panel>
  );
}
