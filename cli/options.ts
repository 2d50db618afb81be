import { InvalidArgumentError } from "commander";
import { z } from "zod";

/** Parses a flag's value with a schema; `expected` completes the sentence "Expected …". */
export function parsedBy<T>(schema: z.ZodType<T>, expected: string): (text: string) => T {
  return (text) => {
    const result = schema.safeParse(text);
    if (!result.success || text.trim() === "") throw new InvalidArgumentError(`Expected ${expected}.`);
    return result.data;
  };
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return parsedBy(z.coerce.number().int().min(min).max(max), `a whole number from ${min} to ${max}`);
}
