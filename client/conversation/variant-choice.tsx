import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Suggestion } from "../../server/api/types.ts";
import { useConversation } from "./context.ts";
import { capitalize, formatPrice, webUrl } from "./format.ts";

export interface Choice {
  /** The product as the picked variant presents it, and until then as it was suggested. */
  offer: Suggestion;
  /** Whether it can go into the cart from here. */
  canAdd: boolean;
  /** The shopper has yet to pick a variant. */
  isOpen: boolean;
  picker?: VNode;
  /** Leads the shopper to the picker. */
  insist: () => void;
}

/** Answers may be wrong or vague, so the variant that fits them best is never taken for the shopper's choice. */
export function useChoice(product: Suggestion): Choice {
  const { texts, language, ownsCart, session, shopUrl } = useConversation();
  const [pickedId, setPickedId] = useState("");
  const select = useRef<HTMLSelectElement>(null);
  const insist = (): void => void select.current?.reportValidity();

  const { variants, currency } = product;
  const offers = variants ?? [product];
  const canAdd =
    offers.length > 0 && offers.every(({ cartUrl }) => ownsCart || webUrl(cartUrl, session.server, shopUrl));
  if (!variants || !canAdd) return { offer: product, canAdd, isOpen: false, insist };

  const picked = variants.find(({ id }) => id === pickedId);
  const pricesDiffer = variants.some(({ price }) => price !== product.price);
  const picker = (
    <select
      class="picker"
      ref={select}
      required
      aria-label={`${texts.choose}: ${product.title}`}
      value={picked?.id ?? ""}
      onChange={({ currentTarget }) => setPickedId(currentTarget.value)}
    >
      <option value="">{texts.choose}</option>
      {variants.map(({ id, options, price }) => (
        <option key={id} value={id}>
          {describeOptions(options) || id}
          {pricesDiffer && price !== undefined && ` – ${formatPrice(price, currency, language)}`}
        </option>
      ))}
    </select>
  );
  if (!picked) return { offer: product, canAdd, isOpen: true, picker, insist };

  // Named one by one, so that what the picked variant lacks, such as a "was" price, is not left over from the other.
  const { id, options, price, compareAtPrice, url, image, cartUrl } = picked;
  const offer = { ...product, price, compareAtPrice, url, image, cartUrl, variant: { id, options } };
  return { offer, canAdd, isOpen: false, picker, insist };
}

/** "Red" explains itself; "6" does not. */
export function describeOptions(options: Record<string, string>): string {
  return Object.entries(options)
    .map(([name, value]) => (/\p{L}{3}/u.test(value) ? value : `${capitalize(name)} ${value}`))
    .join(" · ");
}
