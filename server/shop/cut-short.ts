import { Shelf } from "../../catalog/facets/shelf.ts";
import type { Delivery } from "./stock.ts";

const SUSPECT_SHARE_KEPT = 0.9;
const TAIL_LENGTH = 3;

/**
 * Whether an update is the old catalog with its end missing, as a writer that died or stalled leaves it.
 * A merchant who removes products removes them from all over, and a whole file ends as the last one did.
 */
export function looksCutShort(old: Delivery, update: Delivery): boolean {
  const [before, after] = [old.stock.index.productIds, update.stock.index.productIds];
  const [oldShelf, newShelf] = [new Shelf(old.stock.index), new Shelf(update.stock.index)];
  const sharesStart = before.slice(0, TAIL_LENGTH).some((id) => newShelf.numberOf(id) !== undefined);
  const addsNothingAtEnd = after.slice(-2).some((id) => oldShelf.numberOf(id) !== undefined);
  if (!sharesStart || !addsNothingAtEnd) return false;

  const lacksLast = (count: number): boolean => before.slice(-count).every((id) => newShelf.numberOf(id) === undefined);
  const stopsMidLine = old.file?.endsInNewline && !update.file?.endsInNewline;
  const skipsMore = update.stock.report.skippedCount > old.stock.report.skippedCount;
  if (stopsMidLine && skipsMore && lacksLast(1)) return true;
  return lacksLast(TAIL_LENGTH) && (stopsMidLine || after.length < SUSPECT_SHARE_KEPT * before.length);
}
