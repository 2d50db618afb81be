import { randomUUID } from "node:crypto";
import { mkdir, open, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Piece } from "./pieces.ts";

// A snapshot is the length of its header in four bytes, the header as JSON, and then the bytes of each piece.
interface Header {
  /** Names all that went into the pieces, this layout included. */
  key: string;
  expiresAt?: number;
  pieces: (Omit<Piece, "bytes"> & { length: number })[];
}

const MAX_READ_BYTES = 1 << 30;

export async function writeSnapshot(path: string, key: string, pieces: Piece[], expiresAt?: number): Promise<void> {
  const header: Header = {
    key,
    expiresAt,
    pieces: pieces.map(({ bytes, ...piece }) => ({ ...piece, length: bytes.byteLength })),
  };
  const json = Buffer.from(JSON.stringify(header));
  const buffers = [Uint32Array.of(json.length).buffer, json, ...pieces.map(({ bytes }) => bytes)];
  const draft = `${path}.${randomUUID()}`;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  try {
    await writeFile(
      draft,
      buffers.map((bytes) => new Uint8Array(bytes as ArrayBuffer)),
      { flush: true },
    );
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Undefined if the snapshot is missing, cut short, of something else, too old or expired. */
export async function readSnapshot(path: string, key: string, maxAgeMs: number): Promise<Piece[] | undefined> {
  const file = await open(path).catch(() => undefined);
  if (!file) return undefined;
  try {
    const { size, mtimeMs } = await file.stat();
    if (Math.abs(Date.now() - mtimeMs) >= maxAgeMs) return undefined;
    let left = size;
    const next = async (length: number): Promise<ArrayBuffer> => {
      if ((left -= length) < 0) throw new Error("The snapshot is cut short.");
      const bytes = new Uint8Array(length);
      for (let done = 0; done < length; done += MAX_READ_BYTES) {
        await file.read(bytes.subarray(done, done + MAX_READ_BYTES));
      }
      return bytes.buffer;
    };
    const [headerLength] = new Uint32Array(await next(4));
    const header = JSON.parse(Buffer.from(await next(headerLength!)).toString()) as Header;
    if (header.key !== key || Date.now() >= (header.expiresAt ?? Infinity)) return undefined;
    const pieces: Piece[] = [];
    for (const { length, ...piece } of header.pieces) pieces.push({ ...piece, bytes: await next(length) });
    return pieces;
  } catch {
    return undefined;
  } finally {
    await file.close();
  }
}
