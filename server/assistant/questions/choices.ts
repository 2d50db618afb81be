import { originOf, type Facet } from "../../../catalog/facets/catalog-index.ts";
import { sizeRank } from "../../../catalog/facets/sizes.ts";
import { lowered } from "../../../catalog/facets/words.ts";
import { gainOfChoice, type Candidate, type Scene } from "./candidate.ts";
import { groupItems, groupNeighbours, listOf, type Group, type Item } from "./grouping.ts";
import { isWorthListing, isWorthNaming } from "./naming.ts";
import { totalMass, type Held } from "./sample.ts";
import { Tree } from "./tree.ts";
import { proposeLone } from "./yes-no.ts";

const MOST_ITEMS = 24;
const MOST_COVERS = 15;
/** A value is settled once the products without it make up less than this share of the doubt that is left. */
const SETTLED_SHARE = 0.07;
/** Listings that lack a value read out of text may just not mention it, so it is settled sooner. */
const SETTLED_SHARE_IN_TEXT = 0.25;
/** The similarity of meaning that two kinds of product need to share an option. */
const CLOSE_KIN = 0.5;
const FOCUS_MASS = 0.4;
const MOST_FOCUSES = 4;

/** Questions that pick among a facet's values: one over the whole facet, and one inside each heavy branch. */
export function proposeChoices(scene: Scene, facet: Facet, held: Held[]): Candidate[] {
  const tree = new Tree(scene, facet, held);
  const branches =
    facet.source === "category" ? [] : held.filter((node) => node.mass > FOCUS_MASS && tree.under(node).length >= 2);
  return [undefined, ...branches.slice(0, MOST_FOCUSES)].flatMap((focus) => proposeWithin(tree, focus, false) ?? []);
}

function proposeWithin(tree: Tree, focus: Held | undefined, byMeaning: boolean): Candidate | undefined {
  const { scene, facet } = tree;
  const { valueKeys, valueAmounts, valueNarrowings } = scene.sample.shelf.index;
  const nodes = tree.level(tree.under(focus));
  const widened = nodes.slice(0, MOST_ITEMS).map((node) => tree.widened(node));
  const settled = 1 - (facet.source === "text" ? SETTLED_SHARE_IN_TEXT : SETTLED_SHARE) * scene.sample.doubt;
  // Where a product has one value and the belief has settled on it, all that is left to ask about is noise.
  if (widened[0]!.mass >= settled && nodes[0]!.mass > 0.6 * totalMass(nodes)) return undefined;
  // Whoever typed "red" has answered "Which colour?", and a tap that says it again counts for nothing.
  if (facet.source !== "category" && facet.name !== "kind" && scene.sample.isTyped(nodes[0]!.value)) return undefined;
  const isFallible = facet.source === "text" || facet.source === "category";
  const level = widened
    .filter(({ mass }, place) => mass < settled && isWorthNaming(tree, nodes[place]!, nodes[0]!))
    .sort((a, b) => b.mass - a.mass);
  const nameOf = (node: Held): string => nameKey(tree.labelOf(node));
  const byLabel = new Map<string, Item>();
  for (const node of facet.name === "kind" || facet.source === "category" ? tree.alternatives(level) : level)
    byLabel.getOrInsertComputed(nameOf(node), () => itemOf(tree, node)).values.push(node);

  // "T-Shirts" is true of those filed under "Novelty" too.
  if (facet.source === "category")
    for (const node of tree.held)
      if (!level.includes(node) && node.mass < settled) byLabel.get(nameOf(node))?.values.push(node);

  if (facet.source === "category") joinOverlapping(byLabel);

  const amountOf = (item: Item): number => valueAmounts[item.values[0]!.value]!;
  const [items, count] = [[...byLabel.values()], scene.mostChoices - 1];
  const groups =
    facet.form === "amount"
      ? groupNeighbours(items, count, amountOf)
      : groupItems(scene.sample, items, count, (a, b) => affinityOf(tree, a, b, byMeaning));
  if (groups.length < (isFallible || facet.form === "amount" ? Math.min(2, count) : 1))
    return level[0] && proposeLone(scene, facet, level[0], tree.held);

  if (originOf(facet) === "attribute" && facet.form === "choice") putInOrderOfSize(groups);
  const options = groups.map(({ items }) => items.flatMap(({ values }) => values));
  const mainNames = groups.flatMap(({ items }) => items[0]!.values);
  if (!isWorthListing(scene, facet, mainNames, focus)) return undefined;
  // A branch of something that products have one of is the same subject; a branch of flavours is its own.
  const isOwnSubject = focus && facet.source === "text" && facet.name !== "kind";
  const subject = isOwnSubject ? `${facet.name}>${valueKeys[focus.value]}` : facet.name;
  const branch = focus && lowered(tree.labelOf(focus));
  return {
    plan: {
      form: "choice",
      facet: facet.name,
      subject,
      keys: options.map((values) => values.map(({ value }) => valueKeys[value]!)),
    },
    topic: isOwnSubject ? `kind of ${branch}` : facet.topic,
    gainBits: gainOfChoice(scene, facet, subject, options, tree.held),
    answerable: facet.answerable,
    wording: () => ({
      text:
        focus && facet.source === "text" ? (valueNarrowings[focus.value] ?? `What kind of ${branch}?`) : facet.question,
      options: [...groups.map((group) => optionOf(group, tree)), { label: "Something else", kind: "other" }],
    }),
    refine:
      scene.similarity && groups.some(({ items }) => items.length > 1)
        ? () => proposeWithin(tree, focus, true)
        : undefined,
  };
}

