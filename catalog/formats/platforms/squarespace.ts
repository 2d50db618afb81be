import { splitList } from "../fields/text.ts";
import { categoryPath, slugAsName } from "../row-listing.ts";
import type { Dialect } from "../row-reader.ts";

export const squarespaceCsv: Dialect = {
  name: "Squarespace",
  recognises: (keys) => keys.has("productidnoneditable") || (keys.has("productpage") && keys.has("hostedimageurls")),
  isClosed: true,
  names: [
    [/^product id\b/, "group"],
    [/^variant id\b/, "id"],
    [/^product (type|url|page)\b/, "platform rule"],
  ],
  refine(listing, row) {
    listing.continues = !listing.group && !listing.title;
    if (listing.continues) return;
    if (listing.hidden === undefined && row.layout.has("published")) listing.hidden = "Visible is empty";
    const [page, slug] = [row.named("productpage"), row.named("producturl")];
    if (page && slug) listing.url = `/${encodeURIComponent(page)}/p/${encodeURIComponent(slug)}`;
    // Categories are written as addresses: "/flowers/sweet-peas".
    const paths = splitList(row.text("category") ?? "").map((path) =>
      path.startsWith("/") ? path.split("/").map(slugAsName).join(">") : path,
    );
    listing.category = categoryPath(paths.join("|"));
  },
};
