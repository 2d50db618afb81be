import type { Facet } from "../../../catalog/facets/catalog-index.ts";
import type { Dimension } from "../../../catalog/facets/quantities.ts";
import { capitalise, termOf } from "../../../catalog/facets/words.ts";
import type { Suggestion } from "../turn.ts";
import { amountAt, amountFacetsNamed, amountsAmong, facetFor } from "./amounts.ts";
import { factsAbout } from "./facts.ts";
import type { Hearing } from "./hearing.ts";
import { HAIR, setAmount } from "./limits.ts";
import { pattern, type Message } from "./message.ts";
import { referenceIn } from "./references.ts";
import { isSetPhrase } from "./vocabulary.ts";
import { formatMoney, shortened } from "./wording.ts";

/** A wish for more or less of something, with no figure: "cheaper", "not too heavy", "the biggest". */
export interface Leaning {
  scale: Scale;
  direction: -1 | 1;
  /** "than": compared with a product on the screen. */
  degree: "rather" | "than" | "most";
  words: string;
  /** The words after it, which may name a product or a facet. */
  after: string;
}

interface Scale {
  low: string;
  high: string;
  /** None for price and for plain numbers. */
  dimensions: Dimension[];
  topic: string;
}

const PRICE: Scale = {
  low: "cheap|inexpensive|affordable|economical",
  high: "expensive|pricey|pricy|costly|dear",
  dimensions: [],
  topic: "price",
};
const SCALES: Scale[] = [
  PRICE,
  { low: "light|lightweight", high: "heavy", dimensions: ["weight"], topic: "weight" },
  {
    low: "small|compact",
    high: "big|large|roomy",
    dimensions: ["volume", "length", "area", "weight", "pack"],
    topic: "size capacity",
  },
  { low: "short", high: "long|tall", dimensions: ["length"], topic: "length height" },
  { low: "narrow", high: "wide", dimensions: ["length"], topic: "width" },
  { low: "dim", high: "bright", dimensions: ["brightness", "power"], topic: "brightness" },
  { low: "slow|weak", high: "fast|powerful", dimensions: ["frequency", "power", "voltage"], topic: "speed power" },
];
const RATING: Scale = { low: "", high: "", dimensions: [], topic: "rating" };
/** For "more storage": the words after it name the facet. */
const NAMED: Scale = { low: "", high: "", dimensions: [], topic: "" };

const formsOf = (word: string): string[] => {
  const stem = word
    .replace(/e?y$/, "i")
    .replace(/e$/, "")
    .replace(/^(big|dim)$/, (short) => short + short.at(-1));
  return [word, `${stem}er`, `${stem}est`];
};
const ADJECTIVES = new Map(
  SCALES.flatMap((scale) =>
    ([-1, 1] as const).flatMap((direction) =>
      (direction < 0 ? scale.low : scale.high)
        .split("|")
        .flatMap((word) => formsOf(word).map((form, grade) => [form, { scale, direction, grade }] as const)),
    ),
  ),
);

const ADJECTIVE = pattern`\b(?<not>(?:not|nothing|no)(?: (?:want|need|be|to|it|a|anything|something))* )?
  (?<adverb>(?:too|so|that|very|overly|as|more|less|most|least) )?(?<adjective>${[...ADJECTIVES.keys()].join("|")})(?![\p{L}-])`;

const IDIOMS: [RegExp, Scale, -1 | 1, Leaning["degree"]][] = [
  [
    pattern`\b(?:(?:lower|better) (?:the )?price[ds]?|(?:costs?|spend|pay|for) less|(?:over|out of|above|beyond) my (?:budget|price range)|(?:is|costs?|are|^) ?(?:a bit |way )?too much|can not afford (?:it|that|these|those|them))\b`,
    PRICE,
    -1,
    "than",
  ],
  [pattern`\b(?:lowest|best) price[ds]?\b`, PRICE, -1, "most"],
  [
    pattern`\b(?:on a (?:\w+ )?budget|(?:tight|low|small|limited) budget|budget[ -](?:friendly|option|one)|(?<!\b(?:my|no|the|any|of) )budget(?= (?!is\b|of\b|does\b)\p{L})|low[ -](?:cost|price[d]?|end)|entry[ -]level|(?:good|best) value|value for money|reasonably priced|not (?:break the bank|(?:want to )?(?:spend|cost|pay) (?:too )?(?:much|a lot|a fortune)))\b`,
    PRICE,
    -1,
    "rather",
  ],
  [pattern`\b(?:high[ -]end|top[ -]of[ -]the[ -](?:line|range)|upmarket|splurge)\b`, PRICE, 1, "rather"],
  [pattern`\b(?:more premium|fancier|higher[ -]end)\b`, PRICE, 1, "than"],
  [
    pattern`\b(?:(?:top|best|highly|highest|well)[ -](?:rated|reviewed)|(?:good|great|best|high|highest) (?:ratings?|reviews))\b`,
    RATING,
    1,
    "most",
  ],
];

