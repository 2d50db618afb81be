const COLOURS = {
  Black: "#34363c",
  White: "#fbfaf7",
  Grey: "#979ca3",
  Cream: "#ead9b8",
  Brown: "#8b5e3c",
  Red: "#c6423a",
  Orange: "#e5813b",
  Yellow: "#e9b93f",
  Green: "#56825a",
  Teal: "#2f8f8d",
  Blue: "#4785cc",
  Navy: "#2d416b",
  Purple: "#8064ab",
  Pink: "#e79aa9",
};

const INK = "#2b2d33";
const STEEL = "#c3c9d0";
const PAPER = "#fffdf8";
const WOOD = "#b98a5a";

// A drawing is a stack of paths on a 200 × 200 canvas. A path with no fill of its own takes the product's colour.
const body = (path: string): string => `<path d="${path}"/>`;
const paint = (path: string, fill: string, opacity = 1): string =>
  `<path d="${path}" fill="${fill}" opacity="${opacity}"/>`;
const shade = (path: string): string => paint(path, "#000", 0.17);
const shine = (path: string): string => paint(path, "#fff", 0.25);
const line = (path: string, width = 2, stroke = "#0004"): string =>
  `<path d="${path}" fill="none" stroke="${stroke}" stroke-width="${width}"/>`;
const tube = (path: string, width: number): string => line(path, width, "currentColor");
const disc = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const box = (x: number, y: number, width: number, height: number, r: number): string =>
  `M${x + r} ${y}h${width - 2 * r}q${r} 0 ${r} ${r}v${height - 2 * r}q0 ${r} ${-r} ${r}` +
  `h${2 * r - width}q${-r} 0 ${-r} ${-r}v${2 * r - height}q0 ${-r} ${r} ${-r}z`;

const LONG_SLEEVES = "M80 44L56 52q-10 4-13 16L28 144l19 4 17-64v78h72V84l17 64 19-4-15-76q-3-12-13-16l-24-8";
const CUFFS = "M30 135l19 4-2 9-19-4zM170 135l-19 4 2 9 19-4zM64 153h72v9H64z";

