import { Answerable } from "./attribute-names.ts";
import { Stated } from "./catalog-index.ts";

/** A branch of WordNet. Its anchors are noun senses, written "word#sense number"; all kinds of them belong to it. */
export interface Family {
  /** Without a label, its words stand alone. */
  label?: string;
  anchors: string[];
  within?: string;
  /** The question that chooses among its members. */
  narrowing?: string;
}

export type Goods = "consumable" | "durable";

/** A way in which goods of any kind differ, whose values the dictionary can name. */
export interface Theme {
  topic: string;
  question: string;
  confirming?: string;
  answerable: number;
  leastStated?: number;
  /** Absent where it applies to both. */
  goods?: Goods;
  /** Its words make no new kind of product: a red shirt is a shirt, but a gas grill is a kind of grill. */
  isIncidental?: boolean;
  /** In a description its words mostly mean something else. */
  titleOnly?: boolean;
  /** Attributes that already say it. */
  statedAs: RegExp;
  /** Narrow families come before broad ones. */
  families?: Family[];
  /** Closed classes, mostly adjectives, that WordNet's nouns do not gather. Synonyms are joined by "=". */
  words?: string;
}

const family = (label: string | undefined, anchors: string, narrowing?: string, within?: string): Family => ({
  label,
  anchors: anchors.split(", "),
  narrowing,
  within,
});

const ingredient = (noun: string): string => `Which ${noun} appeals most?`;
const note = (kind: string): string => `Which ${kind} note would you like?`;
const aroma = (noun: string): string => `Which ${noun} flavour or scent would you like?`;

/** Things made of a material or a food, which WordNet files under it, and metals that nothing is built of. */
export const STRAY_BRANCHES = [
  ...["piece of cloth", "net#3", "waterproof", "cut of meat", "sauce", "french fries"],
  ...["lithium", "sodium", "potassium", "calcium", "mercury"],
];

const HUES = ["Red", "Orange#2", "Yellow", "Green", "Blue", "Purple", "Pink", "Brown", "Grey#1", "White#2", "Black"];

export const HUE_NAMES = HUES.map((hue) => hue.split("#")[0]!);

export const COLOUR: Theme = {
  topic: "colour",
  leastStated: Stated.byAFew,
  question: "Which colour would you like?",
  confirming: "Would you like it in {}?",
  answerable: Answerable.mostly,
  isIncidental: true,
  statedAs: /^(colou?r|shade|finish)$/i,
  families: [
    family(undefined, "beige, silver#3, gold#2"),
    ...HUES.map((hue, place) =>
      family(HUE_NAMES[place], hue.toLowerCase(), `Which shade of ${HUE_NAMES[place]!.toLowerCase()}?`),
    ),
  ],
};

export const MATERIAL: Theme = {
  topic: "material",
  question: "What should it be made of?",
  confirming: "Should it be made with {}?",
  answerable: Answerable.often,
  goods: "durable",
  isIncidental: true,
  statedAs: /^(material|fabric)s?$/i,
  families: [
    family("Metal", "metallic element, alloy"),
    family("Glass", "glass"),
    family("Wood", "wood, plywood"),
    family("Plastic", "plastic, polymer, synthetic resin, fiberglass", "Which synthetic material would you like?"),
    family("Stone", "rock#2, quartz#2"),
    family("Ceramic", "ceramic, porcelain, earthenware, stoneware"),
    family("Leather", "leather"),
    family("Fabric", "fabric"),
    family(undefined, "rubber, concrete, foam#2, wicker"),
  ],
};

export const FLAVOUR: Theme = {
  topic: "flavour or scent",
  leastStated: Stated.byAFew,
  question: "Any flavour, scent or ingredient in mind?",
  confirming: "Would you like {} in it?",
  answerable: Answerable.often,
  goods: "consumable",
  statedAs: /^(flavou?r|scent|fragrance)s?$/i,
  families: [
    family("Nuts", "edible nut", ingredient("nut")),
    family("Citrus", "citrus", aroma("citrus"), "Fruit"),
    // A berry to botanists alone.
    family("Fruit", "persimmon#2", aroma("fruit")),
    family("Berries", "berry", aroma("berry"), "Fruit"),
    family("Melon", "melon", aroma("melon"), "Fruit"),
    family("Fruit", "edible fruit", aroma("fruit")),
    family("Chocolate", "chocolate#2, cocoa#2, mocha#2", "Which chocolate flavour would you like?"),
    family("Sweets", "sweet#3, sweetening, vanilla#2", note("sweet")),
    family(undefined, "condiment"),
    family("Herbs and spices", "herb#2, spice#2, flavorer, aloe", ingredient("herb or spice")),
    family("Vegetables", "vegetable", ingredient("vegetable")),
    family("Meat and fish", "meat, seafood, fish#2", ingredient("meat or fish")),
    family("Grains", "grain#2", ingredient("grain")),
    family("Dairy", "dairy product", ingredient("dairy flavour")),
    family("Woods", "wood, mesquite", note("woody")),
    family("Flowers", "flower, shrub, bulbous plant, vine, magnolia#2", note("floral")),
  ],
};

