import type { Facet } from "../../../catalog/facets/catalog-index.ts";
import { sum } from "../../../catalog/facets/lists.ts";
import { isSizeField } from "../../../catalog/facets/sizes.ts";
import { isReadFromText } from "../belief/answer-models.ts";
import type { Scene } from "./candidate.ts";
import type { Held } from "./sample.ts";

/** The share of a type's products that must lack its rivals for it to be an alternative to them. */
const LEAST_APART = 0.75;
/** The mean similarity of meaning that a kind must have to the leading ones. */
const LEAST_LIKENESS = 0.3;
const JUDGING_LEADERS = 4;

/** A facet's values among the sample, as a tree. */
export class Tree {
  readonly isOfSizes: boolean;
  private readonly children = new Map<number, Held[]>();
  private readonly wide = new Map<Held, Held>();

  constructor(
    readonly scene: Scene,
    readonly facet: Facet,
    readonly held: Held[],
  ) {
    this.isOfSizes = isSizeField(facet.topic);
    for (const node of held)
      this.children.getOrInsertComputed(scene.sample.shelf.index.valueParents[node.value]!, () => []).push(node);
  }

  under(node?: Held): Held[] {
    return this.children.get(node?.value ?? -1) ?? [];
  }

  labelOf({ value }: Held): string {
    return this.scene.sample.shelf.index.valueLabels[value]!;
  }

  /** Descends into heavy values, where their children account for them, until the level is worth a question. */
  level(top: Held[]): Held[] {
    const level = top.map((node) => this.fullName(node));
    const spent = new Set<Held>();
    for (;;) {
      const heavy = level.filter(({ mass }) => mass > 0.04).length >= 5 ? 0.25 : 0.15;
      const node = level.find((other) => other.mass > heavy && !spent.has(other));
      if (!node) return level.sort((a, b) => b.mass - a.mass);
      const isAccounted = this.scene.sample.massOfAny(this.under(node)) >= 0.7 * node.mass;
      if (isAccounted) level.splice(level.indexOf(node), 1, ...this.under(node).map((child) => this.fullName(child)));
      else spent.add(node);
    }
  }

  /** "Wall plate" for "plate", where the shop has next to no other, and the one shelf in question for its department. */
  private fullName(node: Held): Held {
    const [child] = this.under(node);
    if (this.facet.source === "category" && child && child.mass >= 0.85 * node.mass) {
      const shelf = this.fullName(child);
      // "Vegetable" and "Active" mean little away from the level above them.
      if (/ |s$/.test(this.labelOf(shelf))) return shelf;
    }
    const countOf = ({ value }: Held): number => this.scene.sample.shelf.offersWith(value).length;
    const isSame =
      child &&
      countOf(child) >= 0.88 * countOf(node) &&
      this.labelOf(child).toLowerCase().includes(this.labelOf(node).toLowerCase());
    return isSame && countOf(child) > 1 ? this.fullName(child) : node;
  }

  /** The value as a shopper would take it: held also by listings that mention it, or anything under it. */
  widened(node: Held): Held {
    if (!isReadFromText(this.facet)) return node;
    return this.wide.getOrInsertComputed(node, () =>
      this.scene.sample.withMentions(
        node,
        this.under(node)
          .filter((child) => !this.labelOf(child).includes(" "))
          .map((child) => this.widened(child)),
      ),
    );
  }

  /** Of kinds of product or categories, heaviest first, those that make one choice. */
  alternatives(nodes: Held[]): Held[] {
    const kept: Held[] = [];
    for (const node of nodes) if (this.isApart(node, kept) && this.isAkin(node, kept)) kept.push(node);
    return kept;
  }

  /** False for a type that often goes with a heavier one of the same thing: "portable" beside "electric" compressors. */
  private isApart(node: Held, kept: Held[]): boolean {
    const { sample } = this.scene;
    const rivals = kept.filter((other) => this.areSiblings(node, other));
    return (
      rivals.length === 0 || sample.massOfAny([node, ...rivals]) - sample.massOfAny(rivals) > LEAST_APART * node.mass
    );
  }

  /** A loose search matches pipes, batteries and posts alike, but a list of those is about no one thing. */
  private isAkin(node: Held, kept: Held[]): boolean {
    if (this.scene.sample.belief.typed.size === 0) return true;
    const leaders = kept.slice(0, JUDGING_LEADERS);
    const rootOf = (other: Held): number => this.lineOf(other).at(-1)!;
    const isRelated = (other: Held): boolean =>
      this.facet.source === "category"
        ? rootOf(node) === rootOf(other) || this.depthOf(node) === 0
        : this.areSiblings(node, other);
    if (leaders.some(isRelated)) return true;
    const similarities = leaders.flatMap(
      (other) => this.scene.similarity?.(this.labelOf(node), this.labelOf(other)) ?? [],
    );
    return sum(similarities) >= LEAST_LIKENESS * similarities.length;
  }

  areSiblings(a: Held, b: Held): boolean {
    const { valueParents } = this.scene.sample.shelf.index;
    return valueParents[a.value]! >= 0 && valueParents[a.value] === valueParents[b.value];
  }

  depthOf(node: Held): number {
    return this.lineOf(node).length - 1;
  }

  /** The value and those above it. */
  private lineOf({ value }: Held): number[] {
    const { valueParents } = this.scene.sample.shelf.index;
    const line = [value];
    while (valueParents[line.at(-1)!]! >= 0) line.push(valueParents[line.at(-1)!]!);
    return line;
  }

  /** The words that a value stands for besides its own label, heaviest first. */
  covered(node: Held): string[] {
    const below = (parent: Held): Held[] => this.under(parent).flatMap((child) => [child, ...below(child)]);
    const own = this.labelOf(node).toLowerCase();
    const { valueAliases } = this.scene.sample.shelf.index;
    const narrower = this.facet.source === "category" ? this.under(node) : below(node).sort((a, b) => b.mass - a.mass);
    const names = [...(valueAliases[node.value] ?? []), ...narrower.map((child) => this.labelOf(child))];
    const listed = new Set(names.map((name) => name.toLowerCase()));
    // "Dark chocolate" adds nothing to "chocolate".
    return names.filter(
      (name) => !name.toLowerCase().includes(own) && !listed.has(name.toLowerCase().replace(/^\S+ |.*/, "")),
    );
  }
}
