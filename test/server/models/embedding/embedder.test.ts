import { cosine, loadEmbedder } from "../../../../server/models/embedding/embedder.ts";
import { pack, packedCosine } from "../../../../server/models/embedding/vector-store.ts";
import { describeWithEmbeddedModel } from "../../../support/embedded-model.ts";

describeWithEmbeddedModel("the embedder", () => {
  const embed = async (texts: string[], urgent = false) => (await loadEmbedder()).embed(texts, { urgent });

  test("puts synonyms together, in the order given, whatever their lengths", async () => {
    const [mower, sofa, couch] = await embed(["a petrol mower for large lawns", "sofa", "Couch"]);
    expect(cosine(sofa, sofa)).toBeCloseTo(1, 4);
    expect(cosine(sofa, couch)).toBeGreaterThan(0.75);
    expect(cosine(sofa, mower)).toBeLessThan(0.3);
    expect(Math.abs(packedCosine(pack(sofa), pack(couch)) - cosine(sofa, couch))).toBeLessThan(0.01);
  });

  test("takes no texts, an empty text and a very long one", async () => {
    expect(await embed([])).toEqual([]);
    for (const vector of await embed(["", "long ".repeat(5000)])) expect(cosine(vector, vector)).toBeCloseTo(1, 4);
  });

  test("an urgent text overtakes background work that was sent first", async () => {
    const finished: string[] = [];
    await Promise.all([
      embed(Array(200).fill("kettle")).then(() => finished.push("background")),
      embed(["lamp"], true).then(() => finished.push("urgent")),
    ]);
    expect(finished).toEqual(["urgent", "background"]);
  });
});
