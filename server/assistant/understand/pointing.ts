import { Place } from "../../../catalog/facets/catalog-index.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { termsOf } from "../../../catalog/facets/words.ts";
import type { Product } from "../../../catalog/product.ts";
import { topicCues } from "./amounts.ts";
import type { Hearing } from "./hearing.ts";
import { pattern } from "./message.ts";
import { BY_PLACE, referenceIn } from "./references.ts";
import { shortened } from "./wording.ts";

const MAX_SIMILAR = 60;
/** Common terms cost the most to follow and say the least. */
const MAX_POSTINGS = 20_000;

const DISLIKE = pattern`^(?:no |nah )?(?:i )?(?:really )?(?:
  not|no|remove|hide|drop|skip|exclude|except|get rid of|hate|dislike|do not (?:really )?(?:like|want|show(?: me)?)|already (?:have|own)|(?:am )?not (?:interested in|keen on|a fan of)
) (?:like )?(?<what>(?:the|this|that|these|those|it|them|any of|either|number|#|first|second|third|last).*)`;
const LIKE = pattern`\b(?:like|love|prefer|similar to|same as|close(?:r|st)? to|along the lines of|take|want|go with|go for) (?<what>(?:the|this|that|it|number|#|first|second|third|last).*)`;
const PRAISE = pattern`^(?<what>.+?) (?:is|looks|seems) (?:really |pretty |quite )?(?:good|nice|great|perfect|close|closest|best|right|interesting)$`;
const OTHERS = pattern`^(?:(?:can you |could you )?(?:show|give|see)(?: me)? )?(?:some |any )?
  (?:more|others?|something (?:else|different)|anything else|what else(?: do you have| is there| have you got)?|(?:other|different|more) (?:ones|options|products|results|choices|suggestions)|next|none of (?:these|those|them)(?: \w+){0,3})$`;

/** Reads "more like the second one" and "not that one". Returns the part of the clause that is about something else. */
export async function hearPointing(clause: string, hearing: Hearing): Promise<string> {
  const text = clause.replace(/\?+$/, "");
  if (OTHERS.test(text)) {
    hearing.rejects.push(...(await hearing.shown()).map(({ id }) => id));
    return "";
  }
  if (await refuseShownValue(text, hearing)) return "";
  const disliked = DISLIKE.exec(text);
  const isSimilar = /^(?:(?:show me|any|anything|something|more) )*similar(?: ones?| items| products)?$/.test(text);
  const isPlace = new RegExp(`^${BY_PLACE.source}$`, "u").test(text);
  const match = disliked ?? LIKE.exec(text) ?? PRAISE.exec(text);
  const what = isSimilar ? "it" : isPlace ? text : match?.groups!.what;
  if (!what) return clause;
  const reference = referenceIn(what, await hearing.shown());
  // "I want it in blue" and "not that heavy" point at no product.
  const isLikeness = /(?<!would |\bi )like|similar|same/.test(text);
  if (!reference || (!reference.isExplicit && /\p{L}{3}/u.test(reference.rest) && (disliked || !isLikeness)))
    return clause;
  if (reference.products.length === 0) hearing.say("There is no such product on the screen.");
  else if (disliked) hearing.rejects.push(...reference.products.map(({ id }) => id));
  else {
    const product = hearing.shelf.find(reference.products[0]!.id)!;
    hearing.retract(({ kind, label }) => kind === "like" && label.startsWith("Like "));
    hearing.wishes.push({
      kind: "like",
      label: `Like ${shortened(product.title, 40)}`,
      products: similarTo(product, hearing.shelf),
    });
  }
  return `${text.slice(0, match?.index ?? 0)} , ${reference.rest}`;
}

/** "A different colour" rules out the colour of the first product on the screen. */
async function refuseShownValue(text: string, hearing: Hearing): Promise<boolean> {
  const topic = /^(?:[a-z]+ ){0,5}(?:different|another|other) ([a-z]+)$/.exec(text)?.[1];
  const [first] = topic ? await hearing.shown() : [];
  const [, value] =
    Object.entries(first?.facts ?? {}).find(([name, one]) => topicCues(topic!)(name) > 0 && !one.includes(",")) ?? [];
  if (value) hearing.wishes.push({ kind: "without", label: `Not ${value}`, phrases: [termsOf(value)] });
  return value !== undefined;
}

/** The products that share the most with this one, rare words counting for more. It is first itself. */
function similarTo(product: Product, shelf: Shelf): { id: string; closeness: number }[] {
  const { offerProducts, productIds } = shelf.index;
  const text = [
    product.title,
    product.category,
    ...Object.values(product.attributes ?? {}).flat(),
    product.description?.slice(0, 300),
  ];
  const ownOffer = shelf.offersOf(product.id)[0]!;
  const lists = [...new Set(termsOf(text.join(" . ")))]
    .map((term) => shelf.postings(term))
    .sort((a, b) => a.length - b.length);
  const scores = new Map<number, number>();
  let budget = MAX_POSTINGS;
  for (const postings of lists) {
    if ((budget -= postings.length) < 0 && scores.size > MAX_SIMILAR) break;
    const place = (postings.find((posting) => posting >>> 2 === ownOffer) ?? 0) & 3;
    const rarity = Math.log(1 + shelf.offerCount / postings.length);
    let previous = -1;
    for (const posting of postings) {
      const number = offerProducts[posting >>> 2]!;
      const weight = Math.min(place, posting & 3) === Place.kind ? 4 : 1;
      if (number !== previous) scores.set(number, (scores.get(number) ?? 0) + weight * rarity);
      previous = number;
    }
  }
  const best = [...scores].sort((a, b) => b[1] - a[1]).slice(0, MAX_SIMILAR);
  return best.map(([number, score]) => ({
    id: productIds[number]!,
    closeness: Math.max(0.01, Number((score / best[0]![1]).toFixed(2))),
  }));
}
