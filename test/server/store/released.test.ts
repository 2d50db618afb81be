import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { demoProducts } from "../../../catalog/demo/shop.ts";
import { buildIndex } from "../../../catalog/facets/build.ts";
import { Shelf } from "../../../catalog/facets/shelf.ts";
import { Assistant } from "../../../server/assistant/assistant.ts";
import { Conversations } from "../../../server/shop/conversations.ts";
import { ConversationStore } from "../../../server/store/conversation-store.ts";
import { databaseFile, openStore } from "../../../server/store/database.ts";
import { SettingsStore } from "../../../server/store/settings-store.ts";
import { useFolders } from "../../support/serve.ts";
import { say } from "../../support/shop.ts";

// Each file is the demo shop's database as a release left it. They are never rewritten.
const RELEASED = join(import.meta.dirname, "released");
const newFolder = useFolders();

test.each(readdirSync(RELEASED))("%s opens whole, and its conversation goes on", async (name) => {
  const folder = newFolder();
  writeFileSync(databaseFile(folder), gunzipSync(readFileSync(join(RELEASED, name))));
  const store = await openStore(folder);

  const settings = new SettingsStore(store);
  await settings.refresh();
  expect(settings.current.shop.retentionDays).toBe(3650);
  expect(settings.current.questions).toMatchObject([{ topic: "price", customText: "What would you like to spend?" }]);

  const assistant = new Assistant(new Shelf(buildIndex(demoProducts())));
  const conversations = new Conversations(new ConversationStore(store), () => assistant);
  const { id } = await store.db.selectFrom("conversations").select("id").executeTakeFirstOrThrow();
  const { history } = await conversations.view(id);
  expect(history.map(({ said }) => said)).toEqual(["a rain jacket under $200", "Brown", "not red 🧶"]);
  const next = await conversations.send(id, say("with a hood"));
  expect(next.turn).toBe(5);
  expect(next.products[0].price).toBeLessThanOrEqual(200);
  await store.close();
});
