import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Settings } from "../../../server/api/types.ts";
import { CLOSE, Icon } from "../../theme/icon.tsx";
import { withScheme } from "../format.ts";
import { useAction, useApi } from "../hooks.ts";
import { Form, Outcome, Segments } from "../parts/form.tsx";
import { Panel } from "../parts/layout.tsx";

interface Props {
  origins: string[];
  onSaved: (settings: Settings) => void;
}

export function InstallStep(props: Props): VNode {
  return (
    <Panel step={3} title="Put it on your shop" note="Allow your site, then paste the tag into its pages.">
      <Origins {...props} />
      <ScriptTag />
    </Panel>
  );
}

function Origins({ origins, onSaved }: Props): VNode {
  const api = useApi();
  const saving = useAction();
  const [site, setSite] = useState("");
  const save = async (allowedOrigins: string[]): Promise<void> => onSaved(await api.changeSettings({ allowedOrigins }));

  async function allow(): Promise<void> {
    await save([...origins, withScheme(site)]);
    setSite("");
  }

  return (
    <>
      <Form class="controls" onSubmit={() => saving.run(allow)}>
        <label>
          Site that may show the assistant
          <input
            value={site}
            onInput={(event) => setSite(event.currentTarget.value)}
            inputMode="url"
            placeholder="www.shop.example"
            required
          />
        </label>
        <button class="button">Allow</button>
      </Form>
      <Outcome of={saving} />
      {origins.length ? (
        <ul class="origins" aria-label="Allowed sites">
          {[...new Set(origins)].map((origin) => (
            <li key={origin}>
              {origin}
              <button
                class="quiet"
                aria-label={`Remove ${origin}`}
                onClick={() => saving.run(() => save(origins.filter((other) => other !== origin)))}
              >
                <Icon path={CLOSE} />
              </button>
            </li>
          ))}
        </ul>
      ) : (
        <p class="caution">The tag works only on sites that you allow, and there is none in this list yet.</p>
      )}
    </>
  );
}

function ScriptTag(): VNode {
  const [isInline, setIsInline] = useState(false);
  const copying = useAction();
  const code = useRef<HTMLElement>(null);
  const source = `src="${location.origin}/widget.js"`;
  const tag = isInline
    ? `<div id="whittle"></div>\n<script ${source} data-target="#whittle" async></script>`
    : `<script ${source} async></script>`;

  async function copy(): Promise<void> {
    if (isSecureContext) return navigator.clipboard.writeText(tag);
    getSelection()?.selectAllChildren(code.current!);
    throw new Error("Browsers let only https pages copy. The tag is selected for you to copy.");
  }

  return (
    <>
      <div class="controls">
        <Segments
          label="Placement"
          options={[
            [false, "Button in the corner"],
            [true, "Inside a page"],
          ]}
          value={isInline}
          onChange={setIsInline}
        />
      </div>
      <pre>
        <code ref={code}>{tag}</code>
      </pre>
      <div class="controls">
        <button class="button primary" onClick={() => copying.run(copy)}>
          Copy the tag
        </button>
        <Outcome of={copying} done="Copied" />
      </div>
    </>
  );
}
