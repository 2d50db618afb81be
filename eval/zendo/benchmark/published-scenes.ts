import { readFile } from "node:fs/promises";
import { z } from "zod";
import { messageOf, UserError } from "../../../catalog/errors.ts";
import { readJsonLines } from "../../harness/json-lines.ts";
import { observe, type Puzzle } from "../game.ts";
import { TESTS } from "../protocol.ts";
import { EXTRA_RULES, PUBLISHED_RULES } from "../rules/published.ts";
import { COLORS, sceneSchema, SIZES } from "../scenes/scene.ts";
import type { Orientation, Scene } from "../types.ts";

const RULES = { ...PUBLISHED_RULES, ...EXTRA_RULES };

export const ruleNameSchema = z.enum(Object.keys(RULES));

const gameSchema = z.object({
  id: ruleNameSchema,
  start: sceneSchema,
  test: z.array(z.object({ blocks: sceneSchema, label: z.boolean() })).length(TESTS),
});

interface GameRow {
  id: string;
  start: Scene;
  test: { blocks: Scene; label: boolean }[];
}

/** Reads the authors' `zendo_cases.json`, or JSON Lines of games in the scene language, by the rule's name. */
export async function readPublishedScenes(path: string): Promise<Map<string, Puzzle>> {
  const rows: GameRow[] = /\.json$/i.test(path) ? await readCases(path) : await readJsonLines(path, gameSchema);
  const puzzles = new Map<string, Puzzle>();
  for (const { id, start, test } of rows) {
    const rule = RULES[id]!;
    const tests = test.map(({ blocks }) => observe(rule, blocks));
    const wrong = tests.findIndex(({ follows }, index) => follows !== test[index]!.label);
    const refuse = (fault: string): UserError => new UserError(`${path}, game "${id}" (${rule.text}): ${fault}.`);
    if (puzzles.has(id)) throw refuse("it appears twice");
    if (!observe(rule, start).follows) throw refuse("the start scene does not follow the rule");
    if (wrong >= 0) throw refuse(`the label of test ${wrong + 1} disagrees with the rule`);
    if (new Set(test.map(({ label }) => label)).size < 2) throw refuse("its tests all have one label");
    puzzles.set(id, { rule, start, tests });
  }
  if (!rows.some(({ id }) => id in PUBLISHED_RULES))
    throw new UserError(`${path} has none of the ten published rules.`);
  return puzzles;
}

/** R wrote a lone index without its array, and lists of equal length as the columns V1, V2 … of one record. */
const contactsSchema = z.union([z.int().transform((index) => [index]), z.array(z.int())]);

const physicalSchema = z
  .object({
    colours: z.array(z.enum(COLORS)),
    sizes: z.array(z.int().min(1).max(3)),
    xpos: z.array(z.number()),
    rotations: z.array(z.number()),
    grounded: z.array(z.boolean()),
    contact: z.union([
      z.array(contactsSchema),
      z
        .tuple([z.record(z.string(), contactsSchema)])
        .transform(([columns]) => Object.keys(columns).map((_, index) => columns[`V${index + 1}`] ?? [])),
    ]),
  })
  .refine(
    (columns) => Object.values(columns).every(({ length }) => length === columns.colours.length),
    "lists differ in length",
  );

const fiveScenesSchema = z
  .array(physicalSchema.transform(sceneOf).pipe(sceneSchema as z.ZodType<Scene, Scene>))
  .length(5);
const casesSchema = z.array(z.object({ t: fiveScenesSchema, f: fiveScenesSchema })).length(10);

async function readCases(path: string): Promise<GameRow[]> {
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(await readFile(path)));
  } catch (error) {
    throw new UserError(`Cannot read ${path} as JSON: ${messageOf(error)}`);
  }
  const cases = casesSchema.safeParse(json);
  if (!cases.success) {
    const { path: place, message } = cases.error.issues[0]!;
    throw new UserError(`${path} is not in the format of zendo_cases.json: at [${place.join(", ")}]: ${message}.`);
  }
  return cases.data.map(({ t, f }, index) => ({
    id: Object.keys(PUBLISHED_RULES)[index]!,
    start: t[0]!,
    test: [
      ...t.slice(1).map((blocks) => ({ blocks, label: true })),
      ...f.slice(1).map((blocks) => ({ blocks, label: false })),
    ],
  }));
}

const RESTING_ANGLES: [Orientation, number][] = [
  ["upright", Math.PI],
  ["left", 1.2475],
  ["right", 5.0375],
];

/** The authors' reading of positions and angles. */
function sceneOf({ colours, sizes, xpos, rotations, grounded, contact }: z.infer<typeof physicalSchema>): Scene {
  const orientations = rotations.map((rotation) => {
    const angle = rotation - 2 * Math.PI * Math.floor(rotation / (2 * Math.PI));
    return RESTING_ANGLES.find(([, resting]) => Math.abs(angle - resting) < Math.PI / 6)?.[0] ?? "strange";
  });
  return colours.map((color, index) => {
    const touching = contact[index]!.filter((other) => other !== index).sort((a, b) => a - b);
    const isBase = (other: number): boolean =>
      grounded[other]! && orientations[other] === "upright" && Math.abs(xpos[other]! - xpos[index]!) < 0.01;
    const perched = orientations[index] === "upright" && !grounded[index];
    return {
      color,
      size: SIZES[sizes[index]! - 1]!,
      orientation: orientations[index]!,
      grounded: grounded[index]!,
      touching,
      stackedOn: (perched ? touching.find(isBase) : undefined) ?? null,
    };
  });
}