function putInOrderOfSize(groups: Group[]): void {
  const rankOf = ({ items }: Group): number | undefined => sizeRank(items[0]!.label);
  if (groups.filter((group) => rankOf(group) !== undefined).length > groups.length / 2)
    groups.sort((a, b) => (rankOf(a) ?? Number.MAX_VALUE) - (rankOf(b) ?? Number.MAX_VALUE));
}

/** The same for labels that read alike. */
function nameKey(label: string): string {
  return label.toLowerCase().replaceAll(" ", "").replace(/s$/, "");
}

/** Nobody can choose between "Concealer" and "Concealers & Neutralizers", so the first stands for both. */
function joinOverlapping(items: Map<string, Item>): void {
  for (const [name, { label, values }] of items) {
    const members = label.split(/[,&]| and /);
    const single = members.length > 1 && members.map((member) => items.get(nameKey(member))).find(Boolean);
    if (!single) continue;
    single.values.push(...values);
    items.delete(name);
  }
}

/** "Medium or 170cm" is no size, and names that are lists do not read well in one. */
function itemOf(tree: Tree, node: Held): Item {
  const [label, { source }] = [tree.labelOf(node), tree.facet];
  const isList = /,| and | x |&$/.test(label) || (source === "category" && label.includes("&"));
  const isMarked = tree.scene.sample.shelf.index.valueStandsAlone[node.value] === 1;
  return { label, values: [], standsAlone: isList || isMarked || tree.isOfSizes };
}

/** How well two items go together in one option, or undefined if they do not. Meaning is slow, so only the winner uses it. */
function affinityOf(tree: Tree, a: Item, b: Item, byMeaning: boolean): number | undefined {
  const { scene, facet } = tree;
  if (a.standsAlone || b.standsAlone) return undefined;
  const { valueParents } = scene.sample.shelf.index;
  const [parent, otherParent] = [valueParents[a.values[0]!.value]!, valueParents[b.values[0]!.value]!];
  const similarity = byMeaning ? scene.similarity?.(a.label, b.label) : undefined;
  // Any two colours may share an option, but not a hat and a kettle.
  const areStrangers =
    facet.source === "category"
      ? parent !== otherParent || scene.similarity !== undefined
      : facet.name === "kind" && !tree.areSiblings(a.values[0]!, b.values[0]!);
  const mayProveKindred =
    !byMeaning && scene.similarity !== undefined && (facet.name === "kind" || parent === otherParent);
  if (areStrangers && !mayProveKindred && (similarity ?? 0) < CLOSE_KIN) return undefined;
  return Number(parent === otherParent) / 2 + (similarity ?? 0);
}

function optionOf({ items }: Group, tree: Tree): { label: string; kind: "value"; covers?: string[] } {
  const lists = items.flatMap(({ values }) => values.map((node) => tree.covered(node)));
  const inTurn = lists.flatMap((names) => names.map((name, rank) => ({ name, rank }))).sort((a, b) => a.rank - b.rank);
  const covers = [...new Set(inTurn.map(({ name }) => name))].slice(0, MOST_COVERS);
  return {
    label: listOf(
      items.map(({ label }) => label),
      tree.facet.source === "text" && tree.facet.form === "choice",
    ),
    kind: "value",
    ...(covers.length > 0 && { covers }),
  };
}
