import type { ComponentChildren, VNode } from "preact";
import type { Suggestion } from "../../server/api/types.ts";
import { useConversation } from "./context.ts";
import { compareFacts } from "./facts.ts";
import { capitalize } from "./format.ts";
import { Buy, Name, Picture, Price, Reasons } from "./product.tsx";
import { useChoice } from "./variant-choice.tsx";

const COMPARED = 3;

export function Comparison({ products }: { products: Suggestion[] }): VNode {
  const { texts } = useConversation();
  const leaders = products.slice(0, COMPARED);
  const row = (name: string, cell: (product: Suggestion, index: number) => ComponentChildren, same = false): VNode => (
    <tr key={name} class={same ? "muted" : undefined}>
      <th scope="row">{capitalize(name)}</th>
      {leaders.map((product, index) => (
        <td key={product.id}>{cell(product, index)}</td>
      ))}
    </tr>
  );
  const unknown = <span class="muted">{texts.unknown}</span>;

  return (
    <div class="comparison" role="group" aria-label={texts.compare} tabIndex={0}>
      <table>
        <thead>
          <tr>
            <td />
            {leaders.map((product) => (
              <th key={product.id} scope="col">
                <Picture product={product} />
                <Name product={product} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {leaders.some(({ price }) => price !== undefined) && row(texts.price, (each) => <Price product={each} />)}
          {leaders.some(({ reasons }) => reasons.length) &&
            row(texts.meets, ({ reasons }) => <Reasons reasons={reasons} />)}
          {compareFacts(leaders).map(({ name, values, same }) => row(name, (_, at) => values[at] ?? unknown, same))}
          <tr>
            <td />
            {leaders.map((product) => (
              <td key={product.id}>
                <Purchase product={product} />
              </td>
            ))}
          </tr>
        </tbody>
      </table>
    </div>
  );
}

function Purchase({ product }: { product: Suggestion }): VNode {
  const choice = useChoice(product);
  return (
    <>
      {choice.picker}
      <Buy choice={choice} />
    </>
  );
}
