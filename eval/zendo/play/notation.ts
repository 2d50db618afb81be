import { UserError } from "../../../catalog/errors.ts";
import { withContact } from "../scenes/edit.ts";
import { COLORS, MAX_BLOCKS, ORIENTATIONS, physicalFault, SIZES } from "../scenes/scene.ts";
import type { Block, Scene } from "../types.ts";

export const NOTATION = `Type a scene as blocks, separated by commas. A block is medium and upright unless you say otherwise.
  small red, large blue left     two blocks apart
  red + green + blue             a row in which neighbours touch
  small red on large green       a stack
  red lifted + blue              red is off the ground, held up by blue
  red, green, blue, 1-3          blocks 1 and 3 touch
Words: red green blue; small medium large; upright left right tilted; lifted.`;

const WORDS = new Map<string, Partial<Block>>([
  ...COLORS.map((color) => [color, { color }] as const),
  ...SIZES.map((size) => [size, { size }] as const),
  ...ORIENTATIONS.map((orientation) => [orientation, { orientation }] as const),
  ["tilted", { orientation: "strange" }],
  ["lifted", { grounded: false }],
  ["pointing", {}],
]);

/** Reads a scene as a player types it. */
export function parseScene(text: string): Scene {
  const blocks: Block[] = [];
  const contacts: [number, number][] = [];
  for (const group of text
    .toLowerCase()
    .split(/[,;]/)
    .filter((group) => group.trim())) {
    const pair = /^\s*(\d+)\s*-\s*(\d+)\s*$/.exec(group);
    if (pair) {
      contacts.push([Number(pair[1]) - 1, Number(pair[2]) - 1]);
      continue;
    }
    let lastFoot: number | undefined;
    for (const stack of group.split("+")) {
      stack.split(/\bon\b/).forEach((words, level) => {
        if (level > 0) {
          blocks.push({ ...blocks.pop()!, grounded: false, stackedOn: blocks.length + 1 });
          contacts.push([blocks.length - 1, blocks.length]);
        }
        blocks.push(parseBlock(words));
      });
      if (lastFoot !== undefined) contacts.push([lastFoot, blocks.length - 1]);
      lastFoot = blocks.length - 1;
    }
  }
  if (blocks.length === 0 || blocks.length > MAX_BLOCKS)
    throw new UserError(`A scene has from 1 to ${MAX_BLOCKS} blocks.`);
  const missing = contacts.flat().find((index) => !blocks[index]);
  if (missing !== undefined) throw new UserError(`There is no block ${missing + 1}.`);
  const scene = contacts.reduce<Scene>((built, [first, second]) => withContact(built, first, second, true), blocks);
  const fault = physicalFault(scene, 1);
  if (fault) throw new UserError(`That cannot stand: ${fault}.`);
  return scene;
}

function parseBlock(text: string): Block {
  const said: Partial<Block> = {};
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const meaning = WORDS.get(word);
    if (!meaning) throw new UserError(`I don't know the word ${JSON.stringify(word)}. Type "help" for the words.`);
    if (Object.keys(meaning).some((attribute) => attribute in said))
      throw new UserError(`"${text.trim()}" describes more than one block. Put a comma between blocks.`);
    Object.assign(said, meaning);
  }
  if (!said.color) throw new UserError("Every block needs a colour: red, green or blue.");
  return {
    color: said.color,
    size: "medium",
    orientation: "upright",
    grounded: true,
    touching: [],
    stackedOn: null,
    ...said,
  };
}