export const THEMES: Theme[] = [
  COLOUR,
  MATERIAL,
  FLAVOUR,
  {
    topic: "room",
    goods: "durable",
    titleOnly: true,
    question: "Where will you use it?",
    answerable: Answerable.often,
    statedAs: /^room( type)?$/i,
    words: "kitchen bathroom bedroom office garage garden patio closet laundry nursery dining hallway basement",
  },
  {
    topic: "country of origin",
    goods: "consumable",
    question: "Which country should it come from?",
    answerable: Answerable.sometimes,
    statedAs: /country/i,
    families: [family(undefined, "country#2")],
  },
  {
    topic: "who it is for",
    leastStated: Stated.byHalf,
    isIncidental: true,
    titleOnly: true,
    question: "Who is it for?",
    answerable: Answerable.always,
    statedAs: /^(gender|sex|audience|ideal for)$/i,
    words: "men=man=mens women=woman=womens=ladies boys=boy girls=girl kids=children=toddler baby=infant unisex",
  },
  {
    topic: "pet",
    leastStated: Stated.byHalf,
    isIncidental: true,
    titleOnly: true,
    question: "Which pet is it for?",
    answerable: Answerable.always,
    statedAs: /^(pet|animal|species)( type)?$/i,
    words: "dog=dogs=puppy cat=cats=kitten",
  },
  {
    topic: "shape",
    leastStated: Stated.byAFew,
    goods: "durable",
    titleOnly: true,
    question: "Which shape?",
    confirming: "Should it be {}?",
    answerable: Answerable.often,
    statedAs: /^shape$/i,
    words:
      "round=circular square rectangular=rectangle oval=elongated triangular=triangle hexagonal=hexagon=hex octagonal=octagon",
  },
  {
    topic: "pattern",
    leastStated: Stated.byAFew,
    goods: "durable",
    isIncidental: true,
    question: "Which pattern would you like?",
    confirming: "Would you like the {} look?",
    answerable: Answerable.mostly,
    statedAs: /^pattern$/i,
    words:
      "solid=plain printed=print striped=stripe=stripes checked=plaid=checkered floral geometric embroidered embellished textured dotted=polka camouflage=camo colourblocked=colorblock",
  },
  {
    topic: "style",
    goods: "durable",
    isIncidental: true,
    titleOnly: true,
    question: "Which style do you like?",
    confirming: "Would you like the {} style?",
    answerable: Answerable.often,
    statedAs: /^style$/i,
    words:
      "modern=contemporary traditional vintage=retro rustic=farmhouse bohemian=boho minimalist oriental coastal=nautical abstract",
  },
  {
    topic: "occasion",
    titleOnly: true,
    question: "Which occasion is it for?",
    answerable: Answerable.mostly,
    statedAs: /^occasions?$/i,
    words:
      "birthday wedding=bridal anniversary graduation christmas=xmas halloween easter thanksgiving valentine=valentines diwali hanukkah",
  },
  {
    topic: "power source",
    goods: "durable",
    question: "How should it be powered?",
    answerable: Answerable.mostly,
    statedAs: /^(power source|fuel( type)?)$/i,
    words:
      "electric=corded cordless=rechargeable=battery-operated=battery-powered gas=gasoline=petrol propane solar=solar-powered pneumatic diesel charcoal manual",
  },
  {
    topic: "indoors or outdoors",
    leastStated: Stated.byAFew,
    goods: "durable",
    titleOnly: true,
    question: "Is it for indoors or outdoors?",
    confirming: "Is it for {} use?",
    answerable: Answerable.always,
    statedAs: /indoor|outdoor/i,
    words: "indoor=interior outdoor=exterior",
  },
];
