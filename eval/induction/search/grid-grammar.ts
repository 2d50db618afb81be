import { constant, type Grammar, primitive, recurring } from "./grammar.ts";
import * as grid from "./library/grids.ts";

const G = "number[][]";
const MOST_COLOURS = 10;

const STEPS: [grid.Step, string][] = [
  [[1, 0], "down"],
  [[-1, 0], "up"],
  [[0, 1], "right"],
  [[0, -1], "left"],
  [[1, 1], "down and right"],
  [[-1, -1], "up and left"],
  [[1, -1], "down and left"],
  [[-1, 1], "up and right"],
];

const FANS: [number, number, string][] = [
  [0, 8, "in all directions"],
  [0, 4, "to all four sides"],
  [4, 8, "diagonally"],
  [0, 2, "vertically"],
  [2, 4, "horizontally"],
];

export const gridGrammar: Grammar = (examples) => {
  const grids = examples.flatMap(({ args, output }) => [...args, output]).filter(isTable);
  if (!grids.every((rows) => rows[0]?.length && rows.every((row) => row.length === rows[0]!.length))) return [];
  const palettes = examples.map(({ args, output }) => [...args, output].filter(isTable).flat(2));
  const colours = recurring(palettes, 0.6).filter(Boolean).slice(0, MOST_COLOURS);

  return [
    ...colours.map((colour) => constant(colour, "colour", 1, `colour ${colour}`)),
    ...STEPS.map(([step, words], index) => constant(step, "step", index < 4 ? 1 : 2, words)),
    ...STEPS.map(([[down, right], words], index) =>
      constant([2 * down, 2 * right], "step", index < 4 ? 3 : 4, `two cells ${words}`),
    ),
    ...FANS.map(([from, to, words]) =>
      constant(
        STEPS.slice(from, to).map(([step]) => step),
        "steps",
        1,
        words,
      ),
    ),
    ...STEPS.map(([step, words]) => constant([step], "steps", 2, words)),
    primitive(grid.commonestColour, `${G} -> colour`, 1, "the commonest colour of $0"),
    primitive(grid.rarestColour, `${G} -> colour`, 1, "the rarest colour of $0"),

    primitive(grid.flipAcross, `${G} -> ${G}`, 2, "the left-right mirror image of $0"),
    primitive(grid.flipDown, `${G} -> ${G}`, 2, "the top-bottom mirror image of $0"),
    primitive(grid.turnRight, `${G} -> ${G}`, 2, "a clockwise quarter turn of $0"),
    primitive(grid.turnLeft, `${G} -> ${G}`, 2, "an anticlockwise quarter turn of $0"),
    primitive(grid.turnAround, `${G} -> ${G}`, 2, "a half turn of $0"),
    primitive(grid.transpose, `${G} -> ${G}`, 2, "the transpose of $0"),
    primitive(grid.shift, `${G}, step -> ${G}`, 2, "$0 moved $1"),
    primitive(grid.roll, `${G}, step -> ${G}`, 2, "$0 moved $1, wrapping round"),
    primitive(grid.slide, `${G}, step -> ${G}`, 2, "$0 slid $1 to the edge"),
    primitive(grid.fall, `${G}, step -> ${G}`, 2, "$0 with each cell fallen $1"),
    primitive(grid.placeAt, `${G}, ${G} -> ${G}`, 3, "$0 moved to the top left of $1"),
    primitive(grid.crop, `${G} -> ${G}`, 4, "the coloured part of $0"),
    primitive(grid.tile, `${G} -> ${G}`, 3, "a tiling with $0"),
    primitive(grid.enlarge, `${G} -> ${G}`, 4, "a twofold enlargement of $0"),

    primitive(grid.spread, `${G}, steps -> ${G}`, 2, "$0 grown by a cell $1"),
    primitive(grid.castRays, `${G}, steps -> ${G}`, 2, "$0 with lines drawn $1"),
    primitive(grid.connect, `${G}, steps -> ${G}`, 2, "$0 with like colours joined $1"),
    primitive(grid.fillBox, `${G} -> ${G}`, 3, "the filled rectangle around $0"),
    primitive(grid.holes, `${G} -> ${G}`, 3, "the holes in $0"),
    primitive(grid.largestShape, `${G} -> ${G}`, 3, "the largest shape in $0"),
    primitive(grid.loneCells, `${G} -> ${G}`, 3, "the lone cells in $0"),
    primitive(grid.side, `${G}, step -> ${G}`, 3, "the part that lies $1 in $0"),
    primitive(grid.edge, `${G}, steps -> ${G}`, 3, "the edge, looking $1, of $0"),

    primitive(grid.onlyColour, `${G}, colour -> ${G}`, 1, "the cells of $1 in $0"),
    primitive(grid.eraseColour, `${G}, colour -> ${G}`, 1, "all but the cells of $1 in $0"),
    primitive(grid.paintAll, `${G}, colour -> ${G}`, 1, "$0 painted in $1"),
    primitive(grid.paintBlanks, `${G}, colour -> ${G}`, 2, "the blanks of $0 painted in $1"),
    primitive(grid.recolour, `${G}, colour, colour -> ${G}`, 2, "$0 with $1 turned to $2"),
    primitive(grid.swapColours, `${G}, colour, colour -> ${G}`, 2, "$0 with $1 swapped for $2"),
    primitive(grid.overlay, `${G}, ${G} -> ${G}`, 2, "$0 laid over $1"),
    primitive(grid.within, `${G}, ${G} -> ${G}`, 2, "the part of $0 inside $1"),
    primitive(grid.outside, `${G}, ${G} -> ${G}`, 2, "the part of $0 outside $1"),
  ];
};

function isTable(value: unknown): value is grid.Grid {
  return Array.isArray(value) && value.every(Array.isArray);
}
