/** The part of pino that Whittle uses. Fields never hold a shopper's text, a conversation's id or a secret. */
export type Log = Record<"debug" | "info" | "warn" | "error", (fields: object, message: string) => void>;

const ignore = (): void => {};

export const SILENT: Log = { debug: ignore, info: ignore, warn: ignore, error: ignore };

/** Warnings and errors as plain lines, for commands that a person watches. */
export const WARNINGS: Log = { ...SILENT, warn: print, error: print };

function print(fields: { cause?: unknown }, message: string): void {
  console.error(fields.cause ? `${message}: ${String(fields.cause)}` : message);
}

/** An error's other properties may quote the data that caused it. */
export function errorFields(error: unknown): object {
  return error instanceof Error ? { cause: error.message, stack: error.stack } : { cause: String(error) };
}
