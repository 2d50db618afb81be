import type { CatalogIndex, Facet } from "./catalog-index.ts";
import { bisect, collectLists, ListWriter, mostCommon } from "./lists.ts";
import { spellingKey } from "./words.ts";

export type FacetSpec = Omit<Facet, "firstValue" | "endValue">;

const MOST_ALIASES = 4;

export class ValueDraft {
  /** In any order and with repeats, until the index is packed. */
  readonly offers: number[] = [];
  aliases?: string[];
  confirming?: string;
  narrowing?: string;
  isOffered = true;
  standsAlone = false;

  constructor(
    readonly key: string,
    public label: string,
    readonly parent?: ValueDraft,
  ) {}

  alsoCalled(name: string): this {
    const isNew = [this.label, ...(this.aliases ?? [])].every((known) => spellingKey(known) !== spellingKey(name));
    if (isNew && (this.aliases?.length ?? 0) < MOST_ALIASES) (this.aliases ??= []).push(name);
    return this;
  }

  addOffer(offer: number): void {
    if (this.offers.at(-1) !== offer) this.offers.push(offer);
    this.parent?.addOffer(offer);
  }
}

export class FacetDraft {
  readonly values = new Map<string, ValueDraft>();

  constructor(readonly spec: FacetSpec) {}

  value(key: string, label: string, parent?: ValueDraft): ValueDraft {
    return this.values.getOrInsertComputed(key, () => new ValueDraft(key, label, parent));
  }

  merge(value: ValueDraft, into: ValueDraft): void {
    for (const offer of value.offers) into.addOffer(offer);
    into.alsoCalled(value.label);
    this.values.delete(value.key);
  }

  commonest(): ValueDraft | undefined {
    return mostCommon(new Map([...this.values.values()].map((value) => [value, value.offers.length])));
  }

  /** A value of an amount facet. */
  amount(base: number, label: string): ValueDraft {
    return this.value(String(base), label);
  }
}

type FacetColumns = Pick<CatalogIndex, "facets" | "productValues" | Extract<keyof CatalogIndex, `value${string}`>>;

/** The facets of a catalog while they are being found. */
export class Drafts {
  readonly facets = new Map<string, FacetDraft>();

  constructor(readonly firstOffers: Uint32Array) {}

  facet(spec: FacetSpec): FacetDraft {
    return this.facets.getOrInsertComputed(spec.name, () => new FacetDraft(spec));
  }

  productOf(offer: number): number {
    return bisect(0, this.firstOffers.length, (product) => this.firstOffers[product]! <= offer) - 1;
  }

  /** Gives the value to every offer of the product. */
  give(product: number, value: ValueDraft): void {
    for (let offer = this.firstOffers[product]!; offer < this.firstOffers[product + 1]!; offer++) value.addOffer(offer);
  }

  pack(offerProducts: Uint32Array, offerInStock: Uint8Array): FacetColumns {
    const facets: Facet[] = [];
    const values: ValueDraft[] = [];
    const valueFacets: number[] = [];
    for (const { spec, values: drafted } of this.facets.values()) {
      const firstValue = values.length;
      const inOrder = (a: ValueDraft, b: ValueDraft): number =>
        spec.form === "amount" ? Number(a.key) - Number(b.key) : a.key < b.key ? -1 : 1;
      for (const value of [...drafted.values()].filter(({ offers }) => offers.length > 0).sort(inOrder)) {
        values.push(value);
        valueFacets.push(facets.length);
      }
      if (values.length > firstValue) facets.push({ ...spec, firstValue, endValue: values.length });
    }

    const writer = new ListWriter();
    for (const { offers } of values) {
      let last = -1;
      for (const offer of Uint32Array.from(offers).sort()) if (offer !== last) writer.push((last = offer));
      writer.endList();
    }
    const valueOffers = writer.finish();
    const ids = new Map(values.map((value, id) => [value, id]));
    return {
      facets,
      valueKeys: values.map(({ key }) => key),
      valueLabels: values.map(({ label }) => label),
      valueAliases: sparse(values, "aliases"),
      valueConfirmings: sparse(values, "confirming"),
      valueNarrowings: sparse(values, "narrowing"),
      valueIsOffered: Uint8Array.from(values, ({ isOffered }) => Number(isOffered)),
      valueStandsAlone: Uint8Array.from(values, ({ standsAlone }) => Number(standsAlone)),
      valueFacets: Uint32Array.from(valueFacets),
      valueParents: Int32Array.from(values, ({ parent }) => (parent ? ids.get(parent)! : -1)),
      valueAmounts: Float64Array.from(values, ({ key }, id) =>
        facets[valueFacets[id]!]!.form === "amount" ? Number(key) : NaN,
      ),
      valueOffers,
      productValues: collectLists(this.firstOffers.length - 1, (emit) => {
        for (let value = 0; value < values.length; value++) {
          let last = -1;
          for (let at = valueOffers.starts[value]!; at < valueOffers.starts[value + 1]!; at++) {
            const offer = valueOffers.items[at]!;
            if (offerInStock[offer] && offerProducts[offer] !== last) emit((last = offerProducts[offer]!), value);
          }
        }
      }),
    };
  }
}

/** A property that few values have, by value id. */
function sparse<Name extends keyof ValueDraft>(
  values: ValueDraft[],
  name: Name,
): Record<number, NonNullable<ValueDraft[Name]>> {
  return Object.fromEntries(values.flatMap((value, id) => (value[name] ? [[id, value[name]]] : [])));
}
