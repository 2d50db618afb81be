import { splitList } from "../fields/text.ts";
import { categoryPath } from "../row-listing.ts";
import type { Dialect } from "../row-reader.ts";

/** A Google Merchant feed, whether as a table, RSS or Atom. */
export const googleFeed: Dialect = {
  name: "Google feed",
  recognises: (keys) =>
    keys.has("id") && keys.has("availability") && (keys.has("imagelink") || keys.has("itemgroupid")),
  names: [
    [/^(product highlight|product detail)/, "platform rule"],
    [
      /^(rich text|structured|unit pricing|installment|loyalty|subscription|pickup|promotion|display ads|custom) /,
      "ignore",
    ],
    [
      /destination|^(expiration|availability) date$|handling time$|^(adult|multipack|is bundle|size system|pause|author|pub date|fb .*|quantity to .*)$/,
      "ignore",
    ],
  ],
  refine(listing, row, gate) {
    // A feed may list several product types, and the first is the main one.
    const types = row.named("producttype")?.split("|");
    listing.category = (types && categoryPath(types[0]!)) ?? listing.category;
    delete listing.attributes?.["product type"];
    gate.add(listing, "features", splitList(row.named("producthighlight") ?? ""));
    for (const detail of splitList(row.named("productdetail") ?? "")) {
      const [name, value] = detail.split(":").slice(-2);
      if (name && value) gate.add(listing, name, [value]);
    }
  },
};
