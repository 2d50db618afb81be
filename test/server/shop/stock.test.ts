import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { readObjects } from "../../../catalog/formats/read.ts";
import { CutShortGuard } from "../../../server/shop/cut-short.ts";
import { makeStock } from "../../../server/shop/make-stock.ts";
import { fromPieces, toPieces } from "../../../server/shop/pieces.ts";
import { readSnapshot, writeSnapshot } from "../../../server/shop/snapshot.ts";
import { useFolders } from "../../support/serve.ts";
import { smallCatalog } from "../../support/shop.ts";

const newFolder = useFolders();

describe("a snapshot", () => {
  const value = {
    words: Array.from({ length: 25_000 }, (_, number) => `w${number}`),
    lists: { starts: Uint32Array.of(1, 2, 3).subarray(1), amounts: Float64Array.of(NaN, 0.5), none: new Uint8Array() },
    empty: [],
    name: "x",
  };

  test("gives back what was written, for its own key and only in its time", async () => {
    const path = join(newFolder(), "snapshot");
    await writeSnapshot(path, "key", toPieces(value), Date.now() + 60_000);
    expect(await fromPieces(await readSnapshot(path, "key", Infinity))).toEqual(value);
    expect(await readSnapshot(path, "other", Infinity)).toBeUndefined();
    expect(await readSnapshot(path, "key", 0)).toBeUndefined();
    await writeSnapshot(path, "key", toPieces(value), Date.now() - 1);
    expect(await readSnapshot(path, "key", Infinity)).toBeUndefined();
  });

  test("is ignored when cut short or overwritten", async () => {
    const path = join(newFolder(), "snapshot");
    await writeSnapshot(path, "key", toPieces(value));
    const whole = readFileSync(path);
    const cut = fc.nat(whole.length - 1).map((length) => whole.subarray(0, length));
    await fc.assert(
      fc.asyncProperty(fc.oneof(cut, fc.uint8Array()), async (bytes) => {
        writeFileSync(path, bytes);
        expect(await readSnapshot(path, "key", Infinity)).toBeUndefined();
      }),
    );
  });
});

describe("an update", () => {
  const all = smallCatalog();
  const delivery = (products, endsInNewline = true, stamp = "first") => ({
    stock: makeStock(readObjects(products)),
    file: { endsInNewline, stamp },
  });
  test.each([
    ["its first half", true, delivery(all.slice(0, 18))],
    [
      "nearly all of it, up to the middle of a line",
      true,
      delivery([...all.slice(0, 32), { ...all[32], price: 1 }], false),
    ],
    ["all but its last fifth", false, delivery(all.slice(0, 28))],
    ["all but its last fifth, saved with no final newline", false, delivery(all.slice(0, 28), false)],
    ["all but the last product", false, delivery(all.slice(0, 35))],
    ["all of it, saved with no final newline", false, delivery(all, false)],
    ["every third product", false, delivery(all.filter((_, number) => number % 3 === 0))],
    ["a few other products", false, delivery([{ id: "new", title: "Hat" }])],
  ])("that holds %s: cut short is %s", (_, expected, update) => {
    const check = expect(() => new CutShortGuard().check(delivery(all), update));
    (expected ? check : check.not).toThrow(/half-written/);
  });

  test("that looked cut short is taken when it is saved again, but not when it is only read again", () => {
    const guard = new CutShortGuard();
    const save = (stamp) => () => guard.check(delivery(all), delivery(all.slice(0, 18), true, stamp));
    expect(save("first")).toThrow(/half-written/);
    expect(save("first")).toThrow(/half-written/);
    expect(save("second")).not.toThrow();
  });
});
