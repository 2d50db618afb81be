import { Field, isEnglish, lemmaOf, lineageOf, senseIds, senseOf } from "../../../catalog/facets/lexicon.ts";
import { memoised } from "../memoised.ts";
import { wordSet } from "../../../catalog/facets/words.ts";

/** Words that end one phrase and begin the next. */
export const LINKS = wordSet(`
  for with to that which who in on at from by of and & + so because as if when while where since like about than
  into near during under over around made
`);

/** Words that never describe a product. */
export const GRAMMAR = wordSet(`
  a an the i me my mine we us our you your he him his she her they them their it its this these those there here
  am is are was were be been being do does did have has had having will would should could shall may might must
  what how why whom whose not nor or but then also too very really quite rather just only even still maybe perhaps
  probably possibly preferably ideally actually instead some any something anything someone somebody anyone thing
  things stuff ones kind kinds sort sorts type types lot lots much many such each every either both else other
  others another same please thanks thank hi hello hey ok okay yes yeah yep no nope um uh hmm oh well sorry lol
  need needs needed want wants wanted looking searching seeking find buy buying purchase order recommend suggest
  recommendation recommendations suggestion suggestions prefer prefers likes loves enjoys think thinking guess
  hoping trying going getting got went bought gonna sell sells selling available option options item items product
  products idea ideas cost costs costing priced prices price budget spend spending pay paying mind say said mean meant let lets usually mostly
  mainly often always sometimes today tomorrow now soon currently already again definitely especially myself yourself
  herself himself comes come using used wearing suitable asap urgently tbh btw raise increase
`);

/** Words that are small talk in most messages but part of a name in some: "trash can", "gift set", "slip on". */
export const MOSTLY_CHATTER = wordSet(`
  bit can one two three different all get go make use look see show give help take try love wish keep keeps wear more most less up out off
  good nice great best better decent lovely cool awesome perfect right proper fine pretty beautiful quality new old
  gift gifts present presents shop store stock carry brand colour color colours colors coloured colored size sized
  material flavour flavor flavoured flavored taste tastes notes scent style model version time day days week weeks month months year years way last next first
`);

/** Names that differ between British, American and casual English, which WordNet lacks or ranks low. */
const SAME_THINGS = `
  sneaker,trainer jumper,sweater,pullover trousers,pants hoodie,hoody,hooded_sweatshirt tee,t_shirt,tshirt
  tv,telly,television fridge,refrigerator tap,faucet torch,flashlight nappy,diaper pram,stroller,pushchair
  cot,crib dummy,pacifier hob,cooktop duvet,comforter,quilt wardrobe,armoire hoover,vacuum,vac spanner,wrench
  bin,trash_can,dustbin,garbage_can purse,handbag pajamas,pyjamas,pjs biscuit,cookie crisps,chips sweets,candy
  aubergine,eggplant,brinjal courgette,zucchini cilantro,coriander prawn,shrimp yogurt,yoghurt veggie,vegetable
  phone,mobile,cellphone,smartphone pc,computer earphone,earbud,headphone,headset mic,microphone bike,bicycle
  wellies,wellingtons,rain_boot raincoat,rain_jacket shades,sunglasses specs,eyeglasses perfume,fragrance,parfum
  grey,gray colour,color aluminium,aluminum jewellery,jewelry tyre,tire cosy,cozy mould,mold fibre,fiber
  moisturiser,moisturizer organiser,organizer wireless,cordless,bluetooth waterproof,rainproof,water_resistant
  lightweight,ultralight woollen,woolen,woolly,wool wooden,wood decaf,decaffeinated bbq,barbecue
  zip,zipper mitten,mitt mug,cup thermos,flask luggage,suitcase comfy,comfortable smell,scent,aroma
  woman,lady,female man,gent,gentleman,male,guy kid,child,children
`
  .trim()
  .split(/\s+/)
  .map((group) => group.replaceAll("_", " ").split(","));

const OTHER_NAMES = new Map(SAME_THINGS.flatMap((group) => group.map((name) => [name, group] as const)));

/** Sorts of a thing that WordNet files elsewhere. */
export const EVERYDAY_SORTS: ReadonlyMap<string, string[]> = new Map(
  Object.entries({ hat: ["cap", "beanie"], shirt: ["tee"], sweatshirt: ["hoodie"] }),
);

