import { seeded } from "../../../server/inquiry/random.ts";
import { randomScene } from "../scenes/random.ts";
import { factsOf } from "./facts.ts";
import { FORMS, type Rule, rulesWithin } from "./grammar.ts";

/** Rules less likely than this are left out; seven answers could never single one out. */
const MAX_BITS = 19;
/** A game needs scenes of both kinds, so a rule that nearly all scenes or hardly any follow is no candidate. */
const MIN_SHARE = 0.03;

const random = seeded("probes");
const PROBES = Array.from({ length: 384 }, () => factsOf(randomScene(random)));

/** How a rule treats a fixed sample of scenes. Rules with one signature mean the same, or very nearly. */
export function behaviourOf(rule: Pick<Rule, "holds">): { signature: string; share: number } {
  const packed = new Uint16Array(PROBES.length / 16);
  let followed = 0;
  for (let probe = 0; probe < PROBES.length; probe++) {
    if (!rule.holds(PROBES[probe]!)) continue;
    packed[probe >> 4]! |= 1 << (probe & 15);
    followed++;
  }
  return { signature: String.fromCharCode(...packed), share: followed / PROBES.length };
}

export function isPlayable(share: number): boolean {
  return share >= MIN_SHARE && share <= 1 - MIN_SHARE;
}

export interface KnownRule extends Rule {
  logPrior: number;
  /** The share of random scenes that follow it. */
  share: number;
}

let library: KnownRule[] | undefined;

/** The grammar's likelier rules, one for each behaviour under its shortest wording, likeliest first. */
export function ruleLibrary(): readonly KnownRule[] {
  if (library) return library;
  const groups = new Map<string, { rule: Rule; share: number; mass: number }>();
  for (const rule of rulesWithin(FORMS, MAX_BITS)) {
    const { signature, share } = behaviourOf(rule);
    if (!isPlayable(share)) continue;
    groups.getOrInsert(signature, { rule, share, mass: 0 }).mass += 2 ** -rule.bits;
  }
  // The first scene is drawn from those that follow the rule, which makes it likelier under a rule that few follow.
  library = [...groups.values()]
    .map(({ rule: { text, bits, parts, holds }, share, mass }) => ({
      text,
      bits,
      parts,
      holds,
      share,
      logPrior: Math.log(mass / share),
    }))
    .sort((a, b) => b.logPrior - a.logPrior);
  return library;
}
