import type { Dimension } from "../../../catalog/facets/quantities.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { termOf } from "../../../catalog/facets/words.ts";
import { amountFacetsNamed } from "./amounts.ts";
import { pattern, type Match, type Message } from "./message.ts";
import { isSetPhrase, namesKind } from "./vocabulary.ts";

/** What a quality such as "big" is measured by. */
export interface Scale {
  topic: string;
  /** The likeliest first. None for price and for plain numbers. */
  dimensions: Dimension[];
}

/** A wish for more or less of something, with no figure: "cheaper", "not too heavy", "the biggest". */
export interface Leaning {
  scale: Scale;
  direction: number;
  /** "than" compares with a product on the screen. */
  degree: "rather" | "than" | "most";
  words: string;
  /** The rest of the clause, which may name a product or a facet. */
  after: string;
}

export const PRICE: Scale = { topic: "price", dimensions: [] };
const RATING: Scale = { topic: "rating", dimensions: [] };
const SIZE: Scale = { topic: "size capacity", dimensions: ["volume", "length", "area", "weight", "pack"] };

const OPPOSITES: [low: string, high: string, Scale][] = [
  ["cheap inexpensive affordable economical", "expensive pricey pricy costly dear", PRICE],
  ["light lightweight", "heavy", { topic: "weight", dimensions: ["weight"] }],
  ["small compact", "big large roomy", SIZE],
  ["short", "long tall", { topic: "length height", dimensions: ["length"] }],
  ["narrow", "wide", { topic: "width", dimensions: ["length"] }],
  ["dim", "bright", { topic: "brightness", dimensions: ["brightness", "power"] }],
  ["slow weak", "fast powerful", { topic: "speed power", dimensions: ["frequency", "power", "voltage"] }],
];

const ADJECTIVES = new Map<string, Pick<Leaning, "scale" | "direction" | "degree">>();
for (const [low, high, scale] of OPPOSITES) {
  for (const word of `${low} ${high}`.split(" ")) {
    const direction = low.split(" ").includes(word) ? -1 : 1;
    const stem = /^(?:big|dim)$/.test(word) ? word + word.at(-1) : word.replace(/e?y$/, "i").replace(/e$/, "");
    ADJECTIVES.set(word, { scale, direction, degree: "rather" });
    ADJECTIVES.set(`${stem}er`, { scale, direction, degree: "than" });
    ADJECTIVES.set(`${stem}est`, { scale, direction, degree: "most" });
  }
}

const ADJECTIVE = pattern`\b(?<not>(?:not|nothing|no)(?: (?:want|need|be|to|it|a|anything|something))* )?
  (?:(?<adverb>too|so|that|very|overly|as|more|less|most|least) )?
  (?<adjective>${[...ADJECTIVES.keys()].join("|")})(?![\p{L}-])`;
const MORE_OF = pattern`\b(?<way>more|less|higher|lower|fewer|(?:a )?lots? of|plenty of) (?<topic>\p{L}+)`;
const YARDSTICK = pattern`\bthan (?:the \w+(?: one)?|this(?: one)?|that(?: one)?|#\d|number \d)`;

const TOO_DEAR = pattern`\b(?:
  (?:lower|better) (?:the )?price[ds]?|(?:costs?|spend|pay|for) less|can not afford (?:it|that|these|those|them)
  |(?:over|out of|above|beyond) my (?:budget|price range)|(?:is|costs?|are|^) ?(?:a bit |way )?too much
)\b`;
const THRIFT = pattern`\b(?:
  on a (?:\w+ )?budget|(?:tight|low|small|limited) budget|budget[ -](?:friendly|option|one)
  |(?<!\b(?:my|no|the|any|of) )budget(?= (?!is\b|of\b|does\b)\p{L})
  |low[ -](?:cost|priced?|end)|entry[ -]level|(?:good|best) value|value for money|reasonably priced
  |not (?:break the bank|(?:want to )?(?:spend|cost|pay) (?:too )?(?:much|a lot|a fortune))
)\b`;
const ACCLAIM = pattern`\b(?:
  (?:top|best|highly|highest|well)[ -](?:rated|reviewed)|(?:good|great|best|high|highest) (?:ratings?|reviews)
)\b`;
const IDIOMS: [RegExp, Scale, number, Leaning["degree"]][] = [
  [TOO_DEAR, PRICE, -1, "than"],
  [THRIFT, PRICE, -1, "rather"],
  [/\b(?:lowest|best) price[ds]?\b/u, PRICE, -1, "most"],
  [/\b(?:high[ -]end|top[ -]of[ -]the[ -](?:line|range)|upmarket|splurge)\b/u, PRICE, 1, "rather"],
  [/\b(?:more premium|fancier|higher[ -]end)\b/u, PRICE, 1, "than"],
  [ACCLAIM, RATING, 1, "most"],
];

export function takeLeanings(message: Message, shelf: Shelf): Leaning[] {
  const leanings = [
    ...IDIOMS.flatMap(([idiom, scale, direction, degree]) =>
      message.take(idiom, ({ text, after }) => ({ scale, direction, degree, words: text, after })),
    ),
    ...message.take(ADJECTIVE, (match) => (isListingsWord(match, shelf) ? undefined : leaningOf(match))),
    ...message.take(MORE_OF, ({ text, groups: { way = "", topic = "" }, after }): Leaning | undefined => {
      if (amountFacetsNamed(shelf, topic).length === 0) return undefined;
      const [direction, degree] = [
        /less|lower|fewer/.test(way) ? -1 : 1,
        way.endsWith("of") ? "rather" : "than",
      ] as const;
      return { scale: { topic, dimensions: [] }, direction, degree, words: text, after };
    }),
  ];
  if (leanings.length > 0) message.take(YARDSTICK, () => true);
  return leanings;
}

/** The first adjective of degree in the text. */
export function leaningIn(text: string): Leaning | undefined {
  const match = ADJECTIVE.exec(text);
  return match ? leaningOf({ text: match[0], groups: match.groups!, before: "", after: "" }) : undefined;
}

function leaningOf({ text, groups: { not, adverb = "", adjective }, after }: Match): Leaning {
  const { scale, direction, degree: ownDegree } = ADJECTIVES.get(adjective!)!;
  let degree = ownDegree;
  if (/most|least/.test(adverb)) degree = "most";
  else if (not) degree = adverb === "as" ? "than" : "rather";
  else if (/more|less|too/.test(adverb)) degree = "than";
  const isReversed = not !== undefined || /too|less|least/.test(adverb);
  return { scale, direction: isReversed ? -direction : direction, degree, words: text, after };
}

/** "Light" and "long" are as often colours and cuts, and a lighter may be for candles. */
function isListingsWord({ groups: { not, adverb = "", adjective = "" }, after }: Match, shelf: Shelf): boolean {
  const { scale, degree } = ADJECTIVES.get(adjective)!;
  const [next = ""] = after.trim().split(" ");
  if (scale === PRICE || /too|more|less|most|least/.test(adverb)) return false;
  if (degree !== "rather")
    return (
      namesKind(shelf, { label: adjective, readings: [{ terms: [termOf(adjective)], weight: 1 }] }) ||
      (next !== "" && isSetPhrase(shelf, `${adjective} ${next}`))
    );
  if (not) return !adverb && next !== "";
  const isMeasured = shelf.facets.some(
    ({ source, dimension }) => source === "attribute" && scale.dimensions.includes(dimension!),
  );
  return !isMeasured || shelf.postings(termOf(adjective)).length >= shelf.offerCount / 200;
}
