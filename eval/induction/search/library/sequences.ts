/**
 * The functions in this folder are copied, as source text, into the hypotheses that use them. So each may call only
 * functions of its own file, declares no named function inside itself, and gives a result for any argument.
 */
export type Sequence = string | number[];

export function join(...parts: Sequence[]): Sequence {
  return typeof parts[0] === "string" ? parts.join("") : (parts.flat() as number[]);
}

export function take(items: Sequence, count: number): Sequence {
  return items.slice(0, Math.max(0, count));
}

export function drop(items: Sequence, count: number): Sequence {
  return items.slice(Math.max(0, count));
}

export function takeLast(items: Sequence, count: number): Sequence {
  return drop(items, items.length - count);
}

export function dropLast(items: Sequence, count: number): Sequence {
  return take(items, items.length - count);
}

export function slice(items: Sequence, first: number, last: number): Sequence {
  return items.slice(Math.max(0, first - 1), Math.max(0, last));
}

export function length(items: Sequence): number {
  return items.length;
}
