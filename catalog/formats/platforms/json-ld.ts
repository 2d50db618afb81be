import { keyOf } from "../fields/text.ts";
import { isObject, type JsonObject } from "../record.ts";

const DESCRIPTIVE = [
  "color",
  "size",
  "material",
  "pattern",
  "weight",
  "width",
  "height",
  "depth",
  "model",
  "countryOfOrigin",
];

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value == null ? [] : [value];
}

function isOfType(node: JsonObject, type: RegExp): boolean {
  return listOf(node["@type"]).some((name) => typeof name === "string" && type.test(keyOf(name.split(/[/:]/).at(-1)!)));
}

export function isJsonLd(record: JsonObject): boolean {
  return "@type" in record || "@graph" in record;
}

/** The products in a schema.org node, each rewritten as a plain record. */
export function jsonLdProducts(node: unknown): JsonObject[] {
  if (Array.isArray(node)) return node.flatMap(jsonLdProducts);
  if (!isObject(node)) return [];
  if (isOfType(node, /^(product(group|model)?|individualproduct|book|vehicle|car)$/)) return [plainRecord(node)];
  if (isObject(node.itemOffered)) return jsonLdProducts({ offers: node, ...node.itemOffered });
  return jsonLdProducts([node["@graph"], node.itemListElement, node.item, node.mainEntity, node.hasOfferCatalog]);
}

function plainRecord(node: JsonObject): JsonObject {
  const offers = listOf(node.offers)
    .filter(isObject)
    .flatMap((offer) =>
      offer.offers
        ? listOf(offer.offers)
            .filter(isObject)
            .map((inner) => ({ ...offer, ...inner }))
        : [offer],
    )
    .map(offerFields);
  const variants = listOf(node.hasVariant).filter(isObject).map(plainRecord);
  const whole = isObject(node.isVariantOf) ? node.isVariantOf : {};
  const attributes = [
    ...DESCRIPTIVE.map((name) => ({ name: name.replace("OfOrigin", " of origin"), value: textOf(node[name]) })),
    { name: "gender", value: isObject(node.audience) ? textOf(node.audience.suggestedGender) : undefined },
    ...listOf(node.additionalProperty)
      .filter(isObject)
      .map((property) => ({ name: property.name, value: textOf({ ...property, name: undefined }) })),
  ];
  return {
    id: node.productGroupID ?? node.sku ?? node.productID ?? node["@id"],
    parent: node.inProductGroupWithID ?? whole.productGroupID ?? whole["@id"],
    title: textOf(node.name),
    description: textOf(node.description),
    category: textOf(node.category),
    brand: textOf(node.brand ?? node.manufacturer),
    keywords: node.keywords,
    image: listOf(node.image).map((image) => (isObject(image) ? (image.url ?? image.contentUrl) : image))[0],
    attributes,
    ...(offers.length === 1 && offers[0]),
    url: node.url ?? offers[0]?.url,
    variants: variants.length > 0 ? variants : offers.length > 1 ? offers : undefined,
  };
}

function offerFields(offer: JsonObject): JsonObject {
  const specifications = listOf(offer.priceSpecification).filter(isObject);
  const isWas = (specification: JsonObject): boolean =>
    /Strikethrough|ListPrice|MSRP/.test(String(specification.priceType));
  const current = specifications.find((specification) => !isWas(specification) && !specification.validForMemberTier);
  // schema.org prescribes a decimal point, so "1.299" is no thousand.
  const price = (value: unknown): unknown =>
    typeof value === "string" && /^\d+\.\d+$/.test(value) ? Number(value) : value;
  return {
    sku: offer.sku,
    price: price(offer.price ?? offer.lowPrice ?? current?.price),
    compareAtPrice: price(specifications.find(isWas)?.price),
    currency: offer.priceCurrency ?? current?.priceCurrency,
    availability: isObject(offer.availability) ? offer.availability["@id"] : offer.availability,
    url: offer.url,
  };
}

const UNIT_CODES = new Map(
  Object.entries({
    KGM: "kg",
    GRM: "g",
    LBR: "lb",
    ONZ: "oz",
    MMT: "mm",
    CMT: "cm",
    MTR: "m",
    INH: "in",
    LTR: "l",
    MLT: "ml",
  }),
);

/** A value may be plain, a named thing, or a quantity with a unit. */
function textOf(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(textOf);
  if (!isObject(value)) return value;
  const unit = value.unitText ?? UNIT_CODES.get(String(value.unitCode));
  const plain = value.name ?? value.value ?? value["@value"];
  return typeof unit === "string" && (typeof plain === "string" || typeof plain === "number")
    ? `${plain} ${unit}`
    : plain;
}
