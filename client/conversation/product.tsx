import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Reason, ShopperEvent, Suggestion } from "../../server/api/types.ts";
import { CART, CHECK, CLOSE, DASH, Icon } from "../theme/icon.tsx";
import { useConversation } from "./context.ts";
import { formatPrice, webUrl } from "./format.ts";
import { type Choice, describeOptions, useChoice } from "./variant-choice.tsx";

const REASON_ICONS = { meets: CHECK, misses: CLOSE, unknown: DASH };

interface Props {
  product: Suggestion;
}

export function ProductCard({ product, isBest }: Props & { isBest?: boolean }): VNode {
  const { session, texts } = useConversation();
  const choice = useChoice(product);
  const { offer } = choice;
  return (
    <div class={isBest ? "card best" : "card"}>
      <Picture product={offer} />
      <div class="details">
        {isBest && <p class="badge">{texts.best}</p>}
        <h3>
          <Name product={offer} />
        </h3>
        <p class="offer">
          <Price product={offer} />
          {offer.variant && <span class="muted">{describeOptions(offer.variant.options)}</span>}
        </p>
        <Reasons reasons={product.reasons} />
        {choice.picker}
        <div class="row">
          <Buy choice={choice} isPrimary={isBest} />
          <button
            class="quiet"
            aria-label={`${texts.reject}: ${product.title}`}
            onClick={() => session.send({ type: "reject", productId: product.id })}
          >
            {texts.reject}
          </button>
        </div>
      </div>
    </div>
  );
}

/** Nothing where the catalog has no picture, and a blank tile where its picture will not load. */
export function Picture({ product }: Props): VNode | null {
  const { session, shopUrl } = useConversation();
  const [broken, setBroken] = useState<string>();
  const source = webUrl(product.image, session.server, shopUrl);
  if (!source) return null;
  return (
    <span class="picture" style={{ backgroundImage: `url(${JSON.stringify(source)})` }}>
      {source === broken ? <Icon path={CART} /> : <img src={source} alt="" onError={() => setBroken(source)} />}
    </span>
  );
}

export function Name({ product }: Props): VNode {
  const link = useProductLink("click", product);
  return link.href ? <a {...link}>{product.title}</a> : <>{product.title}</>;
}

export function Price({ product: { price, compareAtPrice, currency } }: Props): VNode | null {
  const { texts, language } = useConversation();
  if (price === undefined) return null;
  return (
    <span class="price">
      {formatPrice(price, currency, language)}
      {compareAtPrice !== undefined && compareAtPrice > price && (
        <s>
          <span class="unseen">{texts.was} </span>
          {formatPrice(compareAtPrice, currency, language)}
        </s>
      )}
    </span>
  );
}

export function Reasons({ reasons }: { reasons: Reason[] }): VNode {
  const { texts } = useConversation();
  return (
    <ul class="reasons">
      {reasons.map(({ text, status }) => (
        <li class={status}>
          <Icon path={REASON_ICONS[status]} />
          <span class="unseen">{texts[status]}: </span>
          {text}
        </li>
      ))}
    </ul>
  );
}

/** "Add to cart" where there is a way to, and otherwise a link to the product's page. */
export function Buy({ choice, isPrimary }: { choice: Choice; isPrimary?: boolean }): VNode | null {
  const { texts, ownsCart } = useConversation();
  const { offer, canAdd, isOpen, insist } = choice;
  const cartLink = useProductLink("add-to-cart", offer);
  const pageLink = useProductLink("click", offer);
  const [added, setAdded] = useState<string>();
  const label = canAdd ? texts.addToCart : texts.view;
  const looks = { class: isPrimary ? "button primary" : "button", "aria-label": `${label}: ${offer.title}` };

  if (canAdd && (ownsCart || isOpen)) {
    const id = offer.variant?.id ?? offer.id;
    const add = (event: MouseEvent): void => {
      cartLink.onClick(event);
      setAdded(id);
    };
    return (
      <button {...looks} onClick={isOpen ? insist : add}>
        {added === id && <Icon path={CHECK} />}
        {label}
      </button>
    );
  }
  const link = canAdd ? cartLink : pageLink;
  return link.href ? (
    <a {...link} {...looks}>
      {label}
    </a>
  ) : null;
}

interface Link {
  href: string;
  target?: string;
  onClick: (event: MouseEvent) => void;
  onAuxClick: (event: MouseEvent) => void;
}

/** Its `href` is empty where the catalog gives no usable address. */
function useProductLink(type: ShopperEvent["type"], product: Suggestion): Link {
  const { session, shopUrl, newTab, onProduct } = useConversation();
  const href = webUrl(type === "click" ? product.url : product.cartUrl, session.server, shopUrl) ?? "";
  const follow = (event: MouseEvent): void => {
    // The right button opens a menu, not the link.
    if (event.button > 1) return;
    session.track({ type, productId: product.id });
    if (onProduct?.(type, product) === false) event.preventDefault();
  };
  return { href, target: newTab ? "_blank" : undefined, onClick: follow, onAuxClick: follow };
}
