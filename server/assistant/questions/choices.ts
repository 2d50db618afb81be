import type { Facet } from "../../../catalog/facets/catalog-index.ts";
import { lowered, termOf } from "../../../catalog/facets/words.ts";
import { entryOf, sum } from "../../../catalog/facets/lists.ts";
import { ChoiceBits, choiceRow, isReadFromText } from "../belief/answer-models.ts";
import { gainOver, type Candidate, type Scene } from "./candidate.ts";
import { groupItems, groupNeighbours, listOf, type Group, type Item } from "./grouping.ts";
import type { Held } from "./sample.ts";
import { Tree } from "./tree.ts";

const MOST_ITEMS = 24;
const MOST_COVERS = 15;
/** A value is settled once the products without it make up less than this share of the doubt that is left. */
const SETTLED_SHARE = 0.07;
/** The similarity of meaning above which two kinds of product belong together. */
const KINDRED = 0.2;
/** Misreadings are rare values, so a value read out of text is named only above this. */
const LEAST_READ_MASS = 0.013;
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
  const { valueKeys, valueParents, valueAmounts } = scene.sample.shelf.index;
  const nodes = tree.level(tree.under(focus));
  const widened = nodes.slice(0, MOST_ITEMS).map((node) => tree.widened(node));
  const settled = 1 - SETTLED_SHARE * scene.sample.doubt;
  // Where a product has one value and the belief has settled on it, all that is left to ask about is noise.
  if (widened[0]!.mass >= settled && nodes[0]!.mass > 0.6 * sum(nodes.map(({ mass }) => mass))) return undefined;
  const level = widened
    .filter(
      ({ mass }, place) =>
        mass < settled && (facet.source !== "text" || nodes[place]!.mass >= LEAST_READ_MASS * scene.sample.doubt),
    )
    .sort((a, b) => b.mass - a.mass);
  const byLabel = new Map<string, Item>();
  for (const node of level)
    entryOf(byLabel, tree.labelOf(node), () => ({ label: tree.labelOf(node), values: [] })).values.push(node);

  // "T-Shirts" is true of those filed under "Novelty" too.
  if (facet.source === "category")
    for (const node of tree.held)
      if (!level.includes(node) && node.mass < settled) byLabel.get(tree.labelOf(node))?.values.push(node);

  const amountOf = (item: Item): number => valueAmounts[item.values[0]!.value]!;
  const affinity = (a: Item, b: Item): number | undefined => {
    const [parent, otherParent] = [a, b].map(({ values }) => valueParents[values[0]!.value]!);
    // "Medium or 170cm" is no size.
    if (/\bsize\b/i.test(facet.topic)) return undefined;
    // Nor do lists read well as one.
    if (`${a.label}${b.label}`.includes(",")) return undefined;
    const similarity = byMeaning ? scene.similarity?.(a.label, b.label) : undefined;
    // Any two colours may share an option, but not a hat and a kettle.
    const areStrangers =
      facet.source === "category"
        ? parent !== otherParent
        : facet.name === "kind" && (parent !== otherParent || parent! < 0);
    if (areStrangers && (similarity ?? Number(facet.name === "kind")) < KINDRED) return undefined;
    return Number(parent === otherParent) / 2 + 2 * (similarity ?? 0);
  };
  const [items, count] = [[...byLabel.values()], scene.mostChoices - 1];
  const groups =
    facet.form === "amount"
      ? groupNeighbours(items, count, amountOf)
      : groupItems(scene.sample, items, count, affinity);
  // A lone value read out of text is more often a misreading than a choice.
  if (groups.length < (facet.source === "text" || facet.form === "amount" ? Math.min(2, count) : 1)) return undefined;

  const options = groups.map(({ items }) => items.flatMap(({ values }) => values));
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
        branch && facet.source === "text"
          ? (facet.narrowing ?? "What kind of {}?").replace("{}", () => branch)
          : facet.question,
      options: [...groups.map((group) => optionOf(group, tree)), { label: "Something else", kind: "other" }],
    }),
    refine:
      scene.similarity && groups.some(({ items }) => items.length > 1)
        ? () => proposeWithin(tree, focus, true)
        : undefined,
  };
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

/** Yes/no questions about the flags that split the belief most evenly. */
export function proposeFlags(scene: Scene, facet: Facet, held: Held[]): Candidate[] {
  const { valueKeys, valueLabels } = scene.sample.shelf.index;
  const isNew = ({ value }: Held): boolean => !scene.sample.belief.typed.has(termOf(valueLabels[value]!.toLowerCase()));
  const even = held
    .slice(0, MOST_ITEMS)
    .map((flag) => (isReadFromText(facet) ? scene.sample.withMentions(flag, []) : flag))
    .filter(({ mass }) => mass > 0.2 && mass < 0.9)
    .filter(isNew)
    .sort((a, b) => Math.abs(a.mass - 0.5) - Math.abs(b.mass - 0.5))
    .slice(0, 3);
  return even.map((flag) => {
    const [key, feature] = [valueKeys[flag.value]!, lowered(valueLabels[flag.value]!)];
    const subject = `${facet.name}>${key}`;
    return {
      plan: { form: "choice", facet: facet.name, subject, keys: [[key]] },
      topic: feature,
      gainBits: gainOfChoice(scene, facet, subject, [[flag]], []),
      answerable: facet.answerable,
      wording: () => ({
        text: facet.source === "text" ? `Should it be ${feature}?` : `Are you looking for “${feature}”?`,
        options: [
          { label: "Yes", kind: "yes" },
          { label: "No", kind: "no" },
        ],
      }),
    };
  });
}

function gainOfChoice(scene: Scene, facet: Facet, subject: string, options: Held[][], stated: Held[]): number {
  const { sample, noise } = scene;
  const standing = sample.belief.answers.standing(subject);
  const classes = standing ? Uint16Array.from(sample.places, standing) : new Uint16Array(sample.places.length);
  for (const { holders } of stated) for (const place of holders) classes[place]! |= ChoiceBits.stated;
  options.forEach((values, option) => {
    for (const { holders } of values) for (const place of holders) classes[place]! |= 1 << option;
  });
  return gainOver(scene, classes, (choiceClass) => choiceRow(choiceClass, options.length, facet, noise));
}
