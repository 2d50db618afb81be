import type { Range } from "./range.ts";

const gear = {
  brands: ["Northfold", "Ridgewren", "Tarnwick", "Camp Ember"],
  colours: ["Green", "Orange", "Blue", "Red", "Yellow", "Grey", "Black", "Teal"],
} satisfies Partial<Range>;

// prettier-ignore
export const OUTDOORS: Range[] = [
  {
    ...gear, category: "Bags > Backpacks", drawing: "backpack",
    styles: [
      ["Commuter Backpack", 90, "Polyester", "Commuting", "Opens flat, with a place for every cable.", "laptop sleeve"],
      ["Hiking Backpack", 115, "Nylon", "Hiking", "A vented back panel keeps you cool on the climb.", "hip belt"],
      ["Travel Backpack", 140, "Nylon", "Travel", "Packs like a suitcase and fits in the overhead bin.", "lockable zips"],
      ["School Backpack", 48, "Canvas", "School", "Takes books, lunch and a good deal of rough handling."],
    ],
    grades: { capacity: ["18L", "24L", "30L", "38L"] },
    extras: { waterproof: "A waterproof lining protects what is inside.", "bottle pocket": "A side pocket holds a bottle." },
  },
  {
    ...gear, category: "Bags > Duffel Bags", drawing: "duffel",
    styles: [
      ["Weekender Duffel Bag", 135, "Canvas", "Travel", "Room for a few days away, with handles that age well."],
      ["Gym Duffel Bag", 52, "Polyester", "Gym", "A vented end keeps damp kit away from clean clothes.", "shoe compartment"],
      ["Expedition Duffel Bag", 120, "Nylon", "Camping", "Built for roof racks and wet boat decks.", "waterproof"],
    ],
    grades: { capacity: ["30L", "45L", "60L", "90L"] },
    extras: { "shoulder strap": "A padded shoulder strap clips on.", packable: "It folds into its own pouch." },
  },
  {
    ...gear, category: "Camping > Tents", drawing: "tent",
    styles: [
      ["Backpacking Tent", 290, "Nylon", "Backpacking", "Light enough to carry for a week, and up in five minutes.", "ultralight"],
      ["Festival Tent", 85, "Polyester", "Festivals", "Springs open by itself, so you can get back to the music.", "pop-up"],
      ["Mountain Tent", 470, "Nylon", "Winter", "Crossed poles stand firm under snow and gales.", "windproof"],
      ["Campsite Tent", 240, "Canvas", "Camping", "Cool by day and quiet in the wind, for long stays."],
    ],
    grades: { sleeps: ["1 person", "2 people", "3 people", "4 people"] },
    extras: { porch: "A porch shelters muddy boots.", blackout: "Blackout fabric lets you sleep past sunrise." },
  },
  {
    ...gear, category: "Camping > Sleeping Bags", drawing: "sleepingBag",
    styles: [
      ["Down Sleeping Bag", 230, "Down", "Backpacking", "Squeezes down to the size of a loaf.", "ultralight"],
      ["Synthetic Sleeping Bag", 90, "Polyester", "Camping", "Stays warm even when the tent is damp.", "machine washable"],
    ],
    grades: { season: ["Summer", "Spring and autumn", "Winter"] },
    extras: { "two-way zip": "A two-way zip lets hot feet out.", "extra long": "The extra long cut suits tall sleepers." },
  },
  {
    ...gear, category: "Camping > Lanterns", drawing: "lantern",
    styles: [
      ["Rechargeable Lantern", 48, "Aluminum", "Camping", "Lights the whole table and tops up your phone.", "rechargeable"],
      ["Solar Lantern", 32, "Plastic", "Garden", "Leave it in the sun by day and it glows all evening.", "solar powered"],
    ],
    grades: { brightness: ["150 lumens", "300 lumens", "600 lumens"] },
    extras: { dimmable: "It dims to a candle's glow.", waterproof: "A waterproof case shrugs off rain." },
  },
  {
    ...gear, category: "Camping > Water Bottles", drawing: "bottle", colours: [...gear.colours, "Pink", "White", "Purple"],
    styles: [
      ["Insulated Water Bottle", 36, "Stainless steel", "Hiking", "Keeps water cold for a day, or tea hot until dusk.", "insulated"],
      ["Sport Water Bottle", 16, "Plastic", "Gym", "Opens with one hand and bounces when dropped."],
      ["Glass Water Bottle", 26, "Glass", "Work", "No aftertaste, and a soft sleeve to guard against knocks."],
    ],
    grades: { volume: ["500ml", "750ml", "1000ml"] },
    extras: { "dishwasher safe": "Every part is dishwasher safe.", straw: "A straw is built into the lid." },
  },
];
