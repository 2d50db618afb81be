import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { normalise, observe } from "../../inquiry/belief.ts";
import type { Conversation } from "../conversation.ts";
import { remembered } from "./columns.ts";
import { findPool, type Pool } from "./pool.ts";
import { logPriors, putFullMatchesFirst } from "./prior.ts";
import { keywordEvidence, likenessEvidence, nearEvidence, type KeywordHits } from "./wish-evidence.ts";

/** The belief before any answer is counted. */
export interface Outset extends Omit<Pool, "hitCounts"> {
  probs: Float64Array;
}

/** Taps leave it as it is, so it is worked out once for what a shopper typed, and shared with all who type the same. */
export function outsetOf(shelf: Shelf, conversation: Conversation, hits: readonly KeywordHits[]): Outset {
  const { productIds, rejected, wishes } = conversation;
  return remembered(shelf, JSON.stringify([productIds, rejected, wishes]), () => {
    const pool = findPool(shelf, conversation, hits);
    const { offers, obstacle } = pool;
    const found = hits.filter((hit) => hit.offers.length > 0);
    const logWeights = logPriors(shelf, pool, found.length);
    for (const hit of hits) observe(logWeights, keywordEvidence(hit, offers));
    if (found.length > 1) putFullMatchesFirst(shelf, logWeights, pool, found);
    for (const wish of wishes) {
      if (wish.kind === "near") observe(logWeights, nearEvidence(shelf, wish, offers));
      if (wish.kind === "like") observe(logWeights, likenessEvidence(shelf, wish, offers));
    }
    return { offers, obstacle, probs: normalise(logWeights) };
  });
}
