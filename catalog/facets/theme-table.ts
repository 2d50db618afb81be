import { Answerable } from "./attribute-names.ts";

/** A branch of WordNet. Its anchors are noun senses, written "word#sense number"; all kinds of them belong to it. */
export interface Family {
  /** Without a label, its words stand alone. */
  label?: string;
  anchors: string[];
  within?: string;
}

/** A way in which goods of any kind differ, whose values the dictionary can name. */
export interface Theme {
  topic: string;
  question: string;
  answerable: number;
  /** Attributes that already say it. */
  statedAs: RegExp;
  /** Narrow families come before broad ones. */
  families?: Family[];
  /** Closed classes, mostly adjectives, that WordNet's nouns do not gather. Synonyms are joined by "=". */
  words?: string;
}

const family = (label: string | undefined, anchors: string, within?: string): Family => ({
  label,
  anchors: anchors.split(", "),
  within,
});

const HUES = ["Red", "Orange#2", "Yellow", "Green", "Blue", "Purple", "Pink", "Brown", "Grey#1", "White#2", "Black"];

export const THEMES: Theme[] = [
  {
    topic: "colour",
    question: "Which colour would you like?",
    answerable: Answerable.mostly,
    statedAs: /^(colou?r|shade|finish)$/i,
    families: [
      family(undefined, "beige, silver#3, gold#2"),
      ...HUES.map((hue) => family(hue.split("#")[0], hue.toLowerCase())),
    ],
  },
  {
    topic: "material",
    question: "What should it be made of?",
    answerable: Answerable.often,
    statedAs: /^(material|fabric)s?$/i,
    families: [
      family("Metal", "metallic element, alloy"),
      family("Wood", "wood, plywood"),
      family("Plastic", "plastic, polymer, synthetic resin, fiberglass"),
      family("Stone", "rock#2, quartz#2"),
      family("Ceramic", "ceramic, porcelain, earthenware, stoneware"),
      family("Leather", "leather"),
      family("Fabric", "fabric"),
      family(undefined, "glass, rubber, concrete, paper, foam#2, wicker"),
    ],
  },
  {
    topic: "flavour or ingredient",
    question: "Any flavour or ingredient in mind?",
    answerable: Answerable.often,
    statedAs: /^(flavou?r|scent|fragrance)s?$/i,
    families: [
      family("Nuts", "edible nut"),
      family("Citrus", "citrus", "Fruit"),
      family("Berries", "berry", "Fruit"),
      family("Dried fruit", "dried fruit", "Fruit"),
      family("Melon", "melon", "Fruit"),
      family("Stone fruit", "drupe", "Fruit"),
      family("Fruit", "edible fruit"),
      family("Chocolate", "chocolate#2, cocoa#2", "Sweetness"),
      family("Sweetness", "sweet#3, sweetening, vanilla#2"),
      family("Herbs and spices", "herb#2, spice#2, flavorer"),
      family("Vegetables", "vegetable"),
      family("Meat and fish", "meat, seafood, fish#2"),
      family("Grains", "grain#2"),
      family("Dairy", "dairy product"),
      family("Flowers", "flower, shrub, bulbous plant, vine, magnolia#2, succulent"),
      family("Woods", "wood"),
    ],
  },
  {
    topic: "room",
    question: "Where will you use it?",
    answerable: Answerable.often,
    statedAs: /^room( type)?$/i,
    words: "kitchen bathroom bedroom office garage garden patio closet laundry nursery dining hallway basement",
  },
  {
    topic: "country of origin",
    question: "Which country should it come from?",
    answerable: Answerable.sometimes,
    statedAs: /country/i,
    families: [family(undefined, "country#2")],
  },
  {
    topic: "who it is for",
    question: "Who is it for?",
    answerable: Answerable.always,
    statedAs: /^(gender|sex|audience|ideal for)$/i,
    words:
      "men=man=mens women=woman=womens=ladies boys=boy girls=girl kids=children=toddler baby=infant unisex dog=dogs=puppy cat=cats=kitten",
  },
  {
    topic: "shape",
    question: "Which shape?",
    answerable: Answerable.often,
    statedAs: /^shape$/i,
    words:
      "round=circular square rectangular=rectangle oval=elongated triangular=triangle hexagonal=hexagon=hex octagonal=octagon",
  },
  {
    topic: "pattern",
    question: "Which pattern would you like?",
    answerable: Answerable.mostly,
    statedAs: /^pattern$/i,
    words:
      "solid=plain printed=print striped=stripe=stripes checked=plaid=checkered floral geometric embroidered embellished textured dotted=polka camouflage=camo colourblocked=colorblock",
  },
  {
    topic: "power source",
    question: "How should it be powered?",
    answerable: Answerable.mostly,
    statedAs: /^(power source|fuel( type)?)$/i,
    words:
      "electric=corded cordless=rechargeable=battery-operated=battery-powered gas=gasoline=petrol propane solar=solar-powered pneumatic diesel charcoal manual",
  },
  {
    topic: "indoors or outdoors",
    question: "Is it for indoors or outdoors?",
    answerable: Answerable.always,
    statedAs: /indoor|outdoor/i,
    words: "indoor=interior outdoor=exterior",
  },
];
