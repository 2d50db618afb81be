/** The start and end of the nth match of a global pattern, counted from the end when n is negative. */
export function locate(text: string, pattern: RegExp, n: number): [number, number] {
  const spans: [number, number][] = [];
  pattern.lastIndex = 0;
  for (let found; spans.length !== n && (found = pattern.exec(text));) spans.push([found.index, pattern.lastIndex]);
  return spans.at(n > 0 ? n - 1 : n) ?? (n > 0 ? [text.length, text.length] : [0, 0]);
}

export function match(text: string, pattern: RegExp, n: number): string {
  return text.slice(...locate(text, pattern, n));
}

export function before(text: string, pattern: RegExp, n: number): string {
  return text.slice(0, locate(text, pattern, n)[0]);
}

export function after(text: string, pattern: RegExp, n: number): string {
  return text.slice(locate(text, pattern, n)[1]);
}

export function startingAt(text: string, pattern: RegExp, n: number): string {
  return text.slice(locate(text, pattern, n)[0]);
}

export function endingAt(text: string, pattern: RegExp, n: number): string {
  return text.slice(0, locate(text, pattern, n)[1]);
}

export function field(text: string, separator: RegExp, n: number): string {
  return (text.split(separator).at(n > 0 ? n - 1 : n) ?? "").trim();
}

export function keepAll(text: string, pattern: RegExp): string {
  return (text.match(pattern) ?? []).join("");
}

export function removeAll(text: string, pattern: RegExp): string {
  return text.replace(pattern, "");
}

export function replaceAll(text: string, pattern: RegExp, replacement: string): string {
  return text.replace(pattern, () => replacement);
}

export function joinAll(text: string, pattern: RegExp, separator: string): string {
  return (text.match(pattern) ?? []).join(separator);
}

export function reverseOrder(text: string, pattern: RegExp): string {
  const found = [...(text.match(pattern) ?? [])];
  return text.replace(pattern, () => found.pop()!);
}

export function upperCaseEach(text: string, pattern: RegExp): string {
  return text.replace(pattern, (found) => found.toUpperCase());
}

export function capitaliseEach(text: string, pattern: RegExp): string {
  return text.replace(pattern, (found) => capitalise(found));
}

export function countMatches(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

export function hasMatch(text: string, pattern: RegExp): boolean {
  return text.search(pattern) >= 0;
}

export function upperCase(text: string): string {
  return text.toUpperCase();
}

export function lowerCase(text: string): string {
  return text.toLowerCase();
}

export function capitalise(text: string): string {
  return text.toLowerCase().replace(/\p{L}/u, (letter) => letter.toUpperCase());
}

export function titleCase(text: string): string {
  return capitaliseEach(text, /\p{L}+/gu);
}

export function swapCase(text: string): string {
  return Array.from(text, (char) => (char === char.toLowerCase() ? char.toUpperCase() : char.toLowerCase())).join("");
}

export function trim(text: string): string {
  return text.trim();
}

export function backwards(text: string): string {
  return [...text].reverse().join("");
}

export function everyNth(text: string, step: number): string {
  return [...text].filter((_, index) => index % step === 0).join("");
}

export function toNumber(text: string): number {
  return Number(text);
}

export function toText(value: number): string {
  return String(value);
}
