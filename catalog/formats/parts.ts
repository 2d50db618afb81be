import type { AttributeGate } from "./attributes.ts";
import type { Listing } from "./listing.ts";
import type { Row } from "./row.ts";

/** A product's own row, with the variants that have been read for it so far. */
export interface Owner {
  product: Listing;
  row: Row;
  variants: Listing[];
}

/** How a platform writes the rows below a product that hold its variants, pictures and the like. */
export interface Parts {
  isPart(row: Row): boolean;
  /** Completes a variant from its product. For any other part, changes the product and says what the row was. */
  attach(part: Listing, row: Row, owner: Owner, gate: AttributeGate): string | void;
}
