import type { VNode } from "preact";
import type { ReplayedTurn, Turn } from "../../../server/api/types.ts";
import { BACK, Icon } from "../../theme/icon.tsx";
import { bits, count, moment, percent } from "../format.ts";
import { useAction, useApi, useLoaded } from "../hooks.ts";
import { Bars, Meter } from "../parts/charts.tsx";
import { Outcome } from "../parts/form.tsx";
import { PageHead, Panel, When } from "../parts/layout.tsx";
import { openingOf, OutcomeTag } from "./conversations.tsx";
import { describeMove } from "./moves.ts";

const SHOWN = 5;

export function ReplayPage({ id }: { id: string }): VNode {
  const api = useApi();
  const replay = useLoaded(() => api.replay(id));
  const deleting = useAction();

  function remove(): void {
    if (!confirm("Delete this conversation for good?")) return;
    deleting.run(async () => {
      await api.deleteConversation(id);
      location.replace("#/conversations");
    });
  }

  const conversation = replay.value?.conversation;
  return (
    <>
      <a class="quiet up" href="#/conversations">
        <Icon path={BACK} />
        All conversations
      </a>
      <PageHead
        title={conversation ? openingOf(conversation) : "Conversation"}
        note={
          conversation && (
            <>
              {moment(conversation.startedAt)} · <OutcomeTag conversation={conversation} /> · Replayed on today’s
              catalog
            </>
          )
        }
      >
        <button class="button danger" onClick={remove}>
          Delete conversation
        </button>
      </PageHead>
      <Outcome of={deleting} />
      <When loaded={replay}>
        {({ turns }) =>
          turns.map((replayed, index) => <TurnPanel key={index} {...replayed} before={turns[index - 1]?.turn} />)
        }
      </When>
    </>
  );
}

function TurnPanel({ turn, entropyBits, candidates, before }: ReplayedTurn & { before?: Turn }): VNode {
  const { field, products, question, notice, reply } = turn;
  const asked = candidates.findIndex(({ topic }) => topic === question?.topic);
  const uncertainty = (
    <span class="metered">
      {count(field.likely)} of {count(field.total)} products in the running, {bits(entropyBits)} to go
      <Meter share={entropyBits / Math.log2(Math.max(field.total, 2))} />
    </span>
  );
  return (
    <Panel step={turn.turn + 1} title={describeMove(before, turn)} note={uncertainty}>
      {notice && <p class="caution">{notice.text}</p>}
      {reply && <p class="reply">{reply}</p>}
      <div class="grid">
        <div>
          <h3>Belief: the likeliest products</h3>
          <Bars
            full={1}
            bars={products.slice(0, SHOWN).map(({ title, probability }) => ({
              name: title,
              value: probability,
              figure: percent(probability),
            }))}
          />
          {!products.length && <p class="muted">None qualified.</p>}
        </div>
        <div>
          <h3>Candidate questions, by expected gain</h3>
          <Bars
            bars={candidates.slice(0, SHOWN).map(({ text, gainBits }, index) => ({
              name:
                index === asked ? (
                  <>
                    {text} <span class="tag good">Asked</span>
                  </>
                ) : (
                  text
                ),
              value: gainBits,
              figure: bits(gainBits),
              faint: index !== asked,
            }))}
          />
          {!question && <p class="muted">No question was worth asking.</p>}
        </div>
      </div>
    </Panel>
  );
}
