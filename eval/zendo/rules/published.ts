import type { Rule } from "./grammar.ts";
import { ALIKE, clause, variety } from "./grammar.ts";
import {
  ANY_BLOCK,
  ATTRIBUTES,
  EVERY,
  EXACTLY,
  is,
  isBoth,
  isEither,
  kind,
  MOST,
  NO,
  relatedTo,
  SOME,
  TOUCHES,
} from "./phrases.ts";

/** The ten rules of Bramley et al. (2018), under the names and in the order that their data uses. No learner reads them. */
export const PUBLISHED_RULES: Record<string, Rule> = {
  zeta: clause(SOME, ANY_BLOCK, is(kind("red"))),
  phi: variety(
    ALIKE,
    ATTRIBUTES.find(({ name }) => name === "size")!,
  ),
  upsilon: clause(NO, ANY_BLOCK, is(kind("upright"))),
  iota: clause(EXACTLY[0]!, ANY_BLOCK, is(kind("blue"))),
  kappa: clause(SOME, ANY_BLOCK, isBoth(kind("small"), kind("blue"))),
  omega: clause(EVERY, ANY_BLOCK, isEither(kind("blue"), kind("small"))),
  mu: clause(EVERY, kind("largest"), is(kind("red"))),
  nu: clause(SOME, ANY_BLOCK, is(kind("touching"))),
  xi: clause(SOME, kind("blue"), relatedTo(TOUCHES, kind("red"))),
  psi: clause(SOME, ANY_BLOCK, is(kind("stacked"))),
};

/** Added by Piriyakulkij et al. (2024), and left out of their mean score. */
export const EXTRA_RULES: Record<string, Rule> = { red: clause(MOST, ANY_BLOCK, is(kind("red"))) };
