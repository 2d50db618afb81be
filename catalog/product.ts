import { z } from "zod";

const price = z.number().nonnegative();

/** What a product and each of its variants can state about buying it. */
const offerFields = {
  price: price.optional(),
  /** The higher "was" price, during a sale. */
  compareAtPrice: price.optional(),
  /** Absent means in stock. */
  inStock: z.boolean().optional(),
  url: z.string().optional(),
  image: z.string().optional(),
  cartUrl: z.string().optional(),
};

/** A variant takes from its product whatever it leaves out. */
export const variantSchema = z.object({
  id: z.string().min(1),
  options: z.record(z.string(), z.string()),
  ...offerFields,
});

const scalar = z.union([z.string(), z.number(), z.boolean()]);

export const productSchema = z.object({
  id: z.string().min(1),
  title: z.string().min(1),
  description: z.string().optional(),
  /** A path such as "Shoes > Running". */
  category: z.string().optional(),
  currency: z.string().optional(),
  attributes: z.record(z.string(), z.union([scalar, z.array(scalar)])).optional(),
  /** On any scale; higher sells better. */
  popularity: z.number().nonnegative().optional(),
  variants: z.array(variantSchema).optional(),
  ...offerFields,
});

export type Variant = z.infer<typeof variantSchema>;
export type Product = z.infer<typeof productSchema>;
