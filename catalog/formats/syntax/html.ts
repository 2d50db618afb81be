import { Parser } from "htmlparser2";
import { UserError } from "../../errors.ts";
import { LIMITS, tooLong } from "../limits.ts";

/** The JSON-LD blocks of a saved web page, as one JSON list. */
export async function* jsonLdIn(html: AsyncIterable<string>): AsyncGenerator<string> {
  const blocks: string[] = [];
  let isInside = false;
  const parser = new Parser({
    onopentag(tag, { type }) {
      isInside = tag === "script" && type?.toLowerCase() === "application/ld+json";
      if (isInside) blocks.push("");
    },
    ontext(text) {
      if (isInside) blocks[blocks.length - 1] += text;
    },
    onclosetag() {
      isInside = false;
    },
  });
  let length = 0;
  for await (const chunk of html) {
    if ((length += chunk.length) > LIMITS.recordBytes) throw tooLong("The web page");
    parser.write(chunk);
  }
  if (blocks.length === 0) throw new UserError("This is a web page without product data, not a product export.");
  yield `[${blocks.map((block) => `{"@graph":${block.trim() || "[]"}}`).join(",")}]`;
}
