import { createHash } from "node:crypto";
import type { Product, Variant } from "../product.ts";
import { HOME } from "./home.ts";
import { OUTDOORS } from "./outdoors.ts";
import { pictureUrl } from "./pictures.ts";
import type { Range } from "./range.ts";
import { WEAR } from "./wear.ts";

export { demoImage } from "./pictures.ts";

const PRODUCTS_PER_STYLE = 6;

const MODEL_NAMES = (
  "Alder Arden Ashby Bracken Brae Calder Corrie Dale Dunmore Eddy Elgin Fenn Firth Garnock Glen Halden Haven Isla " +
  "Keld Kinloch Lark Linden Marlow Morven Nevis Orkney Pentland Quill Rowan Selkie Skye Solway Tamar Thorne Vale Wren"
).split(" ");

/** A number in [0, 1) that depends on the key alone, so that editing one table leaves the other products as they are. */
type Draw = (key: string) => number;

/** A fictional shop, the same on every call. */
export function demoProducts(): Product[] {
  return [...WEAR, ...OUTDOORS, ...HOME].flatMap((range) =>
    range.styles.flatMap((style) =>
      shuffled(MODEL_NAMES, drawFor(style[0]))
        .slice(0, PRODUCTS_PER_STYLE)
        .map((model) => makeProduct(range, style, model)),
    ),
  );
}

function makeProduct(range: Range, style: Range["styles"][number], model: string): Product {
  const [noun, usualPrice, material, bestFor, blurb, ...features] = style;
  const title = `${model} ${noun}`;
  const id = title.toLowerCase().replaceAll("'", "").replaceAll(" ", "-");
  const draw = drawFor(id);
  const pickFrom = (lists: Record<string, string[]> = {}): Record<string, string> =>
    Object.fromEntries(
      Object.entries(lists).map(([name, values]) => [name, values[Math.floor(draw(name) * values.length)]!]),
    );

  const extras = Object.entries(range.extras).filter(([extra]) => !features.includes(extra) && draw(extra) < 0.45);
  const gradeMarkup = Object.keys(range.grades ?? {}).reduce((sum, name) => sum + 0.4 * (draw(name) - 0.5), 0);
  const fullPrice = Math.round(usualPrice * (0.75 + 0.35 * draw("price") + 0.08 * extras.length + gradeMarkup));
  const variants = makeVariants(range, id, draw);
  const allFeatures = [...features, ...extras.map(([extra]) => extra)];
  return {
    id,
    title,
    description: [blurb, ...extras.map(([, sentence]) => sentence)].join(" "),
    category: range.category,
    ...(draw("sale") < 0.15
      ? { price: Math.round(fullPrice * 0.75), compareAtPrice: fullPrice }
      : { price: fullPrice }),
    currency: "USD",
    attributes: {
      ...pickFrom({ brand: range.brands, ...range.choices, ...range.grades }),
      material,
      "best for": bestFor,
      ...(allFeatures.length > 0 && { features: allFeatures }),
    },
    // A few best sellers and a long tail.
    popularity: Math.round(20 / (0.05 + draw("popularity"))),
    image: variants[0]!.image,
    cartUrl: "/demo/cart.html",
    inStock: variants.some((variant) => variant.inStock),
    variants,
  };
}

function makeVariants(range: Range, productId: string, draw: Draw): Variant[] {
  const colours = shuffled(range.colours, draw).slice(0, 1 + Math.floor(draw("colours") * 3));
  const isSoldOut = draw("sold out") < 0.03;
  return colours.flatMap((color, colourIndex) =>
    (range.sizes ?? [undefined]).map((size): Variant => {
      const id = [productId, color, size].filter(Boolean).join("-").toLowerCase();
      const isMainChoice = colourIndex === 0 && !size;
      return {
        id,
        options: size ? { color, size } : { color },
        image: pictureUrl(range.drawing, color),
        inStock: !isSoldOut && (isMainChoice || draw(id) > 0.12),
      };
    }),
  );
}

function drawFor(subject: string): Draw {
  return (key) => createHash("sha1").update(`${subject}/${key}`).digest().readUInt32BE() / 2 ** 32;
}

function shuffled<T extends string>(values: T[], draw: Draw): T[] {
  return values
    .map((value) => ({ value, rank: draw(value) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ value }) => value);
}
