import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Suggestion, Turn } from "../../server/api/types.ts";
import { BACK, Icon, NEXT } from "../theme/icon.tsx";
import { Comparison } from "./comparison.tsx";
import { useConversation } from "./context.ts";
import { Picture, Price, ProductCard } from "./product.tsx";

/** A leader is called the best match only when it is this many times as likely as the runner-up. */
const CLEAR_LEAD = 1.5;

export function Matches({ turn: { products, question }, onBack }: { turn: Turn; onBack: () => void }): VNode {
  const { texts } = useConversation();
  const [wantsComparison, setWantsComparison] = useState(false);
  const compares = wantsComparison && products.length > 1;
  const [first, second] = products;
  const hasLeader = !question || !first || !second || first.probability >= CLEAR_LEAD * second.probability;
  const list = useReordering(products);

  return (
    <div class="matches">
      <div class="row">
        <button class="quiet back" onClick={onBack}>
          <Icon path={BACK} />
          {texts.back}
        </button>
        <h2 tabIndex={-1} data-landing>
          {texts.matches}
        </h2>
        {second && (
          <div class="segments">
            <button aria-pressed={!compares} onClick={() => setWantsComparison(false)}>
              {texts.list}
            </button>
            <button aria-pressed={compares} onClick={() => setWantsComparison(true)}>
              {texts.compare}
            </button>
          </div>
        )}
      </div>
      {!first ? (
        <p class="empty">{texts.noMatches}</p>
      ) : compares ? (
        <Comparison products={products} />
      ) : (
        <ol class="cards" ref={list} aria-label={texts.matches}>
          {products.map((product) => (
            <li key={product.id}>
              <ProductCard product={product} isBest={hasLeader && product === first} />
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}

/** The leaders in small, for when one column leaves no room for their cards. */
export function Tray({ products, onOpen }: { products: Suggestion[]; onOpen: () => void }): VNode | null {
  const { texts } = useConversation();
  const list = useReordering(products);
  if (!products.length) return null;
  return (
    <div class="tray">
      <button class="quiet" onClick={onOpen}>
        <b>{texts.matches}</b> {texts.seeAll}
        <Icon path={NEXT} />
      </button>
      <ol ref={list}>
        {products.slice(0, 5).map((product) => (
          <li key={product.id}>
            <button onClick={onOpen}>
              <Picture product={product} />
              <span>
                <span class="name">{product.title}</span>
                <Price product={product} />
              </span>
            </button>
          </li>
        ))}
      </ol>
    </div>
  );
}

/** Glides a list's items from their old places to their new ones when the ranking changes. */
function useReordering(products: Suggestion[]): { current: HTMLOListElement | null } {
  const list = useRef<HTMLOListElement>(null);
  const items = (): HTMLElement[] => [...(list.current?.children ?? [])] as HTMLElement[];
  const before = new Map(items().map((item) => [item, [item.offsetLeft, item.offsetTop] as const]));
  useLayoutEffect(() => {
    list.current?.scrollTo(0, 0);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const item of items()) {
      const place = before.get(item);
      const from = place
        ? { translate: `${place[0] - item.offsetLeft}px ${place[1] - item.offsetTop}px` }
        : { opacity: 0, scale: 0.94 };
      item.animate([{ ...from, offset: 0 }], { duration: 450, easing: "cubic-bezier(.2,.8,.2,1)" });
    }
  }, [products.map(({ id }) => id).join()]);
  return list;
}
