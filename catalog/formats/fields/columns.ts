import { UserError } from "../../errors.ts";
import {
  COLUMN_NAMES,
  MACHINERY,
  PRICE_QUALIFIERS,
  SALE_END,
  SALE_START,
  SHOP_WINDOW,
  WELL_KNOWN,
} from "./column-names.ts";
import { currencyIn } from "./money.ts";
import { looksPrivate, namesAPrice } from "./privacy.ts";
import { keyOf, keysOf, tidy, wordsOf } from "./text.ts";

export type Use =
  keyof typeof COLUMN_NAMES | "option name" | "option value" | "platform rule" | "attribute" | "private" | "ignore";

export interface Column {
  /** As the source writes it. */
  name: string;
  use: Use;
  /** Among columns of one use, the lowest rank wins. */
  rank: number;
  /** Its name as an attribute, and the unit that the header gives. */
  label: string;
  unit?: string;
  /** The merchant said what it holds, so nothing is withheld from it. */
  isMapped?: boolean;
}

/** What a platform's own columns hold. */
export interface Vocabulary {
  /** By the lower-case words of a name. These are tried before the common names. */
  names?: [pattern: RegExp, use: Use][];
  /** Columns that nothing recognises are the platform's settings, not attributes. */
  isClosed?: boolean;
  /** Exceptions to that. */
  alsoAttributes?: RegExp;
}

/** Marks a field that a record lists among its attributes. The rest of the name is kept as it is. */
export const ATTRIBUTE_PREFIX = "attributes.";

const USES = [...Object.keys(COLUMN_NAMES), "attribute", "private", "ignore"] as Use[];
const GUESSED = 1000;
const KNOWN = new Map(
  Object.entries(COLUMN_NAMES).flatMap(([use, names]) =>
    keysOf(names).map((key, rank) => [key, { use: use as Use, rank }] as const),
  ),
);
const HIDING_ATTRIBUTES: [RegExp, Use][] = [
  [/^(is)?(status|published|visible|visibility)$/, "state"],
  [/^(is)?(hidden|draft|archived|deleted|discontinued)$/, "hidden"],
];
const BRACKETS = /[([]([^()[\]]*)[)\]]/g;

/** The merchant's own choices, by the key of each column's name. */
export type Mapping = Map<string, Use>;

export function parseMapping(columns: Record<string, string> = {}): Mapping {
  return new Map(
    Object.entries(columns).map(([name, wanted]) => {
      const use = USES.find((candidate) => keyOf(candidate) === keyOf(wanted));
      if (!use)
        throw new UserError(`Column "${name}" cannot be used as "${wanted}". The uses are: ${USES.join(", ")}.`);
      return [keyOf(name.replace(ATTRIBUTE_PREFIX, "")), use];
    }),
  );
}

