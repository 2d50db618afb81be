import { UserError } from "../../catalog/errors.ts";
import type { z } from "zod";
import type { ProblemCode } from "../api/schemas.ts";

/** A request that cannot be met, with a code that programs may rely on. */
export class Refusal extends UserError {
  constructor(
    readonly code: ProblemCode,
    message: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }
}

/** The value as the schema reads it, or a refusal that names the fields at fault. */
export function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues.slice(0, 3).map(({ path, message }) => {
    return (path.length > 0 ? `${path.join(".")}: ${message}` : message).slice(0, 200);
  });
  throw new Refusal("bad-request", `${faults.join("; ")}.`);
}
