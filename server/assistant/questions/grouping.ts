import { MAX_LABEL_LENGTH } from "../../../catalog/facets/attribute-values.ts";
import { SAME_AMOUNT } from "../belief/amount-classes.ts";
import type { Held, Sample } from "./sample.ts";

/** Values that read the same, such as "Shoes" in two departments. */
export interface Item {
  label: string;
  values: Held[];
  /** It shares an option with no other. */
  standsAlone: boolean;
}

export interface Group {
  items: Item[];
  mass: number;
}

const MOST_NAMES = 3;
/** Sizes further apart than this ratio do not share an option. */
const WIDEST_STEP = 1.6;
/** How much a value is held back for products that another option already takes. */
const OVERLAP_COST = 0.4;
const LEAST_MASS = 0.005;

/** "Red or Maroon", "Red, Maroon or Rust"; shortened, "Round or boat neck". */
export function listOf(labels: readonly string[], shorten: boolean): string {
  const noun = / \S+$/.exec(labels[0]!)?.[0];
  const isShared = shorten && noun && labels.every((label) => label.endsWith(noun));
  const names = isShared
    ? labels.map((label, place) => (place + 1 < labels.length ? label.slice(0, -noun.length) : label))
    : labels;
  if (names.length < 3 || names.some((name) => /,| or /.test(name))) return names.join(" or ");
  return `${names.slice(0, -1).join(", ")} or ${names.at(-1)}`;
}

/**
 * Fills `count` options so that they and "Something else" hold similar mass and share few products.
 * A rare value joins the light option with which it has most `affinity`, and none with which it has none.
 */
export function groupItems(
  sample: Sample,
  items: readonly Item[],
  count: number,
  affinity: (a: Item, b: Item) => number | undefined,
): Group[] {
  const { probs } = sample;
  const taken = new Uint8Array(probs.length);
  const waiting = [...items];
  const groups: Group[] = [];
  let rest = 1;
  while (waiting.length > 0) {
    let [next, nextScore, nextMass] = [-1, 0, 0];
    for (let at = 0; at < waiting.length; at++) {
      let [fresh, shared] = [0, 0];
      for (const { holders } of waiting[at]!.values)
        for (let one = 0; one < holders.length; one++) {
          if (taken[holders[one]!]) shared += probs[holders[one]!]!;
          else fresh += probs[holders[one]!]!;
        }
      const score = fresh - OVERLAP_COST * shared;
      if (score > nextScore) [next, nextScore, nextMass] = [at, score, fresh];
      // The items come heaviest first, so no later one can do better.
      if (fresh + shared <= nextScore) break;
    }
    if (next < 0 || nextMass < LEAST_MASS) break;
    const item = waiting.splice(next, 1)[0]!;

    if (groups.length < count) groups.push({ items: [], mass: 0 });
    const fit = (group: Group): number => affinity(group.items[0]!, item)! / count - group.mass;
    const open = groups.filter(
      (group) =>
        group.items.length === 0 ||
        (group.mass + nextMass < rest &&
          hasRoom(group, item) &&
          group.items.every((member) => affinity(member, item) !== undefined)),
    );
    const home = open.find(({ items: members }) => members.length === 0) ?? open.sort((a, b) => fit(b) - fit(a))[0];
    if (!home) {
      if (groups.every(({ items: members, mass }) => members.length === MOST_NAMES || mass >= rest)) break;
      continue;
    }
    home.items.push(item);
    home.mass += nextMass;
    rest -= nextMass;
    for (const { holders } of item.values) for (const place of holders) taken[place] = 1;
  }
  return groups;
}

/** Fills `count` options with the commonest sizes in order, joining the lightest neighbours. */
export function groupNeighbours(items: readonly Item[], count: number, amountOf: (item: Item) => number): Group[] {
  const groups: Group[] = [];
  for (const item of items.slice(0, 2 * count + 2).sort((a, b) => amountOf(a) - amountOf(b))) {
    const last = groups.at(-1);
    // Nobody chooses between 7 oz and 7.1 oz.
    const isSame = last && amountOf(item) <= SAME_AMOUNT * amountOf(last.items[0]!) && hasRoom(last, item);
    if (!isSame) groups.push({ items: [], mass: 0 });
    groups.at(-1)!.items.push(item);
    groups.at(-1)!.mass += item.values[0]!.mass;
  }
  while (groups.length > count) {
    const joinedMass = (place: number): number => {
      const [low, high] = [groups[place]!, groups[place + 1]];
      const fits =
        high &&
        low.items.length + high.items.length <= MOST_NAMES &&
        amountOf(high.items[0]!) <= WIDEST_STEP * amountOf(low.items.at(-1)!);
      return fits ? low.mass + high.mass : Infinity;
    };
    const join = [...groups.keys()].reduce((a, b) => (joinedMass(b) < joinedMass(a) ? b : a));
    if (joinedMass(join) < 1.5 / count)
      groups.splice(join, 2, { items: [...groups[join]!.items, ...groups[join + 1]!.items], mass: joinedMass(join) });
    else groups.splice(groups.indexOf(groups.reduce((a, b) => (b.mass < a.mass ? b : a))), 1);
  }
  return groups;
}

function hasRoom({ items }: Group, item: Item): boolean {
  const length = items.reduce((total, { label }) => total + label.length + " or ".length, item.label.length);
  return items.length < MOST_NAMES && length <= MAX_LABEL_LENGTH;
}
