import { ATTRIBUTE_PREFIX } from "./fields/columns.ts";
import { keyOf, remembering } from "./fields/text.ts";
import type { Cell } from "./row.ts";

export type JsonObject = Record<string, unknown>;
type Scalar = string | number | boolean;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isScalar(value: unknown): value is Scalar {
  return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
}

/** A nested record laid out as a row. */
export interface FlatRecord {
  names: string[];
  cells: Cell[];
  variants: JsonObject[];
  options: [name: string, value: string][];
}

const kindOf = remembering((name) => {
  const key = keyOf(name);
  if (/^(variants?|variations?|skus)$/.test(key)) return "variants";
  if (/^(options|selectedoptions)$/.test(key)) return "options";
  if (/^(attributes?|specs|specifications?|properties|features|details|params?|customfields)$/.test(key))
    return "attributes";
  // Their fields are the record's own: {"pricing": {"price": 5}}.
  if (/^(fields|pricing|prices|dimensions|node)$/.test(key)) return "wrapper";
  return /^(reviews?|shipping|tax|related.*|metadata|links)$/.test(key) ? "unrelated" : undefined;
});

export function flatten(record: JsonObject): FlatRecord {
  const flat: FlatRecord = { names: [], cells: [], variants: [], options: [] };
  addFields(flat, record, "");
  return flat;
}

function addFields(flat: FlatRecord, record: JsonObject, prefix: string): void {
  for (const [key, value] of Object.entries(record)) {
    const name = prefix + key;
    if (value == null) continue;
    if (typeof value !== "object") addCell(flat, name, value);
    else addNested(flat, name, value, prefix ? undefined : kindOf(key));
  }
}

function addNested(flat: FlatRecord, name: string, value: object, kind: ReturnType<typeof kindOf>): void {
  if (kind === "unrelated") return;
  if (Array.isArray(value) && value.every(isScalar)) return addCell(flat, name, value);
  if (kind === "variants") {
    // XML wraps a list: <variants><variant>…</variant></variants>.
    const inner = isObject(value) ? (value.variant ?? value.variation ?? value) : value;
    flat.variants = [inner].flat().filter(isObject);
  } else if (kind === "options") {
    for (const [option, choice] of pairsOf(value)) {
      if (isScalar(choice)) flat.options.push([option, String(choice)]);
      else addCell(flat, ATTRIBUTE_PREFIX + option, choice);
    }
  } else if (kind === "attributes") {
    for (const [attribute, item] of pairsOf(value)) {
      if (isObject(item)) addFields(flat, item, `${ATTRIBUTE_PREFIX}${attribute} `);
      else addCell(flat, ATTRIBUTE_PREFIX + attribute, item);
    }
  } else if (isObject(value)) {
    const main = mainValue(value);
    if (kind === "wrapper" || main === undefined) return addFields(flat, value, kind === "wrapper" ? "" : `${name} `);
    addCell(flat, name, isScalar(value.unit) ? `${main} ${value.unit}` : main);
    if (/^price$/i.test(name))
      addCell(flat, "price currency", value.currency ?? value.currencyCode ?? value.currency_code);
  } else if (Array.isArray(value)) {
    addCell(
      flat,
      name,
      value.map((item: unknown) => (isObject(item) ? mainValue(item) : item)),
    );
  }
}

function addCell(flat: FlatRecord, name: string, value: unknown): void {
  const cell = Array.isArray(value) ? value.filter(isScalar) : isScalar(value) ? value : [];
  if (Array.isArray(cell) && cell.length === 0) return;
  flat.names.push(name);
  flat.cells.push(cell);
}

/** What an object such as {"amount": 5}, {"name": "Acme"} or {"src": "a.jpg"} stands for. */
function mainValue(value: JsonObject): Scalar | undefined {
  return [value.src, value.href, value.amount, value.value, value.name, value.title, value.url, value.en].find(
    isScalar,
  );
}

/** The entries of {"color": "red"}, or of [{"name": "color", "value": "red"}]. */
function pairsOf(value: object): [string, unknown][] {
  const isPair = isObject(value) && "name" in value && "value" in value;
  if (!Array.isArray(value) && !isPair) return Object.entries(value);
  return [value].flat().flatMap((pair: unknown) => {
    if (!isObject(pair) || (pair.visible === false && !pair.variation)) return [];
    const name = pair.name ?? pair.key ?? pair.label;
    return typeof name === "string" ? [[name, pair.value ?? pair.values ?? pair.option ?? pair.options]] : [];
  });
}