// prettier-ignore
const DRAWINGS = {
  jacket: [body("M76 50q-2-26 24-26t24 26z"), body(`${LONG_SLEEVES}z`), shade(CUFFS), shade("M85 44q0-12 15-12t15 12l-15 16z"), line("M100 60v102", 2.5, STEEL), line("M82 116l-7 22M118 116l7 22M64 84h72M92 58v16M108 58v16")],
  sweater: [body(`${LONG_SLEEVES}q-20 14-40 0z`), shade(CUFFS), line("M80 46q20 20 40 0", 6, "#0003"), line("M66 92l8.5-8 8.5 8 8.5-8 8.5 8 8.5-8 8.5 8 8.5-8 8.5 8M66 104l8.5-8 8.5 8 8.5-8 8.5 8 8.5-8 8.5 8 8.5-8 8.5 8", 3, "#fff8")],
  shirt: [body("M80 42L56 50 28 82l21 17 15-15v78h72V84l15 15 21-17-28-32-24-8q-20 16-40 0z"), line("M80 44q20 22 40 0", 5, "#0003"), shade("M108 78h17v16l-8.5 5-8.5-5z"), line("M34 77l20 16M166 77l-20 16M65 155h70", 1.5)],
  pants: [body("M68 32h64l12 134h-32L100 78l-12 88H56z"), shade("M68 32h64l1 11H67zM57 157h32l-1 9H56zM111 157h32l1 9h-32z"), line("M100 44v26M82 44q0 15-16 17M118 44q0 15 16 17"), paint(disc(100, 38, 2.5), STEEL)],
  hat: [paint(disc(100, 46, 15), PAPER), body("M52 128q-2-72 48-72t48 72z"), line("M100 58v64M84 62q-12 24-10 60M116 62q12 24 10 60"), body(box(46, 120, 108, 40, 9)), shade(box(46, 120, 108, 40, 9)), line("M60 127v26M73 127v26M86 127v26M99 127v26M112 127v26"), paint(box(123, 131, 18, 18, 3), WOOD)],
  sneaker: [body("M28 142q-4-36 4-60 20 20 42 2l8-12q28 34 66 44 26 7 28 26z"), shade("M28 142q-4-36 4-60 16 22 18 60zM146 116q28 6 30 26h-38q-2-16 8-26z"), line("M92 88l-9 9M104 98l-9 9M117 106l-8 9", 4, PAPER), line("M60 130q26-2 46-8", 5, "#fff7"), paint("M25 138h152q4 22-22 22H36q-14 0-11-22z", PAPER), line("M34 160h122", 4, INK)],
  boot: [body("M46 46q26 8 52-4 2 44 22 60 12 9 32 14t20 32H42q-2-26 5-48z"), shade("M46 46q26 8 52-4l1 13q-26 11-53 4zM44 112q26 4 28 36H42zM142 113q30 5 30 35h-38q-2-22 8-35z"), line("M100 68l-12 3M104 81l-12 5M111 93l-11 7M121 103l-9 9", 3.5, "#ecd9b0"), paint("M39 145h136v11q0 7-8 7H96l-8-7H78v7H39z", INK)],
  backpack: [line("M86 44q0-17 14-17t14 17", 5, INK), paint(box(44, 108, 112, 46, 9), INK), body("M54 82q0-42 46-42t46 42v68q0 14-14 14H68q-14 0-14-14z"), line("M65 88q0-36 35-36t35 36"), shade(box(68, 108, 64, 44, 8)), line("M74 120h52M118 120v9", 2.5, STEEL), paint("M100 72l11 11-11 11-11-11z", WOOD)],
  duffel: [body(box(24, 84, 152, 76, 28)), shade("M52 84q-28 0-28 28v20q0 28 28 28-12-38 0-76zM148 84q28 0 28 28v20q0 28-28 28 12-38 0-76z"), line("M54 96h92", 2, STEEL), line("M74 158V82q0-32 26-32t26 32v76", 7, INK), paint(box(87, 44, 26, 12, 5), WOOD), shade(box(85, 114, 30, 28, 4))],
  tent: [line("M52 96L14 162M148 96l38 66", 1.5), body("M24 162q14-104 76-108 62 4 76 108z"), shade("M100 54q62 4 76 108h-32q-6-80-44-108z"), shine("M100 54q-62 4-76 108h32q6-80 44-108z"), paint("M100 86q20 30 26 76H74q6-46 26-76z", INK, 0.85), paint("M100 86q-4 46-26 76l-8-22q22-20 34-54z", PAPER, 0.85)],
  sleepingBag: [body("M100 24q36 0 38 46 0 40-14 84-4 14-24 14t-24-14q-14-44-14-84 2-46 38-46z"), paint("M80 54q0-18 20-18t20 18q0 14-20 14T80 54z", INK, 0.7), line("M63 84q37 10 74 0M66 106q34 10 68 0M70 127q30 10 60 0M75 147q25 8 50 0"), line("M120 62q10 22 1 66", 2, STEEL)],
  lantern: [line("M74 64q-4-38 26-38t26 38", 4, INK), paint(disc(100, 102, 50), "#ffe08a", 0.3), paint("M76 72h48l7 62H69z", "#fff1bf"), paint(box(92, 86, 16, 38, 8), "#ffc93f"), line("M76 72l-7 62M124 72l7 62", 3, INK), body("M66 74q4-22 34-22t34 22z"), body(box(62, 132, 76, 32, 7)), paint(disc(100, 148, 6), STEEL)],
  bottle: [line("M89 36q0-14 11-14t11 14", 4, INK), paint(box(86, 46, 28, 12, 1), STEEL), paint(box(83, 33, 34, 16, 4), INK), body("M86 56h28q15 8 15 26v72q0 12-12 12H83q-12 0-12-12V82q0-18 15-26z"), shine(box(79, 80, 7, 60, 3)), shade("M71 148h58v6q0 12-12 12H83q-12 0-12-12z")],
  pan: [line("M118 84l46-44", 14, WOOD), body(disc(84, 114, 53)), paint(disc(84, 114, 44), INK), paint("M62 112q-2-24 22-22 26 0 24 24 0 24-24 22-22 0-22-24z", PAPER), paint(disc(86, 113, 10), "#f5b82e"), paint(disc(162, 42, 3), INK)],
  pot: [tube("M46 106H28M154 106h18", 10), body("M42 92h116v44q0 26-26 26H68q-26 0-26-26z"), paint(box(88, 54, 24, 14, 5), STEEL), body("M38 92q8-26 62-26t62 26z"), line("M38 93h124", 5, "#0004"), shine(box(54, 106, 8, 38, 4))],
  knife: [paint("M116 70l27 27q-52 58-115 64z", STEEL), shine("M136 90l7 7q-52 58-115 64 60-16 108-71z"), tube("M126 75l38-38", 19), paint(disc(134, 67, 2.5) + disc(147, 54, 2.5) + disc(160, 41, 2.5), STEEL)],
  kettle: [line("M70 92q-6-52 34-52t34 52", 8, INK), body("M60 138L26 92l13-5 30 24z"), paint(disc(104, 72, 7), WOOD), body("M50 154q0-76 54-76t54 76z"), line("M80 88q24 8 48 0"), shine("M66 140q0-28 14-42l5 4q-11 14-11 38z"), paint(box(47, 152, 114, 11, 4), STEEL)],
  mug: [line("M80 62q-8-9 0-17t0-16M106 62q-8-9 0-17t0-16", 3, "#0002"), tube("M132 92q30-2 30 22t-30 24", 11), body("M50 74h86v68q0 20-20 20H70q-20 0-20-20z"), shade("M50 140h86q0 22-20 22H70q-20 0-20-22z"), shine(box(60, 88, 8, 42, 4)), line("M51 75h84", 4, PAPER)],
  lamp: [paint("M56 100h88l24 62H32z", "#ffe08a", 0.3), paint(box(95, 98, 10, 18, 1), INK), paint("M91 112h18q22 26 10 51H81q-12-25 10-51z", WOOD), body("M74 34h52l22 68H52z"), shine("M74 34h13l-10 68H52z")],
  blanket: [body(box(34, 122, 132, 38, 18)), shade(box(34, 122, 132, 38, 18)), body(box(34, 92, 132, 36, 17)), body(box(34, 62, 132, 34, 16)), shine(box(34, 62, 132, 34, 16)), line("M50 95h112M50 127h112"), line("M126 64v94M138 64v94", 5, "#fff9"), line("M62 64v94", 2, "#fff9")],
  candle: [paint(disc(100, 58, 28), "#ffe08a", 0.35), paint("M100 36q22 28 0 38-22-10 0-38z", "#f7a933"), line("M100 66v18", 2.5, INK), paint(box(66, 80, 68, 14, 4), PAPER), body(box(60, 86, 80, 78, 11)), paint(box(76, 108, 48, 34, 3), PAPER), line("M86 120h28M92 130h16")],
  planter: [paint("M100 112Q74 62 102 24q24 42-2 88z", "#4c8a58"), paint("M97 112Q52 102 48 56q42 12 49 56zM103 112q6-44 50-52-6 44-50 52z", "#6fa873"), body("M66 116h68l-9 48H75z"), body(box(61, 106, 78, 16, 4)), shade("M67 122h66l-1 6H68z")],
  headphones: [tube("M48 116Q44 40 100 40t52 76", 11), line("M72 52q28-16 56 0", 7, INK), paint(box(54, 100, 22, 60, 10) + box(124, 100, 22, 60, 10), INK), body(box(34, 104, 28, 52, 13) + box(138, 104, 28, 52, 13)), shine(box(41, 115, 5, 28, 2) + box(154, 115, 5, 28, 2))],
  speaker: [body(box(58, 34, 84, 130, 16)), paint(disc(100, 120, 29) + disc(100, 65, 14), INK), line(disc(100, 120, 20), 2, "#fff3"), paint(disc(100, 120, 9) + disc(100, 65, 5), STEEL)],
};

export type Colour = keyof typeof COLOURS;
export type Drawing = keyof typeof DRAWINGS;

export function pictureUrl(drawing: Drawing, colour: Colour): string {
  return `/demo/${drawing}-${colour.toLowerCase()}.svg`;
}

/** The SVG text behind `/demo/NAME.svg`, or undefined if there is no such picture. */
export function demoImage(name: string): string | undefined {
  for (const [drawing, paths] of Object.entries(DRAWINGS)) {
    const tint = Object.entries(COLOURS).find(([colour]) => name === `${drawing}-${colour.toLowerCase()}`)?.[1];
    if (!tint) continue;
    return (
      `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 200" color="${tint}" fill="${tint}" ` +
      `stroke-linecap="round" stroke-linejoin="round">` +
      paint("M0 0h200v200H0z", "#efece6") +
      paint("M0 0h200v200H0z", tint, 0.1) +
      `<ellipse cx="100" cy="170" rx="62" ry="5" fill="#000" opacity=".08"/>${paths.join("")}</svg>`
    );
  }
  return undefined;
}
