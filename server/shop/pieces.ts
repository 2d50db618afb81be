import { setImmediate } from "node:timers/promises";
import { deserialize, serialize } from "node:v8";

const TYPED_ARRAYS = {
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
};
const ITEMS_IN_A_SLICE = 10_000;

/** A part of a large object. Its bytes pass between threads, and to and from a file, without being copied. */
export interface Piece {
  path: string[];
  form: keyof typeof TYPED_ARRAYS | "slice" | "value";
  bytes: ArrayBuffer;
}

/** Cuts plain data up, so that the thread that serves shoppers never has to decode much of it at once. */
export function toPieces(value: unknown, path: string[] = []): Piece[] {
  const encoded = (part: unknown): ArrayBuffer => new Uint8Array(serialize(part)).buffer;
  if (ArrayBuffer.isView(value)) {
    const { buffer, byteOffset, byteLength } = value;
    const form = Buffer.isBuffer(value) ? "Uint8Array" : (value.constructor.name as Piece["form"]);
    const bytes = byteLength === buffer.byteLength ? buffer : buffer.slice(byteOffset, byteOffset + byteLength);
    return [{ path, form, bytes: bytes as ArrayBuffer }];
  }
  if (Array.isArray(value)) {
    const slices = Array.from({ length: Math.ceil(value.length / ITEMS_IN_A_SLICE) }, (_, place): Piece => {
      const start = place * ITEMS_IN_A_SLICE;
      return { path, form: "slice", bytes: encoded(value.slice(start, start + ITEMS_IN_A_SLICE)) };
    });
    return [{ path, form: "value", bytes: encoded([]) }, ...slices];
  }
  if (Object.prototype.toString.call(value) !== "[object Object]")
    return [{ path, form: "value", bytes: encoded(value) }];
  const fields = Object.entries(value as object).flatMap(([name, field]) => toPieces(field, [...path, name]));
  return [{ path, form: "value", bytes: encoded({}) }, ...fields];
}

export async function fromPieces<T>(pieces: Piece[]): Promise<T> {
  type Holder = Record<string, unknown>;
  const root: Holder = {};
  for (const { path, form, bytes } of pieces) {
    const names = ["whole", ...path];
    const name = names.pop()!;
    const holder = names.reduce((outer, inner) => outer[inner] as Holder, root);
    if (form === "slice") {
      (holder[name] as unknown[]).push(...deserialize(new Uint8Array(bytes)));
      await setImmediate();
    } else {
      holder[name] = form === "value" ? deserialize(new Uint8Array(bytes)) : new TYPED_ARRAYS[form](bytes);
    }
  }
  return root.whole as T;
}
