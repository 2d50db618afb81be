import { Option } from "commander";
import { z } from "zod";
import { DEFAULT_MAX_TOKENS } from "../eval/induction/conditions.ts";
import { parsedBy, wholeNumber } from "./options.ts";

export const temperature = parsedBy(z.coerce.number().min(0).max(2), "a number from 0 to 2");
export const effort = parsedBy(z.coerce.number().min(0.001).max(10), "a number from 0.001 to 10");

export function oneOf<const Name extends string>(names: readonly Name[]): (text: string) => Name {
  return parsedBy(z.enum(names), `one of ${names.join(", ")}`);
}

/** Parses values that are separated by commas. */
export function listOf<T>(parse: (text: string) => T): (text: string) => T[] {
  return (text) => text.split(",").map((item) => parse(item.trim()));
}

export function maxTokensOption(): Option {
  return new Option("--max-tokens <n>", "the longest reply for one hypothesis")
    .argParser(wholeNumber(16, 100_000))
    .default(DEFAULT_MAX_TOKENS);
}
