export const DAY_MS = 86_400_000;

/** The day in UTC, as tables hold it. */
export function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

/** Outside text, fit for an indexed column. PostgreSQL refuses NUL. */
export function columnText(text: string): string {
  return text.slice(0, 200).replaceAll("\0", " ");
}
