import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Demand } from "../../../server/api/types.ts";
import { count, moment } from "../format.ts";
import { useAction, useApi, useLoaded } from "../hooks.ts";
import { Meter } from "../parts/charts.tsx";
import { Outcome, Period } from "../parts/form.tsx";
import { Empty, PageHead, When } from "../parts/layout.tsx";

const CAUSES: Record<Demand["kind"], string> = {
  "not-sold": "Not sold",
  "nothing-matches": "Nothing matched",
  "out-of-stock": "Out of stock",
};

export function DemandPage(): VNode {
  const api = useApi();
  const [days, setDays] = useState(30);
  const demand = useLoaded(() => api.demand(days), [days]);
  const exporting = useAction();

  // A plain link could not carry the token.
  async function download(): Promise<void> {
    const href = URL.createObjectURL(await api.demandCsv(days));
    Object.assign(document.createElement("a"), { href, download: "unmet-demand.csv" }).click();
    URL.revokeObjectURL(href);
  }

  return (
    <>
      <PageHead title="Unmet demand" note="What shoppers asked for that you do not sell or have run out of.">
        <Period days={days} onChange={setDays} />
        <button class="button" onClick={() => exporting.run(download)}>
          Export CSV
        </button>
      </PageHead>
      <Outcome of={exporting} />
      <When loaded={demand}>
        {(wants) =>
          wants.length ? (
            <table class="list">
              <thead>
                <tr>
                  <th>Wanted</th>
                  <th>Conversations</th>
                  <th>Why unmet</th>
                  <th class="number">Last asked</th>
                </tr>
              </thead>
              <tbody>
                {wants.map(({ want, kind, conversations, lastAt }) => (
                  <tr key={kind + want}>
                    <th scope="row">{want}</th>
                    <td>
                      <span class="metered">
                        {count(conversations)}
                        <Meter share={conversations / wants[0]!.conversations} />
                      </span>
                    </td>
                    <td>
                      <span class={kind === "out-of-stock" ? "tag warn" : "tag"}>{CAUSES[kind]}</span>
                    </td>
                    <td class="number muted">{moment(lastAt)}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          ) : (
            <Empty>No shopper asked for anything that you lack in this period.</Empty>
          )
        }
      </When>
    </>
  );
}
