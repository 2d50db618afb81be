import type { VNode } from "preact";
import type { ConversationPage, ConversationSummary } from "../../../server/api/types.ts";
import { count, countOf, moment } from "../format.ts";
import { useAction, useApi, useLoaded } from "../hooks.ts";
import { Form, Outcome } from "../parts/form.tsx";
import { Empty, PageHead, Panel, When } from "../parts/layout.tsx";

export function ConversationsPage(): VNode {
  const api = useApi();
  const page = useLoaded(api.conversations);
  const paging = useAction();

  async function showMore({ conversations, next }: ConversationPage): Promise<void> {
    const older = await api.conversations(next);
    page.set({ conversations: [...conversations, ...older.conversations], next: older.next });
  }

  return (
    <>
      <PageHead title="Conversations" note="Open one to see what the assistant believed after each turn." />
      <Retention />
      <When loaded={page}>
        {(shown) =>
          shown.conversations.length ? (
            <>
              <table class="list">
                <thead>
                  <tr>
                    <th>Opening</th>
                    <th>Outcome</th>
                    <th class="number">Turns</th>
                    <th class="number">Started</th>
                  </tr>
                </thead>
                <tbody>
                  {shown.conversations.map((conversation) => (
                    <tr key={conversation.id}>
                      <th scope="row">
                        <a href={`#/conversations/${conversation.id}`}>{openingOf(conversation)}</a>
                      </th>
                      <td>
                        <OutcomeTag conversation={conversation} />
                      </td>
                      <td class="number" data-name="Turns">
                        {count(conversation.turns)}
                      </td>
                      <td class="number muted end">{moment(conversation.startedAt)}</td>
                    </tr>
                  ))}
                </tbody>
              </table>
              {shown.next && (
                <button class="button more" onClick={() => paging.run(() => showMore(shown))}>
                  Show older
                </button>
              )}
              <Outcome of={paging} />
            </>
          ) : (
            <Empty>No conversations yet.</Empty>
          )
        }
      </When>
    </>
  );
}

export const openingOf = ({ opening }: ConversationSummary): string => opening || "(nothing typed)";

export function OutcomeTag({ conversation: { outcome } }: { conversation: ConversationSummary }): VNode {
  if (!outcome) return <span class="muted">No click</span>;
  return outcome === "click" ? <span class="tag">Clicked</span> : <span class="tag good">Added to cart</span>;
}

function Retention(): VNode {
  const api = useApi();
  const settings = useLoaded(api.settings);
  const saving = useAction();

  function save(retentionDays: number, before: number): void {
    const warning = `Conversations older than ${countOf(retentionDays, "day")} will be deleted for good. Go on?`;
    if (retentionDays < before && !confirm(warning)) return;
    saving.run(async () => settings.set(await api.changeSettings({ retentionDays })));
  }

  return (
    <When loaded={settings}>
      {({ retentionDays }) => (
        <div class="retention">
          <Panel
            title="Retention"
            note={`A conversation is deleted ${countOf(retentionDays, "day")} after its last turn.`}
          >
            <Form class="controls" onSubmit={(field) => save(Number(field("days")), retentionDays)}>
              <Outcome of={saving} done="Saved" />
              <input
                name="days"
                type="number"
                aria-label="Days to keep"
                min={1}
                max={3650}
                defaultValue={retentionDays}
                required
              />
              <button class="button">Save</button>
            </Form>
          </Panel>
        </div>
      )}
    </When>
  );
}
