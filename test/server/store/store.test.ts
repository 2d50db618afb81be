import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { sql } from "kysely";
import { buildIndex } from "../../../catalog/facets/build.ts";
import { Shelf } from "../../../catalog/facets/shelf.ts";
import { Assistant } from "../../../server/assistant/assistant.ts";
import { backUp, restore } from "../../../server/store/backup.ts";
import { deleteCatalogFilesBut, readCatalogFile, storeCatalogFile } from "../../../server/store/catalog-files.ts";
import { ConversationStore } from "../../../server/store/conversation-store.ts";
import { databaseFile, openStore } from "../../../server/store/database.ts";
import { describeLocation } from "../../../server/store/location.ts";
import { migrate, MIGRATIONS } from "../../../server/store/migrate.ts";
import { outageOf } from "../../../server/store/outage.ts";
import { conversationPage, demandOf, resultsOf } from "../../../server/store/reports.ts";
import { SettingsStore } from "../../../server/store/settings-store.ts";
import { TopicCounts } from "../../../server/store/topic-counts.ts";
import { DAY_MS } from "../../../server/store/values.ts";
import { describeWithPostgres, usePostgres } from "../../support/postgres.ts";
import { useFolders } from "../../support/serve.ts";
import { answerTo, eventually, smallCatalog } from "../../support/shop.ts";

const newFolder = useFolders();
const assistant = new Assistant(new Shelf(buildIndex(smallCatalog())));
const { step: opening, turn } = await assistant.open("c", { message: "wool\0 🧶" });
const { step: answer } = await assistant.respond("c", [opening], answerTo(turn));
const wanting = (want) => ({ ...opening, unmet: { kind: "not-sold", want } });

async function collect(parts) {
  const all = [];
  for await (const part of parts) all.push(part);
  return Buffer.concat(all);
}

function storeLaws(newLocation) {
  let location, store, conversations;
  const opened = [];
  const open = async (at = location) => opened[opened.push(await openStore(at)) - 1];
  beforeEach(async () => {
    store = await open((location = await newLocation()));
    conversations = new ConversationStore(store);
  });
  afterEach(() => Promise.all(opened.splice(0).map((each) => each.close())));

  test("a node sees what another has added or deleted, whatever it has cached", async () => {
    const other = new ConversationStore(await open());
    await conversations.create("c", opening, false);
    expect(await other.append("c", (await other.read("c")).steps, answer)).toBe(true);
    expect(await conversations.read("c")).toEqual({ steps: [opening, answer], trial: false });
    await other.delete("c");
    expect(await conversations.append("c", [opening, answer], { ...answer, turn: 2 })).toBe(false);
    expect(await conversations.read("c")).toBeUndefined();
    expect(await store.db.selectFrom("turns").selectAll().execute()).toEqual([]);
  });

  test("of inputs that race for one turn, exactly one is stored", async () => {
    await conversations.create("c", opening, false);
    const rivals = ["a", "b", "c", "d"].map((id) => ({ ...answer, input: { ...answer.input, id } }));
    const won = await Promise.all(rivals.map((step) => new ConversationStore(store).append("c", [opening], step)));
    expect(won.filter(Boolean)).toHaveLength(1);
    expect((await conversations.read("c")).steps).toEqual([opening, rivals[won.indexOf(true)]]);
  });

  test("only conversations idle since the cutoff expire", async () => {
    for (let number = 0; number < 60; number++) await conversations.create(`c${number}`, opening, false, 1000);
    await conversations.append("c0", [opening], answer, 3000);
    await conversations.deleteIdleSince(2000);
    expect(await store.db.selectFrom("conversations").select("id").execute()).toEqual([{ id: "c0" }]);
  });

  test("reports count by day, by want and by page", async () => {
    const now = Date.now();
    await conversations.create("a", wanting("Tent "), false, now - DAY_MS);
    await conversations.create("b", wanting("tent"), false, now);
    await conversations.create("c", wanting("kayak"), false, now);
    await conversations.create("d", wanting("trial"), true, now);
    await conversations.create("e", wanting("old"), false, now - 9 * DAY_MS);
    await conversations.append("b", [opening], answer);
    await conversations.track("b", "click");
    await conversations.append("b", [opening, answer], { ...answer, turn: 2 });
    await conversations.track("b", "click");

    const { totals, questionsUntil } = await resultsOf(store.reports, 3);
    expect(totals).toMatchObject({ conversations: 3, clicked: 1, addedToCart: 0 });
    expect(questionsUntil.map(({ clicked }) => clicked)).toEqual([0, 1]);
    expect(await demandOf(store.reports, 3, 10)).toMatchObject([
      { want: "tent", conversations: 2 },
      { want: "kayak", conversations: 1 },
    ]);
    const first = await conversationPage(store.db, { limit: 2 });
    const rest = await conversationPage(store.db, { limit: 3, cursor: first.next });
    expect([...first.conversations, ...rest.conversations].map(({ id }) => id).join("")).toBe("dcbae");
    expect(rest.next).toBeUndefined();
  });

  test("nodes lose none of each other's counts or changes to the settings", async () => {
    const stores = [store, store, store];
    const counts = stores.map((each) => new TopicCounts(each));
    for (const each of counts) each.count(opening);
    await Promise.all(counts.map((each) => each.save()));
    await counts[0].load(store.db);
    expect(counts[0].totals.get(turn.question.topic)).toMatchObject({ asked: 3, text: turn.question.text });

    const hide =
      (topic) =>
      ({ questions }) => ({ questions: [...questions, { topic, hidden: true, customText: null }] });
    await Promise.all(stores.map((each, number) => new SettingsStore(each).update(hide(`t${number}`))));
    const settings = new SettingsStore(store);
    await settings.refresh();
    expect(settings.current.questions).toHaveLength(3);
  });

  test("a later migration keeps the data, a failed one changes nothing, and a newer schema is refused", async () => {
    await conversations.create("c", opening, false);
    const addColumn = (db) => db.schema.alterTable("conversations").addColumn("mood", "text").execute();
    const fail = (db) => sql`select * from no_such_table`.execute(db);
    await expect(migrate(store.db, store.engine, [...MIGRATIONS, addColumn, fail])).rejects.toThrow("no_such_table");
    await migrate(store.db, store.engine, [...MIGRATIONS, addColumn]);
    await expect(open()).rejects.toThrow("newer release");
    expect(await store.db.selectFrom("conversations").select(["id", "mood"]).execute()).toEqual([
      { id: "c", mood: null },
    ]);
    expect(await store.db.selectFrom("schema_version").selectAll().execute()).toEqual([
      { version: MIGRATIONS.length + 1 },
    ]);
  });

  test("a backup of an open shop restores into a new database, and into no other", async () => {
    const [upload, backup] = [join(newFolder(), "upload"), join(newFolder(), "backup")];
    writeFileSync(upload, Buffer.alloc(1_500_000, "\0ÿbytes"));
    await storeCatalogFile(store.db, "digest", upload);
    for (let number = 0; number < 120; number++) await conversations.create(`c${number}`, wanting("tent"), false);
    await new SettingsStore(store).update(() => ({ adminTokenHash: "hash" }));
    await backUp(location, backup);
    await expect(backUp(location, backup)).rejects.toThrow("exists already");
    await expect(restore(backup, location)).rejects.toThrow("holds a shop already");
    await expect(restore(upload, location)).rejects.toThrow("not a backup");

    const target = await newLocation();
    await restore(backup, target);
    const { db } = await open(target);
    for (const table of ["conversations", "turns", "demand", "settings"]) {
      const rowsOf = (each) =>
        each
          .selectFrom(table)
          .selectAll()
          .orderBy(sql`1`)
          .execute();
      expect(await rowsOf(db)).toEqual(await rowsOf(store.db));
    }
    await deleteCatalogFilesBut(db, "digest", Date.now() + DAY_MS);
    expect((await collect(readCatalogFile(db, "digest"))).equals(readFileSync(upload))).toBe(true);
    await deleteCatalogFilesBut(db, "another", Date.now() + DAY_MS);
    expect(await collect(readCatalogFile(db, "digest"))).toHaveLength(0);
  });
}

