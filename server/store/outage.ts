import { messageOf } from "../../catalog/errors.ts";

const DISK_FULL = /^(SQLITE_FULL|ENOSPC|EDQUOT|53100)$/;
// PostgreSQL's classes: connection, rollback, resources, operator, system; and a read-only standby.
const OUT_OF_REACH =
  /^(SQLITE_(IOERR|BUSY|LOCKED|CANTOPEN|READONLY|NOMEM)|(08|40|53|57|58)...$|25006$|E(?!RR_)[A-Z_]+$)/;
// The pg client gives these no code.
const CONNECTION_LOST = /^Connection terminated|^timeout exceeded when trying to connect|is not queryable$/;

/** Names the trouble if the error is the database's or the disk's, and so may pass by itself. */
export function outageOf(error: unknown): string | undefined {
  const code = String((error as { code?: unknown } | undefined)?.code);
  if (DISK_FULL.test(code)) return "The server's disk is full.";
  const isOutOfReach = OUT_OF_REACH.test(code) || CONNECTION_LOST.test(messageOf(error));
  return isOutOfReach ? "The database cannot be used just now." : undefined;
}
