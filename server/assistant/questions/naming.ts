import type { Facet } from "../../../catalog/facets/catalog-index.ts";
import type { Scene } from "./candidate.ts";
import type { Held } from "./sample.ts";
import type { Tree } from "./tree.ts";

/** The similarity of meaning above which two kinds of product belong together. */
const KINDRED = 0.38;
/** Misreadings are rare values, so a value that few products have is named only above this mass. */
const LEAST_READ_MASS = 0.013;
const LEAST_TRUSTED_USES = 6;
/** A kind of product far less likely than the first looks out of place beside it. */
const LEAST_SHARE_OF_LEADER = 0.06;
const LEAST_NAMED_SHARE = 0.3;
const MOST_STRAY_MASS = 0.07;

/** Whether a value may be an option beside the heaviest one. */
export function isWorthNaming(tree: Tree, node: Held, leader: Held): boolean {
  const {
    facet,
    scene: { sample },
  } = tree;
  if (!sample.shelf.index.valueIsOffered[node.value]) return false;
  if (facet.source !== "text" && facet.source !== "category") return true;
  // A whole department is no alternative to a shelf.
  const isDepartment =
    facet.source === "category" && tree.under(node).length > 0 && tree.depthOf(node) + 2 <= tree.depthOf(leader);
  if (isDepartment) return false;
  if (/^(kind|category)$/.test(facet.name) && isStray(tree, node, leader)) return false;
  const isRare = sample.shelf.offersWith(node.value).length < LEAST_TRUSTED_USES;
  const besideLeader = /^(kind|category|slot)/.test(facet.name) ? LEAST_SHARE_OF_LEADER * leader.mass : 0;
  return sample.topicalMass(node) > Math.max(isRare ? LEAST_READ_MASS : 0, besideLeader) * sample.doubt;
}

/** One product that is nothing like the rest was mostly misread or misfiled: a shirt under "Typewriters". */
function isStray(tree: Tree, node: Held, leader: Held): boolean {
  if (node.holders.length > 1 || node.mass > Math.min(MOST_STRAY_MASS, leader.mass / 2)) return false;
  return (tree.scene.similarity?.(tree.labelOf(node), tree.labelOf(leader)) ?? 1) < KINDRED;
}

/** Whether a list is worth asking, given the main name of each option, heaviest first. */
export function isWorthListing({ sample }: Scene, facet: Facet, named: Held[], focus: Held | undefined): boolean {
  // Whoever typed "bunk bed" has no use for "Bunk bed or blanket?".
  if (facet.name === "kind" && !focus && sample.isTyped(named[0]!.value)) return false;
  // Kinds or dimensions that leave out most of the likely products are oddments.
  return (
    !/^(kind|text:dimensions)$/.test(facet.name) || sample.massOfAny(named) >= LEAST_NAMED_SHARE * (focus?.mass ?? 1)
  );
}
