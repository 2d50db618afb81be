import { isAscii } from "node:buffer";
import chardet from "chardet";
import iconv from "iconv-lite";
import { UserError } from "../../errors.ts";

/** Turns bytes into text. All encodings agree on ASCII, so the choice waits for the first chunk that has more. */
export async function* decode(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let decoder: ReturnType<typeof iconv.getDecoder> | undefined;
  for await (const chunk of chunks) {
    if (!decoder && !isAscii(chunk)) {
      const encoding = chardet.detect(telling(chunk)) ?? "";
      if (!iconv.encodingExists(encoding))
        throw new UserError("The file is not text in a known encoding. Save it as UTF-8.");
      decoder = iconv.getDecoder(encoding);
    }
    yield decoder?.write(chunk) ?? chunk.toString("latin1");
  }
  yield decoder?.end() ?? "";
}

/** The bytes around the accents, repeated: chardet takes UTF-8 with fewer than four of them for Latin-1. */
function telling(chunk: Buffer): Buffer {
  const shorten = (run: string): string => (run.length > 120 ? run.slice(0, 60) + run.slice(-60) : run);
  const text = chunk.toString("latin1").replace(/[^\x80-\xff]+/g, shorten);
  const whole = text.slice(0, 8000).replace(/(?<=.{1000})[\x80-\xff]{1,500}$/s, "");
  return Buffer.from(whole.repeat(4), "latin1");
}
