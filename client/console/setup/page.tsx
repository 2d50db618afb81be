import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { WidgetSettings } from "../../../server/api/types.ts";
import { useApi, useLoaded } from "../hooks.ts";
import { PageHead, When } from "../parts/layout.tsx";
import { AppearanceStep } from "./appearance.tsx";
import { CatalogStep } from "./catalog.tsx";
import { InstallStep } from "./install.tsx";
import { Preview } from "./preview.tsx";

export function SetupPage(): VNode {
  const api = useApi();
  const catalog = useLoaded(api.catalog);
  const settings = useLoaded(api.settings);
  const [draft, setDraft] = useState<WidgetSettings>();

  return (
    <>
      <PageHead title="Set-up" note="From a product export to an assistant on your shop, in three steps." />
      <When loaded={settings}>
        {({ widget, allowedOrigins }) => (
          <div class="setup">
            <When loaded={catalog}>{(status) => <CatalogStep status={status} onLoaded={catalog.set} />}</When>
            {catalog.value && <Preview key={catalog.value.loadedAt} look={draft ?? widget} />}
            <AppearanceStep saved={widget} look={draft ?? widget} onEdit={setDraft} onSaved={settings.set} />
            <InstallStep origins={allowedOrigins} onSaved={settings.set} />
          </div>
        )}
      </When>
    </>
  );
}
