import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { sizeTerm } from "../../../catalog/facets/sizes.ts";
import { fold, tokenize, wordSet } from "../../../catalog/facets/words.ts";
import { GRAMMAR, LINKS, MOSTLY_CHATTER } from "./english.ts";
import { pattern } from "./message.ts";
import { facetsWithValue, isSetPhrase } from "./vocabulary.ts";

/** A run of describing words, such as "red rain jacket". */
export interface Phrase {
  /** The word that leads into it, such as "for" or "with". */
  link: string;
  /** It follows "I need", "do you sell" or the like. */
  isRequested: boolean;
  /** It is part of a story about the shopper, as in "my old tent leaks". */
  isAside: boolean;
  /** The word "or" stands between alternatives. */
  words: string[];
}

const MAX_WORDS = 32;

const REQUEST = pattern`\b(?:
  (?:look(?:ing)?|search(?:ing)?|shopping|hunting|in the market) for|in (?:need|search) of|interested in
  |(?:need|want|like|love|hoping|trying|looking|wish|have) to (?:buy|get|find|order|purchase|see|replace)
  |(?:i|we|he|she|they|just|also|really|still) (?:needs?|wants?|require|am after|are after|would (?:like|love|prefer))
  |^(?:need|want|buy|find)
  |(?:you|guys) (?:have|got|sell|stock|carry|offer|do|recommend|suggest)|got any|(?:is|are) there
  |(?:show|find|get|give|recommend|sell) (?:me|us)|help me (?:find|choose|pick)|(?:can|could) (?:i|we) (?:get|have|buy|find|see)
  |(?:how|what) about|switch to|change (?:it |that )?to|make (?:it|that)|(?:will|lets|let's|^) ?go (?:with|for)
)\b`;
const MARK = "zzrequest";
const EVERY_REQUEST = new RegExp(REQUEST, "gu");

const MEASURES = wordSet("pair pairs set couple piece pack packet bag box bottle jar tin carton tube roll bunch loaf");
const OWNERS = wordSet("i my we our he his she her they their");
/** Links that are also halves of names: "slip on", "over ear", "walk in". */
const NAME_PARTS = wordSet("in on over under to");

/** Splits text into phrases, leaving out the words that describe nothing. */
export function phrasesOf(text: string, shelf: Shelf): Phrase[] {
  const tokens = tokenize(text.replace(EVERY_REQUEST, ` , ${MARK} `)).map((token) =>
    /^\d/.test(token) ? token : fold(token),
  );
  joinSizes(tokens);
  const phrases: Phrase[] = [];
  let current: Phrase = { link: "", isRequested: false, isAside: false, words: [] };
  const begin = (next: Partial<Phrase>): void => {
    if (current.words.at(-1) === "or") current.words.pop();
    if (current.words.length > 0) phrases.push(current);
    current = { link: "", isRequested: false, isAside: false, words: [], ...next };
  };
  const isContent = (token = ""): boolean =>
    /[\p{L}\p{N}]/u.test(token) && !GRAMMAR.has(token) && !LINKS.has(token) && token !== MARK;

  let wordCount = 0;
  for (const [i, token] of tokens.entries()) {
    const [previous, next] = [tokens[i - 1], tokens[i + 1]];
    const isInName = (): boolean =>
      (isContent(previous) && isSetPhrase(shelf, `${previous} ${token}`)) ||
      (isContent(next) && isSetPhrase(shelf, `${token} ${next}`));
    const isEmpty = current.words.length === 0;

    if (token === MARK) begin({ isRequested: true });
    else if (token === "or" || token === "/") current.words.push(...(isEmpty ? [] : ["or"]));
    else if (!/[\p{L}\p{N}]/u.test(token) && !LINKS.has(token)) begin({});
    else if (LINKS.has(token) && !(NAME_PARTS.has(token) && isHalfOfName(shelf, previous, token, next))) {
      // In "a pair of boots" and "some kind of lamp" the request is for what follows.
      const isMeasure = token === "of" && (isEmpty || MEASURES.has(previous!));
      if (isMeasure && previous !== "set") current.words.pop();
      const joinsNothing = isEmpty && (token === "and" || token === "&");
      if (!isMeasure && !joinsNothing) begin({ link: token, isAside: current.isAside });
    } else if (GRAMMAR.has(token)) {
      if (/^(?:is|are|was|were|has|have|would|will|should|must)$/.test(token))
        begin({ link: "is", isAside: current.isAside });
      // What the shopper has already is not what they want, though what it is for may be.
      if (OWNERS.has(token) && !current.isRequested && (isEmpty ? current.link !== "for" : current.link === "to"))
        current.isAside = true;
    } else if (!MOSTLY_CHATTER.has(token) || isInName() || isAttributeValue(shelf, token)) {
      if (wordCount++ < MAX_WORDS) current.words.push(token);
    }
  }
  begin({});
  return phrases;
}

/** A size is one word: "size m", "size uk 10", "size extra large". */
function joinSizes(tokens: string[]): void {
  for (let at = 0; at < tokens.length; at++) {
    if (tokens[at] !== "size") continue;
    const length = [1, 2].find((count) => sizeTerm(tokens.slice(at + 1, at + 1 + count).join(" ")));
    // "Size 2 people" and "size 20 x 25" go on.
    if (length && !/^(?:people|x)$/.test(tokens[at + 1 + length] ?? ""))
      tokens.splice(at, 1 + length, tokens.slice(at, at + 1 + length).join(" "));
  }
}

function isHalfOfName(shelf: Shelf, previous = "", link: string, next = ""): boolean {
  if (link === "in" && /^\d$/.test(previous) && next === "1") return true;
  const pairs = [`${previous} ${link}`, `${link} ${next}`].filter((pair) => /^\p{L}+ \p{L}+$/u.test(pair));
  return pairs.some(
    (pair) =>
      !pair.split(" ").some((word) => GRAMMAR.has(word)) &&
      (facetsWithValue(shelf, pair).length > 0 || shelf.postings(pair.replace(" ", "")).length > 1),
  );
}

function isAttributeValue(shelf: Shelf, word: string): boolean {
  return facetsWithValue(shelf, word).some((facet) => facet.source === "attribute" && facet.topic !== "brand");
}
