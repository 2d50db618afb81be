export function choose<T>(condition: boolean, then: T, otherwise: T): T {
  return condition ? then : otherwise;
}

export function add(a: number, b: number): number {
  return a + b;
}

export function subtract(a: number, b: number): number {
  return a - b;
}

export function multiply(a: number, b: number): number {
  return a * b;
}

export function divide(a: number, b: number): number {
  return a / b;
}

export function remainder(a: number, b: number): number {
  return a - b * Math.floor(a / b);
}

export function power(a: number, b: number): number {
  return a ** b;
}

export function floor(a: number): number {
  return Math.floor(a);
}

export function absolute(a: number): number {
  return Math.abs(a);
}

export function smaller(a: number, b: number): number {
  return Math.min(a, b);
}

export function larger(a: number, b: number): number {
  return Math.max(a, b);
}

export function equals(a: number, b: number): boolean {
  return a === b;
}

export function isLess(a: number, b: number): boolean {
  return a < b;
}

export function isBetween(n: number, [low, high]: [number, number]): boolean {
  return low <= n && n <= high;
}

export function isEven(n: number): boolean {
  return n % 2 === 0;
}

export function isOdd(n: number): boolean {
  return Math.abs(n % 2) === 1;
}

export function isMultiple(n: number, factor: number): boolean {
  return n % factor === 0;
}

export function isPower(n: number, base: number): boolean {
  return base ** Math.round(Math.log(n) / Math.log(base)) === n;
}

export function isSquare(n: number): boolean {
  return Number.isInteger(Math.sqrt(n));
}

export function isCube(n: number): boolean {
  return Math.round(Math.cbrt(n)) ** 3 === n;
}

export function isPrime(n: number): boolean {
  for (let factor = 2; factor * factor <= n; factor++) if (n % factor === 0) return false;
  return n > 1 && Number.isInteger(n);
}

export function hasDigit(n: number, digit: number): boolean {
  return String(n).includes(String(digit));
}

export function endsIn(n: number, digit: number): boolean {
  return n % 10 === digit;
}

export function not(a: boolean): boolean {
  return !a;
}

export function both(a: boolean, b: boolean): boolean {
  return a && b;
}
