import type { Block, Color, Orientation, Scene, Size } from "../types.ts";
import { cluster, SIZES } from "./scene.ts";
import { describeScene } from "./words.ts";

const HEIGHTS: Record<Size, number> = { small: 36, medium: 52, large: 70 };
const HALF_BASE = 0.42;
const ON_ITS_SIDE = Math.PI / 2 + Math.atan(HALF_BASE);
const TURNS: Record<Orientation, number> = { upright: 0, left: -ON_ITS_SIDE, right: ON_ITS_SIDE, strange: 2.8 };
const FILLS: Record<Color, string> = { red: "#d63a32", green: "#178a4c", blue: "#2567dc" };

const GAP = 20;
const LIFT = 26;
/** The share of a block's height that shows below the one stacked on it. */
const NESTING = 0.86;
const MARGIN = 14;
const SMALLEST = { width: 300, height: 104 };

type Point = [x: number, y: number];

/** A block with its centroid at (x, y). The ground is y = 0 and up is negative. */
interface Placed {
  x: number;
  y: number;
  corners: Point[];
}

/** The scene as an SVG element. A letter repeats each block's colour, pips its size, and a link joins blocks that touch. */
export function drawScene(scene: Scene, scale = 1): string {
  const placed = layOut(scene);
  const right = Math.max(0, ...placed.flatMap(({ x, corners }) => corners.map(([dx]) => x + dx)));
  const top = Math.min(0, ...placed.flatMap(({ y, corners }) => corners.map(([, dy]) => y + dy)));
  const width = Math.round(Math.max(SMALLEST.width, right + 2 * MARGIN));
  const height = Math.round(Math.max(SMALLEST.height, 2 * MARGIN - top));
  const left = Math.round((right - width) / 2);
  const links = scene.flatMap(({ touching, stackedOn }, index) =>
    touching
      .filter((other) => other < index && other !== stackedOn && scene[other]!.stackedOn !== index)
      .map((other) => drawLink(placed[index]!, placed[other]!, placed)),
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="${describeScene(scene) || "An empty table"}"`,
    ` viewBox="${left} ${-height} ${width} ${height + 8}" width="${Math.round(width * scale)}" height="${Math.round((height + 8) * scale)}"`,
    ` font-family="system-ui,sans-serif" font-weight="700" text-anchor="middle" stroke-linejoin="round" stroke-linecap="round">`,
    `<path d="M${left + 6} 3h${width - 12}" stroke="currentColor" stroke-opacity=".3" stroke-width="3"/>`,
    ...links,
    ...scene.map((block, index) => drawBlock(block, index, placed[index]!)),
    "</svg>",
  ].join("");
}

function turned([x, y]: Point, { orientation, size }: Block): Point {
  const [cos, sin, height] = [Math.cos(TURNS[orientation]), Math.sin(TURNS[orientation]), HEIGHTS[size]];
  return [height * (x * cos - y * sin), height * (x * sin + y * cos)];
}

/** Sets the blocks in a row, with those that touch side by side and each stack in one column. */
function layOut(scene: Scene): Placed[] {
  const outline: Point[] = [
    [0, -2 / 3],
    [HALF_BASE, 1 / 3],
    [-HALF_BASE, 1 / 3],
  ];
  const placed = scene.map((block): Placed => ({
    x: 0,
    y: 0,
    corners: outline.map((corner) => turned(corner, block)),
  }));
  let edge = -GAP;
  let previous: number[] = [];
  for (const foot of rowOrder(scene).filter((index) => scene[index]!.stackedOn === null)) {
    const column = columnOn(scene, foot);
    const xs = column.flatMap((index) => placed[index]!.corners.map(([x]) => x));
    const abuts = column.some((index) => scene[index]!.touching.some((other) => previous.includes(other)));
    const x = edge + (abuts ? 0 : GAP) - Math.min(...xs);
    let floor = scene[foot]!.grounded ? 0 : -LIFT;
    for (const index of column) {
      Object.assign(placed[index]!, { x, y: floor - Math.max(...placed[index]!.corners.map(([, y]) => y)) });
      floor -= NESTING * HEIGHTS[scene[index]!.size];
    }
    edge = x + Math.max(...xs);
    previous = column;
  }
  return placed;
}

/** Walks each cluster from one of its ends, so that a chain of contacts lies in a line. */
function rowOrder(scene: Scene): number[] {
  const order = new Set<number>();
  for (const index of scene.keys()) {
    const end = cluster(scene, index).find((member) => scene[member]!.touching.length <= 1) ?? index;
    for (const member of cluster(scene, end)) order.add(member);
  }
  return [...order];
}

function columnOn(scene: Scene, index: number): number[] {
  const above = scene.findIndex(({ stackedOn }) => stackedOn === index);
  return above < 0 ? [index] : [index, ...columnOn(scene, above)];
}

const shown = (...numbers: number[]): string => numbers.map((number) => Number(number.toFixed(1))).join(" ");

/** A link arches over any blocks that stand between its ends. */
function drawLink(from: Placed, to: Placed, all: Placed[]): string {
  const straight = !all.some(({ x }) => (x - from.x) * (x - to.x) < 0);
  const control = shown((from.x + to.x) / 2, straight ? (from.y + to.y) / 2 : -2 * HEIGHTS.large - MARGIN);
  return `<path d="M${shown(from.x, from.y)}Q${control} ${shown(to.x, to.y)}" fill="none" stroke="#d9930d" stroke-width="4"/>`;
}

function drawBlock(block: Block, index: number, { x, y, corners }: Placed): string {
  const pipCount = SIZES.indexOf(block.size) + 1;
  const pips = Array.from({ length: pipCount }, (_, pip) => {
    const along = ((pip - (pipCount - 1) / 2) * 7) / HEIGHTS[block.size];
    return `M${shown(...turned([along, 0.245], block))}h0`;
  });
  const fontSize = 6 + HEIGHTS[block.size] / 7;
  const [letterX, letterY] = turned([0, -0.04], block);
  return [
    `<g data-block="${index}" transform="translate(${shown(x, y)})">`,
    `<polygon points="${shown(...corners.flat())}" fill="${FILLS[block.color]}" stroke="#0006" stroke-width="1.5"/>`,
    `<path d="${pips.join("")}" stroke="#fff" stroke-width="3.5"/>`,
    `<text x="${shown(letterX)}" y="${shown(letterY + fontSize * 0.35)}" font-size="${shown(fontSize)}" fill="#fff">${block.color[0]!.toUpperCase()}</text>`,
    "</g>",
  ].join("");
}
