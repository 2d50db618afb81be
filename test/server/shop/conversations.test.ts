import { Conversations } from "../../../server/shop/conversations.ts";
import { ConversationStore } from "../../../server/store/conversation-store.ts";
import { IN_MEMORY, openStore } from "../../../server/store/database.ts";
import { assistantFor } from "../assistant/chat.ts";

const assistant = assistantFor(
  Array.from({ length: 40 }, (_, number) => ({ id: `m${number}`, title: "Mug", price: 10 + number ** 2 })),
);

describe("a tap on the question that a node asked last, after another node", () => {
  let store, here, there, id, tap;
  beforeEach(async () => {
    store = await openStore(IN_MEMORY);
    [here, there] = [0, 1].map(() => new Conversations(new ConversationStore(store), () => assistant));
    const { conversationId, question } = await here.open({});
    id = conversationId;
    tap = { id: "tap", type: "answer", questionId: question.id, optionIds: ["o1"] };
  });
  afterEach(() => store.close());

  test("stored the same tap, is stored once", async () => {
    const stored = await there.send(id, tap);
    expect(await here.send(id, tap)).toEqual(stored);
  });

  test("stored another answer, is refused", async () => {
    await there.send(id, { ...tap, id: "other", optionIds: ["o2"] });
    await expect(here.send(id, tap)).rejects.toMatchObject({ code: "stale-question" });
  });

  test("deleted the conversation, is refused", async () => {
    await there.delete(id);
    await expect(here.send(id, tap)).rejects.toMatchObject({ code: "unknown-conversation" });
  });
});
