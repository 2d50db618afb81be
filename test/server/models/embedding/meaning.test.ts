import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildIndex } from "../../../../catalog/facets/build.ts";
import { Shelf } from "../../../../catalog/facets/shelf.ts";
import { Meaning, type MeaningOptions } from "../../../../server/models/embedding/meaning.ts";
import { DIMENSIONS } from "../../../../server/models/embedding/model.ts";
import { lessonOf } from "../../../../server/models/embedding/syllabus.ts";

/** A stand-in for the model, to which texts are alike when they share letter pairs. */
function letterPairs(text: string) {
  const vector = new Float32Array(DIMENSIONS).fill(0.3);
  for (let i = 1; i < text.length; i++) vector[(31 * text.charCodeAt(i - 1) + text.charCodeAt(i)) % DIMENSIONS] += 1.5;
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}

const shelfOf = (titles: string[]) =>
  new Shelf(
    buildIndex(
      titles.map((title, i) => ({ id: `p${i}`, title, attributes: { colour: i % 2 ? "Navy" : "Navy blue" } })),
    ),
  );
const TITLES = ["Wool Blanket", "Cotton Blanket", "Desk Lamp", "Floor Lamp"];

let folder: string;
let embedded: string[];
let warnings: string[];

function learn(titles: string[], options: MeaningOptions = {}) {
  const embed = async (texts: readonly string[]) => (embedded.push(...texts), texts.map(letterPairs));
  return new Meaning(shelfOf(titles), {
    embedder: async () => ({ embed }),
    vectorFile: join(folder, "vectors.db"),
    warn: (message) => warnings.push(message),
    ...options,
  });
}

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "whittle-vectors-"));
  [embedded, warnings] = [[], []];
});
afterEach(() => rmSync(folder, { recursive: true }));

test("prepares in the background, then compares labels and finds products", async () => {
  const meaning = learn(TITLES);
  expect(meaning.preparing).toBe(true);
  expect(meaning.similarity("Navy", "Navy blue")).toBeUndefined();
  await meaning.ready;
  expect(meaning.preparing).toBe(false);
  expect(meaning.similarity("Navy", "Navy")).toBeCloseTo(1, 1);
  expect(meaning.similarity("Navy", "Navy blue")).toBeGreaterThan(meaning.similarity("Navy", "Blanket")!);
  expect(meaning.similarity("Navy", "Never seen")).toBeUndefined();
  expect((await meaning.locate("floor lamps"))!("products", 1)[0].products).toEqual([3]);
});

test("after a restart embeds only the texts that are new", async () => {
  const first = learn(TITLES);
  await first.ready;
  const before = new Set(embedded.splice(0));
  const second = learn([...TITLES, "Copper Kettle"]);
  await second.ready;
  expect(embedded.some((text) => text.includes("kettle"))).toBe(true);
  expect(embedded.filter((text) => before.has(text))).toEqual([]);
  expect(second.similarity("Navy", "Blanket")).toBe(first.similarity("Navy", "Blanket"));
});

test("embeds a repeated query once and never stores it", async () => {
  for (const meaning of [learn(TITLES), learn(TITLES)]) {
    await meaning.ready;
    await meaning.locate("a private wish");
    await meaning.locate("a private wish");
  }
  expect(embedded.filter((text) => text === "a private wish")).toHaveLength(2);
});

test("warns once, across reloads, when the model cannot be had", async () => {
  for (let reload = 0; reload < 2; reload++) {
    const meaning = learn(TITLES, { embedder: () => Promise.reject(new Error("no network")) });
    await meaning.ready;
    expect(meaning.preparing).toBe(false);
    expect(await meaning.locate("lamp")).toBeUndefined();
  }
  expect(warnings).toEqual([expect.stringMatching(/no network.*words only/)]);
});

test("works on when its store is damaged", async () => {
  writeFileSync(join(folder, "vectors.db"), "not a database, but long enough to be taken for one".repeat(20));
  const meaning = learn(TITLES);
  await meaning.ready;
  expect(meaning.similarity("Navy", "Navy blue")).toBeDefined();
  expect(warnings).toEqual([expect.stringMatching(/cannot be stored/)]);
});

test("stops embedding when closed", async () => {
  const meaning = learn(TITLES);
  meaning.close();
  await meaning.ready;
  expect(embedded).toEqual([]);
});

test("embeds all of the products or none", () => {
  const titles = Array.from({ length: 6000 }, (_, i) => `Hand Woven Wool Blanket Number ${i}`);
  expect(lessonOf("products", shelfOf(titles.slice(0, 300))).size).toBe(300);
  expect(lessonOf("products", shelfOf(titles)).size).toBe(0);
});
