import type { Observation } from "../../inquiry/belief.ts";
import type { Reason } from "../turn.ts";

/** One thing that the shopper said, over a pool of offers. */
export interface Evidence extends Observation {
  reasonAt(place: number): Reason | undefined;
}
