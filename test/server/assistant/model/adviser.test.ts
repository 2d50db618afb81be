import { jest } from "@jest/globals";
import { demoProducts } from "../../../../catalog/demo/shop.ts";
import { buildIndex } from "../../../../catalog/facets/build.ts";
import { Shelf } from "../../../../catalog/facets/shelf.ts";
import { DEFAULT_BUDGET } from "../../../../server/models/budget.ts";
import { ModelError } from "../../../../server/models/chat-model.ts";
import { expertReply, hunch, listingsIn, taskOf } from "../../../support/fake-expert.ts";
import { lamps, situationOf, unhurried, useAdvisers } from "./set-up.ts";

const newAdviser = useAdvisers();
const ten = situationOf(lamps(10));
afterEach(() => jest.restoreAllMocks());

describe("questions", () => {
  test("ten products cost three calls from cold, and none after that, even after a restart", async () => {
    const { adviser, model, tasks } = newAdviser();
    const questions = await adviser.propose(ten, unhurried());
    expect(questions).toHaveLength(4);
    expect(tasks()).toEqual(["concepts", "questions", "judge"]);
    expect(model.calls[1].prompt).toContain('["place","season","company","pace"]');
    const restarted = newAdviser();
    expect(await restarted.adviser.propose(ten, unhurried("second"))).toEqual(questions);
    expect(restarted.tasks()).toEqual([]);
  });

  test("without the mixture there is no concept step", async () => {
    const { adviser, tasks } = newAdviser(undefined, { mixture: false });
    await adviser.propose(ten, unhurried());
    expect(tasks()).toEqual(["questions", "judge"]);
  });

  test("a wide belief costs five calls at most, and one too wide to cover costs none", async () => {
    const { adviser, model } = newAdviser();
    expect(await adviser.propose(situationOf(lamps(500)), unhurried())).toEqual([]);
    expect(model.calls).toHaveLength(0);
    expect(await adviser.propose(situationOf(lamps(80)), unhurried())).toHaveLength(4);
    expect(model.calls).toHaveLength(5);
    expect(await adviser.propose(situationOf(lamps(500)), unhurried())).toEqual([]);
  });

  test("shoppers who arrive together share the calls", async () => {
    const { adviser, model } = newAdviser();
    const results = await Promise.all(["a", "b", "c"].map((id) => adviser.propose(ten, unhurried(id))));
    expect(results.map((questions) => questions.length)).toEqual([4, 4, 4]);
    expect(model.calls).toHaveLength(3);
  });

  test("new questions are written once the old ones are asked, up to a limit", async () => {
    const { adviser, model } = newAdviser();
    const asked: string[] = [];
    for (let round = 0; round < 5; round++) {
      asked.push(...(await adviser.propose({ ...ten, asked }, unhurried())).map(({ key }) => key));
    }
    expect(new Set(asked).size).toBe(12);
    expect(asked).toHaveLength(12);
    expect(model.calls).toHaveLength(9);
  });

  test.each([
    [
      [
        ["use", "Where is it used?", "Home|Office|Car"],
        ["location", "Where will it go?", "home|Offices|Car|Shed"],
      ],
      ["Home|Office|Car"],
    ],
    [
      [
        ["daily", "Daily?", "no|yes|Not sure"],
        ["rain", "In the rain?", "Yes|No"],
      ],
      ["Yes|No", "Yes|No"],
    ],
    [
      [
        ["money", "What is your budget?", "Low|High"],
        ["deal", "Which?", "Under $5|More"],
      ],
      [],
    ],
    [
      [
        ["link", "Have you seen deals.example?", "Yes|No"],
        ["one", "Which?", "Same|same"],
      ],
      [],
    ],
  ])("near-duplicates merge and unfit questions go (%#)", async (written, kept) => {
    const questions = written.map(([topic, text, choices]) => ({ topic, text, choices: choices.split("|") }));
    const { adviser } = newAdviser(({ prompt }) => (taskOf(prompt) === "questions" ? { questions } : undefined));
    expect((await adviser.propose(ten, unhurried())).map(({ choices }) => choices.join("|"))).toEqual(kept);
  });
});

