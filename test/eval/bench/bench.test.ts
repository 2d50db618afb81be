import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { demoProducts } from "../../../catalog/demo/shop.ts";
import { productSchema } from "../../../catalog/product.ts";
import { resized } from "../../../eval/bench/enlarge.ts";
import { latencyOf } from "../../../eval/bench/latency.ts";
import { PEERS, startEngine } from "../../../eval/bench/peers.ts";
import { seeded } from "../../../server/inquiry/random.ts";
import { useFolders, WHITTLE } from "../../support/serve.ts";

const newFolder = useFolders();

test("an enlarged catalog has valid, distinct products and more brands", () => {
  const real = demoProducts();
  const products = [...resized(real, 3000, seeded(1))].map((product) => productSchema.parse(product));
  const distinct = (list, of) => new Set(list.map(of)).size;
  expect(distinct(products, ({ id }) => id)).toBe(3000);
  expect(distinct(products, ({ title }) => title)).toBeGreaterThan(2900);
  expect(distinct(products, ({ attributes }) => attributes.brand)).toBeGreaterThan(
    100 + distinct(real, ({ attributes }) => attributes.brand),
  );
});

test.each(PEERS)("%s searches, filters and counts", async (peer) => {
  const search = await startEngine(peer, [
    { id: "1", title: "Acme mug", attributes: { colour: "red", size: "big" } },
    { id: "2", title: "Acme mug", attributes: { colour: "red" } },
    { id: "3", title: "Bolt mug", attributes: { colour: "blue" } },
    { id: "4", title: "Bolt plate", attributes: { colour: "red" } },
  ]);
  const { hits, facets } = await search({ query: "mug", filter: ["colour", "red"] });
  expect(hits).toHaveLength(2);
  expect(facets.brand[0]).toEqual(["Acme", 2]);
  expect(facets.size[0]).toEqual(["big", 1]);
});

test("quantiles are of the nearest rank", () => {
  expect(latencyOf(Array.from({ length: 200 }, (_, place) => 200 - place))).toEqual({
    count: 200,
    meanMs: 100.5,
    p50Ms: 100,
    p99Ms: 198,
  });
});

test("the command runs every engine and a crowd", async () => {
  const flags = "bench --sizes 100 --visits 4 --seconds 2 --sockets 10 --rate 10 --model none --json --out".split(" ");
  const { stdout } = await promisify(execFile)(process.execPath, [WHITTLE, ...flags, newFolder()]);
  const { sizes, crowd } = JSON.parse(stdout);
  for (const { count } of [sizes[0].whittle, sizes[0].whittle.typing, ...Object.values(sizes[0].peers)])
    expect(count).toBeGreaterThan(0);
  expect(crowd).toMatchObject({ count: 20, failed: 0 });
});