export function takeLeanings(message: Message, hearing: Hearing): Leaning[] {
  const { shelf } = hearing;
  const withoutComparison = /\bthan (?:the \w+(?: one)?|this(?: one)?|that(?: one)?|#\d|number \d)/;
  const leanings = [
    ...IDIOMS.flatMap(([idiom, scale, direction, degree]) =>
      message.take(idiom, ({ text, after }) => ({ scale, direction, degree, words: text, after })),
    ),
    ...message.take(ADJECTIVE, ({ text, groups: { not, adverb = "", adjective }, after }): Leaning | undefined => {
      const { scale, direction, grade } = ADJECTIVES.get(adjective!)!;
      const isPlain = grade === 0 && !not && !/too|more|less|most|least/.test(adverb);
      const isName =
        grade === 1 &&
        shelf.postings(adjective!).length > 0 &&
        !/^ than/.test(after) &&
        after.trim() !== "" &&
        isSetPhrase(shelf, `${adjective} ${after.trim().split(" ")[0]}`);
      // "Light" and "long" are as often colours and cuts, and the listings use them themselves.
      if (isName || (isPlain && scale !== PRICE && !isMeasuredOnly(adjective!, scale, hearing))) return undefined;
      if (not && !adverb && grade === 0 && scale !== PRICE && after.trim() !== "") return undefined;
      const isReversed = Boolean(not) || /too|less|least/.test(adverb);
      const degree =
        grade === 2 || /most|least/.test(adverb)
          ? "most"
          : (grade === 1 || /more|less|too|as/.test(adverb)) && !(not && adverb !== "as ")
            ? "than"
            : "rather";
      return { scale, direction: isReversed ? (-direction as -1 | 1) : direction, degree, words: text, after };
    }),
    ...message.take(
      /\b(?<way>more|less|higher|lower|fewer|(?:a )?lots? of|plenty of) (?<what>\p{L}+)/u,
      ({ text, groups, after }): Leaning | undefined => {
        if (amountFacetsNamed(shelf, groups.what!).length === 0) return undefined;
        const isAmple = /of$/.test(groups.way!);
        return {
          scale: NAMED,
          direction: /less|lower|fewer/.test(groups.way!) ? -1 : 1,
          degree: isAmple ? "rather" : "than",
          words: text,
          after,
        };
      },
    ),
  ];
  if (leanings.length > 0) message.take(withoutComparison, () => true);
  return leanings;
}

/** Whether the listings give the quality as a figure and never in this word, as laptops do their weight. */
function isMeasuredOnly(adjective: string, scale: Scale, { shelf }: Hearing): boolean {
  const isStated = (facet: Facet): boolean =>
    facet.source === "attribute" &&
    facet.dimension ===
      scale.dimensions.find((dimension) =>
        shelf.facets.some((other) => other.source === "attribute" && other.dimension === dimension),
      );
  return (
    shelf.postings(termOf(adjective)).length < shelf.offerCount / 200 &&
    shelf.facets.some((facet) => facet.dimension && isStated(facet))
  );
}

function facetOf(
  { scale, words, after }: Pick<Leaning, "scale" | "words" | "after">,
  offers: number[],
  hearing: Hearing,
): Facet | undefined {
  const { shelf } = hearing;
  if (scale === PRICE) return shelf.facet("price");
  const isStated = (facet?: Facet): boolean =>
    facet !== undefined && amountsAmong(shelf, offers, facet).length >= offers.length / 3;
  const noun = after.trim().split(" ").slice(0, 1).join();
  const named = facetFor(
    shelf,
    { words: scale === NAMED ? words : scale === RATING ? scale.topic : noun },
    () => offers,
  );
  if (isStated(named)) return named;
  return scale.dimensions
    .map((dimension) => facetFor(shelf, { dimension, words: `${words} ${scale.topic}` }, () => offers))
    .find(isStated);
}

const bestOfferOf = ({ id, variant }: Suggestion, { shelf }: Hearing): number => {
  const offers = shelf.offersOf(id);
  return offers[Math.max(0, shelf.find(id)?.variants?.findIndex((one) => one.id === variant?.id) ?? 0)]!;
};

/** Call once the product is known: a cheap tent costs more than a dear mug. */
export async function wishForLeaning(leaning: Leaning, hearing: Hearing): Promise<void> {
  const { shelf } = hearing;
  const { direction, degree } = leaning;
  const isNewProduct =
    hearing.wishes.length > 0 && hearing.held.every(({ kind }) => kind !== "words") && hearing.subject() !== undefined;
  const shown = degree === "than" && !isNewProduct ? await hearing.shown() : [];
  const anchor = referenceIn(leaning.after, shown)?.products[0] ?? shown[0];
  const offers = anchor ? [bestOfferOf(anchor, hearing)] : hearing.sampleOffers(degree === "most" ? 120 : 40);
  const facet = facetOf(leaning, offers, hearing);
  const amounts = facet ? amountsAmong(shelf, offers, facet) : [];
  if (!facet || amounts.length === 0) {
    const what = leaning.scale === PRICE ? "prices" : "figures for that";
    return hearing.say(`The listings don't give ${what}, so I can't go by “${leaning.words.trim()}”.`);
  }
  if (anchor) {
    const amount = amounts[0]!;
    const [value] = shelf.valuesAt(offers[0]!, facet);
    const spelled =
      facet.name === "price" ? formatMoney(amount, shelf.index.currency) : shelf.index.valueLabels[value!];
    const label = capitalise(
      `${facet.source === "attribute" ? `${facet.topic} ` : ""}${direction < 0 ? "under" : "over"} ${spelled}`,
    );
    return setAmount(
      { kind: "limit", label, facet: facet.name, [direction < 0 ? "max" : "min"]: amount * (1 + direction * HAIR) },
      hearing,
    );
  }
  const share = 0.5 + direction * (degree === "most" ? 0.5 : 0.38);
  const amount = amounts[Math.round(share * (amounts.length - 1))]!;
  setAmount({ kind: "near", label: capitalise(leaning.words.trim()), facet: facet.name, amount }, hearing, {
    keepsLimits: true,
  });
}

/** Answers "which is the lightest?", or undefined if that is not what is asked. */
export function extremeAmong(question: string, shown: Suggestion[], hearing: Hearing): string | undefined {
  const { adverb = "", adjective = "" } = ADJECTIVE.exec(question)?.groups ?? {};
  const meaning = ADJECTIVES.get(adjective);
  if (!meaning || (meaning.grade === 0 && !/more|less|most|least/.test(adverb))) return undefined;
  const offers = shown.map((one) => bestOfferOf(one, hearing));
  const facet = facetOf({ scale: meaning.scale, words: adjective, after: "" }, offers, hearing);
  const sign = meaning.direction * (/less|least/.test(adverb) ? -1 : 1);
  const [best, next] = shown
    .flatMap((one, i) => {
      const amount = facet && amountAt(hearing.shelf, offers[i]!, facet);
      return amount === undefined ? [] : { one, amount };
    })
    .sort((a, b) => sign * (b.amount - a.amount));
  if (!facet || !best || !next) return "The listings don't say.";
  const fact = factsAbout(`${facet.topic} ${adjective}`, hearing.shelf.find(best.one.id)!, best.one);
  const tie = best.amount === next.amount ? `, level with ${shortened(next.one.title)}` : "";
  return `${shortened(best.one.title)}${fact ? ` (${fact})` : ""}${tie}.`;
}
