import { existsSync } from "node:fs";
import { cachePath } from "../../paths.ts";
import { downloadOnce } from "./download.ts";

export const MODEL_NAME = "Xenova/all-MiniLM-L6-v2";
export const DIMENSIONS = 384;

const FILES = [
  {
    name: "tokenizer.json",
    bytes: 711_661,
    sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
  },
  {
    name: "onnx/model_quantized.onnx",
    bytes: 22_972_370,
    sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
  },
] as const;

export function modelPath(name: (typeof FILES)[number]["name"]): string {
  return cachePath("models", MODEL_NAME, name);
}

export function isModelDownloaded(): boolean {
  return FILES.every(({ name }) => existsSync(modelPath(name)));
}

/** HF_ENDPOINT names a mirror, as it does for Hugging Face's own clients. */
export function downloadModel(): Promise<void> {
  const folder = `${process.env.HF_ENDPOINT ?? "https://huggingface.co"}/${MODEL_NAME}/resolve/main`;
  const files = FILES.map((file) => [modelPath(file.name), { ...file, url: `${folder}/${file.name}` }] as const);
  return downloadOnce("Downloading the embedded model", new Map(files));
}

/** A view of one of the vectors that lie one after another in `vectors`. */
export function vectorAt(vectors: Float32Array, index: number): Float32Array {
  return vectors.subarray(index * DIMENSIONS, (index + 1) * DIMENSIONS);
}