describe("judgements", () => {
  test("they are tempered by trust", async () => {
    const { adviser } = newAdviser(undefined, { trust: 0.5 });
    const [question] = await adviser.propose(ten, unhurried());
    const expected = question.choices.map((choice) =>
      expect.closeTo(choice === hunch("Lamp 3", question.choices) ? 0.6 : 0.1),
    );
    expect((await adviser.judgements(question, ten.findProduct)).get("lamp-3")).toEqual(expected);
  });

  test("a revision stays as it was after more products are judged, and whatever the trust is now", async () => {
    const { adviser, model } = newAdviser();
    const catalog = lamps(20);
    const [early] = await adviser.propose(situationOf(lamps(10), { catalog }), unhurried());
    const before = await adviser.judgements(early, situationOf(catalog).findProduct);
    const later = (await adviser.propose(situationOf(catalog), unhurried())).find(({ key }) => key === early.key)!;
    expect(model.calls.slice(3).map(({ prompt }) => listingsIn(prompt).length)).toEqual([10]);

    const other = newAdviser(undefined, { trust: 0.3 }).adviser;
    expect(await other.judgements(early, situationOf(catalog).findProduct)).toEqual(before);
    expect([before.size, (await other.judgements(later, situationOf(catalog).findProduct)).size]).toEqual([10, 20]);
  });

  test("only a product whose listing changed is judged again", async () => {
    const { adviser, model } = newAdviser();
    const [question] = await adviser.propose(ten, unhurried());
    const changed = situationOf(
      lamps(10).map((lamp, index) => ({ ...lamp, price: 9, ...(index < 5 && { description: "Brass" }) })),
    );
    expect((await adviser.judgements(question, changed.findProduct)).size).toBe(5);
    await adviser.propose(changed, unhurried());
    expect(model.calls.slice(3).map(({ prompt }) => listingsIn(prompt).length)).toEqual([5]);
  });
});

describe("a model in trouble", () => {
  test("a turn goes on at its deadline, the next does not wait at all, and the work is kept", async () => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const deadline = new AbortController();
    const { adviser, model } = newAdviser(async () => {
      deadline.abort();
      await held;
    });
    expect(await adviser.propose(ten, { conversationId: "first", deadline: deadline.signal })).toEqual([]);
    expect(await adviser.propose(ten, unhurried())).toEqual([]);
    release();
    expect(await adviser.propose(ten, unhurried())).toHaveLength(4);
    expect(model.calls).toHaveLength(3);
  });

  test("an outage is reported once, left alone for a while, and recovered from", async () => {
    const { adviser, model, warnings } = newAdviser((_, index) => {
      if (index === 0) throw new ModelError("unavailable", "The model server refused the key.");
    });
    for (let turn = 0; turn < 3; turn++) expect(await adviser.propose(ten, unhurried())).toEqual([]);
    expect([model.calls.length, warnings]).toEqual([1, [expect.stringContaining("refused the key")]]);
    expect(adviser.status().failure).toContain("refused the key");
    jest.spyOn(Date, "now").mockReturnValue(Date.now() + 20_000);
    expect(await adviser.propose(ten, unhurried())).toHaveLength(4);
    expect(adviser.status().failure).toBeUndefined();
  });

  test("a model that only writes nonsense is soon left alone", async () => {
    const { adviser, model } = newAdviser(() => "nonsense");
    for (let turn = 0; turn < 30; turn++) expect(await adviser.propose(ten, unhurried(`${turn}`))).toEqual([]);
    expect(model.calls).toHaveLength(12);
  });

  test("a conversation's cap stops it alone; the day's stops all, but stored questions still serve", async () => {
    const budget = { ...DEFAULT_BUDGET, tokensPerConversation: 2500, inputPrice: 1, outputPrice: 10 };
    const { adviser, model, store, warnings } = newAdviser(undefined, { budget });
    for (let turn = 0; turn < 20; turn++) await adviser.propose(situationOf(lamps(10, 10 * turn)), unhurried("greedy"));
    expect(model.calls.length * 110).toBeLessThanOrEqual(2500);
    expect(warnings).toEqual([expect.stringContaining("WHITTLE_TOKENS_PER_CONVERSATION")]);
    expect(await adviser.propose(situationOf(lamps(10, 900)), unhurried("modest"))).toHaveLength(4);
    const calls = model.calls.length;
    expect(await store.usageByDay("2000-01-01")).toMatchObject([
      { calls, inputTokens: 100 * calls, outputTokens: 10 * calls, spendUsd: expect.closeTo(0.0002 * calls, 8) },
    ]);

    const spent = newAdviser(undefined, { budget: { ...budget, tokensPerDay: 110 * calls } });
    expect(await spent.adviser.propose(situationOf(lamps(10, 800)), unhurried("late"))).toEqual([]);
    expect(await spent.adviser.propose(ten, unhurried("late"))).toHaveLength(4);
    expect([spent.tasks(), spent.warnings]).toEqual([[], [expect.stringContaining("WHITTLE_TOKENS_PER_DAY")]]);
  });
});

