import { isDeepStrictEqual } from "node:util";
import type { Product } from "../product.ts";
import type { AttributeGate } from "./attributes.ts";
import { type Family, productOf } from "./family.ts";
import { identify, type Placed } from "./identity.ts";
import type { Ledger } from "./ledger.ts";
import { HIDDEN_ROW, type Listing } from "./listing.ts";
import { Pricing } from "./pricing.ts";
import type { ImportReport } from "./report.ts";

export interface Catalog {
  products: Product[];
  report: ImportReport;
}

/** Gathers the listings of a source, in whatever order they come, into the products that shoppers may see. */
export class Assembly {
  private readonly pricing: Pricing;
  private readonly entries: (Family | Placed)[] = [];
  private readonly groups = new Map<string, Family>();
  private readonly byId = new Map<string, Family>();
  private readonly bySku = new Map<string, Family>();
  private readonly byLikeness = new Map<string, Family>();
  private readonly strays: Listing[] = [];
  private latest?: Family;

  constructor(
    readonly ledger: Ledger,
    private readonly gate: AttributeGate,
    now: Date,
  ) {
    this.pricing = new Pricing(now, ledger);
  }

  addProduct(product: Product, place: number): void {
    this.entries.push({ place, product });
  }

  add(listing: Listing): void {
    this.pricing.observe(listing);
    for (const variant of listing.variants ?? []) this.pricing.observe(variant);
    if (listing.amends && this.amend(listing)) return;
    if (listing.parent) return void this.strays.push(listing.hidden ? bare(listing) : listing);

    const family = listing.continues ? this.latest : this.groups.get(listing.group ?? "");
    const namesake = family ? undefined : this.namesake(listing);
    if (namesake) this.join(namesake, { ...listing, id: undefined, continues: true });
    else if (family) this.join(family, listing);
    else this.found(listing);
  }

  /** A record could not be read, so the rows that continue it must not join the product before it. */
  interrupt(): void {
    this.latest = undefined;
  }

  finish(): Catalog {
    for (const stray of this.strays) this.placeStray(stray);
    for (const entry of this.entries) if ("head" in entry) this.claimChildren(entry);

    const made: Placed[] = [];
    for (const entry of this.entries) {
      const product = "product" in entry ? entry.product : this.make(entry);
      if (product) made.push("product" in entry ? entry : { place: entry.head.place, product });
    }
    const products = identify(made, this.ledger);
    this.gate.scrub(products);
    return { products, report: this.ledger.report(products, this.pricing.nextChange) };
  }

  /** Rows with one title and one id or likeness that differ in SKU or attributes are variants. */
  private namesake({ id, sku, title, group, likeness, attributes, options, variants }: Listing): Family | undefined {
    if (group || variants) return undefined;
    const family = id ? this.byId.get(id) : this.byLikeness.get(likeness ?? "");
    if (!family || family.head.title !== title || family.head.hidden) return undefined;
    const { head } = family;
    return isDeepStrictEqual([sku, attributes, options], [head.sku, head.attributes, head.options])
      ? undefined
      : family;
  }

  private found(listing: Listing): void {
    const head = listing.hidden ? bare(listing) : listing;
    const isVariantToo = listing.group !== undefined || listing.options !== undefined;
    const family: Family = { head, members: head.variants ?? (isVariantToo && !head.hidden ? [head] : []) };
    this.entries.push(family);
    this.latest = family;
    if (listing.group) this.groups.set(listing.group, family);
    if (listing.id && !this.byId.has(listing.id)) this.byId.set(listing.id, family);
    if (listing.sku && !this.bySku.has(listing.sku)) this.bySku.set(listing.sku, family);
    if (listing.likeness && !this.byLikeness.has(listing.likeness)) this.byLikeness.set(listing.likeness, family);
    if (listing.hidden) this.ledger.skip(listing.place, listing.hidden, listing.title);
  }

  private join(family: Family, listing: Listing): void {
    const { head } = family;
    const standsAlone = (listing.hidden === false || head.hidden === HIDDEN_ROW) && listing.title && listing.group;
    if (listing.hidden) return this.ledger.skip(listing.place, listing.hidden, listing.title ?? head.title);
    if (head.hidden && standsAlone) return this.found(listing);
    if (head.hidden) return this.ledger.skip(listing.place, `its product is left out: ${head.hidden}`, head.title);
    // Many exports repeat the description on every row.
    head.description ??= listing.description;
    listing.description = undefined;
    if (family.members.length === 0 && listing.continues) family.members.push(head);
    family.members.push(listing);
  }

  private amend(listing: Listing): boolean {
    const earlier = this.bySku.get(listing.sku ?? "")?.head;
    if (!earlier) return false;
    if (listing.hidden && !earlier.hidden) this.ledger.skip(listing.place, listing.hidden, earlier.title);
    const changes = Object.entries(listing).filter(([, value]) => value !== undefined && value !== false);
    Object.assign(earlier, Object.fromEntries(changes), {
      attributes: { ...earlier.attributes, ...listing.attributes },
    });
    return true;
  }

  private placeStray(listing: Listing): void {
    const parent = listing.parent!;
    const family = this.bySku.get(parent) ?? this.byId.get(parent.replace(/^id:/i, "")) ?? this.groups.get(parent);
    if (family) this.join(family, listing);
    else if (listing.needsParent)
      this.ledger.reject(listing.place, `its parent "${parent}" is not in the file`, listing.title);
    else this.found({ ...listing, group: parent });
  }

  private claimChildren(family: Family): void {
    for (const [sku, options] of family.head.children ?? []) {
      const child = this.bySku.get(sku);
      if (!child) {
        this.ledger.warn(family.head.place, `its variant "${sku}" is not in the file`, family.head.title);
        continue;
      }
      child.isClaimed = true;
      if (!child.head.hidden) this.join(family, { ...child.head, options });
    }
  }

  private make(family: Family): Product | undefined {
    const { place, hidden, needsParent, title } = family.head;
    if (hidden || (family.isClaimed && needsParent)) return undefined;
    if (needsParent) this.ledger.skip(place, "it is not shown on its own, and no product lists it as a variant", title);
    else if (!title)
      for (const row of new Set([family.head, ...family.members])) this.ledger.skip(row.place, "it has no title");
    else return productOf(family, this.pricing, this.ledger);
    return undefined;
  }
}

/** Of a hidden listing, only what its variants need to find it and be left out with it. */
function bare({ place, hidden, title, parent, children }: Listing): Listing {
  return { place, hidden, title, parent, children };
}
