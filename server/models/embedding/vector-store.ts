import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { DIMENSIONS } from "./model.ts";

/** A unit vector with a byte for each component, which moves a cosine by less than 0.01. */
export type PackedVector = Int8Array;

const SCALE = 400;
/** About 100 MB: room for ten or more catalogs. The oldest go first. */
const MAX_VECTORS = 200_000;

export function pack(vector: Float32Array): PackedVector {
  const packed = new Int8Array(DIMENSIONS);
  for (let i = 0; i < DIMENSIONS; i++) packed[i] = Math.max(-127, Math.min(127, Math.round(vector[i]! * SCALE)));
  return packed;
}

export function packedCosine(a: PackedVector, b: PackedVector): number {
  let sum = 0;
  for (let i = 0; i < DIMENSIONS; i++) sum += a[i]! * b[i]!;
  return sum / SCALE ** 2;
}

/** Vectors by text, in a file that all of a machine's shops may use at once. */
export class VectorStore {
  private readonly database: DatabaseSync;

  constructor(path: string) {
    mkdirSync(dirname(path), { recursive: true });
    this.database = new DatabaseSync(path, { timeout: 1000 });
    this.database.exec(`
      pragma journal_mode = wal;
      pragma synchronous = normal;
      create table if not exists vectors (text text not null unique, vector blob not null);
      delete from vectors where rowid <= (select max(rowid) from vectors) - ${MAX_VECTORS};
    `);
  }

  find(texts: readonly string[]): [string, PackedVector][] {
    const rows = this.database
      .prepare("select text, vector from vectors where text in (select value from json_each(?))")
      .all(JSON.stringify(texts)) as { text: string; vector: Uint8Array }[];
    return rows.map(({ text, vector }) => [text, new Int8Array(vector)]);
  }

  add(entries: readonly [string, PackedVector][]): void {
    this.database
      .prepare(`insert or ignore into vectors values ${entries.map(() => "(?, ?)").join()}`)
      .run(...entries.flat());
  }

  close(): void {
    this.database.close();
  }
}
