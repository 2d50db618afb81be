import type { VNode } from "preact";
import type { CatalogStatus } from "../../../server/api/types.ts";
import { Icon, RESTART, SEND } from "../../theme/icon.tsx";
import { moment, withScheme } from "../format.ts";
import { useAction, useApi } from "../hooks.ts";
import { Form, Outcome } from "../parts/form.tsx";
import { Panel } from "../parts/layout.tsx";
import { Report } from "./report.tsx";

interface Props {
  status: CatalogStatus;
  onLoaded: (status: CatalogStatus) => void;
}

export function CatalogStep({ status, onLoaded }: Props): VNode {
  const api = useApi();
  const importing = useAction();
  const { source, loadedAt, failure } = status;
  const load = (request: () => Promise<CatalogStatus>): void => importing.run(async () => onLoaded(await request()));

  function upload(input: HTMLInputElement): void {
    const file = input.files?.[0];
    if (file) load(() => api.uploadCatalog(file));
    // So that choosing the same file again, once it is corrected, counts as a change.
    input.value = "";
  }

  return (
    <Panel step={1} title="Add your products" note="The new catalog replaces the current one once it has been read.">
      <label class="drop">
        <Icon path={SEND} />
        <span>
          <b>Upload an export</b>
          <small>Drop a CSV, Excel, XML or JSON file here, or click to choose one</small>
        </span>
        <input type="file" disabled={importing.status === "busy"} onChange={(event) => upload(event.currentTarget)} />
      </label>
      <Form class="controls" onSubmit={(field) => load(() => api.importCatalog(withScheme(field("address"))))}>
        <label>
          Or give your shop’s or feed’s address
          <input name="address" inputMode="url" placeholder="shop.example" required />
        </label>
        <button class="button">Import</button>
      </Form>
      <Outcome of={importing} busy="Reading your products…" done="Imported. Shoppers now see this catalog." />

      <div class="source">
        <h3>
          {source.kind === "demo" ? "The demo shop" : source.name}
          <small>
            {status.report.format} · read {moment(loadedAt)}
          </small>
        </h3>
        {(source.kind === "url" || source.kind === "file") && (
          <button class="quiet" onClick={() => load(api.reloadCatalog)}>
            <Icon path={RESTART} />
            Read again
          </button>
        )}
      </div>
      {failure && importing.status === "idle" && (
        <p class="caution">
          The update of {moment(failure.at)} was refused, so this catalog still serves. {failure.message}
        </p>
      )}
      {status.modelFailure && <p class="caution">The language model’s last call failed. {status.modelFailure}</p>}
      <Report status={status} />
    </Panel>
  );
}