/** Decides what a column holds. `meaning` stands in for a name that a platform has translated. */
export function classify(name: string, mapping: Mapping, vocabulary: Vocabulary = {}, meaning = name): Column {
  if (name.startsWith(ATTRIBUTE_PREFIX)) return listedAttribute(name, mapping);
  const written = tidy(meaning.normalize("NFKC"));
  const bare = written.replace(BRACKETS, " ");
  const unit = /[([] ?(?:in )?([\p{L}"%°²³/]{1,6}) ?[)\]]$/u.exec(written)?.[1]?.toLowerCase();
  const label = tidy(
    bare
      .replace(/^(attribute|attr|spec|google shopping) ?[:/_.]/i, "")
      .replace(/[_*?:]|(?<=\p{Ll}{2})(?=\p{Lu})/gu, " "),
  );
  const column = { name: tidy(name), label: label.toLowerCase() || written.toLowerCase(), unit };

  const mapped = mapping.get(keyOf(name));
  if (mapped) return { ...column, use: mapped, rank: -2, isMapped: true };
  return { ...column, ...guess(written, bare, vocabulary) };
}

function listedAttribute(name: string, mapping: Mapping): Column {
  const label = name.slice(ATTRIBUTE_PREFIX.length);
  const mapped = mapping.get(keyOf(label));

  const hiding = HIDING_ATTRIBUTES.find(([pattern]) => pattern.test(keyOf(label)))?.[1];
  const use =
    mapped ?? hiding ?? (looksPrivate(label) || namesAPrice(label) || label === "__proto__" ? "private" : "attribute");
  return { name: label, label, use, rank: mapped ? -2 : GUESSED, isMapped: mapped !== undefined };
}

function guess(
  written: string,
  bare: string,
  { names = [], isClosed, alsoAttributes }: Vocabulary,
): { use: Use; rank: number } {
  const words = wordsOf(written);
  const own = names.find(([pattern]) => pattern.test(words));
  if (own) return { use: own[1], rank: -1 };
  const exact = KNOWN.get(keyOf(written));
  if (exact) return exact;
  if (SALE_START.test(keyOf(bare))) return { use: "sale start", rank: 1 };
  if (SALE_END.test(keyOf(bare))) return { use: "sale end", rank: 1 };

  const option = /^(?:variant )?option ?(?:(\d+) ?(name|value)|(name|value) ?(\d+))$/.exec(words);
  if (option)
    return { use: `option ${(option[2] ?? option[3]) as "name" | "value"}`, rank: Number(option[1] ?? option[4]) };
  const level = /^(?:sub ?)?(?:category|kategorie|categorie|categoria) ?(?:level |l)?(\d)$/.exec(words)?.[1];
  if (level)
    return { use: level === "1" && !words.startsWith("sub") ? "category" : "subcategory", rank: Number(level) };
  if (looksPrivate(written)) return { use: "private", rank: 0 };

  if (alsoAttributes?.test(words)) return { use: namesAPrice(written) ? "private" : "attribute", rank: 0 };

  const core = wordsOf(bare).replace(/^(product|item|variant|g) /, "");
  const near = KNOWN.get(keyOf(core));
  if (near && !isPriceUse(near.use) && !(isClosed && near.use === "published"))
    return { use: near.use, rank: near.rank + 0.5 };
  const price = guessPrice(written);
  if (price) return price;
  if (namesAPrice(written)) return { use: isClosed || /^show/.test(words) ? "ignore" : "private", rank: 0 };

  if (isClosed)
    return { use: WELL_KNOWN.test(core.replace(/^google shopping /, "")) ? "attribute" : "ignore", rank: 0 };
  const visibility = guessVisibility(core);
  if (visibility) return { use: visibility, rank: GUESSED };
  if (MACHINERY.test(wordsOf(bare)))
    return {
      use: /^(image|img|photo)\b/.test(core) && /url|link|src|\d$/.test(core) ? "image" : "ignore",
      rank: GUESSED,
    };
  if (/^\S+ (name|title)$/.test(core) && !/^(colou?r|size|option|file|store|shop|user|customer) /.test(core))
    return { use: "title", rank: GUESSED };
  return { use: "attribute", rank: 0 };
}

/** A known visibility column whose name adds only where the product is shown, or that says only that: "Webshop". */
function guessVisibility(words: string): Use | undefined {
  const rest = keyOf(words.replace(SHOP_WINDOW, ""));
  if (rest === "") return /web|online|i[mn] shop/.test(words) ? "state" : undefined;
  const use = KNOWN.get(rest)?.use;
  return use === "published" || use === "hidden" ? use : undefined;
}

/** A known price column whose name adds only a currency or a word about tax. Prices with tax come first. */
function guessPrice(written: string): { use: Use; rank: number } | undefined {
  const words = wordsOf(written).replace(/^(product|item|variant|g) /, "");
  const rest = words.replace(PRICE_QUALIFIERS, "").split(" ");
  const withoutTax = /\b(ht|net|netto|ex|excl?|exkl|sin|ohne|zzgl|excluding)\b/.test(words);
  const core = new Set(rest.filter((word) => !/^(ht|net|netto|rs|kr|zł|kc|р)$/.test(word) && !currencyIn(word)));
  const known = KNOWN.get([...core].join(""));
  return known && isPriceUse(known.use)
    ? { use: known.use, rank: known.rank + (withoutTax ? GUESSED : 0.5) }
    : undefined;
}

function isPriceUse(use: Use): boolean {
  return use.endsWith("price");
}

/** How strongly a row looks like a header: the number of different uses that its cells name. */
export function headerScore(cells: string[], mapping: Mapping): number {
  const uses = cells
    .filter((cell) => cell.length < 100)
    .map((cell) => mapping.get(keyOf(cell)) ?? KNOWN.get(keyOf(cell.replace(BRACKETS, "")))?.use);
  return new Set(uses.filter(Boolean)).size;
}
