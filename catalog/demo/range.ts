import type { Colour, Drawing } from "./pictures.ts";

/** One design in a range: what it is called, its usual price, material and use, a blurb, and features it always has. */
type Style = [noun: string, price: number, material: string, bestFor: string, blurb: string, ...features: string[]];

/** A type of product, from which the shop makes several products for each style. */
export interface Range {
  category: string;
  drawing: Drawing;
  brands: string[];
  colours: Colour[];
  sizes?: string[];
  styles: Style[];
  /** Attributes of which a product has one value. */
  choices?: Record<string, string[]>;
  /** The same, where later values cost more. */
  grades?: Record<string, string[]>;
  /** Features that some products have, each with the sentence that tells of it. */
  extras: Record<string, string>;
}