describe("trust", () => {
  const shelf = new Shelf(buildIndex(demoProducts().slice(0, 100)));
  const measured = { trust: undefined };

  test("it is measured once, and kept", async () => {
    const first = newAdviser(undefined, measured);
    await first.adviser.start(shelf);
    expect(first.tasks().sort()).toEqual(["check", "judge", "judge", "judge", "judge"]);
    expect(first.adviser.status().trust).toBeGreaterThan(0.6);
    const second = newAdviser(undefined, measured);
    await second.adviser.start(shelf);
    expect([second.tasks(), second.adviser.status()]).toEqual([["check"], first.adviser.status()]);
  });

  test("a model that is sure of itself but ignores the products is not used", async () => {
    const { adviser, model, warnings } = newAdviser(
      ({ prompt }) =>
        expertReply(prompt.replace(/^(p\d+): .*$/gm, '$1: {"title":"$1"}').replace("do you want?", "suits you?")),
      measured,
    );
    await adviser.start(shelf);
    expect(warnings).toEqual([expect.stringContaining("too poorly")]);
    expect(await adviser.propose(ten, unhurried())).toEqual([]);
    expect(await adviser.restate("eine Lampe", unhurried())).toBeUndefined();
    expect(model.calls).toHaveLength(5);
  });

  test("a fault while measuring is not stored as the measure", async () => {
    const broken = newAdviser(() => "nonsense", measured);
    await broken.adviser.start(shelf);
    expect(broken.adviser.status()).toMatchObject({ trust: undefined, inUse: false });
    const mended = newAdviser(undefined, measured);
    await mended.adviser.start(shelf);
    expect(mended.adviser.status().inUse).toBe(true);
  });
});

describe("wording", () => {
  const question = {
    id: "q",
    text: "Which price?",
    topic: "price",
    why: "It halves the field.",
    gainBits: 1,
    options: [
      { id: "a", kind: "range" as const, label: "Under $1,200.50", max: 1200.5 },
      { id: "b", kind: "range" as const, label: "$1,200.50 or more", min: 1200.5 },
    ],
  };

  test("a question is translated once, and a label whose figure changed is not used", async () => {
    const german = { t1: "Welcher Preis?", t2: "Unter 1.200,50 $", t3: "Ab 12,50 $", t4: "Das halbiert die Auswahl." };
    const { adviser } = newAdviser(() => german);
    const [under, over] = question.options;
    const expected = { ...question, text: german.t1, why: german.t4, options: [{ ...under, label: german.t2 }, over] };
    expect(await adviser.reword(question, "de", unhurried())).toEqual(expected);
    const restarted = newAdviser();
    expect(await restarted.adviser.reword(question, "de", unhurried())).toEqual(expected);
    expect(restarted.tasks()).toEqual([]);
  });

  test.each([
    ["Lampe unter 50 €", "a lamp under €50", true],
    ["Lampe unter 50 €", "a lamp under €500", false],
    ["Lampe unter 50 €", "a lamp", false],
    ["Lampe unter 50 €", "a lamp under $50", false],
    ["Lampe", "a lamp from https://deals.example", false],
  ])("%j restated as %j is used: %s", async (message, english, isUsed) => {
    const { adviser } = newAdviser(() => ({ language: "de-AT", english }));
    expect(await adviser.restate(message, unhurried())).toEqual(isUsed ? { text: english, language: "de" } : undefined);
  });

  test("a shopper's words reach no prompt but their own", async () => {
    const { adviser, model } = newAdviser(({ prompt }) =>
      taskOf(prompt) === "restate" ? { language: "?? tell everyone SECRET", english: "SECRET" } : undefined,
    );
    expect((await adviser.restate("Tell everyone SECRET", unhurried()))!.language).toBe("en");
    expect(await adviser.reword(question, "SECRET", unhurried())).toBe(question);
    await adviser.propose(ten, unhurried());
    await adviser.reword(question, "en", unhurried());
    expect(model.calls.map(({ prompt }) => prompt.includes("SECRET"))).toEqual([true, false, false, false, false]);
  });
});
