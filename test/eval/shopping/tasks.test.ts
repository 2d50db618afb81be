import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { makeShortlistTasks, makeTasks, readSet } from "../../../eval/shopping/tasks.ts";
import { seeded } from "../../../server/inquiry/random.ts";

const folder = mkdtempSync(join(tmpdir(), "whittle-sets-"));
afterAll(() => rmSync(folder, { recursive: true }));

function writeSet(tasks: object[], kind = "tasks") {
  const save = (name: string, rows: object[]) =>
    writeFileSync(join(folder, name), rows.map((row) => JSON.stringify(row)).join("\n"));
  save("shop.catalog.jsonl", [
    { id: "1", title: "Mug" },
    { id: "2", title: "Pan" },
  ]);
  save(`shop.${kind}.jsonl`, tasks);
  return join(folder, "shop");
}

test("a set is named by its stem or by any of its files", async () => {
  const stem = writeSet([{ id: "a", opening: "mug", target: 1 }]);
  writeSet([{ id: "b", productIds: ["1", "2"], target: "2" }], "ten-product-tasks");
  for (const path of [stem, `${stem}.catalog.jsonl`, `${stem}.tasks.jsonl`]) {
    expect(await readSet(path)).toMatchObject({ name: "shop", tasks: [{ id: "a", target: "1", knowsBrand: false }] });
  }
  expect((await readSet(`${stem}.ten-product-tasks.jsonl`)).tasks).toMatchObject([{ id: "b" }]);
});

test.each([
  [[{ id: "a", opening: "", target: "9" }], /task "a" wants product "9"/],
  [
    [
      { id: "a", opening: "", target: "1" },
      { id: "a", opening: "", target: "2" },
    ],
    /appears twice/,
  ],
  [[{ id: "a", target: "1", productIds: ["2"] }], /leaves its target out/],
  [[{ id: "a", target: "1", productIds: ["1", "9"] }], /lists product "9"/],
  [[{ id: "a", target: "1", query: "mug" }], /needs an "opening"/],
  [[{ id: "a" }], /line 1: "target"/],
])("a faulty task is named: %j", async (tasks, message) => {
  await expect(readSet(writeSet(tasks))).rejects.toThrow(message);
});

test("made tasks want products in stock and open with their kind", () => {
  const products = [
    { id: "1", title: "Trail 2", category: "Shoes > Running Shoes" },
    { id: "2", title: "Acme Steel Kettle with Whistle, 2 l" },
    { id: "3", title: "Sold Out", inStock: false },
  ];
  expect(
    makeTasks(products, 4, seeded(1))
      .map(({ opening }) => opening)
      .sort(),
  ).toEqual(["kettle", "kettle", "running shoes", "running shoes"]);
});

test("a shortlist is ten products of one kind", () => {
  const products = Array.from({ length: 30 }, (_, id) => ({ id: `${id}`, title: id % 2 ? "Red Mug" : "Red Pan" }));
  for (const { productIds, target } of makeShortlistTasks(products, 5, seeded(1))) {
    expect(new Set(productIds!.filter((id) => Number(id) % 2 === Number(target) % 2)).size).toBe(10);
  }
  expect(() => makeShortlistTasks(products.slice(0, 12), 5, seeded(1))).toThrow(/no ten products/);
});
