import type { Observation } from "../../inquiry/belief.ts";
import type { Reason } from "../turn.ts";

/** One thing that the shopper said, over a pool of offers. */
export interface Evidence extends Observation {
  reason(offerClass: number): Reason | undefined;
}

/** The entries of a column over all offers that belong to the pool's. */
export function gather(marks: Uint16Array, pool: Uint32Array): Uint16Array {
  if (pool.length === marks.length) return marks;
  const classes = new Uint16Array(pool.length);
  for (let place = 0; place < pool.length; place++) classes[place] = marks[pool[place]!]!;
  return classes;
}

export function addBits(marks: Uint16Array, offers: Uint32Array, bits: number): void {
  for (let place = 0; place < offers.length; place++) marks[offers[place]!]! |= bits;
}
