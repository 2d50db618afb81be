import { Parser } from "htmlparser2";
import { UserError } from "../../errors.ts";
import { LIMITS } from "../limits.ts";

const UNTIDY = /[^ -~]| {2}|^ | $/;
// eslint-disable-next-line no-control-regex -- control characters are what it removes
const INVISIBLE = /\x1b\[[\d;]*m|[\0-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\ufeff]/g;

/** One line of text, with composed accents and single spaces. */
export function tidy(text: string): string {
  if (!UNTIDY.test(text)) return text;
  return text
    .replace(INVISIBLE, "")
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim()
    .normalize();
}

const INLINE_TAGS = "a|abbr|b|big|code|del|em|font|i|ins|mark|s|small|span|strike|strong|sub|sup|u";
const BLOCK_TAGS = "p|br|hr|div|h[1-6]|[uod]l|li|d[td]|table|tr|blockquote|section|article|center|img|meta";
const UNSEEN_TAGS = "script|style|template|iframe|noscript|svg|head";
const HTML_TAG = new RegExp(`<(!--|/?(${INLINE_TAGS}|${BLOCK_TAGS}|${UNSEEN_TAGS})[\\s/>])`, "i");
const ENTITY = /&(#\d+|#x[\da-f]+|[a-z][a-z\d]+);/i;
const INLINE = new Set(INLINE_TAGS.split("|"));
const UNSEEN = new Set(UNSEEN_TAGS.split("|"));
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;

/** "<5 kg" and "Cable <USB-C>" are not HTML. */
export function hasHtml(text: string): boolean {
  return HTML_TAG.test(text);
}

/** The text that a browser would show, a paragraph to a line. */
export function paragraphs(text: string): string {
  const lines = hasHtml(text) ? shownLines(text) : decoded(text).split(/[\r\n]+/);
  return lines
    .map((line) => tidy(line.trim()))
    .filter(Boolean)
    .join("\n");
}

/** The text that a browser would show, on one line. */
export function plainLine(text: string): string {
  return tidy(hasHtml(text) ? shownLines(text).join(" ") : decoded(text));
}

/** The text with its character references, such as "&amp;", spelt out. Tags stay as they are. */
export function decoded(text: string): string {
  return ENTITY.test(text) ? shownLines(text.replaceAll("<", "&lt;")).join("") : text;
}

function shownLines(html: string): string[] {
  const lines = [""];
  let depth = 0;
  let hiddenDepth = 0;
  const separate = (tag: string): void => {
    if (tag === "td" || tag === "th") lines[lines.length - 1] += " ";
    else if (!INLINE.has(tag) && lines.at(-1)) lines.push("");
  };
  new Parser({
    onopentag(tag, { hidden, style }) {
      if (++depth > LIMITS.htmlNesting) {
        throw new UserError(
          `The HTML "${html.slice(0, 60)}…" is nested deeper than the limit of ${LIMITS.htmlNesting} levels.`,
        );
      }
      if (hiddenDepth > 0 || UNSEEN.has(tag) || hidden !== undefined || (style && HIDING_STYLE.test(style)))
        hiddenDepth++;
      separate(tag);
    },
    onclosetag(tag) {
      depth--;
      if (hiddenDepth > 0) hiddenDepth--;
      separate(tag);
    },
    ontext(text) {
      if (hiddenDepth === 0) lines[lines.length - 1] += text;
    },
  }).end(html);
  return lines;
}

/** Lower-case words without accents or punctuation: "stockOnHand" and "Stock on hand?" give "stock on hand". */
export function wordsOf(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/** What all spellings of a name or keyword have in common. */
export function keyOf(text: string): string {
  return wordsOf(text).replaceAll(" ", "");
}

/** The keys of a comma-separated list of names. */
export function keysOf(names: string): string[] {
  return names.split(",").map(keyOf);
}

const listItem = remembering((item) => plainLine(item.replaceAll("\\,", ",")));

/** Splits at commas, semicolons and bars. `\,` is a literal comma, and so is the comma of "1,5 l". */
export function splitList(text: string): string[] {
  return text
    .split(/[|;\n]|(?<!\\),(?!(?<=(?:^|[^\d,])\d{1,9},)\d{1,9}(?!\d|,\d))/)
    .map(listItem)
    .filter(Boolean);
}

/** Caches a function of short, much repeated texts. */
export function remembering<T>(compute: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>();
  return (text) => {
    const known = results.get(text);
    if (known !== undefined || results.has(text)) return known as T;
    if (results.size >= 20_000) results.clear();
    const result = compute(text);
    results.set(text, result);
    return result;
  };
}
