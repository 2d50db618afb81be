import { Parser } from "htmlparser2";
import { UserError } from "../../errors.ts";
import { cutOff, LIMITS, tooDeep, tooLong } from "../limits.ts";
import { googleFeed } from "../platforms/google.ts";
import type { JsonObject } from "../record.ts";
import type { Records } from "../records.ts";

const ITEM = /^(item|entry|product|offer|shopitem|article|artikel|row|record)$/;
const PROSE = /^(title|name|description|summary|content)$/;

interface Element {
  name: string;
  attributes: Record<string, string>;
  text: string;
  children: Element[];
}

/** Streams the items of an RSS or Atom feed, or of any XML list of products. Declared entities are never expanded. */
export async function readXml(text: AsyncIterable<string>, records: Records): Promise<void> {
  const open: Element[] = [];
  let depth = 0;
  let count = 0;
  let isFeed = false;
  let sinceItem = 0;

  const parser = new Parser(
    {
      onprocessinginstruction(_name, data) {
        if (/!ENTITY/i.test(data))
          throw new UserError("The XML declares entities, which can expand without bound and are not read.");
      },
      onopentag(tag, attributes) {
        const name = tag.slice(tag.indexOf(":") + 1).toLowerCase();
        if (depth++ === 0) isFeed = name === "rss" || name === "feed" || name === "rdf";
        if (depth > LIMITS.nesting) throw tooDeep(`Item ${count + 1}`);
        if (isFeed && name === open[0]?.name) throw new UserError(`Item ${count + 1} has no closing </${tag}>.`);
        if (open.length === 0 && (depth === 1 || !ITEM.test(name))) return;
        const element = { name, attributes, text: "", children: [] };
        open.at(-1)?.children.push(element);
        open.push(element);
      },
      ontext(data) {
        if (open.length > 0) open.at(-1)!.text += data;
      },
      onclosetag() {
        depth--;
        const element = open.pop();
        if (!element) return;
        // HTML that was pasted into a description without escaping keeps its text.
        if (open.slice(1).some(({ name }) => PROSE.test(name))) open.at(-1)!.text += ` ${element.text} `;
        if (open.length > 0) return;
        sinceItem = 0;
        records.add(fieldsOf(element), ++count, isFeed ? googleFeed : undefined);
      },
    },
    { xmlMode: true },
  );

  for await (const chunk of text) {
    if (sinceItem > LIMITS.recordBytes) throw tooLong(`Item ${count + 1}`);
    sinceItem += chunk.length;
    parser.write(chunk);
  }
  if (depth > 0) throw cutOff(`inside the XML, after ${count} whole items`);
  if (count === 0) throw new UserError("The XML has no <item>, <entry> or <product> elements.");
}

/** An element as the JSON that would say the same. Repeated children make a list. */
function fieldsOf({ attributes, children }: Element): JsonObject {
  const lists = new Map<string, unknown[]>();
  for (const child of children) {
    // Atom links to pictures and editors as well as to the page.
    if (child.name === "link" && (child.attributes.rel ?? "alternate") !== "alternate") continue;
    const value = valueOf(child);
    if (!lists.get(child.name)?.push(value)) lists.set(child.name, [value]);
  }
  const fields = [...lists].map(([name, values]) => [
    name,
    values.length === 1 || /^(id|title|link|description|price)$/.test(name) ? values.at(-1) : values,
  ]);
  const own = Object.entries(attributes).filter(([name]) => !/^xml|:/.test(name));
  return Object.fromEntries([...own.map(([name, value]) => [name, copyOf(value)]), ...fields]) as JsonObject;
}

function valueOf(element: Element): unknown {
  const { name, attributes, children } = element;
  if (name === "product_detail") {
    const part = (wanted: string): string => children.find((child) => child.name === wanted)?.text.trim() ?? "";
    return copyOf(`${part("attribute_name")}:${part("attribute_value")}`);
  }
  if (children.length > 0 && !PROSE.test(name)) {
    const fields = fieldsOf(element);
    const isList =
      Object.keys(fields).length === 1 && name.endsWith("s") && name.startsWith(children[0]!.name.slice(0, -1));
    return isList ? [Object.values(fields)[0]].flat() : fields;
  }
  const value = copyOf(element.text.trim() || (attributes.href ?? attributes.url ?? attributes.term ?? ""));
  if (attributes.currency) return `${value} ${attributes.currency}`;
  return attributes.name ? { name: copyOf(attributes.name), value } : value;
}

/** The parser's strings are slices that would keep the whole file in memory. */
function copyOf(slice: string): string {
  return Buffer.from(slice).toString();
}
