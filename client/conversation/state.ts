import type { Input, Opening, ProblemCode, Turn } from "../../server/api/types.ts";

/** What the shopper did, kept until the server has stored it. */
export type Request = Input | (Opening & { id: string; type: "opening" });

export interface State {
  /** Known before `turn` while a saved conversation is being fetched. */
  conversationId?: string;
  turn?: Turn;
  pending?: Request;
  /** The last refusal, with what was refused so that typed words can be handed back. */
  failure?: { code: ProblemCode; request?: Request };
  offline?: boolean;
}

export type Event =
  | { type: "requested"; request: Request }
  | { type: "stored"; requestId: string; turn: Turn }
  | { type: "refused"; requestId?: string; code: ProblemCode }
  | { type: "synced"; turn: Turn }
  | { type: "connection"; offline: boolean }
  | { type: "restarted" };

export function reduce(state: State, event: Event): State {
  switch (event.type) {
    case "requested":
      // One at a time, so that a double tap is one answer.
      return state.pending ? state : { ...state, pending: event.request, failure: undefined };
    case "stored":
      if (event.requestId !== state.pending?.id) return state;
      return withTurn({ ...state, conversationId: event.turn.conversationId, pending: undefined }, event.turn);
    case "refused": {
      if (event.requestId !== state.pending?.id) return state;
      const failure = { code: event.code, request: state.pending };
      if (event.code !== "unknown-conversation") return { ...state, pending: undefined, failure };
      // A saved conversation that has expired is no news to someone who has not seen it yet.
      return { offline: state.offline, failure: state.turn && failure };
    }
    case "synced":
      return withTurn(state, event.turn);
    case "connection":
      return { ...state, offline: event.offline };
    case "restarted":
      return { offline: state.offline };
  }
}

/** Replies can overtake each other, and can outlive their conversation. */
function withTurn(state: State, turn: Turn): State {
  const isStale = turn.conversationId !== state.conversationId || turn.turn < (state.turn?.turn ?? 0);
  return isStale ? state : { ...state, turn };
}

export function typedText(request: Request | undefined): string | undefined {
  return request?.type === "text" ? request.text : request?.type === "opening" ? request.message : undefined;
}
