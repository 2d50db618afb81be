/** Builds long rules from short terms that each explain a part of every output. */
import type { Json } from "../../sandbox/sandbox.ts";
import { apply, constant, type Primitive, primitive, sizeOf, type Term, type Type, type Value } from "./grammar.ts";
import { type Grid, layer } from "./library/grids.ts";
import { join, type Sequence } from "./library/sequences.ts";

export interface Piece {
  term: Term;
  values: readonly Value[];
}

/** How much of the outputs is explained, in counts that add up to `total` once all is. */
type Cover = number[];

export interface Assembly {
  /** Takes any number of pieces. Its cost is paid for each piece after the first. */
  glue: Primitive;
  /** Enough pieces can fit anything. Past this cost, a fit is more likely chance than a rule. */
  costLimit: number;
  empty: Cover;
  total: number;
  couldBePart(value: Value, outputIndex: number): boolean;
  /** Undefined if the piece contradicts an output. */
  extend(cover: Cover, values: readonly Value[]): Cover | undefined;
  constants(cover: Cover): Piece[];
}

const WORD_COST = 6;
const BEAM_WIDTH = 6;
const MOST_TRIES = 3_000_000;
/** Trying a piece on longer outputs than this counts as several tries. */
const ITEMS_PER_TRY = 400;

export function assemblyFor(type: Type, outputs: Json[]): Assembly | undefined {
  if (type === "string" || type === "number[]") return concatenation(type, outputs as Sequence[]);
  return type === "number[][]" ? layering(outputs as Grid[]) : undefined;
}

/** A beam search, in order of how much is explained, for the cheapest assembly below `costLimit`. Pieces come cheapest first. */
export function assemble(assembly: Assembly, pieces: readonly Piece[], costLimit: number): Term | undefined {
  const { glue, total } = assembly;
  const beams: { cover: Cover; parts: Term[]; cost: number }[][] = [
    [{ cover: assembly.empty, parts: [], cost: -glue.cost }],
  ];
  const triesPerPiece = Math.ceil(total / ITEMS_PER_TRY);
  let tries = 0;
  for (let explained = 0; explained < total && tries < MOST_TRIES; explained++) {
    for (const draft of beams[explained] ?? []) {
      for (const { term, values } of [...assembly.constants(draft.cover), ...pieces]) {
        const cost = draft.cost + glue.cost + term.cost;
        if (cost >= costLimit) continue;
        tries += triesPerPiece;
        const cover = assembly.extend(draft.cover, values);
        const reached = cover?.reduce((sum, count) => sum + count) ?? 0;
        if (!cover || reached <= explained) continue;
        const beam = (beams[reached] ??= []);
        if (cost >= (beam[BEAM_WIDTH - 1]?.cost ?? Infinity)) continue;
        const twin = beam.findIndex((other) => other.cover.every((count, index) => count === cover[index]));
        if (twin >= 0 && beam[twin]!.cost <= cost) continue;
        beam[twin >= 0 ? twin : Math.min(beam.length, BEAM_WIDTH - 1)] = { cover, parts: [...draft.parts, term], cost };
        beam.sort((a, b) => a.cost - b.cost);
        if (reached === total) costLimit = cost;
      }
    }
  }
  const best = total > 0 ? beams[total]?.[0] : undefined;
  return best && (best.parts.length === 1 ? best.parts[0] : { primitive: glue, args: best.parts, cost: best.cost });
}

/** Pieces follow one another. A cover is the length explained of each output. */
function concatenation(type: Type, outputs: Sequence[]): Assembly {
  const [costPerItem, costLimit] = type === "string" ? [2, 150] : [3, 48];
  return {
    glue: primitive(join, `${type} -> ${type}`, 2, "$*, then "),
    costLimit,
    empty: outputs.map(() => 0),
    total: sizeOf(outputs),
    couldBePart(value, index) {
      const [output, part] = [outputs[index]!, value as Sequence];
      if (typeof output === "string") return output.includes(part as string);
      for (let at = 0; at + part.length <= output.length; at++) if (occursAt(output, part, at)) return true;
      return false;
    },
    extend(cover, values) {
      for (let index = 0; index < outputs.length; index++) {
        if (!occursAt(outputs[index]!, values[index] as Sequence, cover[index]!)) return undefined;
      }
      return cover.map((length, index) => length + (values[index] as Sequence).length);
    },
    constants(cover) {
      const pieces: Piece[] = [];
      for (let length = 1; cover[0]! + length <= outputs[0]!.length && costPerItem * length < costLimit; length++) {
        const value = outputs[0]!.slice(cover[0], cover[0]! + length);
        if (!outputs.every((output, index) => occursAt(output, value, cover[index]!))) break;
        // Letters and digits that a few outputs share were more often copied from their inputs than added.
        const cost = costPerItem * length + (typeof value === "string" && /[\p{L}\d]/u.test(value) ? WORD_COST : 0);
        pieces.push({ term: apply(constant(value, type, cost)), values: outputs.map(() => value) });
      }
      return pieces;
    },
  };
}

function occursAt(whole: Sequence, part: Sequence, at: number): boolean {
  if (at + part.length > whole.length) return false;
  for (let index = 0; index < part.length; index++) if (whole[at + index] !== part[index]) return false;
  return true;
}

/** Each piece shows through the blank cells of those before it. A cover has a 1 for each cell already coloured. */
function layering(outputs: Grid[]): Assembly {
  const cells = outputs.flat(2);
  const flattened = new WeakMap<object, number[]>();
  return {
    glue: primitive(layer, "number[][] -> number[][]", 2, "$*, laid over "),
    costLimit: 36,
    empty: cells.map(() => 0),
    total: cells.filter(Boolean).length,
    couldBePart(value, index) {
      const [output, part] = [outputs[index]!, value as Grid];
      if (part.length !== output.length) return false;
      return part.every(
        (row, r) => row.length === output[r]!.length && row.every((colour, c) => !colour || output[r]![c]),
      );
    },
    extend(cover, values) {
      const part = flattened.getOrInsertComputed(values, () => (values as Grid[]).flat(2));
      for (let at = 0; at < cells.length; at++) if (part[at] && !cover[at] && part[at] !== cells[at]) return undefined;
      return cover.map((covered, at) => (covered || part[at] ? 1 : 0));
    },
    constants: () => [],
  };
}