describe("on SQLite", () => storeLaws(newFolder));

describeWithPostgres("on PostgreSQL", () => {
  const postgres = usePostgres();
  storeLaws(postgres.newDatabase);

  test("nodes that start together migrate once", async () => {
    const location = await postgres.newDatabase();
    const stores = await Promise.all([1, 2, 3].map(() => openStore(location)));
    expect(await stores[0].db.selectFrom("settings").selectAll().execute()).toHaveLength(1);
    await Promise.all(stores.map((store) => store.close()));
  });
});

test("SQLite stops acknowledging while its directory is gone", async () => {
  const folder = newFolder();
  const store = await openStore(folder);
  await store.flushed();
  renameSync(folder, `${folder}-away`);
  await eventually(async () => expect(outageOf(await store.flushed().catch((error) => error))).toMatch("database"));
  renameSync(`${folder}-away`, folder);
  await store.flushed();
  await store.close();
});

test("damage is named, whether in the database or in its backup", async () => {
  const [folder, backup, target] = [newFolder(), join(newFolder(), "backup"), newFolder()];
  const damage = (file) => {
    const database = new DatabaseSync(file);
    const { rootpage } = database.prepare("select rootpage from sqlite_master where name = 'turns'").get();
    database.close();
    writeFileSync(file, readFileSync(file).fill(0xff, (rootpage - 1) * 4096, rootpage * 4096));
  };
  await (await openStore(folder)).close();
  await backUp(folder, backup);
  [backup, databaseFile(folder)].forEach(damage);

  await expect(restore(backup, target)).rejects.toThrow(`${backup} is damaged`);
  expect(readdirSync(target)).toEqual([]);
  await expect(backUp(folder, `${backup}2`)).rejects.toThrow(new RegExp(`back up ${folder} .* malformed`));
  const store = await openStore(folder);
  expect(outageOf(await new ConversationStore(store).create("c", opening, false).catch((e) => e))).toMatch("damaged");
  await store.close();
});

test("a location is described without its secrets", () => {
  expect(describeLocation("postgres://me:p@ss/w@db.example/shop?password=x")).toBe("postgres://db.example/shop");
  expect(describeLocation("data/a@b")).toBe("data/a@b");
});
