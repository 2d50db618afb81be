import { openStore } from "../../../server/store/database.ts";
import { IN_MEMORY } from "../../../server/store/location.ts";
import { ModelStore } from "../../../server/store/model-store.ts";
import { describeWithPostgres, usePostgres } from "../../support/postgres.ts";

const question = { key: "k", judge: "j", text: "Where?", topic: "place", choices: ["In", "Out"] };
const judgement = (id: string, inside = 1) => ({ productId: `${id}\0`, listing: id, probs: [inside, 1 - inside] });
const charge = { calls: 1, inputTokens: 70, outputTokens: 30, spendUsd: 0.5 };

/** `openNodes` gives two views of one empty database. */
function modelStoreLaws(openNodes: () => Promise<any[]>) {
  let databases, nodes: ModelStore[];
  beforeEach(async () => {
    databases = await openNodes();
    nodes = databases.map(({ db }) => new ModelStore(db));
  });
  afterEach(() => Promise.all([...new Set<any>(databases)].map((database) => database.close())));

  test("each batch is one revision, and the first judgement of a listing stands", async () => {
    await nodes[0].addJudgements(question, [judgement("first")]);
    await Promise.all(
      [1, 2, 3, 4].map((n) => nodes[n % 2].addJudgements(question, [judgement("first", 0), judgement(`${n}`)])),
    );
    await nodes[0].markPrepared(["k"]);
    expect(await nodes[1].questions(["k"])).toEqual([{ ...question, revision: 5, prepared: true }]);
    for (const revision of [1, 3, 5]) {
      const judgements = await nodes[1].judgements("k", revision);
      expect(judgements).toHaveLength(revision);
      expect(judgements).toContainEqual(judgement("first"));
    }
    expect(await nodes[1].judgedListings(["2", "absent"])).toEqual([{ key: "k", listing: "2" }]);
  });

  test("nodes that race cannot pass a cap", async () => {
    const account = { kind: "serving", account: "2027-01-02", day: "2027-01-02" } as const;
    const granted = await Promise.all(Array.from({ length: 12 }, (_, n) => nodes[n % 2].charge(account, charge, 550)));
    expect(granted.filter(Boolean)).toHaveLength(5);
    await nodes[0].charge({ ...account, kind: "conversation" }, charge);
    expect(await nodes[0].usageByDay("2027-01-01")).toEqual([
      { day: "2027-01-02", calls: 5, inputTokens: 350, outputTokens: 150, spendUsd: 2.5 },
    ]);
  });

  test("pruning forgets conversations and keeps the shop's totals", async () => {
    for (const kind of ["conversation", "serving"] as const)
      await nodes[0].charge({ kind, account: "a", day: "2027-01-02" }, charge);
    await nodes[0].prune("2027-01-03");
    expect(await databases[0].db.selectFrom("model_usage").select("kind").execute()).toEqual([{ kind: "serving" }]);
  });
}

describe("on SQLite", () => modelStoreLaws(async () => new Array(2).fill(await openStore(IN_MEMORY))));

describeWithPostgres("on PostgreSQL", () => {
  const postgres = usePostgres();
  modelStoreLaws(async () => {
    const url = await postgres.newDatabase();
    return [await openStore(url), await openStore(url)];
  });
});
