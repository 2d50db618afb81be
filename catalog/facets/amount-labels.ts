import { mostCommon, tally } from "./lists.ts";
import { NUMBER_PATTERN, type Unit } from "./quantities.ts";
import type { Token } from "./tokens.ts";

const NUMBER = new RegExp(NUMBER_PATTERN);
const PLURAL_ENDING = /(?<=inch)es|(?<=\p{L}{2})s\b/iu;

/** Writes a catalog's amounts in one way, and tells which of them make good options. */
export class AmountLabels {
  /** How the shop mostly writes each unit, with "{}" for the number. */
  private readonly forms: Map<Unit, string>;
  private readonly uses = new Map<string, number>();

  constructor(measures: Token[]) {
    const forms = new Map<Unit, Map<string, number>>();
    for (const measure of measures.filter((other) => !countsPieces(other))) {
      const { unit } = measure.amount!;
      tally(
        forms.getOrInsertComputed(unit, () => new Map()),
        spellingOf(measure).replace(NUMBER, "{}"),
        measure.count,
      );
      tally(this.uses, unit.dimension, measure.count);
      tally(this.uses, systemOf(unit), measure.count);
    }
    this.forms = new Map([...forms].map(([unit, counts]) => [unit, mostCommon(counts)!]));
  }

  labelOf(measure: Token): string {
    if (countsPieces(measure)) return `${numberOf(measure)}-Piece`;
    const [form, number] = [this.forms.get(measure.amount!.unit)!, numberOf(measure).replace(/^\./, "0.")];
    return (number === "1" ? form.replace(PLURAL_ENDING, "") : form).replace("{}", number);
  }

  /** A list that mixes inches with centimetres is hard to read, so only round sizes in the shop's usual system are named. */
  isKnownByName(measure: Token): boolean {
    const { unit } = measure.amount!;
    if (unit.dimension === "pack") return /^\d+$/.test(numberOf(measure));
    const isUsual = this.uses.get(systemOf(unit))! >= this.uses.get(unit.dimension)! / 2;
    return isUsual && isRound(numberOf(measure));
  }
}

export function spellingOf(measure: Token): string {
  return measure.label.replace(/(?<!\b(in|ft|oz|lb|gal))\.$/, "");
}

/** A "5-piece" set is not five of one thing. */
export function countsPieces({ word, amount }: Token): boolean {
  return amount!.unit.dimension === "pack" && /(piece|pc)s?\.?$/.test(word);
}

function numberOf(measure: Token): string {
  return NUMBER.exec(measure.label)![0];
}

/** "24", "2.5", "7-1/4", "750" and "512", but not "16.12" or "1-17/64". */
function isRound(number: string): boolean {
  if (number.includes("/")) return /\/(2|3|4|8|16)$/.test(number);
  const digits = number.replace(/\D/g, "").replace(/^0+|0+$/g, "");
  return /^(\d{1,2}|\d\d5)$/.test(digits) || Number.isInteger(Math.log2(Number(number)));
}

function systemOf({ dimension, symbol }: Unit): string {
  return `${dimension} ${/(in|ft|yd|oz|lb|qt|gal)$/.test(symbol) ? "imperial" : "metric"}`;
}
