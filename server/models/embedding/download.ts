import { createHash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { showProgress } from "../../progress.ts";

const STALL_MS = 30_000;

export interface RemoteFile {
  url: string;
  bytes: number;
  sha256: string;
}

/** Readers, in this process or another, see the whole file or none. */
async function writeWhole(path: string, data: Uint8Array[]): Promise<void> {
  const draft = `${path}.${randomUUID()}.part`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(draft, data);
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Fetches the files that are not yet at their paths, under one progress bar. */
export async function downloadOnce(label: string, filesByPath: ReadonlyMap<string, RemoteFile>): Promise<void> {
  const missing = [...filesByPath].filter(([path]) => !existsSync(path));
  if (missing.length === 0) return;
  const totalBytes = missing.reduce((sum, [, file]) => sum + file.bytes, 0);
  const progress = showProgress(`${label} (kB)`, Math.round(totalBytes / 1000));
  let doneBytes = 0;
  try {
    for (const [path, file] of missing) {
      await writeWhole(
        path,
        await fetchChecked(file, (bytes) => progress.update(Math.round((doneBytes += bytes) / 1000))),
      );
    }
  } finally {
    progress.stop();
  }
}

async function fetchChecked(file: RemoteFile, onBytes: (count: number) => void): Promise<Uint8Array[]> {
  const stall = new AbortController();
  const timer = setTimeout(() => stall.abort(new Error(`${file.url} sent nothing for ${STALL_MS / 1000} s`)), STALL_MS);
  try {
    const response = await fetch(file.url, { signal: stall.signal });
    if (!response.ok || !response.body) throw new Error(`${file.url} answered ${response.status}`);
    const chunks: Uint8Array[] = [];
    const hash = createHash("sha256");
    let received = 0;
    for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
      timer.refresh();
      hash.update(chunk);
      chunks.push(chunk);
      onBytes(chunk.length);
      if ((received += chunk.length) > file.bytes) break;
    }
    if (hash.digest("hex") !== file.sha256) throw new Error(`${file.url} is not the expected file`);
    return chunks;
  } finally {
    clearTimeout(timer);
  }
}
