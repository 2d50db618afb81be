import { capitalise } from "../../catalog/facets/words.ts";
import type { Product } from "../../catalog/product.ts";
import { normal, pick, shuffled, type Random } from "../../server/inquiry/random.ts";

const SYLLABLES =
  "ba bel cor da del fen gal ha jor ka lin lo mar mi nor o pa quin ra ro sel ta tor u val ve wy za".split(" ");

/**
 * A catalog of any size in the likeness of a real one. A smaller one is a draw from it. A larger one adds crosses of
 * related products, under new brands and range names, so that vocabulary and facet values grow as a real shop's do.
 */
export function* resized(products: readonly Product[], size: number, random: Random): Generator<Product> {
  yield* size < products.length ? shuffled(products, random).slice(0, size) : products;

  const familyOf = ({ category, title }: Product): string => category ?? title.split(" ").at(-1)!.toLowerCase();
  const families = Map.groupBy(products, familyOf);
  const coin = (): string =>
    capitalise(Array.from({ length: 3 + Math.floor(random() * 2) }, () => pick(SYLLABLES, random)).join(""));
  const [brands, ranges] = [
    Array.from({ length: 4 * Math.sqrt(size) }, coin),
    Array.from({ length: 30 * Math.sqrt(size) }, coin),
  ];
  // A few names are common and most are rare.
  const popular = (names: string[]): string => names[Math.floor(random() ** 3 * names.length)]!;

  for (let number = products.length; number < size; number++) {
    const mother = pick(products, random);
    const father = pick(families.get(familyOf(mother))!, random);
    const brand = popular(brands);
    const [front, back] = [father.title.split(" "), mother.title.split(" ")];
    const attributes = Object.entries(mother.attributes ?? {}).map(([name, value]) => {
      if (name === "brand") return [name, brand];
      return [name, random() < 0.5 ? value : (father.attributes?.[name] ?? value)];
    });
    yield {
      id: `made-${number}`,
      title: [brand, popular(ranges), ...front.slice(2, front.length >> 1), ...back.slice(back.length >> 1)].join(" "),
      description: pick([mother, father], random).description,
      category: mother.category,
      price: mother.price && Math.round(100 * mother.price * Math.exp(0.3 * normal(random))) / 100,
      currency: mother.currency,
      attributes: mother.attributes && (Object.fromEntries(attributes) as Product["attributes"]),
    };
  }
}
