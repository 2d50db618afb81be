import { Field, isEnglish, lemmaOf, senseIds, senseOf, usesOf, type Use } from "./lexicon.ts";
import { sum } from "./lists.ts";
import { parseAmount, type Amount } from "./quantities.ts";
import { capitalise, fold, spellingKey, wordSet } from "./words.ts";

/** Words that end a noun phrase. */
const LINKERS = wordSet("with without for in on of by from to at into per over under as but that which than w via");
const GRAMMAR = wordSet(`a an the and or has have is are was be been it its this these those you your our we their his
  her will may not no yes non all any each every some more most very so also just only too when while if then both
  other another such up out off about comes come made makes make includes include including using provides x n s de`);
/** Praise and catalog boilerplate, which no shopper chooses by. */
const PUFFERY = wordSet(`new best good great fine super ultra extra premium deluxe luxury quality perfect ideal special
  original ultimate supreme superior pro plus max elite select signature advanced upgraded improved amazing beautiful cute lovely pretty stylish elegant fashionable trendy
  comfortable durable sturdy gentle unique popular
  favorite favourite essential exclusive genuine real true easy nice top-quality high-quality assorted various series
  collection edition model item product brand range line design detail feature warranty disclaimer use only size sized
  color colour colored coloured toned shaped based inspired piece pair pack combo discontinued type style look thing way time day year month
  main additional multiple final actual sample value free note`);

/** "code" has digits but is no amount: a model number or a bare number. */
export type TokenRole = "break" | "linker" | "filler" | "amount" | "code" | "word";

export function isModelCode(text: string): boolean {
  return /\d{3}|\p{L}\d\d|\d\p{L}+\d|^\d[\d.,/ -]*$/u.test(text);
}

/** A distinct token, whatever its case. Dictionary look-ups wait until they are needed. */
export class Token {
  readonly key: string;
  readonly role: TokenRole;
  readonly amount: Amount | undefined;
  readonly spellings: { text: string; count: number }[] = [];
  count = 0;
  private grammar?: Grammar;
  private nounSenses?: number[];

  constructor(
    readonly id: number,
    readonly word: string,
    spelling: string,
  ) {
    this.amount = /\d/.test(word) ? parseAmount(spelling.replace(/\.$/, "")) : undefined;
    this.key = spellingKey(word);
    this.role = this.amount ? "amount" : roleOf(word, this.key);
  }

  /** As the catalog mostly spells it; shouting is kept only for what may be an abbreviation. */
  get label(): string {
    const { text } = this.spellings.reduce((best, other) => (other.count > best.count ? other : best));
    const isShouted = text.length > 4 && text === text.toUpperCase() && this.role === "word" && this.is.english;
    return capitalise(isShouted ? text.toLowerCase() : text);
  }

  /** Its meanings as a noun. */
  get senses(): number[] {
    return (this.nounSenses ??= senseIds(this.word, "noun"));
  }

  get is(): Grammar {
    return (this.grammar ??= grammarOf(this.word));
  }
}

interface Grammar {
  english: boolean;
  noun: boolean;
  mostlyNoun: boolean;
  /** A common noun for something that can be touched. */
  thing: boolean;
  /** An adjective or a past participle. */
  quality: boolean;
  mostlyQuality: boolean;
  /** The dictionary knows it only as the name of a person or a place. */
  name: boolean;
}

const TANGIBLE_FIELDS = new Set<number>([
  Field.animal,
  Field.artifact,
  Field.body,
  Field.food,
  Field.object,
  Field.plant,
  Field.substance,
]);

function grammarOf(word: string): Grammar {
  const last = word.slice(word.lastIndexOf("-") + 1);
  const uses = /\d/.test(last) ? [] : usesOf(last);
  const nouns = uses.filter(({ part }) => part === "noun");
  const common = nouns.filter(({ id }) => senseOf(id).words.some((other) => other === other.toLowerCase()));
  const shareOf = (some: Use[]): number =>
    sum(some.map(({ weight }) => weight)) / sum(uses.map(({ weight }) => weight));
  const adjectives = uses.filter(({ part }) => part === "adj");
  const isParticiple = last.endsWith("ed") && common.length === 0 && lemmaOf(last, "verb") !== undefined;
  const isDerived = isParticiple || (common.length === 0 && /^\p{L}{4,}(able|less|proof)$/u.test(last));
  const quality = isDerived || adjectives.length > 0;
  const tangible = common.filter(({ id }) => TANGIBLE_FIELDS.has(senseOf(id).field));
  return {
    english: quality || uses.length > 0 || (/(s|ed|ing|er|est)$/.test(last) && isEnglish(last)),
    noun: common.length > 0,
    mostlyNoun: common.length > 0 && shareOf(adjectives) < 0.3 && shareOf(common) > 0.15,
    thing: tangible.length > 0 && shareOf(tangible) > 0.02,
    quality,
    mostlyQuality: isDerived || shareOf(adjectives) > 0.4,
    name: nouns.length > 0 && common.length === 0 && !quality,
  };
}

export function roleOf(word: string, key = spellingKey(word)): TokenRole {
  if (key === "") return word === "&" ? "filler" : "break";
  if (LINKERS.has(word)) return "linker";
  if (
    GRAMMAR.has(word) ||
    PUFFERY.has(word) ||
    PUFFERY.has(key) ||
    PUFFERY.has(
      word
        .split("-")
        .at(-1)!
        .replace(/^(free|line)$/, ""),
    ) ||
    /^(\p{L}|ii+|iv)$/u.test(word)
  )
    return "filler";
  return isModelCode(word) ? "code" : "word";
}

export class Vocabulary {
  readonly tokens: Token[] = [];
  private readonly byWord = new Map<string, Token>();
  private readonly bySpelling = new Map<string, { text: string; count: number; token: Token }>();

  /** Counts one more use of the spelling. */
  add(text: string): Token {
    let spelling = this.bySpelling.get(text);
    if (!spelling) {
      const word = fold(text);
      // Case tells five grams from the 5G network.
      const identity = /^[\d.]+G$/.test(text) ? text : word;
      if (!this.byWord.has(identity)) {
        this.byWord.set(identity, new Token(this.tokens.length, word, text));
        this.tokens.push(this.byWord.get(identity)!);
      }
      spelling = { text, count: 0, token: this.byWord.get(identity)! };
      spelling.token.spellings.push(spelling);
      this.bySpelling.set(text, spelling);
    }
    spelling.count++;
    spelling.token.count++;
    return spelling.token;
  }

  /** The word's token, whether or not the catalog's text has it. */
  peek(word: string): Token {
    return this.find(word) ?? new Token(-1, word, word);
  }

  find(word: string): Token | undefined {
    return this.byWord.get(word);
  }
}

/** "No sugar" and "sugar free" say what is absent. */
export function isDenied(tokens: Token[], place: number): boolean {
  const before = tokens[place - 1]?.word;
  return before === "no" || before === "without" || before === "non" || tokens[place + 1]?.word === "free";
}
