import { z } from "zod";

const count = z.number().int().nonnegative();

const remarkSchema = z.object({
  /** "line 12", "row 12" or "product 12". */
  place: z.string(),
  title: z.string().optional(),
  reason: z.string(),
});

/** What an import did. It names drafts and private columns, so it is for the merchant alone. */
export const importReportSchema = z.object({
  format: z.string(),
  /** Rows, lines or items in the source. */
  records: count,
  products: count,
  variants: count,
  outOfStock: count,
  /** What became of each column or field that was used: "price", "attribute", and so on. */
  columns: z.array(z.object({ name: z.string(), use: z.string() })),
  /** Columns and fields that look internal, and so were left out. */
  withheld: z.array(z.string()),
  /** Records that were left out. The list stops at 10,000; the count does not. */
  skipped: z.array(remarkSchema),
  skippedCount: count,
  /** Records that were kept although a part of them could not be used. */
  warnings: z.array(remarkSchema),
  warningCount: count,
  /** When a sale next starts or ends, so that reading the same source would give other prices. */
  pricesChangeAt: z.iso.datetime().optional(),
});

export type ImportReport = z.infer<typeof importReportSchema>;
export type Remark = z.infer<typeof remarkSchema>;
