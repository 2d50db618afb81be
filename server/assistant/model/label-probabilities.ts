import type { Token } from "../../models/chat-model.ts";

/**
 * p(label) for the JSON string whose text starts at `start` in the reply, by the chain rule: each alternative to one of
 * its tokens gives its share to the labels that it could have begun. Alternatives that begin no label are left out,
 * since some servers report probabilities from before the schema was enforced.
 */
export function labelProbabilities(
  tokens: readonly Token[],
  start: number,
  labels: readonly string[],
  chosen: number,
): number[] {
  const probs = labels.map(() => 0);
  const end = start + labels[chosen]!.length;
  let [written, reach] = ["", 1];
  for (const token of tokens) {
    const before = written;
    written += token.text;
    if (written.length <= start) continue;
    if (before.length > end) break;
    const branches = token.alternatives
      .filter(({ text }) => text !== token.text && (before + text).startsWith(written.slice(0, start)))
      .map(({ text, logprob }) => ({ prob: Math.exp(logprob), ends: begunBy((before + text).slice(start), labels) }))
      .filter(({ ends }) => ends.length > 0);
    if (before.length <= start) branches.push({ prob: unlisted(token), ends: [...labels.keys()] });
    const total = branches.reduce((sum, { prob }) => sum + prob, Math.exp(token.logprob));
    if (total === 0) continue;
    for (const { prob, ends } of branches)
      for (const label of ends) probs[label]! += (reach * prob) / total / ends.length;
    reach *= Math.exp(token.logprob) / total;
  }
  probs[chosen]! += reach;
  return probs;
}

/** A text that has yet to say "Red?" counts as "Red". */
function begunBy(text: string, labels: readonly string[]): number[] {
  if (text === "") return [];
  const begun = labels.filter((label) => `${label}"`.startsWith(text) || text.startsWith(`${label}"`));
  return begun.filter((label) => !begun.some((other) => `${other}?` === label)).map((label) => labels.indexOf(label));
}

/** The most that a label missing from the alternatives could have had. */
function unlisted({ alternatives }: Token): number {
  const probs = alternatives.map(({ logprob }) => Math.exp(logprob));
  return probs.length === 0
    ? 0
    : Math.max(
        0,
        Math.min(
          ...probs,
          probs.reduce((rest, prob) => rest - prob, 1),
        ),
      );
}
