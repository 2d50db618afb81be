import type { Suggestion } from "../../server/api/types.ts";

export interface ComparedFact {
  name: string;
  /** One for each product; undefined where its listing does not say. */
  values: (string | undefined)[];
  same: boolean;
}

/** Every fact that any of the products states, with those in which they differ first. */
export function compareFacts(products: Pick<Suggestion, "facts">[]): ComparedFact[] {
  const facts = products.map((product) => new Map(Object.entries(product.facts)));
  const names = new Set(facts.flatMap((each) => [...each.keys()]));
  return [...names]
    .map((name) => {
      const values = facts.map((each) => each.get(name));
      return { name, values, same: new Set(values).size === 1 };
    })
    .sort((a, b) => Number(a.same) - Number(b.same));
}
