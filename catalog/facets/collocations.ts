import type { Corpus } from "./corpus.ts";
import { tally } from "./lists.ts";
import type { Token } from "./tokens.ts";

const LEAST_BOUND_USES = 8;

/** How often words stand side by side in titles, which tells where a run of them divides. */
export class Collocations {
  private readonly counts = new Map<number, number>();
  /** How often a word stands anywhere before the noun for the product. */
  private readonly beforeKinds = new Map<number, number>();
  private readonly tokenCount: number;

  constructor(corpus: Corpus) {
    this.tokenCount = corpus.vocabulary.tokens.length;
    const isWordy = ({ role }: Token): boolean => role === "word" || role === "filler";
    for (let product = 0; product < corpus.size; product++) {
      const [title, head] = [corpus.title(product), corpus.kindPlaces[product]!];
      for (let place = corpus.brandLengths[product]!; place < head; place++)
        if (title[place]!.role === "word" && title[place]!.is.mostlyQuality)
          tally(this.beforeKinds, this.pairAt(title, place, head));
      for (let place = corpus.brandLengths[product]!; place + 1 < title.length; place++)
        if (title[place]!.role === "word" && isWordy(title[place + 1]!)) tally(this.counts, this.pairAt(title, place));
    }
  }

  /** Whether a word belongs with the one before it more than with the one after: the "tree" of "tea tree face wash". */
  leansBack(title: Token[], place: number): boolean {
    return this.count(title, place - 1) > this.count(title, place);
  }

  /** Whether a word habitually describes the next one: the "slim" of "slim fit shirt". */
  leansOn(title: Token[], place: number): boolean {
    return this.count(title, place) >= Math.max(3, title[place]!.count / 10);
  }

  /** Whether an adjective keeps to one place in the product's name, as "straight" does in "straight kurta". Mere qualities move about. */
  isBoundTo(title: Token[], place: number, head: number): boolean {
    const uses = this.beforeKinds.get(this.pairAt(title, place, head)) ?? 0;
    return uses >= LEAST_BOUND_USES && this.count(title, place) >= 0.75 * uses;
  }

  private count(title: Token[], place: number): number {
    return place < 0 || place + 1 >= title.length ? 0 : (this.counts.get(this.pairAt(title, place)) ?? 0);
  }

  private pairAt(title: Token[], place: number, other = place + 1): number {
    return title[place]!.id * this.tokenCount + title[other]!.id;
  }
}
