import { Tokenizer, TokenParser, TokenType } from "@streamparser/json";
import { messageOf, UserError } from "../../errors.ts";
import { keyOf, remembering } from "../fields/text.ts";
import { cutOff, LIMITS, megabytes, tooDeep, tooLong } from "../limits.ts";
import { isObject, type JsonObject } from "../record.ts";
import type { Records } from "../records.ts";

const WRAPPERS =
  /^(products|items|data|results?|records|rows|hits|entries|catalog(ue)?|feed|response|payload|store|shop|edges|nodes|graph|itemlistelement|produkte|artikel|produits|productos|prodotti|produtos|producten)$/;
const isWrapper = remembering((name) => WRAPPERS.test(keyOf(name)));

/** Whether the text has a whole object on each line, rather than being one document. */
export function isJsonLines(head: string): boolean {
  const lines = head
    .split(/[\r\n]+/, 50)
    .map((line) => line.trim())
    .filter(Boolean);
  return (
    lines.length > 1 &&
    lines[0] !== "{" &&
    lines[0]!.startsWith("{") &&
    lines[1]!.startsWith("{") &&
    !/[[,:]$/.test(lines[0]!)
  );
}

/** A line that is not JSON is skipped, unless it is the last: then the file was cut off. */
export async function readRecordLines(text: AsyncIterable<string>, records: Records): Promise<void> {
  let line = 0;
  let brokenLastLine: number | undefined;
  const read = (json: string): void => {
    line++;
    if (json.length > LIMITS.recordBytes) throw tooLong(`Line ${line}`);
    if (json.trim() === "") return;
    let record: unknown;
    try {
      record = JSON.parse(json);
    } catch {
      brokenLastLine = line;
      return records.reject(line, "it is not valid JSON");
    }
    brokenLastLine = undefined;
    checkDepth(record, `Line ${line}`);
    for (const product of isObject(record) && Array.isArray(record.products) && !record.id ? record.products : [record])
      records.add(product, line);
  };

  let rest = "";
  for await (const chunk of text) {
    const lines = (rest + chunk).split(chunk.includes("\r") || rest.includes("\r") ? /\r\n|\n|\r(?!$)/ : "\n");
    rest = lines.pop()!;
    lines.forEach(read);
    if (rest.length > LIMITS.recordBytes) throw tooLong(`Line ${line + 1}`);
  }
  read(rest);
  if (brokenLastLine) throw cutOff(`with line ${brokenLastLine}, which is not valid JSON`);
}

export function checkDepth(value: unknown, place: string, depth = 1): void {
  if (typeof value !== "object" || value === null) return;
  if (depth > LIMITS.nesting) throw tooDeep(place);
  for (const key in value) checkDepth(value[key as keyof object], place, depth + 1);
}

/** Streams the records of a list, which may stand alone or under names such as "products" and "data". */
export async function readJsonDocument(text: AsyncIterable<string>, records: Records): Promise<void> {
  const tokenizer = new Tokenizer({ stringBufferSize: 0 });
  const parser = new TokenParser({ separator: "" });
  let count = 0;
  let depth = 0;
  let sinceToken = 0;
  let sinceItem = 0;

  tokenizer.onToken = (token) => {
    sinceToken = 0;
    if (token.token === TokenType.LEFT_BRACE || token.token === TokenType.LEFT_BRACKET) depth++;
    else if (token.token === TokenType.RIGHT_BRACE || token.token === TokenType.RIGHT_BRACKET) depth--;
    else if (typeof token.value === "string" && token.value.length > LIMITS.recordBytes)
      throw tooLong(`A text in item ${count + 1}`);
    if (depth > LIMITS.nesting) throw tooDeep(`Item ${count + 1}`);
    parser.write(token);
  };
  parser.onValue = ({ value, parent, stack }) => {
    if (stack.length === 0) {
      if (count === 0 || (isObject(value) && !Object.keys(value).some(isWrapper)))
        for (const record of recordsIn(value)) records.add(record, ++count);
    } else if (
      Array.isArray(parent) &&
      isObject(value) &&
      stack.every(({ key }, level) => level === 0 || (typeof key === "string" && isWrapper(key)))
    ) {
      parent.pop();
      sinceItem = 0;
      const currency = (stack[1]?.value as JsonObject | undefined)?.currency;
      if (typeof currency === "string") value.currency ??= currency;
      records.add(value, ++count);
    } else if (Array.isArray(parent) && stack.length === 1) {
      parent.pop();
      records.add(value, ++count);
    }
  };

  try {
    for await (const chunk of text) {
      if (sinceToken > LIMITS.recordBytes) throw tooLong(`A text in item ${count + 1}`);
      if (sinceItem > LIMITS.unlistedJsonBytes) {
        throw new UserError(
          `More than ${megabytes(LIMITS.unlistedJsonBytes)} of the JSON lie outside a list named "products".`,
        );
      }
      sinceToken += chunk.length;
      sinceItem += chunk.length;
      tokenizer.write(chunk);
    }
    if (depth > 0) throw cutOff(`inside the JSON, after ${count} whole items`);
    tokenizer.end();
  } catch (error) {
    if (!(error instanceof Error) || !/^Token(izer|Parser)Error$/.test(error.constructor.name)) throw error;
    throw new UserError(
      `The JSON is not valid in or after item ${Math.max(count, 1)}: ${messageOf(error).slice(0, 200)}`,
    );
  }
}

/** A document with no list under a usual name: one product, one list under another name, or products by id. */
function recordsIn(document: unknown): unknown[] {
  if (!isObject(document)) return [];
  const entries = Object.entries(document);
  const wrapped = entries.find(([name, value]) => isWrapper(name) && typeof value === "object" && value !== null);
  const isProduct = "@type" in document || entries.some(([name]) => /^(title|name|productname)$/.test(keyOf(name)));
  if (isProduct && !Array.isArray(wrapped?.[1])) return [document];
  if (wrapped) return recordsIn(wrapped[1]);
  if (entries.length === 1 && isObject(document.product)) return [document.product];

  const lists = entries.filter(([, value]) => Array.isArray(value) && value.some(isObject));
  if (lists.length > 1)
    throw new UserError(
      `The JSON has several lists (${lists
        .map(([name]) => name)
        .slice(0, 10)
        .join(", ")}). Name the one to read "products".`,
    );
  if (lists[0]) return lists[0][1] as unknown[];
  return entries.every(([, value]) => isObject(value))
    ? entries.map(([id, value]) => ({ id, ...(value as object) }))
    : [document];
}
