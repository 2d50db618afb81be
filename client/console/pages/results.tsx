import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Results } from "../../../server/api/types.ts";
import { capitalize } from "../../conversation/format.ts";
import { count, day, dollars, percent } from "../format.ts";
import { useApi, useLoaded } from "../hooks.ts";
import { Bars, Columns, type Point } from "../parts/charts.tsx";
import { Period } from "../parts/form.tsx";
import { Empty, Figures, PageHead, Panel, When } from "../parts/layout.tsx";
import { byQuestionsAnswered } from "./histogram.ts";

const DROP_OFF_TOPICS = 6;

export function ResultsPage(): VNode {
  const api = useApi();
  const [days, setDays] = useState(30);
  const results = useLoaded(() => api.results(days), [days]);
  return (
    <>
      <PageHead title="Results" note="What shoppers did with the assistant. Tries on the set-up page are left out.">
        <Period days={days} onChange={setDays} />
      </PageHead>
      <When loaded={results}>{(value) => <Charts {...value} />}</When>
    </>
  );
}

function Charts({ totals, daily, dropOff, questionsUntil }: Results): VNode {
  const share = (part: number): string | undefined => (part ? percent(part / totals.conversations) : undefined);
  const exits = dropOff.filter(({ left }) => left > 0).sort((a, b) => b.left - a.left);
  return (
    <>
      <Figures
        figures={[
          ["Conversations", count(totals.conversations)],
          ["Clicked a product", count(totals.clicked), share(totals.clicked)],
          ["Added to cart", count(totals.addedToCart), share(totals.addedToCart)],
          isUnpriced(totals)
            ? ["Model spend", count(totals.modelTokens), "tokens"]
            : ["Model spend", dollars(totals.spendUsd)],
        ]}
      />
      <div class="grid">
        <Panel title="Conversations by day" wide>
          {totals.conversations ? (
            <Columns
              axis="Day"
              series={["Conversations", "Added to cart"]}
              points={daily.map((each) => ({ label: day(each.day), values: [each.conversations, each.addedToCart] }))}
              nested
            />
          ) : (
            <Empty>No conversations in this period.</Empty>
          )}
        </Panel>
        <Panel title="Questions until a click or add to cart" note="Conversations, by the answers given before it.">
          {questionsUntil.length ? (
            <Columns
              axis="Answers"
              series={["Clicked", "Added to cart"]}
              points={byQuestionsAnswered(questionsUntil)}
            />
          ) : (
            <Empty>No shopper has clicked a product yet.</Empty>
          )}
        </Panel>
        <Panel title="Drop-off by question" note="Where shoppers left without a click or an add to cart.">
          {exits.length ? (
            <Bars
              bars={exits.slice(0, DROP_OFF_TOPICS).map(({ topic, asked, left }) => ({
                name: capitalize(topic),
                value: left,
                figure: `${count(left)} of ${count(asked)} (${percent(left / asked)})`,
              }))}
            />
          ) : (
            <Empty>No shopper has left at a question.</Empty>
          )}
        </Panel>
        <Spend totals={totals} daily={daily} />
      </div>
    </>
  );
}

/** A model whose prices are not set has used tokens, at a cost that Whittle cannot know. */
const isUnpriced = (totals: Results["totals"]): boolean => totals.modelTokens > 0 && totals.spendUsd === 0;

function Spend({ totals, daily }: Pick<Results, "totals" | "daily">): VNode {
  const byDay = (key: "spendUsd" | "modelTokens"): Point[] =>
    daily.map((each) => ({ label: day(each.day), values: [each[key]] }));
  const note = isUnpriced(totals) ? "In tokens, because the model’s prices are not set." : undefined;
  return (
    <Panel title="Model spend by day" note={note} wide>
      {isUnpriced(totals) ? (
        <Columns axis="Day" series={["Tokens"]} points={byDay("modelTokens")} />
      ) : totals.spendUsd ? (
        <Columns axis="Day" series={["Spend"]} points={byDay("spendUsd")} format={dollars} smallestStep={0.001} />
      ) : (
        <Empty>No language model was used in this period.</Empty>
      )}
    </Panel>
  );
}