export function otherNamesOf(word: string): string[] {
  const forms = [word, word.replace(/'?s$/, ""), word.replace(/ies'?$/, "y"), word.replace(/men'?s?$/, "man")];
  const name = forms.find((form) => OTHER_NAMES.has(form));
  return name ? OTHER_NAMES.get(name)!.filter((other) => other !== name) : [];
}

/** In the dictionary, or made from a word that is: "toasty", "unscented", "dustproof". */
export function isWellFormed(word: string): boolean {
  const root = word.replace(/^(?:un|anti)|(?:(?<![aeiou])y|ish|less|able|proof)$/, "");
  return isEnglish(word) || (root.length > 4 && root !== word && isEnglish(root));
}

/** The nouns that an adjective may be made from: citrusy is citrus, nutty is nut and Kenyan is Kenya. */
export function rootsOf(word: string): string[] {
  const [, root] = /^(\p{L}{3,}?)(?:(?<=(\p{L}))\2)?(?:e?y|ish|(?<=a)n)$/u.exec(word) ?? [];
  if (!root || (isEnglish(word) && !lemmaOf(word, "adj"))) return [];
  return [root, `${root}e`, root.replace(/ia$/, "")].filter((noun) => lemmaOf(noun, "noun"));
}

/** WordNet's broad classes. */
const GOODS: number[] = [Field.animal, Field.artifact, Field.food, Field.plant, Field.substance];
/** Later senses are too rare to be what a shopper means. */
const COMMON_SENSES = 4;

/** A plural such as "glasses" or "boots" may have an entry of its own besides its singular's. */
const commonSenses = memoised((noun): number[] => {
  const singular = /[^s]s$/.test(noun) ? senseIds(noun.slice(0, -1), "noun") : [];
  return [...new Set([senseIds(noun, "noun"), singular].flatMap((ids) => ids.slice(0, COMMON_SENSES)))];
});

/** The noun's common senses in which it could be for sale. An almond is sooner a nut than a tree. */
export const goodsSenses = memoised((noun): number[] => {
  const isAlive = (id: number): number =>
    Number(senseOf(id).field === Field.plant || senseOf(id).field === Field.animal);
  return commonSenses(noun)
    .filter((id) => GOODS.includes(senseOf(id).field))
    .sort((a, b) => isAlive(a) - isAlive(b));
});

function isKindOf(id: number, ...ancestors: string[]): boolean {
  return lineageOf(id).some((ancestor) => ancestors.includes(senseOf(ancestor).words[0]!));
}

/** Orange is a colour first, being an adjective too; coffee is a drink first. */
export const colourSense = memoised((word): number | undefined => {
  const senses = commonSenses(word);
  const place = senses.findIndex((id) => isKindOf(id, "chromatic color", "achromatic color"));
  const isGoodsFirst = senses.slice(0, Math.max(0, place)).some((id) => GOODS.includes(senseOf(id).field));
  return isGoodsFirst && lemmaOf(word, "adj") !== word ? undefined : senses[place];
});

export function isColour(word: string): boolean {
  return colourSense(word) !== undefined;
}

export function isMaterial(word: string): boolean {
  const [id] = goodsSenses(word);
  const isStuff = (sense: number): boolean => senseOf(sense).field === Field.substance || isKindOf(sense, "fabric");
  return id !== undefined && isStuff(id);
}

/** Something that goods are made of or with. Chemicals' names are often too new for the dictionary. */
export function isIngredient(word: string): boolean {
  const isEdible = (id: number): boolean => senseOf(id).field === Field.food || senseOf(id).field === Field.substance;
  return (
    !isEnglish(word) ||
    isMaterial(word) ||
    goodsSenses(word).slice(0, 1).some(isEdible) ||
    /^(?:dairy|fragrance|scent)$/.test(word)
  );
}

/** Whether the word more likely names a thing to buy than a quality, an activity or a place. */
export const namesGoods = memoised((noun): boolean => {
  const [id] = goodsSenses(noun);
  if (id === undefined || isColour(noun) || isMaterial(noun) || isKindOf(id, "room", "building")) return false;
  const isChiefSense = goodsSenses(noun).includes(commonSenses(noun)[0]!);
  return isChiefSense || (lemmaOf(noun, "adj") !== noun && !noun.endsWith("ing"));
});

/** Goods, and works that are sold as goods: novels, films, games. */
export function namesMerchandise(noun: string): boolean {
  const [id] = commonSenses(noun);
  return namesGoods(noun) || (id !== undefined && isKindOf(id, "writing", "movie", "game", "music", "publication"));
}

export function namesArtifact(noun: string): boolean {
  return namesGoods(noun) && senseOf(goodsSenses(noun)[0]!).field === Field.artifact;
}

/** The words of a sense that have it among their own first senses: "sofa" for couch, but not "lounge". */
export function usualWordsOf(id: number): string[] {
  const words = senseOf(id).words.map((word) => word.toLowerCase());
  return words.filter((word) => word.length > 2 && goodsSenses(word)[0] === id);
}

/** All that is a kind of the sense, nearest first, or as many as are asked for. */
export function descendantsOf(id: number, most: number): number[] {
  const found = new Set(senseOf(id).narrower);
  for (const descendant of found) {
    if (found.size >= most) break;
    for (const narrower of senseOf(descendant).narrower) found.add(narrower);
  }
  return [...found].slice(0, most);
}
