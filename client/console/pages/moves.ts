import type { Exchange, Turn } from "../../../server/api/types.ts";

const VERBS: Record<Exchange["type"], string> = { text: "Typed", answer: "Answered", reject: "Turned down" };

/** What the shopper did to get from one turn to the next, read from the change in the inputs in force. */
export function describeMove(before: Turn | undefined, after: Turn): string {
  const earlier = before?.history ?? [];
  const added = missingFrom(earlier, after.history);
  const removed = missingFrom(after.history, earlier);
  if (added && removed) return `Changed “${removed.said}” to “${added.said}”`;
  if (added) return `${VERBS[added.type]} “${added.said}”`;
  if (removed) return `Took back “${removed.said}”`;
  if (!before) return "Started without typing";
  const chip = before.chips.find(({ id }) => !after.chips.some((kept) => kept.id === id));
  return chip ? `Removed “${chip.label}”` : "Changed nothing";
}

function missingFrom(history: Exchange[], candidates: Exchange[]): Exchange | undefined {
  return candidates.find(({ turnId, said }) => !history.some((each) => each.turnId === turnId && each.said === said));
}
