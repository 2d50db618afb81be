import { UserError } from "../errors.ts";
import type { Product } from "../product.ts";
import { LIMITS } from "./limits.ts";
import type { ImportReport, Remark } from "./report.ts";

const MOST_REMARKS = 10_000;
const FAULTS_TOLERATED = 10;

/** Collects the report as an import goes. A place is a number in the source's unit: a line, a row or an item. */
export class Ledger {
  format = "";
  unit = "line";
  readonly withheld = new Set<string>();
  readonly columns = new Map<string, string>();
  private readonly skipped = new Remarks();
  private readonly warnings = new Remarks();
  private records = 0;
  private faults = 0;
  private firstFault = "";

  describe(place: number): string {
    return `${this.unit} ${place}`;
  }

  countRecord(): void {
    if (++this.records > LIMITS.records) {
      throw new UserError(`There are more records than the limit of ${LIMITS.records.toLocaleString("en")}.`);
    }
  }

  /** Leaves out a sound record, such as a draft. */
  skip(place: number, reason: string, title?: string): void {
    this.skipped.add(place, reason, title);
  }

  /** Leaves out a record that cannot be read. */
  reject(place: number, reason: string, title?: string): void {
    if (this.faults++ === 0) this.firstFault = `${this.describe(place)}: ${reason}`;
    this.skip(place, reason, title);
  }

  warn(place: number, reason: string, title?: string): void {
    this.warnings.add(place, reason, title);
  }

  /** Throws if what was read is not fit to be a catalog. */
  report(products: Product[], pricesChangeAt?: Date): ImportReport {
    const skipped = this.list(this.skipped);
    if (this.withheld.size > 0 && products.every((product) => product.price === undefined)) {
      this.warn(1, 'no product has a price; if a withheld column is the selling price, use --column "NAME=price"');
    }
    if (products.length === 0) {
      const why = skipped[0] && ` Every record was skipped; ${skipped[0].place}: ${skipped[0].reason}.`;
      throw new UserError(`There are no products to show.${why ?? ""}`);
    }
    if (this.faults > Math.max(FAULTS_TOLERATED, this.records / 2)) {
      throw new UserError(`${this.faults} of ${this.records} records cannot be read; ${this.firstFault}.`);
    }
    return {
      format: this.format,
      records: this.records,
      products: products.length,
      variants: products.reduce((sum, product) => sum + (product.variants?.length ?? 0), 0),
      outOfStock: products.reduce((sum, product) => sum + Number(product.inStock === false), 0),
      columns: [...this.columns].filter(([name]) => !this.withheld.has(name)).map(([name, use]) => ({ name, use })),
      withheld: [...this.withheld],
      skipped,
      skippedCount: this.skipped.count,
      warnings: this.list(this.warnings),
      warningCount: this.warnings.count,
      ...(pricesChangeAt && { pricesChangeAt: pricesChangeAt.toISOString() }),
    };
  }

  private list({ kept }: Remarks): Remark[] {
    return kept
      .sort((a, b) => a.place - b.place)
      .map(({ place, reason, title }) => ({ place: this.describe(place), ...(title && { title }), reason }));
  }
}

class Remarks {
  count = 0;
  readonly kept: { place: number; reason: string; title?: string }[] = [];

  add(place: number, reason: string, title?: string): void {
    if (this.count++ < MOST_REMARKS) this.kept.push({ place, reason, title: title?.slice(0, 200) });
  }
}
