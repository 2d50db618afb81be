import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { Unzip, UnzipInflate } from "fflate";
import { messageOf, UserError } from "../../errors.ts";
import { cutOff, LIMITS, MEGABYTE, megabytes } from "../limits.ts";

const SLICE_BYTES = 8192;
const END_OF_DIRECTORY = Buffer.from("PK\x05\x06", "latin1");

function checkExpansion(unpacked: number, packed: number, limit: number): void {
  if (unpacked > limit) throw new UserError(`The file unpacks to more than the limit of ${megabytes(limit)}.`);
  if (unpacked > 16 * MEGABYTE + packed * LIMITS.expansion) {
    throw new UserError(`The file unpacks to more than the limit of ${LIMITS.expansion} times its size.`);
  }
}

export async function* gunzip(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const inflater = createGunzip({ chunkSize: 65_536 });
  let unpacked = 0;
  try {
    // Errors arrive through the iteration.
    for await (const chunk of pipeline(Readable.from(chunks), inflater, () => {}) as AsyncIterable<Buffer>) {
      checkExpansion((unpacked += chunk.length), inflater.bytesWritten, LIMITS.sourceBytes);
      yield chunk;
    }
  } catch (error) {
    const isZlibError = (error as NodeJS.ErrnoException).code?.toString().startsWith("Z_");
    throw isZlibError ? new UserError(`The gzip file is damaged or cut off: ${messageOf(error)}.`) : error;
  }
}

/** The archive and its files by name. Sizes are counted as they unpack, since the stated ones may lie. */
export async function unzip(chunks: AsyncIterable<Buffer>): Promise<{ archive: Buffer; files: Map<string, Buffer> }> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    checkExpansion((size += chunk.length), size, LIMITS.archiveBytes);
    parts.push(chunk);
  }
  const archive = Buffer.concat(parts);
  if (!archive.subarray(-70_000).includes(END_OF_DIRECTORY)) throw cutOff("before the zip directory");

  const files = new Map<string, Buffer>();
  let unpacked = 0;
  const reader = new Unzip((file) => {
    const pieces: Uint8Array[] = [];
    file.ondata = (error, piece, isLast) => {
      if (error) throw error;
      checkExpansion((unpacked += piece.length), size, LIMITS.archiveBytes);
      pieces.push(piece);
      if (isLast) files.set(file.name, Buffer.concat(pieces));
    };
    file.start();
  });
  reader.register(UnzipInflate);
  try {
    for (let at = 0; at < size; at += SLICE_BYTES)
      reader.push(archive.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= size);
  } catch (error) {
    throw error instanceof UserError ? error : new UserError(`The zip file is damaged: ${messageOf(error)}.`);
  }
  return { archive, files };
}
