import { isYes, numberIn } from "../fields/keywords.ts";
import { keyOf } from "../fields/text.ts";
import type { Listing } from "../listing.ts";
import { categoryPath, slashedPaths } from "../row-listing.ts";
import type { Dialect } from "../row-reader.ts";

const SETTINGS =
  /^(has_options|required_options|quantity_and_stock_status|gift_.*|.*_type|.*_view|is_returnable|.*image.*|url_.*)$/;

export const magentoCsv: Dialect = {
  name: "Magento",
  recognises: (keys) =>
    keys.has("sku") && ["attributesetcode", "productonline", "configurablevariations"].some((key) => keys.has(key)),
  isClosed: true,
  names: [
    [
      /^(product type|visibility|additional attributes|manage stock|product online|store view code|url key|configurable variations)$/,
      "platform rule",
    ],
    [/^(msrp|map)/, "ignore"],
  ],
  refine(listing, row, gate) {
    const storeView = row.named("storeviewcode");
    if (storeView && storeView.toLowerCase() !== "default") return `it is for the store view "${storeView}"`;
    listing.amends = storeView !== undefined;

    const online = row.named("productonline");
    if (online && !(numberIn(online) === 1 || (numberIn(online) === undefined && isYes(online))))
      listing.hidden = `product_online is "${online}"`;
    listing.needsParent = /^(notvisibleindividually|1)$/.test(keyOf(row.named("visibility") ?? ""));
    if (listing.needsParent) listing.description = undefined;

    // A slash parts the steps of a path, and a comma the paths.
    listing.category = categoryPath(slashedPaths((row.text("category") ?? "").replace(/,(?! )/g, "|")));
    const urlKey = row.named("urlkey");
    if (urlKey && !listing.needsParent) listing.url = `/${encodeURIComponent(urlKey)}.html`;
    if (listing.image?.startsWith("/")) listing.image = `/media/catalog/product${listing.image}`;

    // The quantity of a product that is made of others is always 0.
    const isComposite = /configurable|bundle|grouped/i.test(row.named("producttype") ?? "");
    const isUnmanaged =
      isYes(row.named("managestock") ?? "") === false && isYes(row.named("useconfigmanagestock") ?? "") === false;
    if (isComposite || isUnmanaged) listing.inStock = isUnmanaged || isYes(row.named("isinstock") ?? "");

    for (const [name, value] of pairsIn(row.named("additionalattributes") ?? "")) {
      if (!SETTINGS.test(name)) gate.add(listing, name, value.split("|").map(unquote).filter(Boolean));
    }
    for (const variation of row.named("configurablevariations")?.split("|") ?? []) {
      const child: Listing = { place: listing.place };
      for (const [name, value] of pairsIn(variation)) {
        if (name === "sku") child.sku = value;
        else if (!/^(default|display|image|price)$/.test(name)) gate.addOption(child, name, value);
      }
      if (child.sku) (listing.children ??= new Map()).set(child.sku, child.options ?? {});
    }
    return undefined;
  },
};

/** Reads "size=S,note=soft, warm": only a comma before the next `name=` ends a value. */
function pairsIn(text: string): [name: string, value: string][] {
  return text.split(/,(?=\w{1,255}=)/).flatMap((pair) => {
    const at = pair.indexOf("=");
    return at > 0 ? [[pair.slice(0, at).trim(), pair.slice(at + 1).trim()]] : [];
  });
}

function unquote(text: string): string {
  return text.replace(/^"|"$/g, "");
}
