import type { Range } from "./range.ts";

const kitchen = {
  brands: ["Copperleaf", "Hearthwick", "Maison Orlo", "Saltmarsh"],
  colours: ["Black", "Red", "Cream", "Blue", "Green", "Orange", "Grey"],
} satisfies Partial<Range>;

const living = {
  brands: ["Oxbow Mill", "Juniper Row", "Lumen & Loft", "Saltmarsh"],
  colours: ["Cream", "Green", "Yellow", "Pink", "Navy", "Grey", "Orange", "Teal", "Purple"],
} satisfies Partial<Range>;

const audio = {
  brands: ["Quillsound", "Ondara", "Bellwether Audio"],
  colours: ["Black", "White", "Navy", "Red", "Teal", "Pink"],
} satisfies Partial<Range>;

// prettier-ignore
export const HOME: Range[] = [
  {
    ...kitchen, category: "Kitchen > Frying Pans", drawing: "pan",
    styles: [
      ["Cast Iron Frying Pan", 58, "Cast iron", "Searing", "Holds its heat for a deep crust on steak.", "oven safe", "induction ready"],
      ["Nonstick Frying Pan", 42, "Aluminum", "Breakfast", "Eggs and pancakes slide straight off.", "nonstick"],
      ["Steel Frying Pan", 95, "Stainless steel", "Everyday", "Five bonded layers heat evenly to the rim.", "induction ready"],
    ],
    grades: { diameter: ["20cm", "24cm", "28cm", "32cm"] },
    extras: { "lid included": "A glass lid is included.", "pouring rim": "The rim pours without a drip." },
  },
  {
    ...kitchen, category: "Kitchen > Pots", drawing: "pot",
    styles: [
      ["Dutch Oven", 145, "Cast iron", "Slow cooking", "For stews, braises and crusty bread.", "oven safe"],
      ["Stock Pot", 70, "Stainless steel", "Soup", "Deep enough for soup or pasta for a crowd.", "dishwasher safe"],
    ],
    grades: { capacity: ["3L", "5L", "7L"] },
    extras: { "induction ready": "It works on induction hobs.", "steamer insert": "A steamer insert sits inside." },
  },
  {
    ...kitchen, category: "Kitchen > Knives", drawing: "knife", colours: ["Black", "Brown", "Navy", "Green"],
    styles: [
      ["Chef's Knife", 85, "Stainless steel", "Everyday", "The one knife for nearly every job."],
      ["Santoku Knife", 110, "Carbon steel", "Vegetables", "A thin, hard edge for paper-fine slices."],
      ["Carving Knife", 68, "Stainless steel", "Roasts", "Takes even slices from a roast in one stroke."],
    ],
    grades: { "blade length": ["16cm", "20cm", "24cm"] },
    extras: { "hand forged": "Each blade is hand forged.", sheath: "A sheath guards the edge in the drawer." },
  },
  {
    ...kitchen, category: "Kitchen > Kettles", drawing: "kettle",
    styles: [
      ["Electric Kettle", 72, "Stainless steel", "Tea", "Boils a cup in under a minute and switches itself off.", "electric"],
      ["Stovetop Kettle", 48, "Enamel", "Tea", "Whistles cheerfully when the water is ready.", "induction ready"],
      ["Pour-Over Kettle", 105, "Stainless steel", "Coffee", "A steady stream at the exact degree you choose.", "electric", "temperature control"],
    ],
    grades: { capacity: ["1L", "1.5L", "2L"] },
    extras: { "cool-touch handle": "The handle stays cool.", "limescale filter": "A filter catches limescale." },
  },
  {
    ...kitchen, category: "Kitchen > Mugs", drawing: "mug", colours: living.colours,
    styles: [
      ["Stoneware Mug", 19, "Ceramic", "Coffee", "Glazed by hand, so no two are quite alike.", "microwave safe"],
      ["Enamel Mug", 14, "Enamel", "Camping", "Happy on a camp stove or a kitchen shelf."],
      ["Porcelain Mug", 24, "Porcelain", "Tea", "A thin rim that makes tea taste better.", "microwave safe"],
    ],
    grades: { volume: ["250ml", "350ml", "500ml"] },
    extras: { "dishwasher safe": "It is dishwasher safe.", "gift box": "It arrives in a gift box." },
  },
  {
    ...living, category: "Home > Lamps", drawing: "lamp",
    styles: [
      ["Bedside Lamp", 62, "Ceramic", "Bedroom", "Casts a low, warm light for the last chapter."],
      ["Reading Lamp", 98, "Brass", "Work", "Puts bright, even light on the page without glare."],
      ["Table Lamp", 125, "Oak", "Living room", "A turned base and a linen shade soften any corner."],
    ],
    grades: { height: ["30cm", "42cm", "55cm"] },
    extras: { dimmable: "A dial dims it smoothly.", "USB port": "A USB port in the base charges your phone.", cordless: "It is cordless, so it goes where you do." },
  },
  {
    ...living, category: "Home > Blankets", drawing: "blanket",
    styles: [
      ["Wool Blanket", 120, "Wool", "Living room", "A thick, cozy throw for the end of the sofa."],
      ["Waffle Blanket", 68, "Cotton", "Bedroom", "Light enough for summer nights.", "machine washable"],
      ["Picnic Blanket", 46, "Fleece", "Garden", "A coated back keeps damp grass at bay.", "waterproof"],
    ],
    choices: { pattern: ["Striped", "Checked", "Herringbone"] },
    extras: { reversible: "It is reversible, with a paler side.", "gift box": "It arrives in a gift box." },
  },
  {
    ...living, category: "Home > Candles", drawing: "candle",
    styles: [
      ["Scented Candle", 28, "Soy wax", "Living room", "Fills a room gently within half an hour."],
      ["Beeswax Candle", 36, "Beeswax", "Bedroom", "Burns slowly, with a golden flame."],
    ],
    choices: { scent: ["Lavender", "Cedar", "Vanilla", "Lemon", "Rose"] },
    grades: { "burn time": ["25 hours", "45 hours", "70 hours"] },
    extras: { "wooden wick": "The wooden wick crackles like a fire.", refillable: "The jar takes refills." },
  },
  {
    ...living, category: "Home > Planters", drawing: "planter",
    styles: [
      ["Glazed Planter", 30, "Ceramic", "Living room", "Gives a houseplant a handsome home."],
      ["Patio Planter", 44, "Concrete", "Garden", "Heavy enough to stay put in a storm.", "frostproof"],
    ],
    grades: { diameter: ["12cm", "18cm", "26cm"] },
    extras: { "self-watering": "A hidden reservoir waters the roots for two weeks.", saucer: "A matching saucer catches drips." },
  },
  {
    ...audio, category: "Audio > Headphones", drawing: "headphones",
    styles: [
      ["Travel Headphones", 230, "Plastic", "Travel", "Turns an engine's roar into a hush.", "noise cancelling", "wireless"],
      ["Studio Headphones", 165, "Aluminum", "Recording", "Honest, detailed sound for mixing and close listening.", "wired"],
      ["Sport Headphones", 80, "Silicone", "Gym", "Stays put through sprints and rinses clean.", "wireless", "sweatproof"],
      ["Office Headphones", 120, "Plastic", "Work", "Keeps your voice clear on calls.", "wireless", "microphone"],
    ],
    choices: { fit: ["Over-ear", "On-ear"] },
    extras: { foldable: "The band folds flat for your bag.", "carry case": "A hard carry case is included." },
  },
  {
    ...audio, category: "Audio > Speakers", drawing: "speaker",
    styles: [
      ["Portable Speaker", 70, "Silicone", "Camping", "Survives sand, splashes and the odd tumble.", "waterproof", "wireless"],
      ["Room Speaker", 190, "Oak", "Living room", "Rich sound from a cabinet that you will want on show.", "wireless"],
      ["Party Speaker", 240, "Plastic", "Parties", "Deep bass that carries across a garden.", "wireless"],
    ],
    grades: { "battery life": ["8 hours", "14 hours", "24 hours"] },
    extras: { "stereo pairing": "Two of them pair for stereo.", microphone: "A microphone lets you take calls." },
  },
];
