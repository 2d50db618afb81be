import { isDeepStrictEqual } from "node:util";
import { UserError } from "../../catalog/errors.ts";
import { Shelf } from "../../catalog/facets/shelf.ts";
import type { Delivery } from "./stock.ts";

const SUSPECT_SHARE_KEPT = 2 / 3;
const TAIL_LENGTH = 3;

/** Refuses an update that looks half-written, unless it comes twice: an accident seldom stops at the same product. */
export class CutShortGuard {
  #refused?: { products: number; stamp?: string };

  check(old: Delivery, update: Delivery): void {
    const [earlier, { products }, stamp] = [this.#refused, update.stock.report, update.file?.stamp];
    const isRepeated = earlier?.products === products && (stamp === undefined || stamp !== earlier.stamp);
    this.#refused = !isRepeated && looksCutShort(old, update) ? { products, stamp } : undefined;
    if (!this.#refused) return;
    throw new UserError(
      `It looks half-written: it stops after ${products} of the ${old.stock.report.products} products. ` +
        `If that is meant, ${stamp ? "save the file again or " : ""}reload from the console.`,
    );
  }
}

/**
 * Whether an update is the old catalog with its end missing, as a writer that died or stalled leaves it. Merchants
 * delete last rows too, so it must also have lost a great many products or stop in the middle of one.
 */
function looksCutShort(old: Delivery, update: Delivery): boolean {
  const [before, after] = [old.stock.index.productIds, update.stock.index.productIds];
  const [oldShelf, newShelf] = [new Shelf(old.stock.index), new Shelf(update.stock.index)];
  const sharesStart = before.slice(0, TAIL_LENGTH).some((id) => newShelf.numberOf(id) !== undefined);
  const addsNothingAtEnd = after.slice(-2).some((id) => oldShelf.numberOf(id) !== undefined);
  const lacksLast = (count: number): boolean => before.slice(-count).every((id) => newShelf.numberOf(id) === undefined);
  if (!sharesStart || !addsNothingAtEnd || !lacksLast(1)) return false;
  if (lacksLast(TAIL_LENGTH) && after.length < SUSPECT_SHARE_KEPT * before.length) return true;

  // Some editors drop the final newline, so that alone is no sign.
  const last = after.at(-1)!;
  const isDamaged =
    update.stock.report.skippedCount > old.stock.report.skippedCount ||
    !isDeepStrictEqual(oldShelf.find(last), newShelf.find(last));
  return isDamaged && !!old.file?.endsInNewline && !update.file?.endsInNewline;
}
