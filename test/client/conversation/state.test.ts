import * as fc from "fast-check";
import { reduce } from "../../../client/conversation/state.ts";

const turn = (number, conversationId = "c") => ({ conversationId, turn: number }) as any;
const answer = (id) => ({ id, type: "answer", questionId: "q", optionIds: ["o"] }) as any;
const talking = { conversationId: "c", turn: turn(2) };
const run = (state, ...events) => events.reduce(reduce, state);

test("the reply to an opening starts the conversation", () => {
  const request = { id: "a", type: "opening", message: "boots" };
  const state = run({}, { type: "requested", request }, { type: "stored", requestId: "a", turn: turn(0) });
  expect(state).toEqual({ conversationId: "c", turn: turn(0) });
});

test("a second tap while the first is on its way is ignored", () => {
  const state = run(talking, { type: "requested", request: answer("a") }, { type: "requested", request: answer("b") });
  expect(state.pending.id).toBe("a");
});

test("a request stays pending through a lost connection and another tab's turn", () => {
  const state = run(
    talking,
    { type: "requested", request: answer("a") },
    { type: "connection", offline: true },
    { type: "synced", turn: turn(3) },
  );
  expect(state).toMatchObject({ pending: { id: "a" }, turn: { turn: 3 }, offline: true });
});

test("a late second reply to one request does not settle the next", () => {
  const state = { ...talking, pending: answer("b") };
  expect(reduce(state, { type: "stored", requestId: "a", turn: turn(2) })).toBe(state);
  expect(reduce(state, { type: "refused", requestId: "a", code: "stale-question" })).toBe(state);
});

test("replies to a conversation that was abandoned do not bring it back", () => {
  const state = run(
    { ...talking, pending: answer("a") },
    { type: "restarted" },
    { type: "stored", requestId: "a", turn: turn(3) },
    { type: "synced", turn: turn(3) },
  );
  expect(state).toEqual({});
});

test("in whatever order turns arrive, the latest is shown", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(20)), (numbers) => {
      const state = run(talking, ...numbers.map((number) => ({ type: "synced", turn: turn(number) })));
      expect(state.turn.turn).toBe(Math.max(2, ...numbers));
    }),
  );
});

test("a refusal keeps what was typed until the next request", () => {
  const request = { id: "a", type: "text", text: "in red" } as const;
  const refused = reduce({ ...talking, pending: request }, { type: "refused", requestId: "a", code: "internal" });
  expect(refused).toEqual({ ...talking, failure: { code: "internal", request } });
  expect(reduce(refused, { type: "requested", request }).failure).toBeUndefined();
});

test("a deleted conversation is forgotten, and only a shopper who was in it is told", () => {
  const event = { type: "refused", code: "unknown-conversation" } as const;
  expect(reduce({ conversationId: "c" }, event)).toEqual({});
  expect(reduce(talking, event)).toEqual({ failure: { code: "unknown-conversation" } });
});
