import { messageOf } from "../../catalog/errors.ts";

const DISK_FULL = /^(sqlite 13|ENOSPC|EDQUOT|53100)$/;
const DAMAGED = /^(sqlite (11|26)|XX00[12])$/;
// SQLite's busy, locked, no memory, read-only, I/O error and cannot open.
// PostgreSQL's classes: connection, rollback, resources, operator, system; and a read-only standby.
const OUT_OF_REACH = /^(sqlite (5|6|7|8|10|14)|(08|40|53|57|58)...|25006|E(?!RR_)[A-Z_]+)$/;
// The pg client gives these no code.
const CONNECTION_LOST = /^Connection terminated|^timeout exceeded when trying to connect|is not queryable$/;

/** Names the trouble if the error is the database's or the disk's, and not Whittle's. */
export function outageOf(error: unknown): string | undefined {
  const code = codeOf(error);
  if (DISK_FULL.test(code)) return "The server's disk is full.";
  if (DAMAGED.test(code)) return "The database is damaged, and needs restoring from a backup.";
  const isOutOfReach = OUT_OF_REACH.test(code) || CONNECTION_LOST.test(messageOf(error));
  return isOutOfReach ? "The database cannot be used just now." : undefined;
}

function codeOf(error: unknown): string {
  const { code, errcode } = (error ?? {}) as { code?: unknown; errcode?: number };
  // The low byte of SQLite's extended result code is its primary one.
  return code === "ERR_SQLITE_ERROR" ? `sqlite ${errcode! & 0xff}` : String(code);
}
