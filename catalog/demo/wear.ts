import type { Range } from "./range.ts";

const cloth = {
  brands: ["Harrow & Finch", "Northfold", "Tarnwick", "Juniper Row", "Oxbow Mill"],
  colours: ["Black", "Navy", "Grey", "Green", "Red", "Yellow", "Blue", "Cream", "Brown", "Pink"],
  sizes: ["XS", "S", "M", "L", "XL"],
  choices: { gender: ["Women", "Men", "Unisex"], fit: ["Slim", "Regular", "Relaxed"] },
} satisfies Partial<Range>;

const shoe = {
  brands: ["Stridewell", "Tarnwick", "Cobb & Kestrel", "Pacefield"],
  sizes: ["6", "7", "8", "9", "10", "11"],
  choices: { gender: ["Women", "Men", "Unisex"], width: ["Standard", "Wide"] },
} satisfies Partial<Range>;

// prettier-ignore
export const WEAR: Range[] = [
  {
    ...cloth, category: "Clothing > Jackets", drawing: "jacket",
    styles: [
      ["Rain Jacket", 130, "Nylon", "Hiking", "Taped seams and a storm flap keep out a whole day of rain.", "waterproof", "hood"],
      ["Down Jacket", 210, "Down", "Winter", "Lofty baffles hold the warmth in on freezing mornings.", "insulated"],
      ["Fleece Jacket", 75, "Fleece", "Camping", "A soft, warm layer for cool evenings by the fire."],
      ["Running Jacket", 85, "Polyester", "Running", "A featherweight shell that cuts the wind and lets heat escape.", "breathable"],
      ["Chore Jacket", 115, "Cotton", "Everyday", "Sturdy canvas that softens and fades with the years."],
    ],
    extras: {
      packable: "It packs into its own pocket.",
      "zip pockets": "Two zip pockets keep keys and phone safe.",
      windproof: "A windproof lining takes the edge off a cold gust.",
    },
  },
  {
    ...cloth, category: "Clothing > Sweaters", drawing: "sweater",
    styles: [
      ["Merino Sweater", 95, "Wool", "Work", "A fine knit that sits neatly over a shirt and never itches."],
      ["Fisherman Sweater", 125, "Wool", "Winter", "A chunky knit, thick enough to stand in for a coat."],
      ["Cashmere Sweater", 185, "Cashmere", "Everyday", "Light, warm and very soft against the skin."],
      ["Sweatshirt", 58, "Cotton", "Lounging", "Brushed inside, for slow weekends.", "machine washable"],
    ],
    extras: { "ribbed cuffs": "Ribbed cuffs keep their shape.", "recycled yarn": "Half of the yarn is recycled." },
  },
  {
    ...cloth, category: "Clothing > T-Shirts", drawing: "shirt",
    styles: [
      ["Everyday T-Shirt", 24, "Cotton", "Everyday", "A midweight jersey that survives the weekly wash."],
      ["Training T-Shirt", 34, "Polyester", "Running", "Fine mesh moves sweat away on hard efforts.", "quick-drying", "breathable"],
      ["Merino T-Shirt", 62, "Wool", "Hiking", "Stays fresh for days on the trail.", "breathable"],
      ["Linen T-Shirt", 42, "Linen", "Summer", "An airy weave for the hottest days."],
    ],
    extras: { "sun protection": "The fabric gives UPF 40 sun protection.", "flat seams": "Flat seams do not rub under straps." },
  },
  {
    ...cloth, category: "Clothing > Pants", drawing: "pants", colours: ["Black", "Navy", "Grey", "Green", "Brown", "Cream"],
    styles: [
      ["Hiking Pants", 88, "Nylon", "Hiking", "Shaped knees make high steps easy.", "quick-drying"],
      ["Chino Pants", 72, "Cotton", "Work", "Smart enough for the office and easy enough for the ride there."],
      ["Jogger Pants", 54, "Fleece", "Lounging", "A drawstring waist and a soft lining for days off."],
    ],
    extras: { stretch: "The cloth has a little stretch.", "zip pockets": "Zip pockets hold small things securely." },
  },
  {
    category: "Clothing > Hats", drawing: "hat", brands: cloth.brands, colours: cloth.colours,
    styles: [
      ["Ribbed Beanie", 28, "Wool", "Winter", "A deep cuff doubles the warmth over your ears."],
      ["Cashmere Beanie", 60, "Cashmere", "Everyday", "A small luxury for the walk to work."],
    ],
    extras: { "fleece lining": "A fleece lining stops any itch.", reflective: "Reflective thread shows up in headlights." },
  },
  {
    ...shoe, category: "Shoes > Sneakers", drawing: "sneaker", colours: ["White", "Black", "Blue", "Orange", "Grey", "Green", "Pink"],
    styles: [
      ["Road Running Shoe", 125, "Mesh", "Running", "Springy foam takes the sting out of long miles on tarmac.", "cushioned"],
      ["Trail Running Shoe", 140, "Mesh", "Trail running", "Deep lugs grip mud, roots and loose rock.", "rock plate"],
      ["Court Sneaker", 105, "Leather", "Everyday", "A clean, low shape that goes with nearly anything."],
      ["Canvas Sneaker", 55, "Canvas", "Summer", "A light, simple shoe for warm days in town.", "vegan"],
    ],
    grades: { weight: ["340g", "300g", "260g", "220g"] },
    extras: { "arch support": "A shaped insole gives firm arch support.", reflective: "Reflective heels help after dark." },
  },
  {
    ...shoe, category: "Shoes > Boots", drawing: "boot", colours: ["Brown", "Black", "Grey", "Green", "Yellow"],
    styles: [
      ["Hiking Boot", 175, "Leather", "Hiking", "Holds the ankle steady under a heavy pack.", "waterproof"],
      ["Snow Boot", 145, "Nylon", "Winter", "Keeps toes warm on packed snow and slush.", "insulated", "waterproof"],
      ["Desert Boot", 130, "Suede", "Work", "A soft, unlined upper that needs no breaking in."],
    ],
    extras: { resolable: "A cobbler can replace the stitched sole.", cushioned: "A cushioned footbed eases long days." },
  },
];
