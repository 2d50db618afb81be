import type { Session } from "../conversation/session.ts";
import { typedText } from "../conversation/state.ts";

/** Returns false if a listener called preventDefault. */
export type Emit = (name: string, detail?: object) => boolean;

export function emitterOn(host: HTMLElement): Emit {
  return (name, detail = {}) =>
    host.dispatchEvent(new CustomEvent(`whittle:${name}`, { detail, bubbles: true, composed: true, cancelable: true }));
}

/**
 * Tells the page of each input once the server has stored it, so a resent answer is counted once. The
 * conversation's id is left out: it is the key to the conversation, and these details go on to third parties.
 */
export function reportInputs(session: Session, emit: Emit): void {
  session.subscribe((event, { pending }) => {
    if (event.type !== "stored" || !pending) return;
    const { turn, history, field, products, notice, question } = event.turn;
    const answers = history.filter(({ type }) => type === "answer");
    const answer =
      pending.type === "answer" ? answers.findLast((each) => each.question?.id === pending.questionId) : undefined;
    emit(pending.type === "opening" ? "start" : pending.type, {
      turn,
      text: typedText(pending),
      topic: answer?.question?.topic,
      answer: answer?.said,
      productId: pending.type === "reject" ? pending.productId : undefined,
      likely: field.likely,
      productIds: products.map(({ id }) => id),
      notice: notice?.kind,
      done: !question,
    });
  });
}
