/** Positions count from 1. A number that is not there reads as 0. */

export function itemAt(list: number[], position: number): number {
  return list[position - 1] ?? 0;
}

export function first(list: number[]): number {
  return list[0] ?? 0;
}

export function last(list: number[]): number {
  return list[list.length - 1] ?? 0;
}

export function sum(list: number[]): number {
  return list.reduce((total, item) => total + item, 0);
}

export function product(list: number[]): number {
  return list.reduce((total, item) => total * item, 1);
}

export function maximum(list: number[]): number {
  return list.reduce((most, item) => Math.max(most, item), first(list));
}

export function minimum(list: number[]): number {
  return list.reduce((least, item) => Math.min(least, item), first(list));
}

export function countOf(list: number[], value: number): number {
  return list.reduce((count, item) => (item === value ? count + 1 : count), 0);
}

export function positionOf(list: number[], value: number): number {
  return list.indexOf(value) + 1;
}

export function contains(list: number[], value: number): boolean {
  return list.includes(value);
}

export function listOf(value: number): number[] {
  return [value];
}

export function repeat(value: number, count: number): number[] {
  const list = [];
  while (list.length < count) list.push(value);
  return list;
}

export function range(from: number, to: number): number[] {
  return repeat(from, to - from + 1).map((start, index) => start + index);
}

export function digits(value: number): number[] {
  return Array.from(String(value).replace(/\D/g, ""), Number);
}

export function concatenate(front: number[], back: number[]): number[] {
  return [...front, ...back];
}

export function append(list: number[], value: number): number[] {
  return [...list, value];
}

export function prepend(list: number[], value: number): number[] {
  return [value, ...list];
}

export function insertAt(list: number[], position: number, value: number): number[] {
  return list.toSpliced(position - 1, 0, value);
}

export function replaceAt(list: number[], position: number, value: number): number[] {
  return list.map((item, index) => (index === position - 1 ? value : item));
}

export function removeAt(list: number[], position: number): number[] {
  return list.filter((_, index) => index !== position - 1);
}

export function swap(list: number[], one: number, other: number): number[] {
  return list.map((item, index) => list[index === one - 1 ? other - 1 : index === other - 1 ? one - 1 : index] ?? item);
}

export function without(list: number[], value: number): number[] {
  return list.filter((item) => item !== value);
}

export function reverse(list: number[]): number[] {
  return list.toReversed();
}

export function rotate(list: number[], steps: number): number[] {
  return list.map((item, index) => list.at((index + steps) % list.length) ?? item);
}

export function sort(list: number[]): number[] {
  return list.toSorted((a, b) => a - b);
}

export function sortBy(list: number[], keys: number[]): number[] {
  return pick(
    list,
    positions(list).sort((a, b) => itemAt(keys, a) - itemAt(keys, b)),
  );
}

export function distinct(list: number[]): number[] {
  return list.filter((item, index) => list.indexOf(item) === index);
}

export function positions(list: number[]): number[] {
  return list.map((_, index) => index + 1);
}

export function pick(list: number[], places: number[]): number[] {
  return places.map((position) => itemAt(list, position));
}

export function interleave(odd: number[], even: number[]): number[] {
  const list = [];
  for (let index = 0; index < odd.length && index < even.length; index++) list.push(odd[index]!, even[index]!);
  return list;
}

export function repeatEach(list: number[], counts: number | number[]): number[] {
  const repeated = [];
  for (const [index, item] of list.entries()) repeated.push(...repeat(item, partner(counts, index)));
  return repeated;
}

export function runningSum(list: number[]): number[] {
  let total = 0;
  return list.map((item) => (total += item));
}

export function runningMaximum(list: number[]): number[] {
  let most = -Infinity;
  return list.map((item) => (most = Math.max(most, item)));
}

export function countEach(values: number[], list: number[]): number[] {
  return values.map((value) => countOf(list, value));
}

/** What the item at `index` is paired with: one number for all, or the other list's item in the same place. */
export function partner(other: number | number[], index: number): number {
  return typeof other === "number" ? other : (other[index] ?? 0);
}

export function addEach(list: number[], other: number | number[]): number[] {
  return list.map((item, index) => item + partner(other, index));
}

export function subtractEach(list: number[], other: number | number[]): number[] {
  return list.map((item, index) => item - partner(other, index));
}

export function multiplyEach(list: number[], other: number | number[]): number[] {
  return list.map((item, index) => item * partner(other, index));
}

export function quotientEach(list: number[], divisor: number): number[] {
  return list.map((item) => Math.floor(item / divisor));
}

export function remainderEach(list: number[], divisor: number): number[] {
  return list.map((item) => item - divisor * Math.floor(item / divisor));
}

export function whereEqual(list: number[], other: number | number[]): boolean[] {
  return list.map((item, index) => item === partner(other, index));
}

export function whereGreater(list: number[], other: number | number[]): boolean[] {
  return list.map((item, index) => item > partner(other, index));
}

export function whereLess(list: number[], other: number): boolean[] {
  return list.map((item) => item < other);
}

export function whereMultiple(list: number[], factor: number): boolean[] {
  return list.map((item) => item % factor === 0);
}

export function whereAmong(list: number[], others: number[]): boolean[] {
  return list.map((item) => others.includes(item));
}

export function keep(list: number[], marks: boolean[]): number[] {
  return list.filter((_, index) => marks[index]);
}

export function discard(list: number[], marks: boolean[]): number[] {
  return list.filter((_, index) => !marks[index]);
}

export function takeUntil(list: number[], marks: boolean[]): number[] {
  return marks.includes(true) ? list.slice(0, marks.indexOf(true)) : list;
}

export function replaceWhere(list: number[], marks: boolean[], value: number): number[] {
  return list.map((item, index) => (marks[index] ? value : item));
}

export function countMarks(marks: boolean[]): number {
  return marks.filter(Boolean).length;
}
